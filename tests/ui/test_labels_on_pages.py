"""Several labels on every page."""

import pandas as pd
import pytest
from made_labels import NAMES, made_labels, wide
from using_pages import open_page, press, state, upload, words

TRUTH, SCORES = made_labels()
ROWS = wide(wide(TRUTH, SCORES, "new_{}"), made_labels(skill=0.8)[1], "old_{}")
PAGES = "explore", "decide", "confirm", "compare", "calibration", "segments", "data", "learn_roc"


def cuts(app):
    return {each.name: each.cuts for each in state(app).results.models}


def open_label(app, label):
    app.selectbox(key="class_in_toolbar").set_value(-1 if label is None else NAMES.index(label))
    assert not app.run().exception


@pytest.mark.parametrize("label", [None, "spam"])
@pytest.mark.parametrize("rows", [ROWS, wide(TRUTH, (SCORES > 0.5) * 1, "pred_{}")])
def test_every_page_opens(app, label, rows):
    open_label(upload(app, rows.to_csv(index=False)), label)
    for page in PAGES:
        assert not open_page(app, page).error
        assert state(app).results.positive == label


def test_each_label_keeps_its_threshold_while_another_is_open(app, shown):
    open_page(upload(app, ROWS.to_csv(index=False)), "decide")
    app.selectbox(key="objective").set_value("f1").run()
    assert "Out of sample it is" in words(app)
    tuned = cuts(app)
    open_label(open_page(app, "explore"), "spam")
    assert shown["view"]["threshold"] == tuned["new"]["spam"]
    state(app).threshold = 0.111
    for label in ("toxic", None):
        open_label(app, label)
    assert cuts(app) == tuned | {"new": tuned["new"] | {"spam": 0.111}}
    press(open_page(app, "decide"), "Use the best")
    assert cuts(app) == tuned


def test_next_weeks_file_is_confirmed_or_decided_on(app, shown):
    open_page(upload(app, wide(TRUTH, SCORES).to_csv(index=False)), "decide")
    app.selectbox(key="objective").set_value("f1").run()
    tuned, (truth, scores) = cuts(app), made_labels(5, 2000)
    upload(app, wide(truth, scores.assign(toxic=scores.toxic**4)).to_csv(index=False), "later.csv")
    assert cuts(app) == tuned
    assert "did not hold for “toxic”." in words(open_page(app, "confirm"))
    upload(
        open_page(app, "explore"), wide(truth, scores).iloc[:, 4:].to_csv(index=False), "new.csv"
    )
    flagged = (scores >= pd.Series(tuned["score"])).any(axis=1).sum()
    assert f"Of 2,000 rows, {flagged:,} " in words(open_page(app, "data"))


def test_the_form_takes_names_that_do_not_pair(app):
    rows = pd.concat([TRUTH, SCORES.set_axis(["w", "x", "u", "v"], axis=1)], axis=1)
    press(open_page(upload(app, rows.to_csv(index=False)), "data"), "Use this reading")
    assert state(app).results.chosen.counts.tp == ((SCORES >= 0.5) & (TRUTH == 1)).to_numpy().sum()
    open_page(app, "data").selectbox(key="role_label").set_value("spam").run()
    assert not app.exception
    assert not state(app).working_spec(state(app).source).labels
