"""Compare: which model is better, and whether this data can tell."""

from functools import partial

import streamlit as st

from cutline.present.document import document_of
from cutline.ui import navigation, shell, widgets
from cutline.ui.views import comparing, notes, sections

state = shell.enter()
results = state.results

notes.show_beside_results(results)
if len(results.models) < 2:
    widgets.answer(
        "There is only one model, so nothing to compare.",
        "Give the file a column of scores for each model, or choose more columns as scores.",
    )
    navigation.link("data", "Choose the columns on the Data page")
    st.stop()

if len(results.compared) < 2:
    widgets.answer("Choose at least two models.")
    comparing.choose_models(state)
sections.show(
    state,
    document_of(results).compare(),
    opening=partial(comparing.choose_models, state),
    operating_point=partial(comparing.choose_operating_point, state),
    disagreements=partial(comparing.show_disagreements, state),
)
