"""The controls that correct how a file is read."""

from functools import partial

import streamlit as st

from demos import DEMOS
from metrics.analysis.dataset import Counted
from metrics.errors import quote
from metrics.io import Table

from ..state.editing import Editing
from ..text import plain
from ..widgets import bound, typed_option
from . import uploader

_ENCODINGS = (
    "UTF-8",
    "UTF-16",
    "Windows-1252",
    "Windows-1250",
    "Windows-1251",
    "Shift_JIS",
    "GB18030",
    "EUC-KR",
    "Big5",
    "MacRoman",
)


def show(editing: Editing) -> None:
    table, shown = editing.table, editing.shown
    if table is not None:
        label, positive, scores, predictions = st.columns(4)
        with label:
            _one(
                editing, "label", "True classes", table.names, "What really happened in each case."
            )
        with positive:
            _one(
                editing,
                "positive",
                "Positive class",
                editing.classes,
                "The class that the model is meant to catch.",
                "All classes" if len(editing.classes) > 2 else "Choose one",
            )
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
    draft = editing.state.selection.draft
    if shown.cutoff is not None or (draft is not None and draft.option == "cutoff"):
        title = "Cut-off: a case is positive when its true value is at least"
        assign = partial(editing.assign, "cutoff")
        typed_option(editing.state, "cutoff", title, assign, editing.spec, width=420)
    _truth_file(editing, is_asked=draft is not None and draft.option in ("label", "key"))
    asked = draft is not None and (
        draft.option in ("encoding", "sheet", "count", "weight") or table is None
    )
    in_use = shown.count or shown.weight or (table is not None and len(table.sheets) > 1)
    with st.expander("Counts, weights, sheet and encoding", expanded=bool(asked or in_use)):
        _more(editing)


def _truth_file(editing: Editing, *, is_asked: bool) -> None:
    dataset = editing.dataset
    # A counted table has no rows of its own left to join on.
    if editing.source in DEMOS or isinstance(dataset.content, Counted):
        return
    title = "True classes from a second file"
    with st.expander(title, expanded=is_asked or dataset.truth is not None):
        drop, key = st.columns(2)
        with drop:
            uploader.file_input("A file with the true class of each case", truth_for=editing.source)
        if dataset.truth is not None and editing.table is not None:
            key.selectbox(
                plain(f"Match the rows of {quote(dataset.provenance.labels_from)} on"),
                [name for name in editing.table.names if name not in editing.table.truth_columns],
                index=None,
                placeholder="A shared id, or else the order of the rows",
                **bound("join_key", editing.spec.key, lambda name: editing.read_with(key=name)),
            )


def _more(editing: Editing) -> None:
    table = editing.table
    count, weight, scores_for, reading = st.columns(4)
    if table is not None:
        with count:
            _one(
                editing,
                "count",
                "Counts",
                table.names,
                "Each row stands for that many identical cases.",
                "One case a row",
            )
        with weight:
            _one(
                editing,
                "weight",
                "Sampling weights",
                table.names,
                "How much of the population each row represents.",
                "No weights",
            )
        with scores_for:
            _one(
                editing,
                "scores_for",
                "High scores point to",
                editing.classes,
                "If this is not the positive class, the scores are turned round.",
                "As the file suggests",
            )
    if table is not None and table.sheets:
        chosen = bound("sheet", table.sheet, lambda sheet: editing.read_with(sheet=sheet))
        reading.selectbox("Sheet", table.sheets, **chosen)
    elif table is None or table.encoding:
        used = editing.spec.encoding or (table.encoding if table is not None else None)
        reading.selectbox(
            "Text encoding",
            list(dict.fromkeys([*_ENCODINGS, *filter(None, [used])])),
            index=None,
            accept_new_options=True,
            help="Change this if accents or other scripts look wrong in the preview.",
            **bound("encoding", used, lambda name: editing.read_with(encoding=name)),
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
    st.multiselect(
        label, table.names, help=help_text, placeholder="None", select_all=False, **chosen
    )
