"""A new visitor's waits, against the wait for a Streamlit page with one line of text."""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.common import report
from scripts.driving import chromium, server, settle

RUNS = 7
BARE_PAGE = Path(__file__).with_name("bare_page.py")
_CHART = ".js-plotly-plot .main-svg"
# Each page's answer, some of its words, and its picture. Explore comes last, as a change too.
PAGES = {
    "Decide": (".st-key-decision", "saves", ".cl-decide [data-count]"),
    "Confirm": (".st-key-answer", "tested", ".st-key-answer"),
    "Compare": (".st-key-answer", "better", _CHART),
    "Calibration": (
        ".st-key-answer",
        "probabilities",
        f".st-key-export_chart_calibration {_CHART}",
    ),
    "Segments": (".st-key-answer", "mistakes", f"[class*=export_chart_segment] {_CHART}"),
    "Data": ("h2, h3", "judged by", ".cl-table"),
    "Explore": (".cl-headline", "", "[data-count]"),
}
_SHOWS = """([selector, words]) =>
  [...document.querySelectorAll(selector)].some((node) => node.textContent.includes(words))"""


def wait(page: Page, action: Callable[[], object], selector: str, words: str = "") -> float:
    """The seconds from an action until these words are on the page."""
    assert not page.evaluate(_SHOWS, [selector, words]), f"{words} is there already"
    start = time.perf_counter()
    action()
    page.wait_for_function(_SHOWS, arg=[selector, words])
    return time.perf_counter() - start


def arrive(browser: Browser, address: str, selector: str) -> tuple[Page, float]:
    """Opens a page with an empty cache."""
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    time.sleep(0.5)
    return page, wait(page, partial(page.goto, address, wait_until="commit"), selector)


def visit(browser: Browser, ours: str, peer: str) -> list[float]:
    page, bare = arrive(browser, f"{peer}/?text=1", '[data-testid="stMarkdownContainer"] p')
    page.close()
    page, first = arrive(browser, ours, "[data-count]")
    page.close()
    page, _ = arrive(browser, f"{ours}/?demo=churn", "[data-count]")
    changes = []
    for title, (*answer, picture) in PAGES.items():
        settle(page)
        link = page.get_by_test_id("stTopNavLink").filter(has_text=title)
        start = time.perf_counter()
        changes.append(wait(page, partial(link.dispatch_event, "click"), *answer))
        page.wait_for_function(_SHOWS, arg=[picture, ""])
        changes.append(time.perf_counter() - start)
    page.close()
    return [bare, first, *changes]


def main() -> None:
    command = [sys.executable, "-m", "streamlit", "run", str(BARE_PAGE), "--server.headless=true"]
    with server() as ours, server([*command, "--server.port"]) as peer, chromium() as browser:
        turns = [visit(browser, ours, peer) for _ in range(RUNS + 1)]
    # The first visit also starts the program.
    bare, first, *changes = map(median, zip(*turns[1:], strict=True))
    waits = [("A new visitor's counts, slider and curves", first, 1.5)]
    parts = (f"{title}'s {part}" for title in PAGES for part in ("answer", "picture"))
    waits += [(part, seconds, 0.5) for part, seconds in zip(parts, changes, strict=True)]
    for work, seconds, most in waits:
        figure = f"{seconds:.2f} s, {seconds / bare:.2f} x one line of text"
        report(work, figure, f"at most {most} times", met=seconds <= most * bare)


if __name__ == "__main__":
    main()
