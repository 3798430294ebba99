"""Notes on the data, shown where they matter."""

from collections.abc import Iterable

import streamlit as st

from metrics import Note
from metrics.analysis.model_result import BinaryResult
from metrics.analysis.results import Results
from metrics.text.number_formats import format_threshold

from ..text import plain


def show_warnings(notes: Iterable[Note]) -> None:
    for note in notes:
        if note.warning:
            st.warning(plain(note.message), icon=":material/warning:")


def show_beside_results(results: Results, *, with_threshold: bool = False) -> None:
    with st.container(key="warnings", gap="xsmall"):
        show_warnings([*results.saved_notes, *results.loaded.notes, *results.what_if_notes])
        if not isinstance(result := results.chosen, BinaryResult):
            return
        show_warnings(result.ranking_notes)
        if not with_threshold:
            return
        if disagreement := result.threshold_notes:
            show_warnings(disagreement)
        elif result.rows.implied_threshold is not None:
            # Holds the warning's place, so that the slider does not jump when it is let go.
            at = format_threshold(result.threshold)
            st.info(
                f"At {at}, the scores give the file's own predicted classes.",
                icon=":material/check:",
            )
