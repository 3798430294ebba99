"""Compare: which model is better, and whether this data can tell."""

import streamlit as st

from cutline.metrics.analysis.comparison import ClassComparison, Comparison
from cutline.metrics.text import tables
from cutline.metrics.text.comparison import HOW_TO_READ
from cutline.metrics.text.rules import after_reviews
from cutline.ui import navigation, shell, widgets
from cutline.ui.views import comparing, downloads, notes

state = shell.enter()
results = state.results
currency = results.words.currency

notes.show_beside_results(results)
if len(results.models) < 2:
    widgets.answer(
        "There is only one model, so nothing to compare.",
        "Give the file a column of scores for each model, or choose more columns as scores.",
    )
    navigation.link("data", "Choose the columns on the Data page")
    st.stop()

opening = st.container(horizontal=True)
with opening, st.spinner("Comparing the models", show_time=True):
    comparison = results.comparison or results.class_comparison
    widgets.answer(*(comparison.verdict if comparison else ["Choose at least two models."]))
with opening:
    comparing.choose_models(state)
if isinstance(comparison, ClassComparison):
    comparing.show_classes(comparison)
if not isinstance(comparison, Comparison):
    st.stop()

if comparison.has_curves:
    comparing.show_curves(comparison)

has_scores = any(model.has_scores for model in comparison.models)
st.header("At the threshold" if has_scores else "Their answers", anchor=False)
with st.container(horizontal=True, horizontal_alignment="distribute"):
    comparing.choose_operating_point(state)
    downloads.report_button(state)
notes.show_warnings([*results.set_aside_notes, *comparison.notes])
widgets.table(tables.models(comparison.assessed, currency))
if reviews := max((after_reviews(each.rule) for each in comparison.assessed), default=""):
    st.caption(reviews)

st.header("Are the differences real?", anchor=False)
st.caption(HOW_TO_READ)
widgets.table(tables.differences(comparison.differences, currency))

if len(comparison.in_play) > 1:
    with st.expander("The cases on which two models disagree"):
        comparing.show_disagreements(state, comparison)
