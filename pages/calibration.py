"""Calibration: whether the scores can be read as probabilities."""

import streamlit as st

from cutline.metrics.core.definitions import NOT_PROBABILITIES
from cutline.metrics.plots.style import TIGHT
from cutline.metrics.plots.trust import reliability_figure
from cutline.metrics.text import calibration as calibration_text
from cutline.metrics.text import tables, tiles
from cutline.ui import navigation, shell, widgets
from cutline.ui.text import plain
from cutline.ui.views import notes, recalibrating

state = shell.enter_with_two_classes("check the calibration of")
result, words, logits = state.result, state.results.words, state.spec.logits
found = result.calibration

notes.show_beside_results(state.results)
if found is None:
    widgets.answer(f"Calibration cannot be judged, because {result.why_not_calibrated}.")
else:
    widgets.answer(calibration_text.verdict(found), calibration_text.example(found, words))
if logits or result.why_not_calibrated == NOT_PROBABILITIES:
    st.toggle(
        "Read the scores as logits (log-odds), as neural networks and boosted trees give them",
        **widgets.bound("logits", logits, lambda on: state.change(logits=on)),
    )
if found is None:
    navigation.link("explore", "See what can be judged, on Explore")
    st.stop()

picture, figures = st.columns([8, 3], gap="xsmall")
how = (
    "Under the diagonal, the scores are too high; over it, too low. A curve that stays in the "
    "grey band shows no clear gap, though a wide band can hide one."
)
with picture, widgets.panel("What the scores say, and what happened", "reliability", how):
    chart = st.container()
with figures:
    widgets.tiles(tiles.of_calibration(found))

with st.expander("More figures, and equal bins"):
    with st.container(horizontal=True, vertical_alignment="center"):
        in_bins = st.toggle("Use equal bins", **widgets.bound_to_view(state, "in_bins", False))
        bins = None
        if in_bins:
            kept = widgets.bound_to_view(state, "bins", 10)
            bins = st.number_input("Bins", 2, 50, label_visibility="collapsed", width=130, **kept)
    widgets.table(tables.calibration(found))
    for note in result.loss_notes:
        st.caption(plain(note.message))
with chart:
    figure = reliability_figure(found, bins).update_layout(margin=TIGHT)
    widgets.chart(figure, "Reliability curve", 430)
    if left_out := calibration_text.left_out(found):
        st.caption(left_out)

if price := calibration_text.price_of_trust(found, words):
    st.header("What trusting the scores would cost", anchor=False)
    st.markdown(plain(price))

st.header("Would recalibrating help?", anchor=False)
recalibrating.show(result, found)
