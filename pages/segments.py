"""Segments: where the model ranks worse, and who bears its mistakes at the threshold."""

import streamlit as st

from cutline.metrics.errors import quote
from cutline.metrics.text import segment_tables
from cutline.metrics.text import segments as segment_text
from cutline.metrics.trust.difference import MOST_MODELS
from cutline.ui import navigation, shell, widgets
from cutline.ui.text import plain
from cutline.ui.views import notes, segmenting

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
    weak = segment_text.weakest_first(result.scan)
    column = segmenting.column_in_view(state, weak)
    breakdown = result.breakdown_of(column)
verdict = segment_text.verdict(breakdown)
widgets.answer(*verdict)
segmenting.controls(state, column, breakdown)
segmenting.chart(state, breakdown)
segmenting.other_findings(state, [each for each in weak if each.column != column])
elsewhere = st.container()

if breakdown.gaps:
    st.header("Who bears the mistakes", anchor=False)
    if more := [gap for gap in segment_text.clear_gaps(breakdown).values() if gap not in verdict]:
        widgets.bullets(more)
    widgets.table(segment_tables.gaps(breakdown))
    st.caption(plain(segment_text.how_gaps_are_read(breakdown)))
    st.markdown(plain(segment_text.base_rates(breakdown)))

st.header("Each segment", anchor=False)
segmenting.actions(state, column, breakdown)
widgets.table(segment_tables.segments(breakdown))
st.caption(
    "As observed, with 95% intervals. A segment is weak if its ROC AUC is clearly below the other "
    "segments' own. One with under 10 cases of either class is too small to judge. "
    + plain(segment_text.extent_of_scan(data.segment_columns, data.unscanned))
)

for other in results.binary[:MOST_MODELS]:
    if other.name != result.name and (found := segment_text.weakest_first(other.scan)):
        where = segment_text.name_of(found[0])
        message = f"The model {quote(other.name)} is weak where {where}. Choose it above to see."
        elsewhere.info(plain(message), icon=":material/troubleshoot:")
