"""A confusion matrix that is typed into four labelled fields, for people with no file."""

import re
from collections.abc import Callable, Mapping

import streamlit as st

from cutline.metrics.core.labels import NARROW, tidy
from cutline.metrics.errors import InputError, quote
from cutline.ui.text import plain

# By rows, as they stand in the form: each field's label, and its usual names.
_CELLS = {
    "tp": ("Actually yes, said yes", "True positives (caught)"),
    "fn": ("Actually yes, said no", "False negatives (missed)"),
    "fp": ("Actually no, said yes", "False positives (false alarms)"),
    "tn": ("Actually no, said no", "True negatives (left alone)"),
}
_WHOLE = re.compile(r"\d+|[1-9]\d{0,2}([,.' ])\d{3}(?:\1\d{3})*", re.ASCII)
_MOST_DIGITS = 12
_PROBLEM, _USED = "four_counts_problem", "four_counts_used"


def show(receive: Callable[[bytes], None]) -> None:
    """Show the form. `receive` is given the matrix as a file that names its sides."""

    def submit() -> None:
        try:
            receive(as_matrix({cell: st.session_state[f"count_{cell}"] for cell in _CELLS}))
            st.session_state[_USED] = st.session_state.get(_USED, 0) + 1
        except InputError as error:
            st.session_state[_PROBLEM] = str(error)

    with (
        # A new key closes the form, which would otherwise cover its results.
        st.popover(
            "Type four counts",
            icon=":material/grid_view:",
            key=f"four_counts_{st.session_state.get(_USED, 0)}",
        ),
        st.form("four_counts", border=False, width=440),
    ):
        st.markdown(
            "Type how many cases were actually yes or no, by what the model or test said. **Yes** "
            "is what it looks for, such as a fault or a disease."
        )
        for row in (("tp", "fn"), ("fp", "tn")):
            with st.container(horizontal=True, wrap=False):
                for cell in row:
                    with st.container(gap="xxsmall"):
                        st.text_input(_CELLS[cell][0], key=f"count_{cell}", autocomplete="off")
                        st.caption(_CELLS[cell][1])
        if problem := st.session_state.pop(_PROBLEM, None):
            st.error(plain(problem), icon=":material/error:")
        st.form_submit_button("Use these counts", type="primary", on_click=submit)


def as_matrix(typed: Mapping[str, str]) -> bytes:
    tp, fn, fp, tn = (_count(typed[cell], label) for cell, (label, _) in _CELLS.items())
    if not tp + fn + fp + tn:
        raise InputError("All four counts are 0. Type the number of cases in each box.")
    return f"actual \\ predicted,yes,no\nyes,{tp},{fn}\nno,{fp},{tn}\n".encode()


def _count(typed: str, label: str) -> int:
    if not (text := tidy(typed).translate(NARROW)):
        raise InputError(f"“{label}” is empty. Type its number of cases, or 0 if there were none.")
    if not _WHOLE.fullmatch(text):
        raise InputError(
            f"“{label}” is {quote(text, 20)}, which is not a number of cases. "
            "Type a whole number of 0 or more, not a share or a percentage."
        )
    if len(digits := re.sub(r"\D", "", text)) > _MOST_DIGITS:
        raise InputError(f"“{label}” has more than {_MOST_DIGITS} digits. Check the number.")
    return int(digits)
