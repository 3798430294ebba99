"""What is done while the answer to the last change is still on its way."""

import pytest
from playwright.sync_api import expect
from reading_pages import counts, downloaded, threshold
from relay import delayed

from scripts.driving import hold_thumb, settle


@pytest.fixture(scope="module")
def far(address):
    with delayed(address, round_trip=0.8) as url:
        yield url


def test_a_download_holds_the_last_change_however_it_was_made(visit, far):
    page = visit("decide?demo=churn", at=far)
    limit = page.get_by_label("Act on at most", exact=True)

    def drag():
        hold_thumb(page, 0.5, 0.7)
        page.mouse.up()

    changes = (
        lambda: limit.fill("700"),
        lambda: (limit.fill("300"), limit.press("Enter")),
        drag,
        lambda: page.get_by_role("slider", name="Threshold").press("PageUp"),
        lambda: page.get_by_label("Number of cases to flag").fill("1234"),
    )
    for change in changes:
        before = threshold(page)
        change()
        one_page = downloaded(page, "One page")
        settle(page)
        assert threshold(page) != before
        assert f"→ {counts(page).tp:,}<" in one_page


def test_a_second_edit_does_not_undo_what_the_first_did_to_other_fields(visit, far):
    page = visit("decide?demo=churn&action-cost=7", at=far)
    cost, limit = (
        page.get_by_label(n, exact=True) for n in ("Cost of an action", "Act on at most")
    )
    page.get_by_role("button", name="Examples").click()
    page.get_by_role("button", name="Churn", exact=True).click()
    page.keyboard.press("Escape")
    page.wait_for_timeout(400)
    limit.fill("700")
    downloaded(page, "One page")
    expect(limit).to_have_value("700")
    expect(cost).not_to_have_value("7")

    # The server last heard 7 from this field, and must still take it for news.
    cost.fill("7")
    downloaded(page, "One page")
    expect(cost).to_have_value("7")
