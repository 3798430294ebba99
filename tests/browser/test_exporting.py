"""Every chart and table can be saved, in the dashboard and in a report."""

import io
from xml.etree import ElementTree

import pandas as pd
import pytest
from PIL import Image

from cutline.cli.main import run
from scripts.driving import hold_thumb, settle


def saved(page, place, label):
    with page.expect_download() as download:
        place.get_by_role("button", name=label).click()
    return download.value.path().read_bytes()


def words_in(svg):
    return " ".join(text.strip() for text in ElementTree.fromstring(svg).itertext())


def opened(page, title):
    page.get_by_role("button", name=f"Export: {title}").click()
    page.get_by_role("dialog").get_by_role("button", name="CSV").wait_for()
    settle(page)
    return page.get_by_role("dialog")


def test_a_live_chart_is_saved_as_it_stands_and_as_the_command_draws_it(visit, tmp_path):
    page = visit("?demo=breast_cancer")
    hold_thumb(page, 0.5, 0.2)
    page.mouse.up()
    at = page.locator("[data-threshold]").get_attribute("data-threshold")
    dialog = opened(page, "ROC curve")
    dialog.get_by_text("Log scale for false positives").click()
    settle(page)
    dialog.get_by_label("Recall shown, %").fill("80 to 100")
    asked = "--demo", "breast_cancer", "--model", "logistic regression", "--threshold", at
    run(["plot", *asked, "--log-fpr", "--zoom", "recall=0.8:1", "-o", str(tmp_path / "roc.svg")])
    assert saved(page, dialog, "SVG") == (tmp_path / "roc.svg").read_bytes()
    page.keyboard.press("Escape")
    dialog.wait_for(state="detached")
    assert "0.1%" in page.locator(".cl-panel", has_text="ROC curve").inner_text()
    settle(page)
    page.get_by_role("button", name="% of column").click()
    assert "of column" in words_in(saved(page, opened(page, "Confusion matrix"), "SVG"))


def test_a_still_chart_and_a_table_are_saved(visit):
    page = visit("compare?demo=breast_cancer")
    assert saved(page, opened(page, "Precision-recall curves"), "PDF").startswith(b"%PDF")
    page.get_by_role("button", name="Close").click()
    settle(page)
    dialog = opened(page, "Table of models")
    assert "| logistic regression | 0.50" in dialog.inner_text()
    table = pd.read_excel(engine="openpyxl", io=io.BytesIO(saved(page, dialog, "Excel")))
    assert table["ROC AUC, 95% low"][0] == pytest.approx(0.987, abs=5e-4)


def test_a_chosen_metric_follows_the_drag(visit):
    page = visit("?demo=imbalanced&tile=lr_positive&tile=f_beta&tile=mcc&beta=2")
    hold_thumb(page, 0.5, 0.3)
    tp, fp, fn, tn = (
        int(page.locator(f'[data-count="{cell}"]').text_content())
        for cell in ("tp", "fp", "fn", "tn")
    )
    tiles = page.locator(".cl-tile")
    ratio, f2, _ = map(float, tiles.locator(".cl-value").all_inner_texts())
    assert ratio == pytest.approx(tp / (tp + fn) / (fp / (fp + tn)), rel=0.005)
    assert f2 == pytest.approx(5 * tp / (5 * tp + fp + 4 * fn), abs=5e-4)
    page.mouse.up()
    tiles.last.get_by_text("95% interval").wait_for()


def test_a_report_saves_its_charts_and_tables_with_no_server(open_file, tmp_path):
    run(["report", "--demo", "breast_cancer", "-o", str(tmp_path / "report.html")])
    page = open_file(tmp_path / "report.html")

    def from_menu(title, label):
        opener = page.get_by_label(f"Export: {title}", exact=True).first
        opener.click()
        return saved(page, opener.locator(".."), label)

    page.get_by_label("Type a threshold").fill("0.2")
    page.keyboard.press("Enter")
    words = words_in(from_menu("ROC curve", "SVG"))
    assert "ROC AUC 0.995" in words
    assert "at the threshold 0.20" in words
    counts = pd.read_csv(io.BytesIO(from_menu("Confusion matrix", "CSV")))
    assert str(counts.iloc[0, 1]) == page.locator('[data-count="tp"]').text_content()
    for title in ("The scores of each class", "ROC curves"):
        picture = Image.open(io.BytesIO(from_menu(title, "PNG"))).convert("L")
        assert (picture.width, picture.getpixel((1, 1))) == (2400, 255)
        assert picture.getextrema()[0] < 60
    assert "threshold" not in pd.read_csv(io.BytesIO(from_menu("ROC curves", "CSV")))
    assert b"\\toprule" in from_menu("table of metrics", "LaTeX")
