"""Notes on the data, shown where they matter."""

from collections.abc import Iterable

import streamlit as st

from cutline.analysis.results import Results
from cutline.metrics import Note
from cutline.metrics.formatting import format_threshold
from cutline.ui.state import session
from cutline.ui.text import plain
from cutline.ui.widgets import answer_buttons


def show_warnings(notes: Iterable[Note]) -> None:
    for index, note in enumerate(note for note in notes if note.warning):
        if not note.answers:
            st.warning(plain(note.message), icon=":material/warning:")
            continue
        key = f"doubt_{note.code}_{index}"
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=key):
            st.warning(plain(note.message), icon=":material/warning:")
            answer_buttons(note.answers, session.current().answer, key)


def show_beside_results(
    results: Results, *, with_threshold: bool = False, with_split: bool = False
) -> None:
    with st.container(key="warnings", gap="xsmall"):
        show_warnings([*results.saved_notes, *results.loaded.notes, *results.what_if_notes])
        result = results.chosen
        show_warnings(
            [
                *result.ranking_notes,
                *results.unchecked_notes,
                *results.overlap_notes,
                *(results.split_notes if with_split else []),
            ]
        )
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
