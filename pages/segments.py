"""Segments: where the model ranks worse, and who bears its mistakes at the threshold."""

from functools import partial
from typing import Any

import streamlit as st

from cutline.metrics.difference import MOST_MODELS
from cutline.metrics.errors import quote
from cutline.metrics.segmentation.segments import weakest_first
from cutline.present.sections.segments import segments
from cutline.present.text import segments as segment_text
from cutline.ui import navigation, shell, widgets
from cutline.ui.text import plain
from cutline.ui.views import notes, sections, segmenting

state = shell.enter_with_two_classes("break down")
results, result = state.results, state.result
data = results.predictions

notes.show_beside_results(results)
if not data.other_columns:
    widgets.answer(
        "The file has no other column to split the cases by.",
        "Add one such as a region, an age or a date, and upload the file again.",
    )
    navigation.link("data", "Go to the Data page")
    st.stop()

with st.spinner("Scanning the columns for weak segments", show_time=True):
    weak = weakest_first(result.scan)
    column = segmenting.column_in_view(state, weak)
    breakdown = result.breakdown_of(column)
places: list[Any] = []


def other_findings() -> None:
    segmenting.other_findings(state, [each for each in weak if each.column != column])
    places.append(st.container())


sections.show(
    state,
    segments(breakdown),
    split=partial(segmenting.controls, state, column, breakdown),
    other_findings=other_findings,
    scan=lambda: st.caption(
        plain(segment_text.extent_of_scan(data.segment_columns, data.unscanned))
    ),
    actions=partial(segmenting.actions, state, column, breakdown),
)

for other in results.binary[:MOST_MODELS]:
    if other.name != result.name and (found := weakest_first(other.scan)):
        where = segment_text.name_of(found[0])
        message = f"The model {quote(other.name)} is weak where {where}. Choose it above to see."
        places[0].info(plain(message), icon=":material/troubleshoot:")
