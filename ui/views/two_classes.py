"""Explore, for one class against the other."""

import streamlit as st

from cutline.metrics.live.payload import live_data
from cutline.metrics.text import segments as segment_text
from cutline.metrics.text.number_formats import format_threshold
from cutline.metrics.text.rules import after_reviews, at_cuts

from .. import navigation
from ..state.session import Session
from ..text import plain
from . import live_view, metric_table, rows, toolbar


def show(state: Session) -> None:
    result, words = state.result, state.results.words
    model = result.model
    at = f" at {format_threshold(result.threshold)}" if model.has_scores else ""
    if result.rule.review_from is not None:
        st.caption(
            f"The rule in force is {at_cuts(result.rule)}. This picture is of the flagged cases "
            "alone; the metrics below and every other page include the reviews."
        )
    live_view.show(
        state,
        "view",
        lambda threshold: (
            live_data(result.rows).variant(result.unpriced, words).with_charts(threshold)
        ),
        with_rows=True,
    )
    weakness = st.container()

    st.header(f"All metrics {at_cuts(result.rule)}".strip(), anchor=False)
    st.caption(
        "These cases are a sample. The interval shows where the value may well lie on more cases "
        f"of the same kind: the fewer there are, the wider it is. {after_reviews(result.rule)}"
    )
    metric_table.show(result.assessment.metrics, currency=words.currency)
    for note in result.loss_notes:
        st.caption(plain(note.message))

    with st.container(key="rows"):
        st.header(f"The cases behind the matrix{at}", anchor=False)
        rows.show(result)

    # Last, since the scan takes longest.
    if weak := segment_text.weakest_first(result.scan):
        with weakness:
            st.warning(plain(segment_text.weakness(weak[0])), icon=":material/troubleshoot:")
            navigation.link("segments", "See the segments")
        with toolbar.end():
            navigation.link("segments", plain(f"Weak in {weak[0].value[:24]}"), icon="troubleshoot")
