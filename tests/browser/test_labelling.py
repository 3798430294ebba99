"""Labelling a sample in the page."""

from urllib.parse import urlsplit

import numpy as np
import pandas as pd
from playwright.sync_api import expect
from scipy.special import expit

from cutline.cli.main import run
from scripts import driving

RNG = np.random.default_rng(0)
SCORES = expit(RNG.normal(-2.5, 2, 5000)).round(3)
TRUTH = RNG.random(len(SCORES)) < SCORES
TEXTS = [
    f"<i>Message {at}</i> is {'bad' if bad else 'fine'}, as anyone can see"
    for at, bad in enumerate(TRUTH)
]
CONTENT = pd.DataFrame({"text": TEXTS, "score": SCORES}).to_csv(index=False).encode()


def label(page, cases):
    card = page.locator(".cl-desk .cl-record")
    for _ in range(cases):
        page.keyboard.press("y" if "is bad" in card.inner_text() else "n")


def test_labels_outlast_the_server_and_the_tab_and_give_estimates(browser, tmp_path, capsys):
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        with driving.server() as address:
            (page := context.new_page()).goto(address)
            driving.settle(page)
            driving.upload(page, "inbox.csv", CONTENT)
            expect(page.locator(".cl-headline")).to_contain_text(
                f"flags {(SCORES >= 0.5).sum()} of 5,000"
            )
            page.get_by_role("button", name="Label 300 cases").click()
            expect(page.locator(".cl-desk")).to_be_focused()
            first = page.locator(".cl-desk .cl-record").inner_text()
            assert first.strip() in TEXTS
            for key in "suyu":
                page.keyboard.press(key)
            assert page.locator(".cl-desk .cl-record").inner_text() == first
            label(page, 70)
            expect(page.locator("[data-labelled]")).to_have_text("70 of 300 labelled")
            page.wait_for_timeout(300)
            page.close()
        with driving.server_process(port=urlsplit(address).port):
            (page := context.new_page()).goto(f"{address}/data")
            expect(page.locator("[data-labelled]")).to_have_text(
                "70 of 300 labelled", timeout=60_000
            )
            page.get_by_role("button", name="Go on labelling").click()
            expect(page.locator(".cl-desk")).to_be_focused()
            label(page, 50)
            with page.expect_download() as download:
                page.get_by_role("button", name="Download the sheet").click()
            download.value.save_as(sheet := tmp_path / "sheet.csv")
            page.get_by_role("button", name="See the estimates").click()
            expect(page.get_by_text("estimates for all 5,000 rows, from 120 labels")).to_be_visible(
                timeout=30_000
            )
            precision = page.locator('.cl-tile[data-metric="precision"] .cl-value').inner_text()
    filled = pd.read_csv(sheet).dropna(subset="label")
    assert filled.label.tolist() == TRUTH[filled.cutline_row - 2].tolist()
    assert run(["evaluate", str(sheet)]) == 0
    assert precision in capsys.readouterr().out
