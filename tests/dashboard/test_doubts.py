"""A doubt about a file is a question with buttons, and each guess has a control."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from using_pages import open_page, press, state, upload, words

RNG = np.random.default_rng(0)
TRUTH = RNG.random(200) < 0.3
SCORES = RNG.beta(1 + 3 * TRUTH, 2).round(3)
FRAME = pd.DataFrame({"customer": [f"c{n}" for n in range(200)], "left": TRUTH * 1, "p": SCORES})
AUC = pytest.approx(roc_auc_score(TRUTH, SCORES))


def send(app, frame):
    return upload(app, frame.to_csv(index=False))


def auc(app):
    return state(app).result.model.roc_auc.value


def test_one_line_says_how_an_upload_was_read(app):
    line = "Read with the truth in “left”; scores in “p”; “1” as positive."
    assert line in words(send(app, FRAME))
    assert line in words(open_page(app, "decide"))


def test_the_order_of_a_vector_is_asked_about_shown_and_changed(app):
    truth = RNG.integers(3, size=90)
    vectors = [str(row.tolist()) for row in 0.1 + 0.7 * np.eye(3)[truth]]
    send(app, pd.DataFrame({"y": np.array(["plum", "fig", "lime"])[truth], "proba": vectors}))
    assert "which class each score is for" in words(open_page(app, "data"))
    press(app, "plum")
    assert "the scores in the order “plum”, “fig”, “lime”" in words(open_page(app, "explore"))
    assert open_page(app, "data").text_input(key="classes").value == "plum,fig,lime"
    app.text_input(key="classes").set_value("fig, plum, lime").run()
    assert state(app).results.chosen.model.metrics()["accuracy"].value == np.mean(truth == 2)
    assert "fit the truth far better" in words(app)


def test_a_model_worse_than_chance_is_turned_with_one_click(app, shown):
    press(send(app, FRAME.assign(p=900 - 500 * SCORES)), "Low scores mean")
    assert auc(app) == AUC
    assert 400 < shown["view"]["threshold"] < 900
    for page in ("decide", "calibration", "segments", "learn_matrix", "data"):
        assert "worse than chance" not in words(open_page(app, page))
    app.toggle(key="low_is_positive").set_value(False).run()
    assert 1 - auc(app) == AUC


def test_the_truth_may_come_first_and_each_file_has_its_id(app):
    open_page(send(app, FRAME[["customer", "left"]]), "data")
    scores = FRAME[["customer", "p"]].rename(columns={"customer": "who"})[::-1]
    app.file_uploader[1].upload("scores.csv", scores.to_csv(index=False).encode()).run()
    assert "two files matched on “customer” = “who”" in words(open_page(app, "explore"))
    assert auc(app) == AUC
    ids = [open_page(app, "data").selectbox(key=f"join_{k}").value for k in ("key", "labels_key")]
    assert ids == ["customer", "who"]
    app.toggle(key="by_order").set_value(True).run()
    assert auc(app) == pytest.approx(roc_auc_score(TRUTH[::-1], SCORES))


def test_stacked_models_can_be_pooled_and_filtered(app):
    send(app, pd.concat([FRAME.assign(model="a", p=SCORES[::-1]), FRAME.assign(model="b")]))
    assert state(app).results.names == ["a", "b"]
    state(app).change(model="b")
    assert set(state(app).result.rows.view(np.arange(200))["model"]) == {"b"}
    open_page(app, "data").multiselect(key="role_model_columns").set_value([]).run()
    assert state(app).results.cases == 400
    assert "check that" not in words(app)
    app.selectbox(key="filter_column").set_value("model").run()
    app.selectbox(key="filter_value").set_value("b").run()
    assert (state(app).results.cases, auc(app)) == (200, AUC)


def test_a_matrix_without_named_sides_is_asked_about(app):
    upload(app, "\tno\tyes\nno\t850\t50\nyes\t6\t94\n")
    assert state(app).selection.draft.option == "matrix_rows"
    press(app, "The rows are the predicted")
    assert state(app).result.assessment.counts.fp == 6
    assert state(app).selection.draft is None
