import re

import pytest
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

from cutline.ui.navigation import ENTRIES
from scripts.driving import server, server_process, settle, upload

TWO_MODELS = predictions(400).assign(other_score=lambda frame: frame["score"] ** 2)


def refresh(page):
    page.reload()
    settle(page)


def test_data_model_and_threshold_survive_page_changes_and_a_refresh(visit):
    page = visit()
    upload(page, "two.csv", as_csv(TWO_MODELS))
    type_into(page, "Type a threshold", "0.31")
    first_model = counts(page)
    press(page, "other_score", "radio")
    chosen = counts(page)
    assert chosen != first_model

    go_to(page, "Data")
    go_to(page, "Explore")
    assert (threshold(page), counts(page)) == (0.31, chosen)
    refresh(page)
    assert (threshold(page), counts(page)) == (0.31, chosen)

    pick(page, "Data", "Demo: Seven ranked cases")
    assert counts(page).total == 7
    pick(page, "Data", "two.csv")
    assert (threshold(page), counts(page)) == (0.31, chosen)


def test_a_copied_address_shows_nothing_of_an_upload(visit, address):
    owner = visit()
    upload(owner, "private.csv", as_csv(TWO_MODELS))
    stranger = visit(owner.url.removeprefix(f"{address}/"))
    assert counts(stranger).total == 1000
    stranger.get_by_role("combobox", name="Data").click()
    listed = stranger.get_by_role("option").all_inner_texts()
    assert listed
    assert all(title.startswith("Demo") for title in listed)


def test_removed_uploads_stay_gone(visit):
    page = visit()
    upload(page, "mine.csv", as_csv(TWO_MODELS))
    go_to(page, "Data")
    press(page, "Remove my uploads")
    refresh(page)
    assert "1,000 cases" in text(page)
    assert page.get_by_role("button", name="Remove my uploads").count() == 0


def test_a_removed_upload_cannot_be_downloaded_in_another_tab(visit):
    page = visit()
    upload(page, "mine.csv", as_csv(TWO_MODELS))
    page.locator('.cl-cell[data-cell="fp"]').click()
    rows = page.get_by_role("button", name=re.compile(r"Download \d+ rows"))
    rows.wait_for()
    other = page.context.new_page()
    other.goto(page.url)
    settle(other)
    go_to(other, "Data")
    with page.expect_download() as download:
        rows.click()
    assert "customer" in page.request.get(download.value.url).text()

    press(other, "Remove my uploads")
    assert page.request.get(download.value.url).status == 404
    rows.click()
    page.get_by_test_id("stDownloadButtonError").wait_for()
    assert page.request.get(download.value.url).status == 404


def test_a_bad_file_leaves_the_loaded_data(visit):
    page = visit()
    upload(page, "good.csv", as_csv(TWO_MODELS))
    upload(page, "empty.csv", b"")
    assert "“empty.csv” was not loaded. The file is empty." in text(page)
    assert counts(page).total == 400


def test_markup_in_a_file_stays_text(visit):
    names = ("![x](/favicon.png)", "<img src=x onerror=alert(1)>")
    frame = TWO_MODELS.replace({"churned": names[0], "stayed": names[1]})
    page = visit()
    upload(page, "**bold**.csv", as_csv(frame.rename(columns={"score": "<b>score</b>"})))
    assert all(name in text(page) for name in (*names, "<b>score</b>"))
    for title in ("Data", "Explore"):
        go_to(page, title)
        assert names[0] in text(page)
        assert page.get_by_test_id("stMain").locator("img, b").count() == 0


@pytest.mark.parametrize("entry", ENTRIES.values(), ids=list(ENTRIES))
def test_a_deep_link_works_on_a_cold_server(visit, entry):
    with server() as cold:
        page = visit(entry.name, at=cold)
        assert page.title() == f"{entry.title} · Cutline"
        assert page.get_by_role("dialog").count() == 0
        assert page.get_by_test_id("stException").count() == 0
        assert page.get_by_test_id("stTopNavLink").first.is_visible()


def test_the_back_button_does_not_bring_a_links_demo_back(visit):
    page = visit("?demo=ranking&threshold=0.7")
    assert (counts(page).total, threshold(page)) == (7, 0.7)
    go_to(page, "Data")
    upload(page, "mine.csv", as_csv(TWO_MODELS))
    for step in (page.go_back, page.reload, page.go_back, page.reload):
        step()
        settle(page)
        assert "mine.csv" in page.get_by_role("combobox", name="Data").first.input_value()


def test_compare_and_a_lesson_remember_after_a_refresh(visit):
    page = visit()
    upload(page, "three.csv", as_csv(TWO_MODELS.assign(third_score=TWO_MODELS["score"] ** 3)))
    go_to(page, "Compare")
    page.get_by_role("button", name="3 of 3 models").click()
    page.get_by_role("button", name="Remove other_score").click()
    settle(page)
    page.goto(page.url.replace("compare", "learn_matrix"))
    settle(page)
    page.get_by_text("Use the loaded data").click()
    settle(page)
    refresh(page)
    assert counts(page).total == 400
    go_to(page, "Compare")
    assert page.locator(".cl-table").first.locator("tbody th").all_inner_texts() == [
        "score",
        "third_score",
    ]


def test_after_a_restart_an_open_tab_says_that_its_data_has_gone(visit):
    with server() as first:
        page = visit(at=first)
        upload(page, "mine.csv", as_csv(TWO_MODELS))
    with server_process(port=int(first.rpartition(":")[2])):
        page.get_by_text("Cutline was restarted").wait_for(timeout=120_000)
        settle(page)
        upload(page, "again.csv", as_csv(predictions(300)))
        assert counts(page).total == 300
