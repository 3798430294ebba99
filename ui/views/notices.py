"""What stands between the toolbar and the page: a problem, a notice, or something that waits."""

import streamlit as st

from cutline.metrics.errors import quote
from cutline.ui import navigation
from cutline.ui.state import arrivals
from cutline.ui.state.session import Session
from cutline.ui.text import plain

from . import check_columns


def show(state: Session, *, is_beside_form: bool) -> None:
    selection = state.selection
    if state.problem:
        st.error(plain(state.problem), icon=":material/error:")
    if selection.draft and not is_beside_form:
        with st.container(horizontal=True, vertical_alignment="center", key="notice"):
            st.warning(plain(check_columns.waits(state, selection.draft)), icon=":material/help:")
            navigation.link("data", check_columns.TITLE)
    elif (waiting := selection.waiting) and not (selection.draft and selection.draft.saved):
        with st.container(horizontal=True, vertical_alignment="center", key="waiting"):
            wanted = f"Upload {quote(waiting.saved.data.name)}, or a file with the same columns."
            said = ("The saved analysis is waiting for its data.", waiting.misfit, wanted)
            (st.warning if waiting.misfit else st.info)(
                plain(" ".join(filter(None, said))), icon=":material/hourglass_top:"
            )
            if waiting.misfit:
                st.button("Match it to this file", on_click=arrivals.match_waiting, args=(state,))
            st.button("Discard it", on_click=setattr, args=(selection, "waiting", None))
    elif (notice := selection.notice) and not selection.draft:
        with st.container(horizontal=True, vertical_alignment="center", key="notice"):
            st.info(plain(notice.text), icon=":material/history:")
            if notice.offers_fresh_start:
                st.button("Start afresh", key="afresh_in_notice", on_click=state.start_afresh)
            st.button("Dismiss", on_click=setattr, args=(selection, "notice", None))
