"""The slider of several labels, and opening one."""

import pandas as pd
from playwright.sync_api import expect
from sklearn import metrics as sk

from cutline.cli.main import run
from cutline.demos import DEMOS, LABELS
from scripts.driving import hold_thumb, settle

ROWS = pd.read_csv(DEMOS["moderation"].path)
TRUTH, SCORES = ROWS[list(LABELS)], ROWS[[f"model {label}" for label in LABELS]].to_numpy()


def assert_follows(page):
    cuts = [
        float(page.locator(f'[data-label="{label}"] td').nth(1).inner_text()) for label in LABELS
    ]
    flags, tile = cuts <= SCORES, page.locator('.cl-tile[data-metric="macro_f1"] .cl-value')
    expect(tile).to_have_text(f"{sk.f1_score(TRUTH, flags, average='macro'):.3f}")
    expect(page.locator(".cl-headline")).to_contain_text(f"{sk.accuracy_score(TRUTH, flags):.1%}")
    own = sk.f1_score(TRUTH.threat, flags[:, 1])
    expect(page.locator('[data-label="threat"] td').nth(4)).to_have_text(f"{own:.3f}")
    return cuts


def test_the_averages_follow_the_thumb_and_a_label_opens_at_its_threshold(visit):
    page = visit("?demo=moderation&label-threshold=threat%3D0.2")
    hold_thumb(page, 0.5, 0.35)
    held = assert_follows(page)
    assert held[1] < 0.2 < held[0] < 0.5
    page.mouse.up()
    expect(page.locator(".cl-tile .cl-interval").first).to_contain_text(" to ")
    settle(page)
    assert assert_follows(page) == held
    page.get_by_role("button", name="threat", exact=True).click()
    expect(page.locator(".cl-headline")).to_contain_text("61 “threat” cases")
    assert float(page.locator("[data-threshold]").get_attribute("data-threshold")) == held[1]


def test_the_reports_slider_needs_no_server(open_file, tmp_path):
    run(["report", "--demo", "moderation", "--optimize", "f1", "-o", str(tmp_path / "r.html")])
    page = open_file(tmp_path / "r.html", has_charts=False)
    before = assert_follows(page)
    page.get_by_role("slider").press("PageUp")
    assert all(now > then for now, then in zip(assert_follows(page), before, strict=True))
