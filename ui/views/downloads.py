"""The buttons that take an analysis away: as a file to reopen, as a report, or as a link."""

from collections.abc import Callable
from pathlib import PurePath

import pandas as pd
import streamlit as st

from cutline.analysis.model_result import BinaryResult
from cutline.analysis.results import Results
from cutline.analysis.save import to_save
from cutline.metrics.core.arrays import Bools
from cutline.metrics.decision.gains import threshold_table
from cutline.report.page import render, render_one_page
from cutline.report.slide import SLIDE_TYPE, render_slide
from cutline.ui import ASSETS
from cutline.ui.state import links
from cutline.ui.state.session import Session
from cutline.ui.widgets import download, download_file, numbered

_SCRIPT = (ASSETS / "downloads_component.js").read_text(encoding="utf-8")


def save_button(state: Session) -> None:
    chosen, named = state.results.chosen, state.dataset.provenance
    at = f" and the rule {cuts}" if (cuts := chosen.at_cuts) else ""
    download_file(
        "Save",
        f"{named.demo or PurePath(named.name).stem}_analysis.json",
        "application/json",
        state.later(lambda results: to_save(results).to_bytes()),
        icon="save",
        help=f"A small file with your choices{at}, and none of the rows. "
        "Upload it to reopen them, on this data or on next week's.",
        key="save",
    )


def report_button(state: Session) -> None:
    about = "One file to send on. Its slider works offline, and it holds none of the rows."
    _button(state, "Download the report", render, "report.html", "description", about)


def of_decision(state: Session) -> None:
    about = "The decision on one sheet of A4 or Letter. Open it in a browser, and print it."
    _button(state, "One page", render_one_page, "one_page.html", "draft", about)
    with st.popover("Slide, report and tables", icon=":material/download:"):
        about = "The decision on one PowerPoint slide, with text and a chart that you can edit."
        _button(state, "Slide", render_slide, "slide.pptx", "slideshow", about)
        report_button(state)
        _tables(state.result)


def _button(
    state: Session,
    label: str,
    make: Callable[[Results], str | bytes],
    name: str,
    icon: str,
    about: str,
) -> None:
    mime = "text/html" if name.endswith(".html") else SLIDE_TYPE
    key = PurePath(name).stem
    download_file(label, f"cutline_{name}", mime, state.later(make), icon, help=about, key=key)


def _tables(result: BinaryResult) -> None:
    rows, own = result.rows, result.assessment

    def ranked(chosen: Bools) -> pd.DataFrame:
        return numbered(rows.view(rows.by_rank(chosen)))

    download("The flagged rows, ranked", "flagged_rows", lambda: ranked(own.flagged))
    if result.review_from is not None:
        download("The rows to review", "rows_to_review", lambda: ranked(own.reviewed))
    if result.model.has_scores:
        download("Every threshold", "thresholds", lambda: threshold_table(result.model))


@st.fragment
def wait_for_changes() -> None:
    """Make every download wait until the page has taken in what was typed or dragged.

    The browser sends a number, and waits for it to come back. A fragment's rerun queues behind
    the page's, so it neither overtakes that nor cuts it short.
    """
    component = st.components.v2.component("cutline_downloads", js=_SCRIPT, isolate_styles=False)
    heard = st.session_state.get("waits", {}).get("asked", 0)
    component(key="waits", data={"heard": heard}, on_asked_change=lambda: None)


def link_button(state: Session) -> None:
    if address := links.address(state):
        with st.popover("Link", icon=":material/link:"):
            st.markdown("This link opens the demo with the same choices.")
            st.code(address, language=None, wrap_lines=True)
