"""Decide's two thumbs and its downloads in a browser, and what comes out of the printer."""

import io
import re

import pandas as pd
import pytest
from pypdf import PdfReader
from reading_pages import counts, downloaded, text, threshold

from cutline.cli.main import run
from cutline.demos import DEMOS
from scripts.driving import hold_thumb, settle

CHURN = [
    "--demo",
    "churn",
    "--preset",
    "churn",
    "--optimize",
    "cost",
    "--max-flagged",
    "2000",
    "--segment",
    "region",
]
WORDY = [
    *CHURN,
    *("--baseline", "0.5", "--cost-review", "3", "--prevalence", "0.01", "--min-recall", "0.1"),
    *("--min-precision", "0.1", "--max-reviewed", "3000", "--currency", "kronor"),
    *("--title", "WIDE WORDS " * 9, "--notes", "Many more words. " * 29),
    *("--case-word", "long-standing household contract holder", "--positive-word", "w" * 40),
    *(f"--pin=A rather long name for option {n},new model,0.{n},0.1" for n in "5678"),
]


def written(tmp_path, *options):
    assert run(["report", *options, "-o", str(tmp_path / "r.html")]) == 0
    return tmp_path / "r.html"


def letters(words):
    return re.sub(r"\W", "", words.replace("ﬂ", "fl").replace("ﬁ", "fi").replace("ﬀ", "ff"))


def printed(page, paper):
    """The number of sheets, and the text on them. What lies past the margin is not in the file."""
    sheets = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
    return len(sheets), letters("".join(sheet.extract_text() for sheet in sheets))


def assert_all_there(page, found):
    shown = page.locator("main :is(h1, h2, p, li, th, td, figcaption):visible").all_inner_texts()
    lines = {line for each in shown for line in each.splitlines()}
    assert len(lines) > 10
    assert [line for line in lines if letters(line) not in found] == []


@pytest.mark.parametrize("options", [CHURN, WORDY], ids=["plain", "wordy"])
def test_the_one_pager_takes_one_sheet_of_either_paper(open_file, tmp_path, options):
    page = open_file(written(tmp_path, *options, "--one-page"), has_charts=False)
    for paper in ("A4", "Letter"):
        sheets, found = printed(page, paper)
        assert sheets == 1
        assert_all_there(page, found)


@pytest.mark.parametrize("options", [CHURN, ["--demo", "digits"]], ids=["two", "many"])
def test_nothing_of_the_report_is_cut_off_on_either_paper(open_file, tmp_path, options):
    page = open_file(written(tmp_path, *options))
    for paper in ("A4", "Letter"):
        assert_all_there(page, printed(page, paper)[1])


def test_the_reports_matrix_fits_a_phone(open_file, tmp_path):
    page = open_file(written(tmp_path, *CHURN))
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("document.documentElement.scrollWidth <= 390")
    spills = (
        "(all) => all.filter("
        "(n) => n.scrollWidth > n.clientWidth || n.scrollHeight > n.clientHeight)"
    )
    assert page.locator(".cl-cell").evaluate_all(f"{spills}.length") == 0
    heights = page.locator(".cl-matrix .cl-class").evaluate_all(
        "(all) => all.map((n) => n.clientHeight)"
    )
    assert max(heights) < 20


def test_a_download_takes_in_what_was_typed_without_enter(visit):
    page = visit("decide?demo=churn&max-flagged=")
    before = threshold(page)
    page.get_by_text("Minimum rates").click()
    page.get_by_label("Minimum recall, %").first.press_sequentially("97")
    page.get_by_role("button", name="Slide, report and tables").click()
    report = downloaded(page, "Download the report")
    page.keyboard.press("Escape")
    settle(page)
    assert threshold(page) < before
    assert f"a score of {threshold(page)} or more" in report

    page.get_by_role("slider", name="Threshold").press("PageUp")
    page_text = downloaded(page, "One page")
    assert f"→ {counts(page).tp:,}<" in page_text
    assert f"catches {counts(page).tp:,} of" in text(page)


def test_both_thumbs_are_live_and_the_page_follows_them(visit):
    page = visit("decide?demo=churn&cost-fp=80&cost-fn=110&cost-review=9")
    rows = pd.read_csv(DEMOS["churn"].path)
    scores, truth = rows["current model"], rows["outcome"] == "churned"
    lower = page.get_by_role("slider", name="Review from")
    for label, position in (("Review from", 0.2), ("Threshold", 0.6), ("Threshold", 0.1)):
        hold_thumb(page, position, label=label)
        low, high = float(lower.get_attribute("aria-valuetext")), threshold(page)
        assert low == pytest.approx(min(position, 0.2), abs=0.003)
        between = (scores >= low) & (scores < high)
        found = page.locator('[data-band="review-positives"]').text_content()
        assert found == f"{(between & truth).sum():,}"
        page.mouse.up()
        settle(page)
        assert f"catches {((scores >= low) & truth).sum():,} of" in text(page)
    page.locator('[data-band="review-positives"]').click()
    page.get_by_text(f"{((scores >= low) & truth).sum():,} rows").first.wait_for()


def test_on_one_scale_the_bars_areas_are_as_the_counts(visit):
    page = visit("decide?demo=churn&model=new+model&threshold=0.66")
    area = """(bars) => bars.filter((bar) => parseFloat(bar.style.left) > 65.9)
        .reduce((sum, bar) => sum + bar.getBoundingClientRect().height, 0)"""
    caught, alarms = (
        page.locator(f'[data-cell="{c}"] > .cl-bar').evaluate_all(area) for c in ("tp", "fp")
    )
    assert alarms / caught == pytest.approx(counts(page).fp / counts(page).tp, rel=0.02)
