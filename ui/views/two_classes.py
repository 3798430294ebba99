"""Explore, for one class against the other."""

import streamlit as st

from cutline.metrics.live.payload import live_data
from cutline.metrics.text import segments as segment_text
from cutline.metrics.text.number_formats import format_threshold

from .. import navigation
from ..state.session import Session
from ..text import plain
from . import live_view, metric_table, rows, toolbar


def show(state: Session) -> None:
    result, words = state.result, state.results.words
    model = result.model
    at = f" at {format_threshold(result.threshold)}" if model.has_scores else ""
    live_view.show(
        state,
        "view",
        lambda threshold: (
            live_data(result.rows).variant(result.unpriced, words).with_charts(threshold)
        ),
        with_rows=True,
    )
    weakness = st.container()

    st.header(f"All metrics{at}", anchor=False)
    st.caption(
        "These cases are a sample. The interval shows where the value may well lie on more cases "
        "of the same kind: the fewer there are, the wider it is."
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
