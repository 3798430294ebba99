"""Receiving files, and letting go of every copy but the store's."""

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from metrics.core.labels import tidy

from ..state.dataset import Dataset
from ..state.session import Session
from ..text import plain

_INCOMING = "incoming"
_RECEIVED = "files_received"
_PASTED = "pasted"

# Starlette would write any upload over 1 MB to a temporary file while receiving it.
MultiPartParser.spool_max_size = (st.get_option("server.maxUploadSize") + 2) * 2**20


def file_input(label: str, *, compact: bool = False, truth_for: str | None = None) -> None:
    """`truth_for` is the source that the file is to give the true classes of."""
    # A new key empties the widget for the next file.
    key = f"{'truth' if truth_for else 'file'}_{st.session_state.get(_RECEIVED, 0)}"
    st.file_uploader(
        label,
        key=key,
        on_change=_receive,
        args=(key, truth_for),
        label_visibility="collapsed" if compact else "visible",
    )


def paste_input() -> None:
    def receive() -> None:
        text, st.session_state[_PASTED] = st.session_state[_PASTED], ""
        st.session_state[_INCOMING] = Dataset("Pasted table", text.encode(errors="replace")), None

    with (
        st.popover("Paste a table", icon=":material/content_paste:"),
        st.form("paste", border=False, width=420),
    ):
        st.text_area(
            "Copy the cells in a spreadsheet, with their header, and paste them here",
            key=_PASTED,
            height=160,
        )
        st.form_submit_button("Use this table", type="primary", on_click=receive)


def _receive(key: str, truth_for: str | None) -> None:
    if (file := st.session_state.get(key)) is None:
        return
    st.session_state[_INCOMING] = Dataset(tidy(file.name), file.getvalue()), truth_for
    st.session_state[_RECEIVED] = st.session_state.get(_RECEIVED, 0) + 1
    # Streamlit would keep its own copy until the session ends.
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)


def take_in(state: Session) -> None:
    """Read the file that has just arrived, if one has."""
    if _INCOMING not in st.session_state:
        return
    dataset, truth_for = st.session_state[_INCOMING]
    reading = f"Reading {plain(dataset.title)} ({len(dataset.data) / 1e6:,.1f} MB)"
    if (predictions := state.datasets.get(truth_for)) is not None:
        dataset = Dataset(predictions.title, predictions.data, truth=dataset)
    with st.spinner(reading, show_time=True):
        state.upload(dataset)
        del st.session_state[_INCOMING]
