"""How long someone waits, in Chromium, from an action until its answer is on the page."""

import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
from playwright.sync_api import Browser, Page

from benchmarks.arriving import BARE_PAGE, wait
from benchmarks.common import as_csv, binormal, report
from cutline.metrics import Costs, decide, evaluate
from cutline.metrics.formatting import format_threshold
from scripts.driving import chromium, cutline, server, settle, upload

RUNS = 5
TRUST_PAGES = {"Compare": "is better", "Calibration": "probabilities", "Segments": "the mistakes"}


def report_wait(work: str, seconds: list[float], most: float) -> None:
    report(work, f"{median(seconds):.2f} s", f"within {most} s", met=median(seconds) <= most)


def visit(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.goto(address)
    return page


def measure_upload(browser: Browser, address: str, folder: Path) -> None:
    truth, scores = binormal(10**6)
    path = folder / "predictions.csv"
    path.write_bytes(as_csv(truth, scores))
    bare = [sys.executable, "-m", "streamlit", "run", str(BARE_PAGE), "--server.headless=true"]
    shown = '.cl-view [data-count="fp"]'
    expected = str(evaluate(truth, scores).at(0.5).fp)

    def once(page: Page, selector: str, words: str = "") -> float:
        with page:
            chooser = page.locator("input[type=file]").first
            chooser.wait_for(state="attached")
            page.wait_for_timeout(3000)
            return wait(page, partial(chooser.set_input_files, path), selector, words)

    with server([*bare, "--server.port"]) as peer:
        turns = [
            (once(visit(browser, address), shown, expected), once(visit(browser, peer), ".bars"))
            for _ in range(RUNS)
        ]
    ours, theirs = map(median, zip(*turns, strict=True))
    figure = f"{ours:.2f} s, {ours / theirs:.1f} x a bare Streamlit page"
    report("Upload to charts, 1,000,000 rows", figure, "at most 2 times", met=ours <= 2 * theirs)


def measure_costs(browser: Browser, address: str) -> None:
    truth, scores = binormal(10**6)
    model, seconds = evaluate(truth, scores), []
    with visit(browser, address) as page:
        upload(page, "predictions.csv", as_csv(truth, scores))
        page.get_by_role("link", name="Decide").click()
        page.get_by_role("button", name="Screening").click()
        settle(page)
        field = page.get_by_label("Cost of a false negative", exact=True)
        for miss in range(400, 400 + 200 * RUNS, 200):
            best = format_threshold(decide(model, costs=Costs(fp=150, fn=miss)).threshold)
            field.fill(str(miss))
            seconds.append(wait(page, partial(field.press, "Enter"), ".st-key-answer", best))
            settle(page)
    report_wait("A new cost to its recommendation, 1,000,000 rows", seconds, 0.5)


def measure_costs_by_value(browser: Browser, address: str) -> None:
    truth, scores = binormal(10**6)
    worth = np.random.default_rng(1).lognormal(6, 1, len(truth)).round()
    rows = pd.DataFrame({"actual": truth.astype(int), "score": scores, "worth": worth})
    with visit(browser, address) as page:
        upload(page, "worth.csv", rows.to_csv(index=False).encode())
        page.get_by_role("link", name="Decide").click()
        for label, text in (("Cost of an action", "20"), ("Loss per positive", "worth")):
            page.get_by_label(label, exact=True).fill(text)
            page.keyboard.press("Enter")
            settle(page)
        field = page.get_by_label("Cost of an action", exact=True)
        for way, first in (("Score", 31), ("Value", 61)):
            page.get_by_role("radio", name=way, exact=True).click()
            settle(page)
            seconds = []
            for cost in range(first, first + 5 * RUNS, 5):
                field.fill(str(cost))
                press = partial(field.press, "Enter")
                seconds.append(wait(page, press, ".st-key-decision", f"one case costs {cost}."))
                settle(page)
            report_wait(f"A new cost, with a column of losses, by {way.lower()}", seconds, 0.5)


def two_models(rows: int) -> bytes:
    truth, scores = binormal(rows)
    rng = np.random.default_rng(1)
    columns = {
        "actual": truth.astype(int),
        "score_a": scores,
        "score_b": (scores + rng.random(rows)) / 2,
        "region": rng.choice(["North", "South", "East", "West"], rows),
        "age": rng.integers(18, 90, rows),
        "spend": rng.lognormal(5, 1, rows).round(2),
    }
    return pd.DataFrame(columns).to_csv(index=False).encode()


def measure_verdicts(browser: Browser, address: str) -> None:
    """Each run is a new upload, so no page finds its answer already worked out."""
    content, seconds = two_models(200_000), {title: list[float]() for title in TRUST_PAGES}
    for _ in range(RUNS):
        with visit(browser, address) as page:
            upload(page, "two_models.csv", content)
            for title, words in TRUST_PAGES.items():
                link = page.get_by_test_id("stTopNavLink").filter(has_text=title)
                seconds[title].append(wait(page, link.click, ".st-key-answer", words))
                settle(page)
    for title, waits in seconds.items():
        report_wait(f"{title}'s verdict, 200,000 rows of two models", waits, 2)


def measure_confirming(browser: Browser, address: str) -> None:
    truth, scores = binormal(10**6)
    rng = np.random.default_rng(1)
    days = np.datetime64("2025-01-01") + np.sort(rng.integers(365, size=len(truth)))
    split = np.where(days < np.datetime64("2025-07-01"), "validation", "test")
    columns = {"actual": truth.astype(int), "score": scores, "day": days, "split": split}
    content = pd.DataFrame(columns).to_csv(index=False).encode()
    steps = {"Tune on": "The threshold of", "Follow it": "months"}
    seconds = {step: list[float]() for step in steps}
    for _ in range(3):
        for step, words in steps.items():
            with visit(browser, address) as page:
                upload(page, "year.csv", content)
                page.get_by_test_id("stTopNavLink").filter(has_text="Confirm").click()
                settle(page)
                button = page.get_by_role("button", name=step)
                seconds[step].append(wait(page, button.click, ".st-key-answer", words))
    for name, waits in zip(("a split", "months"), seconds.values(), strict=True):
        report_wait(f"Confirm's verdict on {name}, 1,000,000 rows", waits, 2)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        server(cutline()) as address,
        chromium() as browser,
    ):
        measure_upload(browser, address, Path(folder))
        measure_costs(browser, address)
        measure_costs_by_value(browser, address)
        measure_verdicts(browser, address)
        measure_confirming(browser, address)


if __name__ == "__main__":
    main()
