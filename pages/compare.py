"""Compare: which model is better, and whether this data can tell."""

import streamlit as st

from metrics import InputError, plots
from metrics.text import tables
from metrics.text.comparison import verdict
from metrics.trust import comparison
from ui import navigation, shell, widgets
from ui.views import comparing, notes

state = shell.enter_with_two_classes("compare the models on")
currency = state.choice.settings.words.currency

notes.show_beside_results(state)
if len(state.analysis.results) < 2:
    widgets.answer(
        "There is only one model, so nothing to compare.",
        "Give the file a column of scores for each model, or choose more columns as scores.",
    )
    navigation.link("data", "Choose the columns on the Data page")
    st.stop()

opening = st.container()
results = comparing.choose_models(state)
models = tuple(result.model for result in results)
has_curves = all(model.roc_auc.value is not None for model in models)
curves = st.container()

st.header("At the operating point", anchor=False)
try:
    thresholds = comparing.choose_thresholds(state, results)
except InputError as error:
    st.info(f"{error} Until then, each model keeps its threshold.")
    thresholds = [state.threshold_of(model) for model in models]
priced = [result.under(state.costs) for result in results]
with opening, st.spinner("Comparing the models", show_time=True):
    differences = [
        *state.analysis.compare_areas(models),
        *comparison.compare_at(priced, thresholds),
    ]
    widgets.answer(*verdict(models, differences))

if has_curves:
    roc, pr = curves.columns(2)
    with roc:
        widgets.chart(plots.roc_figure(*models), "ROC curves", 400)
    with pr:
        widgets.chart(plots.pr_figure(*models), "Precision-recall curves", 400)
widgets.table(tables.models(priced, thresholds, currency))

st.header("Are the differences real?", anchor=False)
st.caption(
    "Each difference is on the same cases, with its 95% interval. A p-value under 0.05 means that "
    "luck alone would rarely give one as large; with three models or more it allows for the "
    "number of pairs."
)
widgets.table(tables.differences(differences, currency))

st.header("Where two models disagree", anchor=False)
comparing.show_disagreements(results, thresholds)
