"""A new visitor gets the live view first, and the toolbar a moment later.

The toolbar's widgets come in forty scripts, and the browser would load them all before the view.
"""

import time

import streamlit as st

_SEEN, _GIVEN = "has_been_here", "has_head_start"
_SECONDS = 0.4


def begin(*, is_wanted: bool) -> bool:
    """Return whether this run leaves the toolbar out. Only a browser's first run may."""
    is_first = _SEEN not in st.session_state and st.context.url is not None
    st.session_state.update({_SEEN: True, _GIVEN: is_first and is_wanted})
    return is_first and is_wanted


def end() -> None:
    """If the toolbar was left out, let the browser draw what it has, and run the page again."""
    if st.session_state.pop(_GIVEN, False):
        time.sleep(_SECONDS)
        st.rerun()
