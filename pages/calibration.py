"""Calibration: whether the scores can be read as probabilities."""

from functools import partial

import streamlit as st

from cutline.metrics.metric import NOT_PROBABILITIES
from cutline.present.sections.calibration import calibration
from cutline.ui import navigation, shell, widgets
from cutline.ui.views import notes, recalibrating, sections

state = shell.enter_with_two_classes("check the calibration of")
result, logits, view = state.result, state.spec.logits, state.selection.view


def choose_logits() -> None:
    if logits or result.why_not_calibrated == NOT_PROBABILITIES:
        st.toggle(
            "Read the scores as logits (log-odds), as neural networks and boosted trees give them",
            **widgets.bound("logits", logits, lambda on: state.change(logits=on)),
        )


def choose_bins() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.toggle("Use equal bins", **widgets.bound_to_view(state, "in_bins", False)):
            kept = widgets.bound_to_view(state, "bins", 10)
            st.number_input("Bins", 2, 50, label_visibility="collapsed", width=130, **kept)


notes.show_beside_results(state.results)
if (found := result.calibration) is None:
    widgets.answer(f"Calibration cannot be judged, because {result.why_not_calibrated}.")
    choose_logits()
    navigation.link("explore", "See what can be judged, on Explore")
    st.stop()

scores = partial(result.scored.with_recalibrated_scores, found)
sections.show(
    state,
    calibration(result, view.get("bins", 10) if view.get("in_bins") else None),
    logits=choose_logits,
    bins=choose_bins,
    recalibrated=partial(
        widgets.download, "Download the recalibrated scores", "recalibrated", scores
    ),
    mapping=partial(recalibrating.show_mapping, result, found),
)
