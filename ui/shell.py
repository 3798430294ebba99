"""What surrounds every page: navigation, the toolbar and messages about the data."""

from collections.abc import Callable

import streamlit as st

from cutline.report.markup import TABLE_STYLES

from . import ASSETS, internals, navigation
from .state import links, session, visitor
from .text import plain
from .views import downloads, exporting, head_start, notices, rows, toolbar, uploader, waiting

_INSIDE, _PAGE = "inside_shell", "page_in_view"


def run() -> None:
    st.set_page_config(page_icon=str(ASSETS / "icon.svg"), layout="wide")
    entry, page = navigation.show_menu()
    st.set_page_config(page_title=f"{entry.title} · Cutline")
    st.logo(str(ASSETS / "logo.svg"), size="large")
    st.html(ASSETS / "app.css")
    st.html(TABLE_STYLES)

    try:
        internals.keep_private()
    except internals.MissingInternalError as error:
        st.error(plain(str(error)), icon=":material/error:")
        raise

    state = session.current()
    unseen = st.container(key="unseen")
    bar, messages = st.container(key="top"), st.container(key="messages")
    with messages:
        uploader.take_in(state)
        links.follow(state)
    state.keep()
    with unseen:
        has_upload = state.source in state.uploads
        visitor.set_cookie(state.visitor, has_link=links.is_in_address(), has_upload=has_upload)
        downloads.wait_for_changes()
    destination, state.go_to = state.go_to, None
    if destination == navigation.HOME and entry.section == navigation.LEARN:
        # A file that is uploaded from a lesson is meant for that lesson.
        state.selection.view[navigation.OWN_DATA] = True
    elif destination and destination != entry.name:
        navigation.go_to(destination)
    if head_start.begin(is_wanted=entry.name == navigation.HOME):
        toolbar.hold_place(bar, unseen)
    elif entry.section != navigation.LEARN:
        with bar:
            toolbar.show(
                state, with_upload=entry.name != "data", with_story=entry.name == "explore"
            )
    with messages:
        notices.show(state, is_beside_form=entry.name == "data")

    if st.session_state.setdefault(_PAGE, entry.name) != entry.name:
        st.session_state.update({_PAGE: entry.name, exporting.OPEN: None, rows.OPEN: False})

    st.session_state[_INSIDE], announced = True, state.selection.source
    try:
        with waiting.shown(st.container(key="progress")):
            page.run()
    except BaseException as error:
        # A run that is cut short by the next one may not have shown its problem.
        if internals.is_stop(error):
            state.problem = None
        if isinstance(error, Exception):
            head_start.end()
        raise
    head_start.end()
    if state.selection.source != announced:
        # The upload made room for another while the page was drawn, which must be said.
        st.rerun()
    state.problem = None
    # What the page has sorted is held from now on.
    state.keep()


def enter_with_two_classes(
    purpose: str, for_labels: Callable[[session.Session], None] | None = None
) -> session.Session:
    """Start a page that judges one class or label, or stop until one is chosen.

    `for_labels` fills the page for several labels together.
    """
    state = enter()
    results = state.results
    if results.has_labels and for_labels is not None:
        for_labels(state)
        st.stop()
    if results.positive is None:
        one, many = ("label", "labels") if results.has_labels else ("class", "classes")
        judged = "one label at a time" if results.has_labels else "one class against the rest"
        st.header(f"Choose a {one} to {purpose}", anchor=False)
        st.markdown(
            f"This data has {len(results.parts):,} {many}, and this page judges {judged}. The "
            "choice holds on every page."
        )
        toolbar.class_switch(state, key="class_on_page")
        navigation.link("explore", f"Or see all the {many} together")
        st.stop()
    return state


def enter() -> session.Session:
    """Start a page, and return its session.

    Because the folder is named pages/, AppTest runs a page without app.py.
    The shell is then run from here, and runs the page again.
    """
    if not st.session_state.pop(_INSIDE, False):
        run()
        st.stop()
    return session.current()
