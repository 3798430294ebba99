"""Explore: drag the threshold, and everything follows."""

from functools import partial
from typing import Any

import streamlit as st

from cutline.metrics.segmentation.segments import weakest_first
from cutline.present.document import document_of
from cutline.present.text.segments import name_of, weakness
from cutline.ui import navigation, shell
from cutline.ui.text import plain
from cutline.ui.views import downloads, labelling, measures, notes, rows, sections, toolbar

state = shell.enter()
results = state.results
places: list[Any] = []
chosen: Any = results.chosen

with toolbar.end():
    downloads.link_button(state)
notes.show_beside_results(results, with_threshold=True)
labelling.offer_for_results(state)
sections.show(
    state,
    document_of(results).explore(),
    weakness=lambda: places.append(st.container()),
    metrics=partial(measures.choose_metrics, state),
    prevalence=partial(
        measures.option,
        state,
        "prevalence",
        "What if the share of positives were, %",
        3,
        "such as 3",
    ),
    interval_width=partial(
        measures.option, state, "interval_width", "Width of an interval, in points", 10, "10"
    ),
    assumed_rates=partial(measures.assumed_rates, state),
    report=partial(downloads.report_button, state),
    rows=partial(rows.show, chosen),
    class_rows=partial(rows.show_of_classes, chosen),
    unsure_rows=partial(rows.show_unsure, chosen),
)

# Last, since the scan takes longest.
if places and (weak := weakest_first(chosen.scan)):
    with places[0]:
        st.warning(plain(weakness(weak[0])), icon=":material/troubleshoot:")
        navigation.link("segments", "See the segments")
    with toolbar.end():
        navigation.link(
            "segments", plain(f"Weak where {name_of(weak[0], 16)}"), icon="troubleshoot"
        )

if results.provenance.credit:
    st.caption(f"Data: {plain(results.provenance.credit)}")
