"""Decide: one selected option in money and headcount, against today's rule and the others."""

from functools import partial

import streamlit as st

from cutline.metrics.analysis.opening import opening_of
from cutline.metrics.live.deciding import for_deciding
from cutline.metrics.text.advice import LIKELY
from cutline.ui import navigation, shell, widgets
from cutline.ui.state import deciding
from cutline.ui.text import plain
from cutline.ui.views import decision_controls, downloads, gains, live_view, notes, options

state = shell.enter_with_two_classes("decide on")
if deciding.start(state):
    st.rerun()
results, result = state.results, state.result
choices, advice = results.choices, result.advice

notes.show_beside_results(results, with_split=True)
notes.show_warnings(results.capacity_notes)
with st.container(key="decision", gap=None):
    opening = opening_of(results)
    widgets.answer(opening.answer, opening.outcome)
    if opening.assumed or opening.worth:
        st.markdown(plain(opening.assumed) + f" **{plain(opening.worth)}**" * bool(opening.worth))
bar = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="taking")
inputs, picture = st.columns([10, 33], gap="small")
with inputs:
    decision_controls.show(state)
if choices.why_none:
    st.stop()

with bar:
    options.switch(state)
    options.pin(state)
    st.space("stretch")
    downloads.meeting_buttons(state)
    downloads.report_button(state)
    downloads.tables_button(result)
with picture:
    live_view.show(state, "decide", partial(for_deciding, results, has_headline=choices.is_open))
    with st.container(key="options", gap="xsmall"):
        if len(choices.every) > 1:
            widgets.table(choices.table("selected", choices.every))
        notes.show_warnings(results.set_aside_notes)
        more = [*advice.savings()[1:], *(note.message for note in results.baseline_notes)]
        st.caption(plain(" ".join([*more, LIKELY * bool(advice.costs)])))

if reasons := result.reasons:
    st.header("How sure is this?", anchor=False)
    honesty = st.container()
gains.show(result)
if reasons:
    with honesty, st.spinner("Tuning the threshold again on resampled cases", show_time=True):
        widgets.bullets(filter(None, [reasons.aim(), reasons.capacity(), *reasons.honesty()]))
        navigation.link("confirm", "Confirm it on later or other cases")
