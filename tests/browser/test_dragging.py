import numpy as np
import pandas as pd
import pytest
from reading_pages import as_csv, counts, predictions, press, text, threshold, type_into

from cutline.metrics import Confusion, evaluate
from scripts.driving import hold_thumb, settle, upload

FRAME = predictions()
MODEL = evaluate(FRAME["actual"], FRAME["score"])

# Reads the marker against the ticks as drawn, as a person would.
MARKER_ON_AXES = """(marker) => {
  const dot = marker.getBoundingClientRect();
  const centre = { left: dot.left + dot.width / 2, bottom: dot.top + dot.height / 2 };
  return Object.entries(centre).map(([side, at]) => {
    const rules = [...marker.closest(".cl-chart").querySelector(`.cl-from-${side}`).children];
    const [first, last] = [0, -1].map((end) => rules.at(end).getBoundingClientRect()[side]);
    return rules.at(-1).textContent === "100%" ? (at - first) / (last - first) : NaN;
  });
}"""


@pytest.fixture
def page(visit):
    page = visit()
    upload(page, "churn.csv", as_csv(FRAME))
    return page


def marker(page, name):
    return page.locator(f'[data-marker="{name}"]').evaluate(MARKER_ON_AXES)


def assert_exact(page):
    assert counts(page) == MODEL.at(threshold(page))


def test_first_visit_shows_the_demo_whole(visit):
    page = visit()
    assert counts(page) == Confusion(tp=94, fp=50, fn=6, tn=850)
    assert "94 / 144" in page.locator('.cl-tile[data-metric="precision"]').inner_text()
    tiles = page.locator(".cl-tiles").bounding_box()
    assert tiles["y"] + tiles["height"] <= 900


def test_everything_follows_a_held_thumb(page):
    for position in (0.8, 0.55, 0.3, 0.1):
        hold_thumb(page, position)
        assert threshold(page) == pytest.approx(position, abs=0.003)
        assert_exact(page)
        at = {key: estimate.value for key, estimate in MODEL.metrics(threshold(page)).items()}
        assert marker(page, "recall") == pytest.approx([at["fpr"], at["recall"]], abs=0.006)
        assert marker(page, "precision") == pytest.approx(
            [at["recall"], at["precision"]], abs=0.006
        )
    assert "All metrics at 0.50" in text(page)
    held = threshold(page)
    page.mouse.up()
    settle(page)
    assert f"All metrics at {held}" in text(page)
    assert threshold(page) == held


def test_typed_thresholds_and_ranks_are_exact_between_the_stops(page):
    for typed, meant in (("0.4321987", 0.4321987), ("0,25", 0.25), ("12.5%", 0.125), ("1.5", 1.5)):
        type_into(page, "Type a threshold", typed)
        assert threshold(page) == meant
        assert_exact(page)
    for top in (1237, 1, 0):
        type_into(page, "Number of cases to flag", f"{top:,}")
        assert counts(page).flagged == top
        assert_exact(page)
    type_into(page, "Type a threshold", "high")
    assert "Type a number" in text(page)


def test_the_other_ways_to_set_the_threshold(page):
    for button, objective in (("Best F1", "f1"), ("Best Youden", "youden")):
        press(page, button)
        assert threshold(page) == MODEL.best_threshold(objective)

    before = counts(page).flagged
    page.get_by_role("slider", name="Threshold").press("ArrowRight")
    assert counts(page).flagged < before
    assert_exact(page)

    bars = page.locator(".cl-plot")
    bars.click(position={"x": 0.7 * bars.bounding_box()["width"], "y": 50})
    assert threshold(page) == pytest.approx(0.7, abs=0.003)

    for index, curve in enumerate((MODEL.roc_curve(), MODEL.pr_curve())):
        point = np.searchsorted(curve.x, 0.4)
        layer = page.locator(".cl-pickable").nth(index)
        size = layer.bounding_box()
        across, up = ((value[point] + 0.02) / 1.04 for value in (curve.x, curve.y))
        layer.click(position={"x": across * size["width"], "y": (1 - up) * size["height"]})
        assert threshold(page) == pytest.approx(curve.thresholds[point], abs=0.01)
        assert_exact(page)


def test_pointing_at_a_metric_lights_its_cells(visit):
    page = visit()
    page.locator('.cl-tile[data-metric="precision"]').hover()
    roles = {
        cell: page.locator(f'.cl-cell[data-cell="{cell}"]').get_attribute("data-role")
        for cell in ("tp", "fp", "fn", "tn")
    }
    assert roles == {"tp": "numerator", "fp": "denominator", "fn": "unused", "tn": "unused"}


def test_a_cell_leads_to_its_rows_surest_mistake_first(page):
    page.locator('.cl-cell[data-cell="fn"]').click()
    settle(page)
    missed = FRAME[(FRAME["actual"] == "churned") & (FRAME["score"] < 0.5)].sort_values("score")
    with page.expect_download() as download:
        page.get_by_role("button", name=f"Download {len(missed)} rows").click()
    assert list(pd.read_csv(download.value.path())["customer"]) == list(missed["customer"])


def test_hard_predictions_give_a_point_and_say_why_there_is_no_curve(visit):
    page = visit()
    upload(page, "hard.csv", b"actual,predicted\nyes,yes\nyes,no\nno,no\nno,no\nno,yes\nno,no\n")
    assert counts(page) == Confusion(tp=1, fp=1, fn=1, tn=3)
    assert marker(page, "recall") == pytest.approx([0.25, 0.5], abs=0.006)
    assert "There is no curve: the predictions are classes" in text(page)
    assert page.get_by_role("slider").count() == 0


def test_under_groups_the_tiles_get_their_intervals_once_the_thumb_is_let_go(visit):
    page = visit("?demo=churn&group=value")
    shown = page.locator('[data-metric="recall"] .cl-interval')
    assert shown.text_content().startswith("95% interval")
    hold_thumb(page, 0.5, 0.2)
    assert shown.text_content() == ""
    page.mouse.up()
    settle(page)
    ends = shown.text_content().removeprefix("95% interval ")
    assert ends in page.locator(".cl-metrics").inner_text()
    assert shown.text_content()


def test_a_threshold_that_is_refused_does_not_stay_on_show(page):
    before = threshold(page)
    for _ in range(2):
        type_into(page, "Type a threshold", "40")
        assert "For 40%, give 0.4." in text(page)
        assert threshold(page) == before
        assert_exact(page)
    type_into(page, "Type a threshold", "0.4")
    assert threshold(page) == 0.4
