"""A doubt about a file leads to one form, and each guess has a control."""

import re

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
    line = "How the file was read: true labels in “left”; scores in “p”; “1” as positive."
    assert line in words(send(app, FRAME))
    assert line in words(open_page(app, "decide"))


def test_the_order_of_a_vector_is_asked_about_shown_and_changed(app):
    truth = RNG.integers(3, size=90)
    vectors = [str(row.tolist()) for row in 0.1 + 0.7 * np.eye(3)[truth]]
    send(app, pd.DataFrame({"y": np.array(["plum", "fig", "lime"])[truth], "proba": vectors}))
    assert "Which class is each score for" in words(open_page(app, "data"))
    accept(app)
    assert "score columns in the order “plum”, “fig”, “lime”" in words(open_page(app, "explore"))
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


def two_truths():
    kind = np.arange(300) % 3
    trees, fruits = np.array(["ash", "elm", "oak"]), np.array(["fig", "lime", "plum"])
    return pd.DataFrame({"actual": trees[kind], "other": fruits[kind - 1], "predicted": kind})


@pytest.mark.parametrize("is_answered", [False, True])
def test_another_truth_drops_what_was_asked_of_the_old_one(app, is_answered):
    frame = two_truths()
    open_page(
        send(app, frame.assign(predicted=frame["predicted"].astype(str).mask(np.arange(300) < 30))),
        "data",
    )
    assert state(app).selection.draft.spec.no_answer == "wrong"
    if is_answered:
        app.radio(key=f"answer_{len(app.radio) - 1}").set_value(1).run()
    app.selectbox(key="role_label").set_value("other").run()
    spec = state(app).selection.draft.spec
    assert dict(spec.map_prediction) == {"0": "plum", "1": "fig", "2": "lime"}
    assert spec.no_answer == "wrong"
    assert "“ash”" not in words(app)


def test_an_edit_asks_anew_what_was_only_filled_in(app):
    frame = FRAME.assign(p=np.where(np.arange(200) % 10, 1 - SCORES, 999))
    open_page(send(app, frame.assign(spare=SCORES)), "data")
    app.multiselect(key="role_scores").set_value(["p"]).run()
    assert state(app).selection.draft.spec.missing == ("999",)
    app.multiselect(key="role_scores").set_value(["spare"]).run()
    spec = state(app).working_spec(next(iter(state(app).uploads)))
    assert (spec.missing, spec.low_is_positive) == ((), None)


def test_an_answer_and_an_edit_outlast_each_other_and_the_points_keep_their_order(app):
    frame = FRAME.assign(p=np.where(np.arange(200) % 10, 1 - SCORES, 999), site=np.arange(200) // 4)
    asked = [each.label for each in open_page(send(app, frame), "data").radio]
    app.radio(key="answer_1").set_value(2).run()
    app.selectbox(key="role_group").set_value("site").run()
    assert [(each.label, each.value) for each in app.radio] == [(asked[0], 0), (asked[1], 2)]
    app.radio(key="answer_1").set_value(0).run()
    spec = state(accept(app)).spec
    assert (spec.group, spec.missing, spec.low_is_positive) == ("site", ("999",), True)


def test_merging_true_classes_keeps_the_matching_beside_them(app):
    truth = np.arange(200) % 4
    open_page(send(app, pd.DataFrame({"actual": truth + 1, "predicted": truth})), "data")
    app.selectbox(key="map_3").set_value("3").run()
    assert state(accept(app)).results.chosen.estimates["accuracy"].value == 1


def test_the_other_pages_say_that_a_file_is_waiting(app):
    send(send(app, FRAME), FRAME.assign(p=1 - SCORES))
    said = (
        "“mine.csv (2)” needs a choice from you. Until then the results stay those of “mine.csv”."
    )
    for page in ("explore", "decide", "segments", "learn_matrix", "data"):
        assert words(open_page(app, page)).count(said) == 1
        assert any(link.label == "Check the columns" for link in app.get("page_link")) == (
            page != "data"
        )
    assert "needs a choice" not in words(open_page(press(app, "Cancel"), "explore"))


def test_the_form_tells_the_waiting_file_from_the_one_in_force(app):
    name = f"{'a long name ' * 6}.csv"
    upload(app, FRAME.to_csv(index=False), name)
    open_page(app, "data").selectbox(key="role_label").set_value("p").run()
    assert "stay those of its earlier reading" in words(app)
    upload(press(app, "Cancel"), FRAME.assign(p=1 - SCORES).to_csv(index=False), name)
    assert ".csv (2)” needs a choice" in words(open_page(app, "data"))


def test_a_matrix_is_shown_as_one(app):
    open_page(upload(app, "\tno\tyes\nno\t850\t50\nyes\t6\t94\n"), "data")
    for side, corner in enumerate(["True ↓ Predicted →", "Predicted ↓ True →"]):
        app.radio(key="answer_0").set_value(side).run()
        cells = re.sub(r"(\s*<[^>]*>\s*)+", "|", markup(app))
        assert f"|{corner}|no|yes|no|850|50|yes|6|94|" in cells
    assert "cutline_count" not in markup(app) + str([each.options for each in app.selectbox])


def test_no_answer_is_not_a_class(app):
    frame = two_truths()[["actual"]]
    open_page(send(app, frame.assign(predicted=frame["actual"].mask(np.arange(300) < 30))), "data")
    assert "300 cases in 3 classes" in words(app)
    assert markup(app).count("(no answer)</th>") == 1
    assert app.selectbox(key="role_positive").options == ["ash", "elm", "oak"]
    assert "; 3 classes" in words(open_page(accept(app), "explore"))
    assert len(app.selectbox(key="class_in_toolbar").options) == 4
