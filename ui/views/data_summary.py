"""What the Data page says about a file: its answer, its notes, a preview and the dropped rows."""

import streamlit as st

from cutline.metrics.analysis.spec import SETTINGS, option_named
from cutline.metrics.errors import counted, quote
from cutline.metrics.text.number_formats import format_percent
from cutline.readers.roles.dropped import Dropped

from .. import navigation
from ..state.editing import Editing
from ..state.selection import Draft
from ..state.session import opening_spec
from ..text import plain
from ..widgets import answer_buttons, bullets, download, show_rows
from . import notes, production
from .rows import MOST_SHOWN

_PREVIEW_ROWS = 100


def show_answer(editing: Editing) -> None:
    state = editing.state
    if draft := state.selection.draft:
        _ask(editing, draft)
        return
    results = state.results
    classes = f" in {len(results.predictions.classes):,} classes"
    if (positives := results.positives) is not None:
        classes = (
            f", of which {positives:,} ({format_percent(positives / results.cases)}) "
            f"{'is' if positives == 1 else 'are'} {quote(results.positive)}"
        )
    models = counted(len(results.models), "model")
    answer = f"{counted(results.cases, 'case')}{classes}, judged by {models}."
    with st.container(horizontal=True, vertical_alignment="center"):
        st.header(plain(answer), anchor=False)
        navigation.link("explore", "See the results")
        if state.spec != opening_spec(state.source):
            undone = "Forgets your choices for this file: its roles, threshold, costs and words."
            st.button("Start afresh", help=undone, on_click=state.start_afresh)
    if credit := results.provenance.credit:
        st.caption(plain(f"Data: {credit}"))


def _ask(editing: Editing, draft: Draft) -> None:
    state, is_setting = editing.state, option_named(draft.option) in SETTINGS
    new, old = (quote(state.titles[source]) for source in (draft.source, state.source))
    if production.offer_decisions(editing):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption("If it does have outcomes, choose them below.", width="content")
            st.button(plain(f"Back to {old}"), on_click=state.discard_draft)
        return
    st.header(plain(f"{new} needs a choice from you"), anchor=False)
    problem = draft.problem
    if draft.saved is not None:
        remedy = "Go on without that" if is_setting else "Choose below what takes its place"
        if draft.option == "label" and draft.saved.data.labels_from:
            remedy = "Add the file of true classes below"
        problem = f"The earlier analysis does not fit. {problem} {remedy}, or start afresh."
    st.info(plain(problem), icon=":material/help:")
    if draft.answers:
        with st.container(horizontal=True):
            answer_buttons(draft.answers, editing.answer, "answer")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(plain(f"Until then, the results stay as they were, for {old}."), width="content")
        if is_setting:
            st.button("Go on without that", on_click=editing.apply, args=(draft.spec,))
        if draft.saved is not None:
            st.button("Start afresh", on_click=state.start_afresh)
        st.button("Cancel", on_click=state.discard_draft)


def show_reading(editing: Editing) -> None:
    if editing.state.selection.draft is None:
        loaded = editing.state.results.loaded
        if remarks := [note for note in loaded.notes if not note.warning]:
            st.subheader("How the file was read", anchor=False)
            bullets(note.message for note in remarks)
        notes.show_warnings(loaded.notes)
        _show_dropped(loaded.predictions.dropped)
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
