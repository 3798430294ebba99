"""Explore: drag the threshold, and everything follows."""

import streamlit as st

from ui import shell
from ui.state import links
from ui.text import plain
from ui.views import many_classes, notes, toolbar, two_classes

state = shell.enter()

with toolbar.end():
    links.show_button(state)
notes.show_beside_results(state, with_threshold=True)
(many_classes if state.has_many_classes else two_classes).show(state)

if state.dataset.credit:
    st.caption(f"Data: {plain(state.dataset.credit)}")
