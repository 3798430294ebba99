"""What a newcomer sees first."""

import pandas as pd
import pytest
from playwright.sync_api import expect
from reading_pages import as_csv, go_to, predictions, text, type_into

from scripts.driving import settle, upload

LONG = [f"gradient_boosting_{year}_final_probability" for year in (2023, 2024, 2025)]


@pytest.mark.parametrize(
    ("path", "picture"),
    [
        ("explore?demo=churn", ".cl-chart"),
        ("decide?demo=churn", ".cl-chart"),
        ("confirm?demo=payments&time=due", ".js-plotly-plot"),
        ("compare?demo=churn", ".js-plotly-plot"),
        ("calibration?demo=churn", ".js-plotly-plot"),
        ("segments?demo=churn", ".js-plotly-plot"),
    ],
)
def test_the_answer_and_its_picture_fit_one_screen(visit, path, picture):
    box = visit(path).locator(picture).first.bounding_box()
    assert box["y"] + box["height"] <= 900


def test_fifty_as_a_threshold_gets_a_hint(visit):
    page = visit()
    type_into(page, "Type a threshold", "50")
    assert "For 50%, give 0.5." in text(page)


def test_the_download_is_clear_of_the_table_and_has_its_row_numbers(visit):
    page = visit()
    frame = predictions(300)
    upload(page, "mine.csv", as_csv(frame))
    page.locator('.cl-cell[data-cell="fp"]').click()
    expect(page.locator(".st-key-rows").get_by_test_id("stDataFrame")).to_be_in_viewport(ratio=0.9)
    settle(page)
    button = page.locator(".st-key-rows").get_by_test_id("stDownloadButton")
    table = page.locator(".st-key-rows").get_by_test_id("stDataFrame").bounding_box()
    assert button.bounding_box()["y"] >= table["y"] + table["height"]
    with page.expect_download() as download:
        button.click()
    rows = pd.read_csv(download.value.path())
    assert list(frame["customer"][rows["Row"] - 2]) == list(rows["customer"])


def test_long_names_hide_no_score_column(visit):
    page, frame = visit(), predictions(300)
    scores = {name: frame["score"] ** (1 + at) for at, name in enumerate(LONG)}
    upload(page, "wide.csv", as_csv(frame[["actual"]].assign(**scores)))
    go_to(page, "Data")
    field = page.locator(".st-key-role_scores").bounding_box()
    for name in LONG:
        tag = page.get_by_role("button", name=f"Remove {name}").bounding_box()
        assert tag["x"] + tag["width"] <= field["x"] + field["width"]


def test_two_columns_get_no_control_that_needs_a_third(visit):
    page = visit()
    upload(page, "two.csv", as_csv(predictions(300)[["actual", "score"]]))
    go_to(page, "Data")
    assert "weights" not in page.get_by_test_id("stMain").text_content()


def test_on_a_phone_each_count_stands_under_its_own_name(visit):
    page = visit("?demo=digits", width=390)
    for key in page.locator(".cl-keys .cl-key").all():
        whole, count = key.bounding_box(), key.locator("strong").bounding_box()
        assert count["x"] - whole["x"] < 20
        assert count["y"] > whole["y"] + 8


def test_on_a_phone_no_word_is_broken_and_no_cut_crosses_a_key(visit):
    page = visit("decide?demo=churn&cost-review=4&max-reviewed=3000&baseline=0.5", width=390)
    lines = """(cell) => {
      const word = new Range();
      word.setStart(cell.firstChild, 0);
      word.setEnd(cell.firstChild, "Recommended".length);
      return word.getClientRects().length;
    }"""
    assert page.get_by_role("rowheader", name="Recommended").evaluate(lines) == 1
    keys = page.locator(".cl-keys").first.bounding_box()
    assert page.locator(".cl-band").bounding_box()["y"] >= keys["y"] + keys["height"] - 1


def test_the_toolbar_s_controls_share_a_line_on_a_laptop(visit):
    page = visit("?demo=churn&model=new+model", width=1300)
    data = page.get_by_role("combobox", name="Data").bounding_box()
    last = page.get_by_role("link", name="Weak where").bounding_box()
    assert data["y"] < last["y"] + last["height"] / 2 < data["y"] + data["height"]


def test_a_new_visitor_s_view_comes_before_the_toolbar_and_a_message_outlasts_both(
    browser, address
):
    watching = """new MutationObserver(() => {
      window.came ??= [];
      for (const key of [".st-key-live_view", ".st-key-toolbar"]) {
        if (document.querySelector(key) && !came.includes(key)) came.push(key);
      }
    }).observe(document, { childList: true, subtree: true })"""
    with browser.new_page(viewport={"width": 1600, "height": 900}) as page:
        page.add_init_script(watching)
        page.goto(f"{address}/?demo=nonsense")
        settle(page)
        assert page.evaluate("came") == [".st-key-live_view", ".st-key-toolbar"]
        expect(page.get_by_text("There is no demo")).to_be_visible()
