"""The button that downloads the report."""

from dataclasses import replace

import streamlit as st

from demos import DEMOS
from metrics.report import Source, render
from metrics.settings import Settings

from ..state.session import Session


def show(state: Session, settings: Settings) -> None:
    dataset, choice, analysis = state.dataset, state.choice, state.loaded.analysis
    demo = state.selection.source if state.selection.source in DEMOS else None
    source = Source(
        None if demo else dataset.title,
        demo,
        dataset.truth.title if dataset.truth else None,
        choice.reading,
        DEMOS[demo].title if demo else "",
        dataset.credit,
    )
    columns = tuple(name for name in settings.segments if name in analysis.predictions.table.names)
    model = choice.model
    st.download_button(
        "Download the report",
        lambda: render(analysis, replace(settings, segments=columns), source, model),
        file_name="cutline_report.html",
        mime="text/html",
        icon=":material/description:",
        help="One file to send on. Its slider works offline, and it holds none of the rows.",
        on_click="ignore",
    )
