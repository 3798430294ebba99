"""Segments: where the model does worse, and how the threshold treats each group."""

import streamlit as st

from metrics.analysis.load import load_every_case
from metrics.analysis.model_result import BinaryResult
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
# A narrowed view leaves one segment, and nothing to hold it against.
results = load_every_case(state.results, state.dataset)
result, data = results.chosen, results.predictions
assert isinstance(result, BinaryResult)
threshold, columns = result.threshold, data.other_columns

notes.show_beside_results(results)
if not columns:
    widgets.answer(
        "The file has no other column to split the cases by.",
        "Add one such as a region, an age or a date, and upload the file again.",
    )
    navigation.link("data", "Go to the Data page")
    st.stop()

with st.spinner("Scanning the columns for weak segments", show_time=True):
    scanned = result.rows.scan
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
        state.change(only=((column, value),))


def put_in_report(column: str, wanted: bool) -> None:
    others = tuple(name for name in state.spec.segments if name != column)
    state.change(segments=others + (column,) * wanted)


with st.container(horizontal=True):
    for index, segment in enumerate(weak[:5]):
        st.button(
            plain(f"Explore {segment.column}: {segment.value}"),
            key=f"weak_{index}",
            icon=":material/filter_alt:",
            on_click=narrow,
            args=(segment.column, segment.value),
        )

suggested = [*state.spec.segments, *(s.column for s in weak), *data.segment_columns, *columns]
split = widgets.bound_to_view(
    state, "segment_column", next(name for name in suggested if name in columns), among=columns
)
kinds = {
    k: m for k, m in tables.SEGMENT_METRICS.items() if k != "roc_auc" or result.model.has_scores
}

with st.container(horizontal=True, vertical_alignment="bottom"):
    column = st.selectbox("Split by", columns, width=240, **split)
    found, plots = result.segments_of(column), list(kinds)[::-1]
    plotted = widgets.bound_to_view(state, "segment_metric", plots[0], among=plots)
    key = st.selectbox("Plot", plots, format_func=lambda k: kinds[k].name, width=240, **plotted)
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
        column in state.spec.segments,
        lambda wanted: put_in_report(column, wanted),
    )
    st.toggle("Put this split in the report", **in_report)

overall = result.estimates[key].value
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

for other in results.binary[:MOST_MODELS]:
    if other is not result and (found := segment_text.weakest_first(other.rows.scan)):
        where = segment_text.name_of(found[0])
        message = f"The model {quote(other.name)} is weak where {where}. Choose it above to see."
        elsewhere.info(plain(message), icon=":material/troubleshoot:")
