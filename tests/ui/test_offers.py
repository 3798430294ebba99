"""A download goes with its upload."""

import gc
import weakref

import pytest
import streamlit as st
from using_pages import open_page, open_rows, state, upload

from cutline.analysis.dataset import Dataset, Provenance
from cutline.metrics import InputError
from cutline.ui import internals
from cutline.ui.state import store
from cutline.ui.state.offers import Offer
from scripts.driving import ROOT

ROWS = "actual,score,other_score,region\n1,,0.5,north\n" + "".join(
    f"{n % 3 // 2},0.{n * 7 % 97:02},0.{n * 5 % 89:02},{('north', 'south')[n % 2]}\n"
    for n in range(300)
)
RESULTS = ["explore", "decide", "compare", "segments"]
WAYS_TO_GO = {
    "removed": lambda uploads, key, now: uploads.remove("a", key),
    "pushed out": lambda uploads, key, now: uploads.add("b", dataset(200)),
    "for a reading": lambda uploads, key, now: uploads.make_room(250),
    "expired": lambda uploads, key, now: (now.append(store.KEPT_SECONDS + 1), uploads.expire()),
}


def dataset(size):
    return Dataset(Provenance("file"), b"x" * size)


@pytest.fixture
def offered(monkeypatch):
    """Every download that a page offers, kept as a tab that is left open keeps them."""
    kept = []
    monkeypatch.setattr(st, "download_button", lambda label, data, **_: kept.append((label, data)))
    return kept


@pytest.mark.parametrize("page", [*RESULTS, "data"])
def test_no_page_still_offers_a_removed_upload(app, offered, page):
    open_rows(open_page(upload(app, ROWS), page))
    makers = [make for label, make in offered if label != "Example file"]
    assert len(makers) > 2
    assert all(make() for make in makers)
    store.uploads().remove(state(app).visitor.id, *state(app).uploads)
    for make in makers:
        with pytest.raises(InputError, match="no longer in memory"):
            make()


@pytest.mark.parametrize("page", RESULTS)
def test_nor_do_its_offers_keep_it_in_memory(app, offered, page):
    open_page(upload(app, ROWS), page)
    held = [weakref.ref(each) for each in (state(app).dataset, state(app).results.predictions)]
    store.uploads().remove(state(app).visitor.id, *state(app).uploads)
    gc.collect()
    assert [each() for each in held] == [None, None]


def test_the_decisions_go_with_their_draft(app, offered):
    state(upload(app, ROWS)).threshold = 0.3
    open_page(upload(app, "score,other_score,region\n0.2,0.4,north\n0.7,0.1,south\n"), "data")
    make = dict(offered)["Download the decisions"]
    assert make()
    store.uploads().remove(state(app).visitor.id, state(app).selection.draft.source)
    with pytest.raises(InputError, match="no longer in memory"):
        make()


def test_only_what_holds_no_upload_is_offered_another_way():
    sources = [path for folder in ("pages", "ui") for path in (ROOT / folder).rglob("*.py")]
    direct = [path.name for path in sources if "st.download_button" in path.read_text("utf-8")]
    assert sorted(direct) == ["data.py", "lesson.py", "widgets.py"]


@pytest.mark.parametrize("way", WAYS_TO_GO)
def test_however_an_upload_goes_its_files_go_too(monkeypatch, way):
    forgotten, now = [], [0]
    monkeypatch.setattr(internals, "forget_download", forgotten.append)
    uploads = store.Uploads(most_bytes=250, clock=lambda: now[-1])
    key = uploads.add("a", dataset(100))
    offer = Offer(lambda: "rows", "rows.csv", "text/csv", [uploads.offers("a", key)])
    uploads.keep("a", key)
    assert (offer(), forgotten) == ("rows", [])

    WAYS_TO_GO[way](uploads, key, now)
    assert forgotten == [internals.download_id(b"rows", "rows.csv", "text/csv")]
    late = Offer(lambda: "rows", "rows.csv", "text/csv", [uploads.offers("a", key)])
    for each in (offer, late):
        with pytest.raises(InputError):
            each()


def test_a_file_whose_upload_goes_while_it_is_made_is_not_handed_out():
    uploads = store.Uploads()
    key = uploads.add("a", dataset(100))
    among = [uploads.offers("a", key)]
    with pytest.raises(InputError):
        Offer(lambda: uploads.remove("a", key) or "rows", "rows.csv", "text/csv", among)()
