"""Confirm: does the threshold hold on other cases? If so, how to put it to work."""

from functools import partial

import streamlit as st

from cutline.present.sections.confirmation import confirmation
from cutline.ui import shell, widgets
from cutline.ui.views import confirm_controls, notes, production, sections

state = shell.enter_with_two_classes("confirm")
results = state.results
confirming = results.confirming[results.chosen.name]

notes.show_beside_results(results)
notes.show_warnings([*results.date_notes, *results.capacity_notes])
if confirming.confirmation is None and not (state.spec.time or state.spec.fold):
    widgets.answer(
        "Not yet tested on new data.",
        "A threshold looks best on the data that it was tuned on. Test it on later data, or on a "
        "held-out part of this file.",
    )
    confirm_controls.offers(state)
    confirm_controls.show(state)
sections.show(
    state,
    confirmation(results, plotted=state.selection.view.get(confirm_controls.PLOTTED, "")),
    opening=partial(confirm_controls.show, state),
    plotted=partial(confirm_controls.choose_plotted, state),
)
with st.expander("Put it to work: SQL, Python or a command"):
    production.show(state)
