"""Four typed counts, and a file whose encoding has to be chosen."""

import gzip

import pytest
from using_pages import open_page, press, state, upload, words

from cutline.ui.state.editing import Editing

CELLS = ("tp", "fn", "fp", "tn")


def type_counts(app, *typed):
    open_page(app, "data")
    for cell, text in zip(CELLS, typed, strict=True):
        app.text_input(key=f"count_{cell}").set_value(text)
    return press(app, "Use these counts")


def test_four_counts_lead_to_results(app):
    for typed, expected in (
        (("94", " 6 ", "50", "1,850"), [94, 6, 50, 1850]),
        (("0", "100", "0", "900"), [0, 100, 0, 900]),
        (("1", "9", "9", "1"), [1, 9, 9, 1]),
        (("5", "0", "0", "0"), [5, 0, 0, 0]),
    ):
        type_counts(app, *typed)
        assert state(app).selection.draft is None
        assert [getattr(state(app).result.assessment.counts, cell) for cell in CELLS] == expected


@pytest.mark.parametrize(
    ("first", "said"),
    [
        ("", "is empty"),
        ("-3", "whole number"),
        ("0.94", "whole number"),
        ("94%", "not a share"),
        ("9" * 20, "digits"),
        ("0", "All four counts are 0"),
    ],
)
def test_a_bad_count_is_named(app, first, said):
    assert said in words(type_counts(app, first, "0", "0", "0"))
    assert not state(app).uploads


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_encodings_are_offered_with_a_preview_when_none_fits(app, pack):
    upload(app, pack(("actual,score\n" + "陽性、高,0.9\n陰性,0.1\n" * 9).encode("shift_jis")))
    assert state(app).selection.draft.option == "encoding"
    control = open_page(app, "data").selectbox(key="encoding")
    assert {"Shift_JIS: 陽性、高, 陰性", "UTF-8 (does not fit)"} <= set(control.options)
    control.set_value("Shift_JIS").run()
    assert set(state(app).results.predictions.classes) == {"陽性、高", "陰性"}
    assert next(each for each in app.expander if "encoding" in each.label).proto.expanded


@pytest.mark.parametrize(
    ("encoding", "said"),
    [("UTF-8", "The text is not in “UTF-8”."), ("zlib", "“zlib” is not a text encoding.")],
)
def test_an_encoding_that_does_not_fit_is_refused_in_plain_words(app, encoding, said):
    open_page(
        upload(app, ("actual,score\n" + "陽性、高,0.9\n陰性,0.1\n" * 9).encode("sjis")), "data"
    )
    Editing.of(state(app)).read_with(encoding=encoding)
    assert said in words(app.run())
    assert "codec" not in words(app)
