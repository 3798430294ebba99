"""The rows behind one cell of the matrix."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from cutline.metrics.analysis.model_result import BinaryResult
from cutline.metrics.confusion import OUTCOMES, Cell
from cutline.metrics.core.arrays import Ints
from cutline.metrics.errors import counted

from ..widgets import download, numbered, show_rows

CELL = "cell"
MOST_SHOWN = 500
_MISTAKES_FIRST: list[Cell] = ["fp", "fn", "tp", "tn"]


def show(result: BinaryResult) -> None:
    st.session_state.setdefault(CELL, _MISTAKES_FIRST[0])
    cell = (
        st.segmented_control(
            "Which cases",
            _MISTAKES_FIRST,
            format_func=lambda cell: f"{OUTCOMES[cell].plain} ({cell.upper()})",
            key=CELL,
            required=True,
            label_visibility="collapsed",
            persist_state="session",
        )
        or _MISTAKES_FIRST[0]
    )
    order = (
        "those that the model was surest of first" if result.model.has_scores else "as in the file"
    )
    show_some(
        result.rows.rows_in(cell, result.threshold),
        result.rows.view,
        OUTCOMES[cell].name,
        order,
    )


def show_some(rows: Ints, view: Callable[[Ints], pd.DataFrame], name: str, order: str) -> None:
    """The first of the rows, and a button that downloads them all."""
    if len(rows) == 0:
        st.info(f"There are no {name}.")
        return
    show_rows(view(rows[:MOST_SHOWN]), f"The {name}")
    extent = f"The first {MOST_SHOWN} of " if len(rows) > MOST_SHOWN else ""
    # Below the table, whose own toolbar would cover anything above it.
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f"{extent}{counted(len(rows), 'row')}, {order}.")
        label, file = f"Download {counted(len(rows), 'row')}", name.replace(" ", "_")
        download(label, file, lambda: numbered(view(rows)))
