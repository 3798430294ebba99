"""The rows behind one cell of the matrix."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from metrics.analysis.model_result import BinaryResult
from metrics.confusion import OUTCOMES, Cell
from metrics.core.arrays import Ints
from metrics.errors import counted

from ..widgets import download, show_rows

if TYPE_CHECKING:
    from streamlit.delta_generator import DeltaGenerator

CELL = "cell"
MOST_SHOWN = 500
_MISTAKES_FIRST: list[Cell] = ["fp", "fn", "tp", "tn"]


def show(result: BinaryResult) -> None:
    st.session_state.setdefault(CELL, _MISTAKES_FIRST[0])
    bar = st.container(horizontal=True, horizontal_alignment="distribute")
    cell = (
        bar.segmented_control(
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
        bar,
        result.rows.rows_in(cell, result.threshold),
        result.rows.view,
        OUTCOMES[cell].name,
        order,
    )


def show_some(
    bar: "DeltaGenerator", rows: Ints, view: Callable[[Ints], pd.DataFrame], name: str, order: str
) -> None:
    """The first of the rows, and in `bar` a button that downloads them all."""
    if len(rows) == 0:
        st.info(f"There are no {name}.")
        return
    with bar:
        download(
            f"Download {counted(len(rows), 'row')}", name.replace(" ", "_"), lambda: view(rows)
        )
    show_rows(view(rows[:MOST_SHOWN]), f"The {name}")
    extent = f"The first {MOST_SHOWN} of " if len(rows) > MOST_SHOWN else ""
    st.caption(f"{extent}{counted(len(rows), 'row')}, {order}.")
