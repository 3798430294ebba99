"""The Segments page, the JSON, the report and the download say the same."""

import html
import io

import numpy as np
import pandas as pd
import pytest
from using_pages import markup, open_page, press, state, upload, words

from cutline.present.to_json import to_dict
from cutline.report.page import render


@pytest.fixture
def page(app):
    rng = np.random.default_rng(0)
    truth = rng.random(9000) < 0.4
    rows = pd.DataFrame({"label": truth * 1, "team": rng.choice(["a", "b", "<i>"], 9000)})
    rows["sex"], rows["store_id"] = rng.choice(["f", "m"], 9000), rng.integers(101, 171, 9000)
    rows["note"] = [f"n{number}" for number in rng.integers(5000, size=9000)]
    signal = 2.5 * truth * (rows["store_id"] != 117) + 0.8 * (rows["team"] == "b")
    rows["score"] = 1 / (1 + np.exp(1.5 - rng.normal(signal)))
    return open_page(upload(app, rows.to_csv(index=False)), "segments")


def test_one_weak_store_of_seventy_is_found_and_skipped_columns_are_named(page):
    assert "weaker where “store_id” is “117”" in page.header[0].value.replace("\\", "")
    assert "Not scanned (too many different values): “note”" in words(page)
    page.button_group(key="numbers_are").set_value("as_amounts").run()
    assert "to under" in markup(page)


def test_the_headline_is_about_the_column_in_view(page):
    page.selectbox(key="segment_column").set_value("team").run()
    assert "fall unevenly by “team”" in page.header[0].value
    page.selectbox(key="segment_column").set_value("sex").run()
    assert "no clear gap by “sex”" in page.header[0].value


@pytest.mark.parametrize("only", [(), (("sex", "f"),)])
def test_page_json_report_and_download_agree(page, shown, only):
    state(page).change(only=only)
    page.selectbox(key="segment_column").set_value("team").run()
    page.selectbox(key="reference").set_value("a").run()
    page.toggle(key="segments_in_report").set_value(True).run()
    results = state(page).results
    report = render(results)
    assert page.header[0].value.replace("\\", "") in html.unescape(report)
    tables = [each.proto.body for each in page.get("html") if "Against a" in each.proto.body]
    assert " ".join(tables[0].split()) in " ".join(report.split())
    assert "<i>" not in tables[0]
    found = {each["value"]: each for each in to_dict(results)["models"][0]["segments"]}
    table = pd.read_csv(io.BytesIO(shown[None]())).set_index("segment")
    assert found["a"]["reference"]
    assert table["fpr_gap_low"]["b"] == pytest.approx(found["b"]["gaps"]["fpr"]["low"])
    assert table["cases"].sum() == results.cases


def test_two_columns_are_crossed(page):
    page.selectbox(key="segment_column").set_value("team").run()
    page.selectbox(key="cross").set_value("sex").run()
    page.selectbox(key="reference").set_value("a × m").run()
    assert not page.exception
    found = to_dict(state(page).results)["models"][0]["segments"]
    assert [each["value"] for each in found if each["reference"]] == ["a × m"]
    assert (len(found), found[0]["column"]) == (6, "team × sex")


def test_the_reference_outlasts_a_filter_that_leaves_it_out(page):
    page.selectbox(key="segment_column").set_value("team").run()
    other = "a" if page.selectbox(key="reference").value == "b" else "b"
    page.selectbox(key="reference").set_value(other).run()
    page.selectbox(key="narrow_to").set_value("<i>").run()
    assert "no longer fits" not in words(open_page(page, "segments"))
    assert press(page, "Filter").selectbox(key="reference").value == other


def test_the_notice_of_a_dropped_choice_goes_with_the_next_change(page):
    state(page).change(
        as_amounts=("store_id",), only=(("store_id", "101"),), segments=("store_id",)
    )
    state(page).change(references=(("store_id", state(page).result.segments[0].value),))
    assert "no longer fits" in words(press(page.run(), "Filter"))
    assert "no longer fits" not in words(page.selectbox(key="cross").set_value("sex").run())
