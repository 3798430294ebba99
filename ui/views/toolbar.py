"""The bar above every page: which data, which model, and what was done to the data."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from metrics.errors import counted, quote
from metrics.text.number_formats import format_threshold

from .. import navigation
from ..state.session import Session
from ..text import plain
from ..widgets import bound, bullets
from . import uploader

_MOST_BUTTON_LETTERS = 44
_END = "toolbar_end_place"


def show(state: Session, *, with_upload: bool = True, with_story: bool = False) -> None:
    tells_story = with_story and bool(state.dataset.story)
    with st.container(horizontal=True, vertical_alignment="center", key="toolbar"):
        _data_switch(state)
        if with_upload:
            with st.container(key="upload_button", width="content"):
                uploader.file_input("Upload predictions", compact=True)
        _model_switch(state)
        if len(state.loaded.predictions.classes) > 2:
            class_switch(state, key="class_in_toolbar")
        if only := state.choice.reading.roles.only:
            st.button(
                plain(f"Only {only[0]}: {only[1]}"),
                type="primary",
                icon=":material/close:",
                icon_position="right",
                help="These results are for one segment. Press to see all the cases again.",
                on_click=lambda: state.change_roles(only=None),
            )
        with st.container(key="story"):
            st.caption(plain(state.dataset.story if tells_story else _description(state)))
        if with_upload and not state.dataset.story:
            _notes(state)
        st.session_state[_END] = st.container(horizontal=True, width="content", key="toolbar_end")


def end() -> DeltaGenerator:
    """The place in the toolbar for a page's own buttons."""
    place: DeltaGenerator = st.session_state[_END]
    return place


def class_switch(state: Session, key: str) -> None:
    data = state.loaded.predictions
    chosen = -1 if state.has_many_classes else data.classes.index(state.model.positive)
    names = [*(f"{name} against the rest" for name in data.classes), "All classes"]
    classes = (*data.classes, None)
    st.selectbox(
        "Class",
        range(-1, len(data.classes)),
        format_func=names.__getitem__,
        label_visibility="collapsed",
        width=220,
        **bound(key, chosen, lambda index: state.change_roles(positive=classes[index])),
    )


def _data_switch(state: Session) -> None:
    titles: dict[str, str] = {}
    for key, dataset in state.datasets.items():
        titles[key] = dataset.title
        while list(titles.values()).count(titles[key]) > 1:
            titles[key] += " (again)"
    st.selectbox(
        "Data",
        list(titles),
        format_func=titles.__getitem__,
        label_visibility="collapsed",
        filter_mode=None,
        width=300,
        **bound("source", state.selection.source, state.open),
    )


def _model_switch(state: Session) -> None:
    names = [result.name for result in state.loaded.analysis.results]
    if len(names) == 1:
        return

    def choose(name: str) -> None:
        if name in names:
            state.choice.model = names.index(name)

    with st.container(
        horizontal=True, vertical_alignment="center", width="content", gap="xsmall", wrap=False
    ):
        st.text("Model")
        chosen_name = names[state.choice.model]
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


def _description(state: Session) -> str:
    data, model = state.loaded.predictions, state.model
    truth = f"The truth is in {quote(data.roles.label, 30)}"
    if state.has_many_classes:
        return f"{truth}, with {len(data.classes):,} classes."
    truth += f", and {quote(model.positive, 30)} is the positive class."
    if not model.has_scores:
        return f"{truth} The predictions are in {quote(model.name, 30)}."
    return f"{truth} {quote(model.name, 30)} flags at {format_threshold(state.threshold)}."


def _notes(state: Session) -> None:
    if notes := [note for note in state.loaded.analysis.data_notes if not note.warning]:
        with st.popover(f"{counted(len(notes), 'note')} on this file", icon=":material/info:"):
            bullets(note.message for note in notes)
            navigation.link("data", "Check or correct this on the Data page")
