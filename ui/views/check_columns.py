"""The form that every question leads to, with the likeliest reading filled in."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from math import gcd
from string import ascii_lowercase

import numpy as np
import streamlit as st

from cutline.analysis.questions import Point
from cutline.analysis.results import Results
from cutline.analysis.spec import SETTINGS, option_named
from cutline.metrics.core.arrays import Floats
from cutline.metrics.errors import counted, quote
from cutline.metrics.formatting import format_count, format_threshold
from cutline.present.text.tables import Entry, TextTable
from cutline.readers import Table
from cutline.ui import widgets
from cutline.ui.state.editing import Editing
from cutline.ui.state.selection import Draft
from cutline.ui.state.session import Session
from cutline.ui.text import field_label, plain

from . import production, unlabelled_file, uploader
from .data_summary import summary

TITLE = "Check the columns"
_FIRST_ROWS, _MOST_COLUMNS, _LONGEST_CELL, _WIDEST_HEAD = 5, 40, 40, 30
_MOST_ANSWERS, _MOST_CLASSES, _MOST_MATRIX_ROWS = 6, 6, 12
_TRUE_DOWN, _PREDICTED_DOWN = "True ↓ Predicted →", "Predicted ↓ True →"
_ROLES = {
    "label": "True labels",
    "labels": "True labels",
    "score": "Scores",
    "prediction": "Predicted classes",
    "count": "Counts",
    "weight": "Weights",
    "model_column": "Model",
    "group": "Groups",
}


def waits(state: Session, draft: Draft) -> str:
    old = "its earlier reading" if draft.source == state.source else _title(state, state.source)
    new = _title(state, draft.source)
    return f"{new} needs a choice from you. Until then the results stay those of {old}."


def _title(state: Session, source: str) -> str:
    """Shorten a file's name in the middle, since the end is what tells two apart."""
    title = state.titles[source]
    return quote(f"{title[:35]}…{title[-24:]}" if title[60:] else title)


def ask(editing: Editing, draft: Draft) -> None:
    state = editing.state
    top = st.container(horizontal=True, vertical_alignment="center", key="asking")
    is_decided = production.offer_decisions(editing)
    has_sheets = unlabelled_file.show(editing, draft, is_decided=is_decided)
    with top:
        if not is_decided:
            title = (
                f"{_title(state, draft.source)} has scores, and seems to have no true labels"
                if has_sheets
                else TITLE
            )
            st.header(plain(title), anchor=False)
        with st.container(key="upload_button", width="content"):
            uploader.file_input("Upload another file", compact=True)
        uploader.paste_input()
        uploader.counts_input()
    if is_decided:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption("If it does have outcomes, choose them below.", width="content")
            st.button(plain(f"Back to {_title(state, state.source)}"), on_click=state.discard_draft)
        return
    if has_sheets:
        st.subheader("Or does it have them?", anchor=False)
    st.caption(plain(waits(state, draft)))
    asked, outcome = st.columns([3, 2], gap="medium")
    with asked:
        for index, point in enumerate(draft.points):
            _ask_point(editing, index, point)
        if draft.problem:
            st.info(plain(_problem(draft)), icon=":material/help:")
        with st.container(horizontal=True):
            if editing.results is not None:
                st.button(
                    "Use this reading",
                    type="secondary" if has_sheets else "primary",
                    on_click=editing.accept,
                )
            if option_named(draft.option) in SETTINGS:
                st.button("Go on without that", on_click=editing.apply, args=(draft.spec,))
            if draft.saved is not None:
                st.button("Start afresh", on_click=state.start_afresh)
            st.button("Cancel", on_click=state.discard_draft)
    if editing.results is not None:
        with (
            outcome,
            widgets.panel("What this reading gives", "reading", plain(summary(editing.results))),
        ):
            _show_counts(editing.results)


def _problem(draft: Draft) -> str:
    if draft.saved is None:
        return draft.problem
    remedy = "Choose below what takes its place"
    if option_named(draft.option) in SETTINGS:
        remedy = "Go on without that"
    elif draft.option == "label" and draft.saved.data.labels_from:
        remedy = "Add the file of true labels below"
    return f"The earlier analysis does not fit. {draft.problem} {remedy}, or start afresh."


def _ask_point(editing: Editing, index: int, point: Point) -> None:
    answers = point.answers[:_MOST_ANSWERS]
    # The controls below may have given another answer, or none of these.
    given = [at for at, each in enumerate(answers) if editing.spec.answered(each) == editing.spec]
    chosen = max(given, key=lambda at: len(answers[at].options), default=None)
    with st.container(key=f"point_{index}"):
        st.radio(
            field_label(point.cause),
            range(len(answers)),
            index=None,
            format_func=partial(_answer_text, point),
            **widgets.bound(
                f"answer_{index}", chosen, lambda at: editing.answer(index, answers[at])
            ),
        )


def _answer_text(point: Point, at: int) -> str:
    return plain(point.answers[at].text)


def _show_counts(results: Results) -> None:
    result, matrix = results.chosen, results.chosen.matrix
    truths, names, counts = list(matrix.index), list(matrix.columns), matrix.to_numpy()
    if len(truths) > _MOST_CLASSES:
        right, cases = (format_count(each) for each in (counts.trace(), counts.sum()))
        st.markdown(plain(f"{quote(result.name)} is right in {right} cases of {cases}."))
        return
    widgets.table(_matrix(_TRUE_DOWN, truths, names, counts))
    if results.has_labels:
        st.caption("The counts of all the labels, summed.")
    if results.positive is not None and result.observed.has_scores:
        st.caption(
            plain(
                f"For {quote(result.name)}, at a threshold of {format_threshold(result.threshold)}."
            )
        )


def _matrix(corner: str, down: Sequence[str], across: Sequence[str], counts: Floats) -> TextTable:
    """Return counts as a table, with letters for names too long to stand side by side."""
    is_wide = len(" ".join(across)) > _WIDEST_HEAD or max(map(len, across)) > _WIDEST_HEAD / 2
    letters = dict(zip(down, ascii_lowercase, strict=False)) if is_wide else {}
    titles = (f"{letters[name]}) {_cell(name)}" if letters else _cell(name) for name in down)
    rows = [
        [Entry(title), *(Entry(format_count(count)) for count in row[: len(across)])]
        for title, row in zip(titles, counts, strict=False)
    ]
    return TextTable([corner, *(letters.get(name) or _cell(name) for name in across)], rows)


def _cell(text: str) -> str:
    return quote(text, _LONGEST_CELL)[1:-1]


def _show_matrix(table: Table) -> None:
    """Show a matrix as it was written. The table has a row for each of its cells."""
    down, across, cells = (column.to_pylist() for column in table.cells.columns[:3])
    width = gcd(*(len([*run]) for _, run in groupby(down)))
    counts, most = np.reshape(cells, (-1, width)), _MOST_MATRIX_ROWS
    corner = _TRUE_DOWN if table.matrix_rows == "true" else _PREDICTED_DOWN
    with st.container(key="matrix", gap="xsmall"):
        widgets.table(_matrix(corner, down[::width][:most], across[:width][:most], counts))
        is_cut = max(counts.shape) > most
        st.caption(
            f"The {f'first {most} classes of the ' if is_cut else ''}matrix, as it was given."
        )


def show_first_rows(editing: Editing) -> None:
    """Show each column under its role, and those that have one first."""
    if (table := editing.table) is None:
        return
    if table.matrix_rows:
        _show_matrix(table)
        return
    named = ((table.get(name), role) for role, name in reversed(editing.shown.named_columns()))
    roles = {column.name: _ROLES[role] for column, role in named if column is not None}
    names = sorted(table.names, key=lambda name: name not in roles)[:_MOST_COLUMNS]
    rows = [[Entry(roles.get(name, "–")) for name in names]]
    for at in range(min(_FIRST_ROWS, len(table))):
        rows.append([Entry(_cell(table.columns[n].text(at))) for n in names])
    with st.container(key="first_rows", gap="xsmall"):
        widgets.table(TextTable([*map(_cell, names)], rows, len(names)))
        some = (
            f", in {len(names)} of {len(table.names):,} columns"
            if table.names[len(names) :]
            else ""
        )
        st.caption(f"The first {len(rows) - 1} of {counted(len(table), 'row')}{some}.")
