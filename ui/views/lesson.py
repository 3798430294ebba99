"""Lays out a lesson from lessons/, on its own example or on the loaded data."""

import streamlit as st

from cutline.demos.lessons import as_one_file, demo_model
from cutline.lessons import CHAPTERS
from cutline.lessons.blocks import Aside, Block, Cards, Heading, Material, Takeaway, View
from cutline.ui import navigation, widgets
from cutline.ui.state.session import Session

from . import component, live_view, notes, toolbar

_CARDS_IN_A_ROW = 3


def show(state: Session, key: str) -> None:
    chapter = CHAPTERS[key]
    with st.container(key="lesson", gap="xsmall"):
        top = st.container(horizontal=True, vertical_alignment="center")
        title, introduction = top.empty(), st.empty()
        wanted = chapter.takes_own_data and top.toggle(
            "Use the loaded data", **widgets.bound_to_view(state, navigation.OWN_DATA, False)
        )
    uses_own = wanted and _offer_own_data(state)
    lesson = chapter.lesson(Material(demo_model, state.result.rows if uses_own else None))
    title.title(lesson.question, anchor=False)
    introduction.markdown(lesson.introduction)
    for place, block in enumerate(lesson.blocks):
        _show_block(state, block, f"{key}_{place}", uses_own)

    with st.container(horizontal=True, vertical_alignment="center"):
        if following := navigation.after(chapter.page):
            navigation.link(following.name, f"Next: {following.title}")
        st.space("stretch")
        st.download_button(
            "Download all the lessons",
            as_one_file,
            file_name="cutline_lessons.html",
            mime="text/html",
            icon=":material/download:",
            help="One file for any browser, with no network. It also prints worksheets.",
            on_click="ignore",
        )


def _offer_own_data(state: Session) -> bool:
    """Offer the loaded data, and return whether it can be used."""
    toolbar.show(state)
    results = state.results
    reason = results.why_no_curves
    if reason is None and state.spec.low_is_positive:
        reason = "low scores mean positive, and the lesson speaks of high ones"
    if reason:
        st.info(f"The lesson keeps its own example, because in the loaded data {reason}.")
        return False
    notes.show_warnings([note for note in results.loaded.notes if note.warning])
    if results.what_if_notes:
        st.info("The lesson counts the cases that were really seen, and not those of the what-if.")
    return True


def _show_block(state: Session, block: Block, key: str, uses_own: bool) -> None:
    match block:
        case View(module, _, at) if at is not None:
            live_view.show(state, module, at, as_observed=True)
        case View(module, payload):
            opening = repr((key, uses_own and state.subject))
            component.mount(module, payload, key=key, opening=opening)
        case Heading(text):
            st.header(text, anchor=False)
        case Aside(text):
            st.caption(text)
        case Takeaway(text):
            st.success(f"**Takeaway.** {text}", icon=":material/lightbulb:")
        case Cards(texts):
            for place, (title, text) in enumerate(texts.items()):
                if place % _CARDS_IN_A_ROW == 0:
                    row = st.columns(min(len(texts), _CARDS_IN_A_ROW), border=True)
                with row[place % _CARDS_IN_A_ROW]:
                    st.subheader(title, anchor=False)
                    st.markdown(text)
        case _:
            st.markdown(block)
