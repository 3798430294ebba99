"""The bar above every page: which data, which model, and what was done to the data."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import streamlit as st

from cutline.analysis.results import Results
from cutline.analysis.spec import WHAT_IF
from cutline.demos import DEMOS
from cutline.metrics.core.labels import as_people_sort
from cutline.metrics.errors import counted
from cutline.present.document import document_of
from cutline.present.text.reading import how_read
from cutline.ui import navigation
from cutline.ui.state.session import Session
from cutline.ui.text import plain
from cutline.ui.widgets import bound, bullets

from . import downloads, uploader

if TYPE_CHECKING:
    from streamlit.delta_generator import DeltaGenerator

_MOST_BUTTON_LETTERS, _HEIGHT = 44, 40
_SAID_UNDER_THE_BAR = "roles_inferred", "positive_chosen"
_END = "toolbar_end_place"


def show(state: Session, *, with_upload: bool = True, with_story: bool = False) -> None:
    results, demo = state.results, DEMOS.get(state.source)
    with st.container(horizontal=True, vertical_alignment="center", key="toolbar"):
        _data_switch(state)
        with st.container(horizontal=True, width="content", gap="xsmall", wrap=False):
            if with_upload:
                with st.container(key="upload_button", width="content"):
                    uploader.file_input("Upload predictions", compact=True)
            downloads.save_button(state)
        _model_switch(state)
        if results.parts:
            class_switch(state, key="class_in_toolbar")
        _undo_buttons(state)
        with st.container(key="story"):
            if demo and with_story:
                st.caption(plain(demo.story))
            elif demo is not None or not with_upload:
                st.caption(plain(document_of(results).setting))
            elif not with_story:
                st.caption(plain(document_of(results).rule))
        if with_upload and demo is None:
            _notes(results)
        st.session_state[_END] = st.container(
            horizontal=True, vertical_alignment="center", width="content", key="toolbar_end"
        )
    if with_upload and demo is None:
        with st.container(
            horizontal=True, vertical_alignment="center", gap="xsmall", key="reading"
        ):
            st.caption(plain(how_read(results.predictions)), width="content")
            navigation.link("data", "Change", icon="edit")


def hold_place(bar: "DeltaGenerator", unseen: "DeltaGenerator") -> None:
    """Keep room for the toolbar in `bar`, and send a page's own buttons where none is seen."""
    bar.container(height=_HEIGHT, border=False)
    st.session_state[_END] = unseen


def end() -> "DeltaGenerator":
    """Return the place in the toolbar for a page's own buttons."""
    place: DeltaGenerator = st.session_state[_END]
    return place


def class_switch(state: Session, key: str) -> None:
    results = state.results
    real, positive = results.parts, results.positive
    chosen = -1 if positive is None else real.index(positive)
    names = [*(f"{name} against the rest" for name in real), "All classes"]
    names = [*(f"Label: {name}" for name in real), "All labels"] if results.family else names
    classes = (*real, None)
    st.selectbox(
        "Label" if results.family else "Class",
        [-1, *sorted(range(len(real)), key=lambda at: as_people_sort(real[at]))],
        format_func=names.__getitem__,
        label_visibility="collapsed",
        width=220,
        **bound(key, chosen, lambda index: state.change(positive=classes[index])),
    )


def _data_switch(state: Session) -> None:
    titles = state.titles
    st.selectbox(
        "Data",
        list(titles),
        format_func=titles.__getitem__,
        label_visibility="collapsed",
        filter_mode=None,
        width=280,
        **bound("source", state.source, state.open),
    )


def _undo_buttons(state: Session) -> None:
    """Show a button for each choice that makes the pages speak of other cases than the file's."""
    filters = dict.fromkeys(state.spec.only)
    for column, value in filters:
        others = {"only": tuple(each for each in filters if each != (column, value))}
        _undo_button(
            state, f"Filter: {column} is {value}", "Every page is of these cases alone.", others
        )
    if tune_on := state.spec.tune_on:
        meaning = "These results are of the other rows."
        _undo_button(state, f"Tuned on {tune_on[1]}", meaning, {"tune_on": None})
    if state.results.what_if_notes:
        _undo_button(state, "What if", "These cases are imagined.", dict.fromkeys(WHAT_IF))


def _undo_button(state: Session, label: str, meaning: str, change: Mapping[str, object]) -> None:
    st.button(
        plain(label),
        type="primary",
        icon=":material/close:",
        icon_position="right",
        help=f"{meaning} Press to undo that.",
        on_click=lambda: state.change(**change),
    )


def _model_switch(state: Session) -> None:
    names, chosen_name = state.results.names, state.results.chosen.name
    if len(names) == 1:
        return

    def choose(name: str) -> None:
        if name in state.results.names:
            state.change(model=name)

    with st.container(
        horizontal=True, vertical_alignment="center", width="content", gap="xsmall", wrap=False
    ):
        st.text("Model")
        if sum(len(name) + 4 for name in names) <= _MOST_BUTTON_LETTERS:
            st.segmented_control(
                "Model",
                names,
                format_func=plain,
                required=True,
                label_visibility="collapsed",
                **bound("model_buttons", chosen_name, choose),
            )
        else:
            chosen = bound("model_list", chosen_name, choose)
            st.selectbox("Model", names, label_visibility="collapsed", width=240, **chosen)


def _notes(results: Results) -> None:
    others = (note for note in results.loaded.notes if note.code not in _SAID_UNDER_THE_BAR)
    if notes := [note for note in others if not note.warning]:
        with st.popover(f"{counted(len(notes), 'note')} on this file", icon=":material/info:"):
            bullets(note.message for note in notes)
