"""Who sees the file that the dashboard was started with."""

import os
import signal
import stat
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from reading_pages import as_csv, counts, pick, predictions, text, threshold, type_into

from cutline import show
from cutline.cli.main import run
from scripts.driving import ROOT, launched, printed_address, settle

HINT = "open the address that it printed"


def written(folder, rows):
    (path := folder / f"secret_{rows}.csv").write_bytes(as_csv(predictions(rows)))
    return str(path)


def site_of(printed):
    return printed.partition("/?")[0]


def new_tab(context, address):
    page = context.new_page()
    page.goto(address)
    settle(page)
    return page


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    with launched(written(tmp_path_factory.mktemp("token"), 400)) as address:
        yield address


def test_the_token_leaves_the_address_and_goes_on_working(visit, printed):
    page = visit(at=printed)
    assert (counts(page).total, page.url) == (400, f"{site_of(printed)}/")
    page.reload()
    settle(page)
    assert counts(page).total == 400
    assert "400 cases" in text(new_tab(page.context, f"{site_of(printed)}/data"))

    readable = page.evaluate("document.cookie")
    hidden = [each["value"] for each in page.context.cookies() if each["httpOnly"]]
    assert len(hidden) == 2
    assert printed.partition("=")[2] in hidden
    assert [value for value in hidden if value in readable] == []


def test_a_deep_link_can_carry_the_token(visit, printed):
    page = visit(at=printed.replace("/?", "/data?embed=true&"))
    assert page.url == f"{site_of(printed)}/data?embed=true"
    assert "400 cases" in text(page)


@pytest.mark.parametrize("query", ["", "?token=wröng"])
def test_without_it_there_are_only_demos_until_it_is_given(visit, printed, query):
    page = visit(query, at=site_of(printed))
    assert counts(page).total == 1000
    assert HINT in text(page)
    page.get_by_role("combobox", name="Data").click()
    assert page.get_by_role("option").count() > 1
    assert "secret" not in page.content()
    assert counts(new_tab(page.context, printed)).total == 400


def test_a_wrong_token_does_not_undo_the_right_one(visit, printed):
    page = visit(at=printed)
    assert counts(new_tab(page.context, f"{site_of(printed)}/?token=old")).total == 400


def test_two_at_once_keep_their_files_and_choices(browser, printed, tmp_path):
    with launched(written(tmp_path, 300)) as other, browser.new_context() as context:
        type_into(new_tab(context, printed), "Type a threshold", "0.31")
        new_tab(context, other)
        pages = [new_tab(context, site_of(each)) for each in (printed, other)]
        assert [(counts(page).total, threshold(page)) for page in pages] == [
            (400, 0.31),
            (300, 0.5),
        ]


@pytest.mark.parametrize("data", [[], ["--demo", "ranking"]])
def test_an_analysis_needs_the_token_too(visit, tmp_path, data):
    saved = str(tmp_path / "a.json")
    source = data or [written(tmp_path, 400)]
    assert run(["evaluate", *source, "--threshold", "0.77", "--save", saved]) == 0
    with launched(*data, "--analysis", saved) as address:
        owner, stranger = visit(at=address), visit(at=site_of(address))
        assert threshold(owner) == 0.77 if data else "secret_400.csv" in text(owner)
        assert "secret" not in stranger.content()
        pick(stranger, "Data", "Demo: Seven ranked cases")
        assert counts(stranger).total == 7
        assert threshold(stranger) != 0.77


@pytest.fixture
def opening(tmp_path, monkeypatch):
    """Stands in for the user's browser. The function waits for the arguments that it is given."""
    os.mkfifo(pipe := tmp_path / "arguments")
    (opener := tmp_path / "opener").write_text(f'#!/bin/sh\necho "$@" > "{pipe}"\n')
    opener.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(opener))
    monkeypatch.setenv("STREAMLIT_SERVER_HEADLESS", "false")
    return lambda: pipe.read_text().strip()


def test_a_notebook_opens_it_through_a_file_that_goes_when_it_stops(opening, tmp_path):
    dashboard = show(written(tmp_path, 300)).dashboard()
    try:
        page = Path(url2pathname(urlsplit(opening()).path))
        assert "/?token=" in dashboard.url
        assert dashboard.url in page.read_text()
    finally:
        dashboard.stop()
    assert not page.parent.exists()


def test_the_browser_gets_the_token_through_a_private_file(browser, opening, tmp_path):
    # With no port, so that the address must name the one that was chosen.
    command = [sys.executable, "-m", "cutline", written(tmp_path, 300)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = printed_address(process)
            opened = opening()
            assert address.partition("=")[2] not in opened
            folder = Path(url2pathname(urlsplit(opened).path)).parent
            assert stat.S_IMODE(folder.stat().st_mode) == 0o700
            with browser.new_context() as context:
                page = context.new_page()
                page.goto(opened, wait_until="commit")
                page.wait_for_url(f"{site_of(address)}/")
                settle(page)
                assert counts(page).total == 300
            process.send_signal(signal.SIGINT)
            assert (process.stdout.read(), process.wait()) == ("", 0)
            assert not folder.exists()
        finally:
            process.kill()
