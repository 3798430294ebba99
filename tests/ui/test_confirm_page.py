"""Confirm, the guarantee on Decide, and an upload that has no truth."""

import io
import re

import numpy as np
import pandas as pd
from using_pages import markup, open_page, press, state, upload, words

from cutline.analysis.option_text import as_flags
from cutline.present.terminal import summary
from cutline.present.to_json import to_dict
from cutline.report.page import render


def rows(seed, skill=1.8, size=1500):
    rng = np.random.default_rng(seed)
    truth = rng.random(size) < 0.3
    return pd.DataFrame({"y": truth * 1, "score": 1 / (1 + np.exp(1 - rng.normal(skill * truth)))})


def send_later(app, frame):
    [field] = [each for each in app.file_uploader if each.key.startswith("later")]
    field.upload("later.csv", frame.to_csv(index=False).encode()).run()
    assert not app.exception
    return app


def test_a_split_is_offered_and_the_page_json_and_report_agree(app):
    frame = pd.concat([rows(0).assign(split="valid"), rows(1, skill=0.8).assign(split="test")])
    open_page(upload(app, frame.to_csv(index=False)), "decide")
    assert "both tuned and evaluated on" in words(app)
    press(open_page(app, "confirm"), "Tune on")
    results = state(app).results
    recall = to_dict(results)["models"][0]["confirmation"]["metrics"]["recall"]
    said = f"did not hold: recall fell from {recall['expected']:.1%} to {recall['observed']:.1%}"
    assert said in words(app)
    assert said in render(results)
    assert f"{recall['observed']:.1%}" in markup(app)
    assert results.chosen.threshold == results.chosen.tuned.model.best_threshold("f1")
    assert "both tuned" not in words(open_page(app, "decide"))
    press(app, "Tuned on")
    assert state(app).results.cases == 3000


def test_a_later_file_is_confirmed_at_the_same_threshold(app):
    upload(app, rows(0).to_csv(index=False))
    state(app).threshold = 0.31
    assert "Not yet tested on new data" in words(open_page(app, "confirm"))
    assert "The threshold of 0.31 held." in words(send_later(app, rows(1).assign(extra=1)))
    for seed in (2, 3):
        assert "did not hold" in words(send_later(app, rows(seed, skill=0.5)))


def test_rows_without_a_truth_get_their_decisions(app, shown):
    upload(app, rows(0).to_csv(index=False))
    state(app).threshold = 0.31
    new = rows(1, skill=0).drop(columns="y")
    for send in (
        lambda: send_later(open_page(app, "confirm"), new),
        lambda: upload(app, new.to_csv(index=False)),
    ):
        send()
        assert "share flagged has moved" in words(open_page(app, "data"))
        written = pd.read_csv(io.BytesIO(shown.pop("decisions")()))
        assert (written["decision"] == "flag").tolist() == (new["score"] >= 0.31).tolist()
        press(app, "Back to")


def test_an_ambiguous_date_is_asked_about(app):
    days = [f"0{1 + n % 3}/0{4 + n % 5}/2025" for n in range(1500)]
    press(open_page(upload(app, rows(0).assign(day=days).to_csv(index=False)), "confirm"), "Follow")
    assert "could have the day first" in words(app)
    press(app, "Month first")
    app.selectbox(key="every").set_value("month").run()
    assert "No clear change in 2 months." in words(app)


def test_a_floor_says_how_it_would_fare_and_can_be_guaranteed(app):
    upload(app, rows(0).to_csv(index=False))
    state(app).change(aim="precision", min_recall=0.8)
    safer = state(app).result.recommendation.guaranteed.threshold
    assert f"With 95% confidence it holds at {safer}" in words(open_page(app, "decide"))
    app.toggle(key="guaranteed").set_value(True).run()
    assert f"a score of {safer} or more" in words(app)


def test_a_repeating_id_widens_the_intervals_until_its_group_is_cleared(app):
    frame = rows(0, size=200).assign(patient=np.arange(200) * 7)
    upload(app, pd.concat([frame] * 4).to_csv(index=False))
    grouped = state(app).result.model.roc_auc.se
    open_page(app, "data").selectbox(key="role_group").set_value(None).run()
    assert 1.9 < grouped / state(app).result.model.roc_auc.se < 2.2
    assert "rows on average" not in words(app)


def test_a_typed_threshold_is_tested_as_it_is(app):
    parts = {"split": ["valid", "test"] * 750, "fold": np.arange(1500) % 3}
    state(upload(app, rows(0).assign(**parts).to_csv(index=False))).threshold = 0.2
    press(open_page(app, "confirm"), "Tune on").selectbox(key="fold").set_value("fold").run()
    model = to_dict(state(app).results)["models"][0]
    assert {model["threshold"], *(fold["threshold"] for fold in model["folds"])} == {0.2}
    assert model["confirmation"]["metrics"]


def test_a_failure_becomes_the_standard_only_when_asked(app):
    state(upload(app, rows(0, size=6000).to_csv(index=False))).threshold = 0.31
    send_later(open_page(app, "confirm"), rows(1, skill=1, size=6000))
    app.toggle(key="new_reference").set_value(True).run()
    assert "0.31 held." in words(send_later(app, rows(2, skill=1, size=6000)))
    app.text_input(key="max_fall").set_value("1").run()
    assert "cannot tell whether" in words(app)


def test_every_page_says_when_only_the_flagged_have_labels(app, shown):
    frame = rows(0).assign(score_2=lambda own: own["score"] ** 2, place=["a", "b"] * 750)
    upload(app, frame.assign(y=frame["y"].where(frame["score"] >= 0.5)).to_csv(index=False))
    for page in ("explore", "decide", "confirm", "compare", "calibration", "segments"):
        assert "depends on their score" in words(open_page(app, page))
    assert shown["view"]["tiles"] == []


def test_a_class_that_one_part_lacks_is_said_to_lack_there(app):
    frame = pd.concat([rows(0).assign(fold="a"), rows(1).assign(fold="b", y=0)])
    open_page(upload(app, frame.to_csv(index=False)), "confirm")
    app.selectbox(key="tune_on").set_value(("fold", "b")).run()
    assert "no positive cases in the tuning data" in words(app)

    state(app).change(tune_on=None, fold="fold", aim="f1")
    results = state(app).results
    for said in (words(app.run()), render(results), summary(results, as_flags, full=True)):
        said = " ".join(said.split())
        assert "leaves out fold “a”" in said
        assert "no positive cases in the other folds" in said
        assert not re.search("no positive cases[.)<]", said)
    assert "no positives here" in markup(app)

    state(app).threshold = 0.4
    state(app).change(fold=None, tune_on=("fold", "b"))
    assert "no positive cases in the tuning data" in words(app.run())
    state(app).change(tune_on=("fold", "a"))
    assert "Every held-out case is" in words(app.run())
