"""Segments: where the model does worse, and how the threshold treats each group."""

import streamlit as st

from metrics.errors import counted, quote
from metrics.plots.trust import segment_figure
from metrics.text import segments as segment_text
from metrics.text import tables
from metrics.text.number_formats import format_threshold
from metrics.trust.comparison import MOST_MODELS
from ui import navigation, shell, widgets
from ui.text import plain
from ui.views import notes

state = shell.enter_with_two_classes("break down")
choice, threshold = state.choice, state.threshold
# A narrowed view leaves one segment, and nothing to hold it against.
analysis = state.whole_analysis
result, data = analysis.results[choice.model], analysis.predictions
columns = [name for name in data.table.names if name not in data.roles.columns()]

notes.show_beside_results(state)
if not columns:
    widgets.answer(
        "The file has no other column to split the cases by.",
        "Add one such as a region, an age or a date, and upload the file again.",
    )
    navigation.link("data", "Go to the Data page")
    st.stop()

with st.spinner("Scanning the columns for weak segments", show_time=True):
    scanned = result.scan()
weak = segment_text.weakest_first(scanned)
widgets.answer(
    segment_text.verdict(scanned),
    *map(segment_text.weakness, weak[1:5]),
    f"The scan covered {counted(len(data.segment_columns), 'column')}, and allows for the number "
    "of segments tested.",
)
elsewhere = st.container()


def narrow(column: str, value: str | None) -> None:
    if value is not None:
        state.go_to = "explore"
        state.change_roles(only=(column, value))


with st.container(horizontal=True):
    for index, segment in enumerate(weak[:5]):
        st.button(
            plain(f"Explore {segment.column}: {segment.value}"),
            key=f"weak_{index}",
            icon=":material/filter_alt:",
            on_click=narrow,
            args=(segment.column, segment.value),
        )

suggested = [choice.split_by or "", *(s.column for s in weak), *data.segment_columns, *columns]
column = next(name for name in suggested if name in columns)
found = [s for s in scanned if s.column == column] or result.segments((column,))
kinds = {
    k: m for k, m in tables.SEGMENT_METRICS.items() if k != "roc_auc" or result.model.has_scores
}

with st.container(horizontal=True, vertical_alignment="bottom"):
    chosen = widgets.bound("segment_column", column, lambda name: setattr(choice, "split_by", name))
    st.selectbox("Split by", columns, width=240, **chosen)
    key = st.selectbox("Plot", list(kinds)[::-1], format_func=lambda k: kinds[k].name, width=240)
    st.selectbox(
        "Narrow Explore to",
        [segment.value for segment in found],
        index=None,
        placeholder="Choose a segment",
        width=240,
        **widgets.bound("narrow_to", None, lambda value: narrow(column, value)),
    )
    in_report = widgets.bound(
        "segments_in_report",
        column in choice.settings.segments,
        lambda wanted: choice.report_segments(column, wanted=wanted),
    )
    st.toggle("Put this split in the report", **in_report)

overall = (result.model.shares(threshold) | result.model.metrics(threshold))[key].value
figure = segment_figure(found, [s.metrics(threshold)[key] for s in found], kinds[key], overall)
widgets.chart(figure, "The metric in each segment", 130 + 30 * len(found))

at = f" at {format_threshold(threshold)}" if result.model.has_scores else ""
st.header(f"Each segment{at}", anchor=False)
widgets.bullets(segment_text.gaps(found, threshold))
widgets.table(tables.segments(found, threshold))
st.caption(
    "With 95% intervals. A segment is weak if its ROC AUC is clearly below the other segments' "
    "own. One with under 10 cases of either class is too small to judge."
)

for other in analysis.results[:MOST_MODELS]:
    if other is not result and (found := segment_text.weakest_first(other.scan())):
        where = segment_text.name_of(found[0])
        message = f"The model {quote(other.name)} is weak where {where}. Choose it above to see."
        elsewhere.info(plain(message), icon=":material/troubleshoot:")
