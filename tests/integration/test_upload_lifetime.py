"""A real server, with little room for uploads and a clock that a test can put forward."""

import sys

import numpy as np
import pandas as pd
import pytest

from cutline.ui.state.store import KEPT_SECONDS
from scripts import driving

LAUNCHER = """
import sys, time
from pathlib import Path
from cutline.cli.main import run
from cutline.ui.state import store

ahead = Path(sys.argv.pop(1))
clock = lambda: time.monotonic() + float(ahead.read_text())
store.Uploads.__init__.__defaults__ = 12_000_000, clock
run(["--no-browser", "--port", sys.argv[1]])
"""
GONE = "Your file is no longer in memory"


@pytest.fixture
def clock(tmp_path):
    (path := tmp_path / "ahead").write_text("0")
    return path


@pytest.fixture
def address(clock):
    with driving.server([sys.executable, "-c", LAUNCHER, str(clock)]) as url:
        yield url


def upload_in(context, address, rows=100):
    scores = np.random.default_rng(rows).random(rows).round(3)
    frame = pd.DataFrame({"actual": (scores > 0.6) * 1, "score": scores})
    page = context.new_page()
    page.goto(address)
    driving.settle(page)
    driving.upload(page, "mine.csv", frame.to_csv(index=False).encode())
    assert f"of {rows:,} cases" in shown(page)
    return page


def shown(page):
    page.reload()
    driving.settle(page)
    return page.get_by_test_id("stMain").inner_text()


def test_an_upload_lasts_from_its_last_use_and_then_its_owner_is_told(browser, address, clock):
    with browser.new_context() as context:
        page = upload_in(context, address)
        for hours in (7, 14):
            clock.write_text(str(hours * 3600))
            assert "of 100 cases" in shown(page)
        clock.write_text(str(14 * 3600 + KEPT_SECONDS + 1))
        assert GONE in shown(page)


def test_a_file_made_of_an_upload_runs_out_with_it_on_an_idle_server(browser, address, clock):
    with browser.new_context() as context:
        page = upload_in(context, address)
        with page.expect_download() as download:
            page.get_by_role("button", name="Save").click()
        assert page.request.get(download.value.url).status == 200
        clock.write_text(str(KEPT_SECONDS + 1))
        assert page.request.get(download.value.url).status == 404


def test_the_upload_unused_longest_makes_room(browser, address):
    contexts = [browser.new_context() for _ in range(3)]
    first, second = (upload_in(context, address, 50_000) for context in contexts[:2])
    assert "of 50,000 cases" in shown(first)
    upload_in(contexts[2], address, 50_000)
    assert GONE in shown(second)
    assert "of 50,000 cases" in shown(first)
    for context in contexts:
        context.close()


def test_an_upload_outlives_the_browser(browser, address, tmp_path):
    def start():
        return browser.browser_type.launch_persistent_context(
            tmp_path / "profile", executable_path=driving.chromium_on_path(), args=driving.QUIET
        )

    with start() as context:
        upload_in(context, address)
    with start() as context:
        page = context.new_page()
        page.goto(address)
        assert "of 100 cases" in shown(page)
