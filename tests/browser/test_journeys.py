"""An analyst, someone briefing a manager, and a teacher, each from start to finish."""

import re

import numpy as np
import pandas as pd
from reading_pages import (
    as_csv,
    counts,
    go_to,
    pick,
    predictions,
    press,
    text,
    threshold,
    type_into,
)
from scipy.special import expit, softmax

from cutline.metrics import Costs, decide, evaluate
from cutline.ui.navigation import ENTRIES, LEARN
from scripts.driving import hold_thumb, settle, upload


def churn(rows=200_000):
    """The second model ranks better, runs too high, and knows nothing about the West."""
    rng = np.random.default_rng(0)
    seen, unseen, noise = rng.normal(size=(3, rows))
    region = rng.choice(["North", "South", "East", "West"], rows, p=[0.4, 0.3, 0.25, 0.05])
    return pd.DataFrame(
        {
            "customer_id": np.arange(rows),
            "region": region,
            "churned": (rng.random(rows) < expit(seen + unseen - 2.5)) * 1,
            "score_old": expit(0.86 * (seen - 2.5)).round(5),
            "score_new": expit(np.where(region == "West", noise, seen + unseen) - 1).round(5),
        }
    )


def test_an_analyst_gets_from_a_file_to_a_report_that_a_manager_can_read(visit, open_file):
    frame, page = churn(), visit()
    upload(page, "churn.csv", frame.to_csv(index=False, sep=";", decimal=",").encode())
    go_to(page, "Compare")
    assert "“score_new” is better than “score_old”" in text(page)
    press(page, "score_new", "radio")

    go_to(page, "Decide")
    press(page, "Churn")
    type_into(page, "Act on at most", "2000")
    model = evaluate(frame["churned"], frame["score_new"])
    best = decide(model, costs=Costs.of_action(15, 800, 0.25), max_flagged=2000)
    assert counts(page) == best.counts

    go_to(page, "Calibration")
    assert "cannot be read as probabilities: they run too high" in text(page)
    go_to(page, "Segments")
    assert "weaker where “region” is “West”" in text(page)
    page.get_by_text("Each segment in numbers").click()
    pick(page, "Filter every page to", "West")
    assert counts(page).total == (frame["region"] == "West").sum()
    press(page, "Filter: region is West")
    assert counts(page) == best.counts

    go_to(page, "Decide")
    press(page, "Slide, report and tables")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the report").click()
    saved = download.value.path().rename(download.value.path().with_suffix(".html"))
    report = open_file(saved)
    opening = report.locator("section").first.inner_text()
    assert f"every customer with a score of {best.threshold} or more" in opening
    assert not re.search("precision|recall|AUC|ROC|F1|positive|interval", opening)
    assert counts(report) == best.counts


def test_a_teacher_goes_through_the_lessons_and_sends_a_link(visit, address):
    lessons = [entry for entry in ENTRIES.values() if entry.section == LEARN]
    page = visit(lessons[0].name, width=1280, height=720)
    for following in lessons[1:]:
        page.locator(".cl-quiz label").last.click()
        assert re.search(r"Right\.|Not quite\.", text(page))
        press(page, f"Next: {following.title}", "link")
        assert page.title().startswith(following.title)

    go_to(page, "Explore")
    pick(page, "Data", "Demo: Customer churn")
    press(page, "new model", "radio")
    type_into(page, "Type a threshold", "0.37")
    press(page, "Link")
    student = visit(page.get_by_test_id("stCode").inner_text().strip().removeprefix(f"{address}/"))
    assert (threshold(student), counts(student)) == (0.37, counts(page))


def test_from_many_classes_to_dragging_one(visit):
    rng = np.random.default_rng(0)
    names, truth = np.array(["bird", "cat", "dog"]), rng.integers(3, size=900)
    scores = softmax(rng.normal(size=(900, 3)) + 2 * np.eye(3)[truth], axis=1)
    frame = pd.DataFrame(scores, columns=[f"prob_{name}" for name in names])
    page = visit()
    upload(page, "pets.csv", as_csv(frame.assign(actual=names[truth])))
    assert f"gets {(scores.argmax(axis=1) == truth).sum()} of 900 cases right" in text(page)
    pick(page, "Class", "cat against the rest")
    hold_thumb(page, 0.5, 0.2)
    assert threshold(page) < 0.21
    assert counts(page) == evaluate(truth == 1, scores[:, 1]).at(threshold(page))


def test_an_analysis_is_saved_after_a_drag_and_reopened_by_someone_else(visit):
    page = visit()
    upload(page, "march.csv", as_csv(predictions()))
    hold_thumb(page, 0.5, 0.3)
    page.mouse.up()
    settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").first.click()
    assert download.value.suggested_filename == "march_analysis.json"

    other, april = visit(), predictions(seed=1)
    upload(other, "march_analysis.json", download.value.path().read_bytes())
    upload(other, "april.csv", as_csv(april))
    assert threshold(other) == threshold(page) != 0.5
    assert counts(other) == evaluate(april["actual"], april["score"]).at(threshold(page))
