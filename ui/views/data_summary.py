"""What the Data page says about a file: its answer, its notes and the dropped rows."""

import streamlit as st

from cutline.analysis.results import Results
from cutline.metrics.errors import counted, quote
from cutline.metrics.formatting import format_percent
from cutline.readers.roles.dropped import Dropped
from cutline.ui import navigation
from cutline.ui.state.editing import Editing
from cutline.ui.state.session import opening_spec
from cutline.ui.text import plain
from cutline.ui.widgets import bullets, download, show_rows

from . import notes
from .rows import MOST_SHOWN


def summary(results: Results) -> str:
    size = len(results.predictions.real_classes)
    classes = f" with any of {size:,} labels" if results.has_labels else f" in {size:,} classes"
    if (positives := results.positives) is not None:
        classes = (
            f", of which {positives:,} ({format_percent(positives / results.cases)}) "
            f"{'is' if positives == 1 else 'are'} {quote(results.positive)}"
        )
    models = counted(len(results.models), "model")
    return f"{counted(results.cases, 'case')}{classes}, judged by {models}."


def show_answer(editing: Editing) -> None:
    state = editing.state
    results = state.results
    with st.container(horizontal=True, vertical_alignment="center"):
        st.header(plain(summary(results)), anchor=False)
        navigation.link("explore", "See the results")
        if state.spec != opening_spec(state.source):
            undone = "Forgets your choices for this file: its roles, threshold, costs and words."
            st.button("Start afresh", help=undone, on_click=state.start_afresh)
    if credit := results.provenance.credit:
        st.caption(plain(f"Data: {credit}"))


def show_reading(editing: Editing) -> None:
    if editing.state.selection.draft is None:
        loaded = editing.state.results.loaded
        if remarks := [note for note in loaded.notes if not note.warning]:
            st.subheader("How the file was read", anchor=False)
            bullets(note.message for note in remarks)
        notes.show_warnings(loaded.notes)
        _show_dropped(loaded.predictions.dropped)


def _show_dropped(dropped: Dropped) -> None:
    if len(dropped) == 0:
        return
    with st.expander(f"See the {counted(len(dropped), 'row')} left out"):
        show_rows(dropped.view(MOST_SHOWN), "The rows that were left out", most_visible=5)
        download(
            "Download them all",
            "rows_left_out",
            lambda: dropped.view().reset_index(names="Row", allow_duplicates=True),
        )
