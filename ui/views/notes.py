"""Notes on the data, shown where they matter."""

from collections.abc import Iterable

import streamlit as st

from metrics import Note
from metrics.text.number_formats import format_threshold

from ..state.session import Session
from ..text import plain


def show_warnings(notes: Iterable[Note]) -> None:
    for note in notes:
        if note.warning:
            st.warning(plain(note.message), icon=":material/warning:")


def show_beside_results(state: Session, *, with_threshold: bool = False) -> None:
    with st.container(key="warnings", gap="xsmall"):
        show_warnings(state.loaded.analysis.data_notes)
        if state.has_many_classes:
            return
        result = state.result
        show_warnings(result.ranking_notes())
        if not with_threshold:
            return
        if disagreement := result.threshold_notes(state.threshold):
            show_warnings(disagreement)
        elif result.implied_threshold is not None:
            # Holds the warning's place, so that the slider does not jump when it is let go.
            at = format_threshold(state.threshold)
            st.info(
                f"At {at}, the scores give the file's own predicted classes.",
                icon=":material/check:",
            )
