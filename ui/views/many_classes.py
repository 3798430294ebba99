"""Explore, for all the classes of a multiclass model together."""

from functools import partial

import streamlit as st

from cutline.metrics import plots
from cutline.metrics.analysis.model_result import ClassResult
from cutline.metrics.core.labels import as_people_sort
from cutline.metrics.live.classes import class_matrix, confidence
from cutline.metrics.live.payload import live_data
from cutline.metrics.multiclass import CLASS_CATALOGUE, ClassModel
from cutline.metrics.multiclass.confusions import commonest
from cutline.metrics.text import confusions, tables

from .. import widgets
from ..state.session import Session
from . import component, downloads, live_view, metric_table, rows

_MATRIX = "class_matrix"
_CELL = "class_cell"
_MOST_CURVES = 10


def show(state: Session) -> None:
    result = state.results.chosen
    assert isinstance(result, ClassResult)
    model = result.model
    widgets.answer(confusions.headline(model))
    _matrix(state, model)
    st.header("Each class", anchor=False)
    st.caption("With 95% intervals. To drag one class's threshold, choose the class at the top.")
    with st.spinner("Working out each class", show_time=True):
        widgets.table(tables.classes(model))
    if model.probabilities is not None:
        _curves(result)
    if model.rightness.has_scores:
        st.header("Hand the unsure cases to a person", anchor=False)
        live_view.show(state, "confidence", lambda at: confidence(live_data(result.rows), at))
        with st.expander("The cases that go to a person"):
            unsure, order = result.rows.unsure_rows(result.threshold), "the least sure first"
            view = result.rows.with_answers
            rows.show_some(unsure, view, "cases for a person", order)
    st.header("All metrics", anchor=False)
    with st.spinner("Working out the averages", show_time=True):
        metric_table.show(model.metrics(), CLASS_CATALOGUE)
    with st.container(key="rows"):
        st.header("The cases behind the matrix", anchor=False)
        _rows(result)


def _matrix(state: Session, model: ClassModel) -> None:
    classes = model.classes

    def choose_cell() -> None:
        cell = st.session_state[_MATRIX].get("cell")
        if isinstance(cell, list) and [code in range(len(classes)) for code in cell] == [True] * 2:
            st.session_state[_CELL] = tuple(classes[code] for code in cell)

    is_wide = len(classes) > 30
    matrix, words = (st.container(), st.container()) if is_wide else st.columns([2, 1])
    with matrix:
        payload, opening = class_matrix(model), repr(state.subject)
        component.mount("classes", payload, key=_MATRIX, opening=opening, on_cell=choose_cell)
    with words:
        st.subheader("The most frequent confusions", anchor=False)
        widgets.bullets(confusions.mistakes(model.matrix) or ["There are none."])
        downloads.report_button(state)


def _curves(result: ClassResult) -> None:
    drawn, judged = result.weakest_classes(_MOST_CURVES)
    st.header("Each class against the rest", anchor=False)
    if len(drawn) < judged:
        st.caption(f"The {_MOST_CURVES} classes with the lowest ROC AUC.")
    roc, pr = st.columns(2)
    with roc:
        widgets.chart(plots.roc_figure(*drawn), "ROC curve of each class", 460)
    with pr:
        widgets.chart(plots.pr_figure(*drawn, baseline=False), "PR curve of each class", 460)


def _rows(result: ClassResult) -> None:
    classes = result.model.classes
    cell = st.session_state.get(_CELL)
    if cell is None or not set(cell) <= set(classes):
        cell = next(iter(commonest(result.model.matrix, 1)), (classes[0], classes[0]))

    def choose(side: int, name: str) -> None:
        st.session_state[_CELL] = (name, cell[1]) if side == 0 else (cell[0], name)

    bar = st.container(horizontal=True, vertical_alignment="bottom")
    for side, label in enumerate(("True class", "Predicted class")):
        chosen = widgets.bound(f"cell_side_{side}", cell[side], partial(choose, side))
        bar.selectbox(label, sorted(classes, key=as_people_sort), width=240, **chosen)
    is_ranked = result.model.rightness.has_scores
    order = "those that the model was surest of first" if is_ranked else "as in the file"
    rows.show_some(result.rows.rows_in(*cell), result.rows.view, "cases in this cell", order)
