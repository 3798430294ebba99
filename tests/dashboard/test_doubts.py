"""A doubt about a file leads to one form, and each guess has a control."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from using_pages import markup, open_page, press, state, upload, words

RNG = np.random.default_rng(0)
TRUTH = RNG.random(200) < 0.3
SCORES = RNG.beta(1 + 3 * TRUTH, 2).round(3)
FRAME = pd.DataFrame({"customer": [f"c{n}" for n in range(200)], "left": TRUTH * 1, "p": SCORES})
AUC = pytest.approx(roc_auc_score(TRUTH, SCORES))


def send(app, frame):
    return upload(app, frame.to_csv(index=False))


def accept(app):
    return press(open_page(app, "data"), "Use this reading")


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
    assert "Which class is each score for" in words(open_page(app, "data"))
    accept(app)
    assert "the scores in the order “plum”, “fig”, “lime”" in words(open_page(app, "explore"))
    assert open_page(app, "data").text_input(key="classes").value == "plum,fig,lime"
    app.text_input(key="classes").set_value("fig, plum, lime").run()
    assert state(app).results.chosen.model.metrics()["accuracy"].value == np.mean(truth == 2)


def test_a_model_worse_than_chance_is_turned_with_one_click(app, shown):
    accept(send(app, FRAME.assign(p=900 - 500 * SCORES)))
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
    assert auc(accept(app)) == pytest.approx(roc_auc_score(TRUTH[::-1], SCORES))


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


def test_a_matrix_is_asked_about_and_the_next_does_not_inherit_its_sides(app):
    open_page(upload(app, "\tno\tyes\nno\t850\t50\nyes\t6\t94\n"), "data")
    app.radio(key="answer_0").set_value(1).run()
    assert state(app).source == "imbalanced"
    assert "<td>94</td> <td>50</td>" in " ".join(markup(app).split())
    assert state(accept(app)).result.assessment.counts.fp == 6
    upload(app, "\tno\tyes\nno\t700\t40\nyes\t9\t80\n")
    assert state(accept(app)).result.assessment.counts.fp == 40


def test_values_are_matched_side_by_side_and_the_counts_follow(app):
    truth = np.arange(200) % 3
    frame = pd.DataFrame({"actual": np.array(["ash", "elm", "oak"])[truth], "predicted": truth})
    open_page(send(app, frame), "data")
    assert [app.selectbox(key=f"map_prediction_{at}").value for at in range(3)] == [
        "ash",
        "elm",
        "oak",
    ]
    app.selectbox(key="map_prediction_2").set_value("elm").run()
    app.selectbox(key="map_0").set_value("(no label)").run()
    results = state(accept(app)).results
    assert (results.cases, results.chosen.estimates["accuracy"].value) == (133, 67 / 133)


def test_several_points_are_accepted_with_one_click(app):
    frame = FRAME.assign(p=np.where(np.arange(200) % 10, 1 - SCORES, 999))
    assert len(open_page(send(app, frame), "data").radio) == 2
    kept = np.arange(200) % 10 > 0
    assert auc(accept(app)) == pytest.approx(roc_auc_score(TRUTH[kept], SCORES[kept]))


def test_a_percentage_typed_as_the_threshold_changes_nothing(app):
    state(app).threshold = 40.0
    assert "For 40%, give 0.4." in words(app.run())
    assert state(app).threshold == 0.5
