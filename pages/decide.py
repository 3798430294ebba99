"""Decide: one selected option in money and headcount, against today's rule and the others."""

from functools import partial
from itertools import chain

import streamlit as st

from cutline.live.deciding import for_deciding
from cutline.metrics.errors import quote
from cutline.present.sections import decision
from cutline.present.text.advice import Advice
from cutline.present.text.opening import opening_of
from cutline.present.text.options import options_table, rankings_table
from cutline.ui import navigation, shell, widgets
from cutline.ui.state import deciding
from cutline.ui.text import plain
from cutline.ui.views import (
    decision_controls,
    downloads,
    labels,
    live_view,
    notes,
    options,
    rows,
    sections,
)

state = shell.enter_with_two_classes("decide on", labels.decide)
if deciding.start(state):
    st.rerun()
results, result = state.results, state.result
choices, advice = results.choices, Advice(result)

notes.show_beside_results(results, with_split=True)
notes.show_warnings(results.capacity_notes)
with st.container(key="decision", gap=None):
    opening = opening_of(results)
    widgets.answer(opening.answer, opening.outcome)
    if opening.assumed or opening.worth:
        st.markdown(
            plain(opening.assumed) + (f" **{plain(opening.worth)}**" if opening.worth else "")
        )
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
    downloads.of_decision(state)
with picture:
    payload = partial(for_deciding, results, has_headline=choices.is_open)
    live_view.show(state, "decide", payload, with_rows=True)
    with st.container(key="options", gap="xsmall"):
        if len(choices.every) > 1:
            sections.table(state, options_table(choices, "selected", choices.every))
        if choices.best and (rankings := rankings_table(result)):
            sections.table(state, rankings)
        notes.show_warnings(results.set_aside_notes)
        more = [*advice.savings()[1:], *(note.message for note in results.baseline_notes)]
        st.caption(plain(" ".join(more)))
        if result.decision and (best := results.cheapest):
            better = advice.what_would_add(f"Using {quote(best.model.name)}", best)
            if better:
                st.info(plain(better), icon=":material/swap_horiz:")

if st.session_state.get(rows.OPEN):
    rows.fold("The cases behind the matrix", partial(rows.show, result, with_reviews=True))
sections.show(
    state,
    chain(decision.how_sure(result), decision.gains(result)),
    confirm=partial(navigation.link, "confirm", "Confirm it on later or other cases"),
)
