"""The buttons that take an analysis away: as a file to reopen, as a report, or as a link."""

from collections.abc import Callable
from pathlib import PurePath

import streamlit as st

from metrics.analysis.results import Results
from metrics.analysis.save import to_save
from metrics.report.page import render
from metrics.text.number_formats import format_threshold

from ..state import links
from ..state.session import Session


def save_button(state: Session) -> None:
    chosen, named = state.results.chosen, state.dataset.provenance
    at = f" and the threshold of {format_threshold(chosen.threshold)}" * chosen.observed.has_scores
    st.download_button(
        "Save",
        state.later(lambda results: to_save(results).to_bytes()),
        file_name=f"{named.demo or PurePath(named.name).stem}_analysis.json",
        mime="application/json",
        icon=":material/save:",
        help=f"A small file with your choices{at}, and none of the rows. "
        "Upload it to reopen them, on this data or on next week's.",
        key="save",
        on_click="ignore",
    )


def report_button(state: Session, about: Callable[[Results], Results] | None = None) -> None:
    """`about` gives the results that the page shows, if those are not the ones in force."""
    st.download_button(
        "Download the report",
        state.later(lambda results: render(about(results) if about else results)),
        file_name="cutline_report.html",
        mime="text/html",
        icon=":material/description:",
        help="One file to send on. Its slider works offline, and it holds none of the rows.",
        key="report",
        on_click="ignore",
    )


def link_button(state: Session) -> None:
    if address := links.address(state):
        with st.popover("Link", icon=":material/link:"):
            st.markdown("This link opens the demo with the same choices.")
            st.code(address, language=None, wrap_lines=True)
