"""Receiving files, and letting go of every copy but the store's."""

import streamlit as st

from cutline.metrics.core.labels import tidy
from cutline.ui import internals
from cutline.ui.state import arrivals, queue
from cutline.ui.state.session import Session
from cutline.ui.text import plain

from . import four_counts

_INCOMING = "incoming"
_RECEIVED = "files_received"
_PASTED, _PASTES = "pasted", "tables_pasted"


def file_input(
    label: str, *, compact: bool = False, truth_for: str | None = None, is_later: bool = False
) -> None:
    """Show an uploader: for the truth of the source `truth_for`, or new cases if it `is_later`.

    One that `is_later` has new cases for the analysis in force.
    """
    # A new key empties the widget for the next file.
    kind = "truth" if truth_for else "later" if is_later else "file"
    key = f"{kind}_{st.session_state.get(_RECEIVED, 0)}"
    st.file_uploader(
        label,
        key=key,
        on_change=_receive,
        args=(key, truth_for, is_later),
        label_visibility="collapsed" if compact else "visible",
    )


def paste_input() -> None:
    def receive() -> None:
        text, st.session_state[_PASTED] = st.session_state[_PASTED].encode(errors="replace"), ""
        st.session_state[_INCOMING] = "Pasted table", text, None, False
        st.session_state[_PASTES] = st.session_state.get(_PASTES, 0) + 1

    with (
        # A new key closes the form, which would otherwise cover its results.
        st.popover(
            "Paste a table",
            icon=":material/content_paste:",
            key=f"paste_{st.session_state.get(_PASTES, 0)}",
        ),
        st.form("paste", border=False, width=420),
    ):
        st.text_area(
            "Copy the cells in a spreadsheet, with their header, and paste them here",
            key=_PASTED,
            height=160,
        )
        st.form_submit_button("Use this table", type="primary", on_click=receive)


def counts_input() -> None:
    def receive(matrix: bytes) -> None:
        st.session_state[_INCOMING] = "Four counts", matrix, None, False

    four_counts.show(receive)


def _receive(key: str, truth_for: str | None, is_later: bool) -> None:
    if (file := st.session_state.get(key)) is None:
        return
    st.session_state[_INCOMING] = tidy(file.name), file.getvalue(), truth_for, is_later
    st.session_state[_RECEIVED] = st.session_state.get(_RECEIVED, 0) + 1
    internals.forget_upload(file.file_id)


def take_in(state: Session) -> None:
    """Read the file that has just arrived, if one has."""
    if _INCOMING not in st.session_state:
        return
    name, content, truth_for, is_later = st.session_state[_INCOMING]
    with (
        queue.UPLOAD_LIMITER.reading(len(content)),
        st.spinner(f"Reading {plain(name)} ({len(content) / 1e6:,.1f} MB)", show_time=True),
        queue.turn_to_read(),
    ):
        arrivals.receive(state, name, content, truth_for, is_later=is_later)
        del st.session_state[_INCOMING]
