"""Explore: drag the threshold, and everything follows."""

import streamlit as st

from cutline.ui import shell
from cutline.ui.text import plain
from cutline.ui.views import downloads, many_classes, notes, toolbar, two_classes

state = shell.enter()
results = state.results

with toolbar.end():
    downloads.link_button(state)
notes.show_beside_results(results, with_threshold=True)
(many_classes if results.has_many_classes else two_classes).show(state)

if results.provenance.credit:
    st.caption(f"Data: {plain(results.provenance.credit)}")
