"""The rows behind one cell of the matrix."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from cutline.analysis.model_result import BinaryResult, ClassResult
from cutline.analysis.pictures import Pictures
from cutline.metrics.confusion import OUTCOMES, Cell
from cutline.metrics.core.arrays import Ints
from cutline.metrics.core.labels import as_people_sort
from cutline.metrics.errors import counted
from cutline.metrics.multiclass.confusions import commonest
from cutline.ui.state import session
from cutline.ui.state.session import Session
from cutline.ui.text import plain
from cutline.ui.widgets import bound, bound_to_view, download, numbered, show_rows

from . import cards, component, exporting

CELL, _CLASS_CELL, _MATRIX = "cell", "class_cell", "class_matrix"
OPEN = "rows_open"
MOST_SHOWN = 500
_MISTAKES_FIRST: list[Cell] = ["fp", "fn", "tp", "tn"]


def fold(title: str, fill: Callable[[], object], key: str = "rows") -> None:
    """Show a fold for rows, and fill it once it is open: their grid would hold up the page."""
    with st.container(key=key):
        place = st.expander(plain(title), key=f"{key}_open", on_change="rerun")
        if place.open:
            with place:
                fill()


def show(result: BinaryResult, *, with_reviews: bool = False) -> None:
    st.session_state.setdefault(CELL, _MISTAKES_FIRST[0])
    cell = (
        st.segmented_control(
            "Which cases",
            _MISTAKES_FIRST,
            format_func=lambda cell: (
                f"{OUTCOMES[cell].name.capitalize()} ({OUTCOMES[cell].plain.lower()})"
            ),
            key=CELL,
            required=True,
            label_visibility="collapsed",
            persist_state="session",
        )
        or _MISTAKES_FIRST[0]
    )
    order = "the most confident first" if result.model.has_scores else "as in the file"
    show_some(
        result.rows_behind(cell) if with_reviews else result.rows.rows_in(cell, result.threshold),
        result.rows.view,
        OUTCOMES[cell].name,
        order,
    )


def show_some(
    rows: Ints, view: Callable[[Ints], pd.DataFrame], name: str, order: str, place: str = "rows"
) -> None:
    """Show the first of the rows, and a button that downloads them all."""
    if len(rows) == 0:
        st.info(f"There are no {name}.")
        return
    state, table = session.current(), session.current().results.predictions.table
    pictures = Pictures(state.dataset, table)
    way = state.selection.view.get(f"as_cards_{place}", bool(pictures.column))
    if way:
        cards.show(state, rows, view, place, pictures)
    else:
        show_rows(view(rows[:MOST_SHOWN]), f"The {name}")
    extent = f"The first {MOST_SHOWN} of " if len(rows) > MOST_SHOWN and not way else ""
    marks = cards.marks_of(state)
    # Below the table, whose own toolbar would cover anything above it.
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f"{extent}{counted(len(rows), 'row')}, {order}.")
        label, file = f"Download {counted(len(rows), 'row')}", name.replace(" ", "_")
        st.toggle("As cards", **bound_to_view(state, f"as_cards_{place}", way))
        download(label, file, lambda: numbered(cards.with_marks(view(rows), marks)))
        if marks:
            marked = table.row_numbers.searchsorted(sorted(marks))
            label = f"Download the {counted(len(marks), 'mark')}"
            download(
                label,
                "marked_rows",
                lambda: numbered(cards.with_marks(table.view(marked), marks)),
                key=f"marks_{place}",
            )


def class_matrix(state: Session, payload: dict[str, Any]) -> None:
    """Show the matrix of many classes, in which a click chooses the cell whose rows are listed."""
    classes = payload["names"]

    def choose_cell() -> None:
        cell = st.session_state[_MATRIX].get("cell")
        if isinstance(cell, list) and [code in range(len(classes)) for code in cell] == [True] * 2:
            st.session_state[_CLASS_CELL] = tuple(classes[code] for code in cell)
            st.session_state[OPEN] = True

    opening, export = repr(state.subject), partial(exporting.ask_of_live_view, _MATRIX)
    component.mount(
        "classes", payload, key=_MATRIX, opening=opening, on_cell=choose_cell, on_export=export
    )
    exporting.of_live_view(state, _MATRIX)


def show_of_classes(result: ClassResult) -> None:
    classes = result.model.classes
    cell = st.session_state.get(_CLASS_CELL)
    if cell is None or not set(cell) <= set(classes):
        cell = next(iter(commonest(result.model.matrix, 1)), (classes[0], classes[0]))

    def choose(side: int, name: str) -> None:
        st.session_state[_CLASS_CELL] = (name, cell[1]) if side == 0 else (cell[0], name)

    bar = st.container(horizontal=True, vertical_alignment="bottom")
    for side, label in enumerate(("True class", "Predicted class")):
        chosen = bound(f"cell_side_{side}", cell[side], partial(choose, side))
        bar.selectbox(label, sorted(classes, key=as_people_sort), width=240, **chosen)
    is_ranked = result.model.rightness.has_scores
    order = "the most confident first" if is_ranked else "as in the file"
    show_some(result.rows.rows_in(*cell), result.rows.view, "cases in this cell", order)


def show_unsure(result: ClassResult) -> None:
    unsure = result.rows.unsure_rows(result.threshold)
    show_some(
        unsure,
        result.rows.with_answers,
        "cases for a person",
        "the least confident first",
        "unsure",
    )
