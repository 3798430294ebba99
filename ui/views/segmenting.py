"""The Segments page's controls."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from cutline.analysis.model_result import BinaryResult, ModelResult
from cutline.metrics.segmentation.gaps import Breakdown
from cutline.metrics.segmentation.segments import Segment
from cutline.present.text import segment_tables
from cutline.present.text import segments as segment_text
from cutline.ui import widgets
from cutline.ui.state.session import Session
from cutline.ui.text import plain

_COLUMN = "segment_column"
_MOST_FINDINGS = 4


def column_in_view(state: Session, weak: Sequence[Segment]) -> str:
    """Return the column that was chosen, or else the likeliest to show something."""
    data, result = state.results.predictions, state.result
    filtered = {column for column, _ in (*state.spec.only, *filter(None, [state.spec.tune_on]))}
    # Numbers come last, since they may be the scores of a model that is not in use.
    scanned = sorted(data.segment_columns, key=lambda name: data.table.columns[name].is_numeric)
    suggested = [*result.segment_columns, *(each.column for each in weak), *scanned]
    candidates = [
        state.selection.view.get(_COLUMN),
        *(name for name in suggested if name not in filtered),
        *data.other_columns,
    ]
    return next(str(name) for name in candidates if name in data.other_columns)


def controls(state: Session, column: str, breakdown: Breakdown) -> None:
    data, spec = state.results.predictions, state.spec
    columns = data.other_columns
    with st.container(horizontal=True):
        chosen = widgets.bound_to_view(state, _COLUMN, column, among=columns)
        st.selectbox("Split by", columns, width=200, **chosen)
        if others := [name for name in columns if name != column]:
            cross = spec.cross if spec.cross in others else None
            crossed = widgets.bound("cross", cross, lambda name: state.change(cross=name))
            st.selectbox("Crossed with", others, None, placeholder="Nothing", width=200, **crossed)
        _reference(state, column, breakdown)
        if data.table.columns[column].is_numeric:
            _numbers(state, column)


def _reference(state: Session, column: str, breakdown: Breakdown) -> None:
    data, split = state.results.predictions, state.result.split(column)
    levels = [data.levels(*each).names for each in split.columns]

    def choose(name: str) -> None:
        values = [name]
        if len(levels) > 1:
            first = max((each for each in levels[0] if name.startswith(f"{each} × ")), key=len)
            values = [first, name.removeprefix(f"{first} × ")]
        named = dict(zip((column for column, _ in split.columns), values, strict=True))
        segments = (*state.result.segment_columns, column)
        references = tuple((dict(state.spec.references) | named).items())
        state.change(references=references, segments=tuple(dict.fromkeys(segments)))

    names = [s.value for s in breakdown.segments if len(levels) == 1 or " × " in s.value]
    if len(names) > 1 and breakdown.reference.value in names:
        reference = widgets.bound("reference", breakdown.reference.value, choose)
        st.selectbox("Gaps against", names, width=200, **reference)


def _numbers(state: Session, column: str) -> None:
    spec, said = state.spec, state.result.split(column).columns[0][1]
    are_ranges = state.results.predictions.levels(column, said).are_ranges

    def choose(way: str) -> None:
        lists = {
            name: tuple(each for each in getattr(spec, name) if each != column)
            + ((column,) if name == way else ())
            for name in ("as_names", "as_amounts")
        }
        state.change(**lists, references=tuple(r for r in spec.references if r[0] != column))

    st.segmented_control(
        "Its numbers are",
        ["as_names", "as_amounts"],
        format_func=lambda way: way.removeprefix("as_").capitalize(),
        required=True,
        **widgets.bound("numbers_are", "as_amounts" if are_ranges else "as_names", choose),
    )


def other_findings(state: Session, weak: Sequence[Segment]) -> None:
    for index, segment in enumerate(weak[:_MOST_FINDINGS]):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(plain(segment_text.weakness(segment)), width="content")
            st.button(
                "Show",
                key=f"weak_{index}",
                on_click=state.selection.view.update,
                args=({_COLUMN: segment.column},),
            )


def actions(state: Session, column: str, breakdown: Breakdown) -> None:
    spec, asked = state.spec, state.result.segment_columns

    def add_filter(value: str | None) -> None:
        if value is not None:
            state.go_to = "explore"
            state.change(only=(*(each for each in spec.only if each[0] != column), (column, value)))

    def put_in_report(wanted: bool) -> None:
        others = tuple(name for name in asked if name != column)
        references = tuple(each for each in spec.references if wanted or each[0] != column)
        state.change(segments=others + (column,) * wanted, references=references)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        if breakdown.column == column:
            st.selectbox(
                "Filter every page to",
                [segment.value for segment in breakdown.segments],
                index=None,
                placeholder="Choose a segment",
                width=240,
                **widgets.bound("narrow_to", None, add_filter),
            )
        table = state.later(lambda results: _table(results.chosen, column))
        widgets.download("Download the table", "segments", table)
        in_report = widgets.bound("segments_in_report", column in asked, put_in_report)
        st.toggle("Put this split in the report", **in_report)


def _table(result: ModelResult, column: str) -> pd.DataFrame:
    assert isinstance(result, BinaryResult)
    return segment_tables.to_frame(result.breakdown_of(column))
