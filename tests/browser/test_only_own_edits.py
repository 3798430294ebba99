"""A field that is out of sight still sends the value that it last showed, which is no edit."""

import json

import pytest
from playwright.sync_api import expect
from reading_pages import as_csv, downloaded, go_to, pick, predictions, press, text, type_into

from cutline.ui.navigation import ENTRIES
from scripts.driving import settle, upload

PAGES = [entry.title for entry in ENTRIES.values() if not entry.section]
REVIEWS = "decide?demo=churn&cost-fp=80&cost-fn=110&cost-review=9"


def close(page):
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)
    settle(page)


def look_into_everything(page):
    for button in page.locator('[data-testid="stPopoverButton"]:visible').all():
        button.click()
        body = page.get_by_test_id("stPopoverBody")
        body.wait_for()
        expect(body.get_by_test_id("stSkeleton")).to_have_count(0)
        close(page)
    for fold in page.locator('[data-testid="stExpander"] summary:visible').all():
        for _ in range(2):
            fold.click()
            settle(page)


def saved(page):
    return json.loads(downloaded(page, "Save"))["settings"]


def of_models(*names, seed=0):
    rows = predictions(400, seed)
    scores = rows.pop("score")
    rows["region"] = ["north", "south"] * 200
    rows["plan"] = ["basic", "basic", "plus", "plus"] * 100
    return as_csv(rows.assign(**{name: scores ** (1 + at / 3) for at, name in enumerate(names)}))


def test_a_pin_keeps_the_reviews_that_the_page_shows(visit):
    page = visit(REVIEWS)
    press(page, "Reviews: on")
    close(page)
    type_into(page, "Act on at most", "500")
    shown = page.locator(".st-key-decision").inner_text().splitlines()[-1]
    lower = page.get_by_role("slider", name="Review from").get_attribute("aria-valuetext")
    press(page, "Pin this option")
    expect(page.get_by_role("slider", name="Review from")).to_have_attribute(
        "aria-valuetext", lower
    )
    assert shown in text(page)


def test_one_file_s_words_and_what_if_stay_out_of_another_s_one_pager(visit):
    page = visit("decide?demo=churn&title=Spring+calls&currency=kronor&volume=765432")
    theirs = ("Spring calls", "kronor", "765,432")
    assert all(each in downloaded(page, "One page") for each in theirs)
    look_into_everything(page)
    pick(page, "Data", "Late payments")
    type_into(page, "Act on at most", "500")
    one_page = downloaded(page, "One page")
    assert [each for each in theirs if each in one_page] == []


def test_compare_keeps_every_model_of_the_next_file(visit):
    page = visit()
    upload(page, "four.csv", of_models("score a", "score b", "score c", "score d"))
    upload(page, "three.csv", of_models("score a", "score b", "score c", seed=1))
    go_to(page, "Compare")
    press(page, "3 of 3 models")
    close(page)
    pick(page, "Data", "four.csv")
    press(page, "Equal workload", "radio")
    expect(page.get_by_role("button", name="4 of 4 models")).to_be_visible()


@pytest.mark.parametrize("title", PAGES)
def test_looking_into_every_popover_changes_nothing(visit, title):
    page = visit(f"{REVIEWS}&title=One&notes=Two&currency=CHF&case-word=firm&prevalence=0.05")
    models = "score a", "score b", "score c", "score d"
    for name, size in (("three.csv", 3), ("four.csv", 4)):
        upload(page, name, of_models(*models[:size], seed=size - 3))
        # A busy server starts late, and then replaces the upload's field.
        page.get_by_role("radio", name=models[size - 1]).wait_for()
        settle(page)
    go_to(page, title)
    # Each file in turn changes, from outside, all that was looked at under the one before.
    for name in ("Customer churn", "three.csv"):
        look_into_everything(page)
        pick(page, "Data", name)
        before = saved(page)
        for model in (1, 0):
            page.locator(".st-key-model_buttons button").nth(model).click()
            settle(page)
        assert saved(page) == before


def test_a_refused_value_is_not_sent_again_from_a_closed_popover(visit):
    page = visit("decide?demo=churn")
    press(page, "What if")
    page.get_by_label("Number of cases", exact=True).fill("many")
    page.locator(".st-key-decision").click()
    expect(page.get_by_text("was not changed")).to_be_visible()
    type_into(page, "Act on at most", "500")
    assert "was not changed" not in text(page)


def test_an_earlier_value_can_be_typed_again_and_the_field_keeps_the_focus(visit):
    page = visit("decide?demo=churn")
    field = page.get_by_label("Cost of an action", exact=True)
    for _ in range(2):
        type_into(page, "Cost of an action", "7.0")
        expect(field).to_have_value("7")
        expect(field).to_be_focused()
        press(page, "Examples")
        press(page, "Churn")
        close(page)
        expect(field).not_to_have_value("7")
