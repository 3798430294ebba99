"""A new visitor's wait for the first live chart, against a bare Streamlit page with one chart."""

import sys
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.common import report
from scripts.driving import chromium, server

RUNS = 9
BARE_PAGE = Path(__file__).with_name("bare_page.py")


def waits(browser: Browser, address: str, *selectors: str) -> list[float]:
    """With an empty cache, the seconds until each of these is on the page."""
    with browser.new_page(viewport={"width": 1440, "height": 900}) as page:
        start, seconds = time.perf_counter(), []
        page.goto(address, wait_until="commit")
        for selector in selectors:
            page.wait_for_function("(wanted) => document.querySelector(wanted)", arg=selector)
            seconds.append(time.perf_counter() - start)
    time.sleep(0.5)
    return seconds


def main() -> None:
    bare = [sys.executable, "-m", "streamlit", "run", str(BARE_PAGE), "--server.headless=true"]
    with server() as ours, server([*bare, "--server.port"]) as peer, chromium() as browser:
        turns = [
            (
                *waits(browser, ours, "[data-count]", ".cl-canvas svg"),
                *waits(browser, f"{peer}/?chart=1", ".bars"),
            )
            for _ in range(RUNS + 1)
        ]
    # The first visit also starts the program.
    working, charted, theirs = map(median, zip(*turns[1:], strict=True))
    report("A new visitor's slider and matrix", f"{working:.2f} s, {working / theirs:.2f} x")
    figure = f"{charted:.2f} s, {charted / theirs:.2f} x a bare Streamlit page"
    report("A new visitor's first chart", figure, "at most 1.2 times", met=charted <= 1.2 * theirs)


if __name__ == "__main__":
    main()
