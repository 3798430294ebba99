"""What the Data page says about a file: its answer, its notes, a preview and the dropped rows."""

import streamlit as st

from metrics.analysis import Analysis
from metrics.errors import counted, quote
from metrics.io.roles.dropped import Dropped
from metrics.text.number_formats import format_percent

from .. import navigation
from ..text import plain
from ..widgets import bullets, download, show_rows
from . import notes
from .role_controls import Editing
from .rows import MOST_SHOWN

_PREVIEW_ROWS = 100


def show_answer(editing: Editing) -> None:
    state = editing.state
    if draft := state.selection.draft:
        st.header(plain(f"{quote(editing.dataset.title)} needs a choice from you"), anchor=False)
        st.info(plain(draft.problem), icon=":material/help:")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(
                plain(
                    f"Until then, the results stay as they were, for {quote(state.dataset.title)}."
                ),
                width="content",
            )
            st.button("Cancel", on_click=state.discard_draft)
        return
    analysis = state.loaded.analysis
    classes = f" in {len(analysis.predictions.classes):,} classes"
    if isinstance(analysis, Analysis):
        share = format_percent(analysis.positives / analysis.cases)
        classes = (
            f", of which {analysis.positives:,} ({share}) "
            f"{'is' if analysis.positives == 1 else 'are'} {quote(analysis.predictions.positive)}"
        )
    models = counted(len(analysis.results), "model")
    answer = f"{counted(analysis.cases, 'case')}{classes}, judged by {models}."
    with st.container(horizontal=True, vertical_alignment="center"):
        st.header(plain(answer), anchor=False)
        navigation.link("explore", "See the results")
    if state.dataset.credit:
        st.caption(plain(f"Data: {state.dataset.credit}"))


def show_reading(editing: Editing) -> None:
    if editing.state.selection.draft is None:
        analysis = editing.state.loaded.analysis
        if remarks := [note for note in analysis.data_notes if not note.warning]:
            st.subheader("How the file was read", anchor=False)
            bullets(note.message for note in remarks)
        notes.show_warnings(analysis.data_notes)
        _show_dropped(analysis.predictions.dropped)
    if (table := editing.table) is not None:
        extent = f"first {_PREVIEW_ROWS} of " if len(table) > _PREVIEW_ROWS else ""
        st.subheader(f"Preview: {extent}{counted(len(table), 'row')}", anchor=False)
        show_rows(table.head(_PREVIEW_ROWS), "The file's first rows", most_visible=5)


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
