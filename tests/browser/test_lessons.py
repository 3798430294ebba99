import pytest
from reading_pages import as_csv, counts, predictions, press, text, threshold

from cutline.demos.lessons import as_one_file
from cutline.metrics import evaluate
from scripts.driving import hold_thumb, upload


def view(page):
    return page.locator(".cl-view").first


@pytest.mark.parametrize(
    "name",
    [
        "learn_accuracy",
        "learn_matrix",
        "learn_precision",
        "learn_roc",
        "learn_baselines",
        "learn_costs",
        "learn_trust",
    ],
)
def test_each_lessons_slider_is_on_a_projectors_first_screen_and_moves_the_numbers(visit, name):
    page = visit(name, width=1280, height=720)
    slider, before = view(page).get_by_role("slider").first, view(page).inner_text()
    assert slider.bounding_box()["y"] < 700
    slider.press("End")
    assert view(page).inner_text() != before


def test_the_walk_ends_at_the_share_of_ordered_pairs(visit):
    page = visit("learn_roc")
    view(page).get_by_role("slider").first.press("End")
    assert f"{28 / 35:.3f}" in view(page).inner_text()


def test_swapping_the_top_two_costs_the_pr_area_more(visit):
    page = visit("learn_roc_or_pr")
    assert all(area in view(page).inner_text() for area in ("0.833", "0.764"))
    press(page, "Swap the top two")
    assert all(area in view(page).inner_text() for area in ("0.750", "0.514"))


def test_a_lesson_teaches_on_the_learners_own_data(visit):
    frame = predictions()
    page = visit()
    upload(page, "mine.csv", as_csv(frame))
    page.goto(f"{page.url.partition('?')[0]}learn_matrix")
    page.get_by_text("Use the loaded data").click()
    page.get_by_text("3,000").first.wait_for()
    hold_thumb(page, 0.5, 0.3)
    assert counts(page) == evaluate(frame["actual"], frame["score"]).at(threshold(page))
    assert "sample" in text(page).lower()


def test_an_upload_from_a_lesson_stays_there_and_is_used(visit):
    page = visit("learn_matrix")
    upload(page, "mine.csv", as_csv(predictions(300)))
    assert page.title().startswith("The confusion matrix")
    assert counts(page).total == 300


def test_the_button_gives_the_file_of_lessons(visit):
    page = visit("glossary")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download all the lessons").click()
    assert download.value.path().read_bytes() == as_one_file()
