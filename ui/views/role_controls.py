"""The controls that correct how a file is read."""

from functools import partial
from typing import Any

import streamlit as st

from cutline.metrics.core.labels import as_people_sort
from cutline.readers import Table
from cutline.readers.formats.sides import SIDES
from cutline.readers.roles import repeats
from cutline.readers.roles import unanswered as no_answers
from cutline.ui.state.editing import Editing
from cutline.ui.widgets import bound, bound_to_view, typed_option

from . import file_controls, value_controls

_MOST_OFFERED = 200
_OF_LABELS = "A column of yes and no for each label, or one column with sets of tags."


def show(editing: Editing) -> None:
    table, shown = editing.table, editing.shown
    if table is not None and table.matrix_rows:
        _of_matrix(editing, table)
        return
    if table is not None:
        label, positive, scores, predictions = st.columns(4)
        with label:
            if shown.labels:
                _many(editing, "labels", "True labels", table, _OF_LABELS)
            else:
                meaning = "What really happened in each case."
                _one(editing, "label", "True labels", table.names, meaning)
        with positive:
            _positive(editing)
        with scores:
            _many(
                editing,
                "scores",
                "Scores",
                table,
                "One column for each model. A probability, or any number that ranks the cases.",
            )
        with predictions:
            _many(
                editing,
                "predictions",
                "Predicted classes",
                table,
                "The model's answers. Without scores they give the matrix, but no curves.",
            )
    if shown.cutoff is not None or editing.asks("cutoff"):
        title = "Cut-off: a case is positive when its true value is at least"
        assign = partial(editing.assign, "cutoff")
        typed_option(editing.state, "cutoff", title, assign, editing.spec, width=420)
    if table is not None:
        _class_order(editing)
        value_controls.show(editing, table)
    file_controls.second_file(editing)
    asked = table is None or editing.asks("encoding", "sheet", "only", "labels")
    # It must not close under the hand that has just made a choice in it.
    asked = asked or bool(editing.spec.encoding)
    in_use = (
        shown.count or shown.weight or shown.group or editing.spec.only or shown.low_is_positive
    ) and editing.state.selection.draft is None
    if table is not None and (table.sheets[1:] or table.encoding == "Windows-1252"):
        in_use = True
    # Counts, weights and groups each need a column to spare.
    has_spare = table is None or len(table.names) > 2 or bool(asked or in_use)
    has_spare = has_spare or bool(editing.spec.no_answer or editing.spec.duplicates)
    title = "Which rows count, direction, sheet and encoding"
    with st.expander(title if has_spare else "Direction and encoding", bool(asked or in_use)):
        _more(editing, has_spare)


def _positive(editing: Editing) -> None:
    classes = sorted(editing.classes, key=as_people_sort)
    if editing.shown.labels:
        _one(
            editing, "positive", "Label in view", classes, "One label, judged alone.", "All labels"
        )
        return
    unset = "All classes" if len(classes) > 2 else "Choose one"
    meaning = "The class that the model is meant to catch."
    _one(editing, "positive", "Positive class", classes, meaning, unset)


def _of_matrix(editing: Editing, table: Table) -> None:
    """Show the controls for a matrix, which has no columns to choose among."""
    positive, sides, reading = st.columns(3)
    with positive:
        _positive(editing)
    if not editing.asks("matrix_rows"):
        side = table.matrix_rows
        chosen = bound("matrix_rows", side, lambda new: editing.read_with(matrix_rows=new))
        sides.segmented_control(
            "The matrix's rows are", SIDES, format_func="{} classes".format, required=True, **chosen
        )
    if table.sheets[1:] or editing.spec.encoding or table.encoding not in (None, "UTF-8"):
        with reading:
            file_controls.sheet_or_encoding(editing, table)


def _class_order(editing: Editing) -> None:
    spec = editing.spec
    classes = spec.classes or editing.class_order
    if classes or editing.asks("classes"):
        typed_option(
            editing.state,
            "classes",
            "Classes, in the order of the scores" if editing.shown.scores else "Classes",
            partial(editing.assign, "classes"),
            spec.replace(classes=classes or None),
            placeholder=", ".join(editing.classes[:20]),
            help="With commas between them.",
        )


def _more(editing: Editing, has_spare: bool) -> None:
    table = editing.table
    if table is not None and has_spare:
        _other_roles(editing, table)
    reading, scores_for, low = st.columns(3, vertical_alignment="bottom")
    with reading:
        file_controls.sheet_or_encoding(editing, table)
    if table is None:
        return
    with scores_for:
        if editing.shown.labels:
            _one(editing, "label", "Or one label a case, in", table.names, "What really happened.")
        else:
            meaning = "If this is not the positive class, the scores are turned round."
            title, unset = "High scores point to", "As the file suggests"
            _one(editing, "scores_for", title, editing.classes, meaning, unset)
            _many(editing, "labels", "Or several labels a case, in", table, _OF_LABELS)
    turn = partial(editing.assign, "low_is_positive")
    low.toggle(
        "Low scores mean positive",
        help="As with credit scores, p-values and distances. The threshold stays on their scale.",
        **bound("low_is_positive", bool(editing.spec.low_is_positive), turn),
    )


def _other_roles(editing: Editing, table: Table) -> None:
    count, weight, group = st.columns(3)
    models, column, value = st.columns(3)
    with count:
        meaning = "Each row stands for that many identical cases."
        _one(editing, "count", "Counts", table.names, meaning, "One case a row")
    with weight:
        meaning = "How much of the population each row represents."
        _one(editing, "weight", "Sampling weights", table.names, meaning, "No weights")
    with group:
        meaning = "Rows with the same value, such as one patient's, are not independent."
        _one(editing, "group", "Groups", table.names, meaning, "Independent rows")
    with models:
        meaning = "Where several models' rows are stacked, the columns that tell them apart."
        _many(editing, "model_columns", "The model of each row", table, meaning)
    _rows_that_count(editing)
    chosen = bound_to_view(editing.state, "filter_column", None, table.names)
    name = column.selectbox("Only the rows where", table.names, index=None, **chosen)
    value.selectbox(
        "is",
        [] if name is None else table.columns[name].sampled_values[:_MOST_OFFERED],
        index=None,
        accept_new_options=True,
        disabled=name is None,
        placeholder="Choose or type a value",
        **bound("filter_value", None, partial(editing.add_filter, name or "")),
    )


def _rows_that_count(editing: Editing) -> None:
    spec, (duplicates, unanswered, training) = (
        editing.spec,
        st.columns(3, vertical_alignment="bottom"),
    )
    for place, option, label, ways in (
        (duplicates, "duplicates", "Where a case has several rows", repeats.WAYS),
        (unanswered, "no_answer", "Predictions that are blank or in no class", no_answers.WAYS),
    ):
        chosen = bound(option, getattr(spec, option), partial(editing.assign, option))
        looks: dict[str, Any] = {"index": None, "placeholder": "As the file suggests"}
        place.selectbox(label, list(ways), format_func=ways.__getitem__, **looks, **chosen)
    training.toggle(
        "Judge training rows too",
        help="Rows that a column marks as training rows flatter a model, so they are left out.",
        **bound("all_rows", spec.all_rows, partial(editing.assign, "all_rows")),
    )


def _one(
    editing: Editing,
    role: str,
    label: str,
    options: list[str] | tuple[str, ...],
    help_text: str,
    placeholder: str = "Choose one",
) -> None:
    value = getattr(editing.shown, role)
    chosen = bound(
        f"role_{role}", value if value in options else None, lambda new: editing.assign(role, new)
    )
    st.selectbox(label, options, index=None, help=help_text, placeholder=placeholder, **chosen)


def _many(editing: Editing, role: str, label: str, table: Table, help_text: str) -> None:
    value = [name for name in getattr(editing.shown, role) or () if name in table.names]
    chosen = bound(f"role_{role}", value, lambda new: editing.assign(role, new))
    looks: dict[str, Any] = {"placeholder": "None", "select_all": False, "wrap": True}
    st.multiselect(label, table.names, help=help_text, **looks, **chosen)
