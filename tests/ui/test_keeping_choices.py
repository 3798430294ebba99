"""Choices stay with what they were made for, whatever is uploaded or corrected next."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from using_pages import open_page, press, state, upload, words


def week(seed, share=0.3):
    rng = np.random.default_rng(seed)
    truth = rng.random(200) < share
    scores = {f"score_{name}": rng.beta(1 + 2 * truth, 2).round(3) for name in "abc"}
    ids = {"customer_id": [f"c{n}" for n in range(200)], "region": rng.choice(["N", "S"], 200)}
    return pd.DataFrame({"actual": np.where(truth, "left", "kept"), **scores, **ids})


def send(app, frame, name="churn.csv"):
    return upload(app, frame.to_csv(index=False), name)


def workbook(**sheets):
    with pd.ExcelWriter(file := io.BytesIO()) as writer:
        for name, frame in sheets.items():
            frame.to_excel(writer, sheet_name=name, index=False)
    return file.getvalue()


def in_force(app):
    results = state(app).results
    return results.chosen.name, results.chosen.threshold, results.spec.cost_fn, results.positive


CHOSEN = ("score_b", 0.3, 200, "left")


@pytest.fixture
def chosen(app):
    send(app, week(0)).button_group(key="model_buttons").set_value("score_b").run()
    open_page(app, "decide").button_group(key="kind_of_costs").set_value("By outcome").run()
    app.text_input(key="cost_fn").set_value("200").run()
    state(app).threshold = 0.3
    return open_page(app, "explore")


@pytest.fixture
def saved(shown, chosen):
    content = shown["save"]()
    press(open_page(chosen, "data"), "Remove my uploads")
    return content


def test_an_upload_with_the_same_columns_keeps_the_settings_until_told_not_to(chosen):
    send(chosen, week(1, share=0.7).iloc[:, ::-1], "next.csv")
    assert "Kept the settings and the threshold of “churn.csv”" in words(chosen)
    assert (state(chosen).dataset.provenance.name, in_force(chosen)) == ("next.csv", CHOSEN)
    # The rarer class is now the other one, which the scores do not point to.
    press(open_page(press(chosen, "Start afresh"), "data"), "Use this reading")
    assert in_force(chosen)[2:] == (None, "kept")
    assert "Kept the settings" not in words(chosen)


def test_an_upload_with_other_columns_starts_afresh(chosen):
    send(chosen, week(1).drop(columns="score_c"))
    assert in_force(chosen) == ("score_a", 0.5, None, "left")


def test_a_kept_setting_that_no_longer_fits_is_named(chosen):
    state(chosen).change(only=(("region", "N"),))
    assert "“region” has no value “N”" in words(send(chosen, week(1).assign(region="S")))
    assert (in_force(chosen), state(chosen).results.cases) == (CHOSEN, 200)


def test_an_analysis_waits_for_its_data(app, saved):
    assert "waiting for its data. Upload “churn.csv”" in words(upload(app, saved, "a.json"))
    assert state(app).source == "imbalanced"
    assert "not the data that it was saved from" in words(send(app, week(1).assign(more=1)))
    assert in_force(app) == CHOSEN
    assert "waiting" not in words(app)


def test_an_analysis_of_a_demo_opens_that_demo(shown, app):
    app.selectbox(key="source").set_value("housing").run()
    state(app).threshold = 0.2
    content = (app.run() and shown["save"])()
    press(open_page(app, "data"), "Start afresh").selectbox(key="source").set_value("ranking").run()
    upload(app, content, "a.json")
    assert (state(app).source, state(app).threshold) == ("housing", 0.2)


def test_a_missing_column_leaves_what_was_loaded_and_can_be_replaced(app, saved):
    send(app, week(1, share=0.7).rename(columns={"actual": "outcome"}))
    before = in_force(app)
    assert "There is no column “actual”" in words(upload(app, saved, "a.json"))
    assert in_force(app) == before
    open_page(press(app, "Match it"), "data").selectbox(key="role_label").set_value("outcome").run()
    assert in_force(app) == CHOSEN


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda content: content[:200], "It is damaged"),
        (
            lambda content: json.dumps(json.loads(content) | {"format_version": 7}),
            "Upgrade Cutline",
        ),
    ],
)
def test_an_analysis_that_cannot_be_opened_changes_nothing(shown, chosen, change, said):
    upload(chosen, change(shown["save"]()), "a.json")
    assert "“a.json” was not loaded" in words(chosen)
    assert said in words(chosen)
    assert in_force(chosen) == CHOSEN


def test_the_model_is_kept_by_name(chosen):
    scores = open_page(chosen, "data").multiselect(key="role_scores")
    scores.set_value(["score_b", "score_c"]).run()
    assert in_force(chosen) == CHOSEN
    chosen.multiselect(key="role_scores").set_value(["score_c"]).run()
    assert "There is no model “score_b”" in words(chosen)


def test_a_model_with_a_column_for_each_class_stays_chosen_for_another_class(app):
    rng = np.random.default_rng(0)
    columns = {
        f"{model}_prob_{name}": scores
        for model in ("old", "new")
        for name, scores in zip(("cat", "dog", "owl"), rng.dirichlet([1] * 3, 90).T, strict=True)
    }
    send(app, pd.DataFrame(columns).assign(actual=["cat", "dog", "owl"] * 30))
    state(app).change(model="new_prob")
    state(app).threshold = 0.9
    app.run().selectbox(key="class_in_toolbar").set_value(1).run()
    assert in_force(app) == ("new_prob_dog", 0.5, None, "dog")


def test_only_probabilities_share_a_threshold(app):
    send(app, week(0).assign(score_c=lambda frame: 1000 * frame["score_c"]))
    state(app).change(scores=("score_a", "score_b", "score_c"))
    start = state(app).results.models[2].threshold
    state(app).threshold = 0.3
    assert [model.threshold for model in state(app).results.models] == [0.3, 0.3, start]
    state(app).change(model="score_c")
    state(app).threshold = 420
    assert [model.threshold for model in state(app).results.models] == [0.3, 0.3, 420]


def test_two_files_of_one_name_keep_their_titles(app):
    send(send(app, week(0)), week(1).head(50))
    listed = app.selectbox(key="source").options
    assert listed[:2] == ["churn.csv", "churn.csv (2)"]
    for key, cases in zip(list(state(app).titles), (200, 50), strict=False):
        app.selectbox(key="source").set_value(key).run()
        assert (state(app).results.cases, app.selectbox(key="source").options) == (cases, listed)


def test_a_truth_file_joins_the_sheet_that_was_chosen(app):
    first, second = (
        week(0)[["customer_id", c]].set_axis(["id", "score"], axis=1)
        for c in ("score_a", "score_b")
    )
    open_page(upload(app, workbook(first=first, second=second), "book.xlsx"), "data")
    app.selectbox(key="sheet").set_value("second").run()
    truth = week(0)[["customer_id", "actual"]].set_axis(["id", "actual"], axis=1)
    app.file_uploader[1].upload("truth.csv", truth.to_csv(index=False).encode()).run()
    expected = roc_auc_score(truth["actual"] == "left", second["score"])
    assert state(app).result.model.roc_auc.value == pytest.approx(expected)


def test_another_sheet_keeps_the_corrections_that_still_fit(app):
    sheets = {"first": week(0), "second": week(1), "third": week(2).drop(columns="region")}
    open_page(upload(app, workbook(**sheets), "book.xlsx"), "data")
    app.selectbox(key="role_label").set_value("region").run()
    app.selectbox(key="sheet").set_value("second").run()
    assert app.selectbox(key="role_label").value == "region"
    app.selectbox(key="sheet").set_value("third").run()
    assert app.selectbox(key="role_label").value == "actual"
    assert "There is no column “region”" in words(app)


def test_compare_and_the_lessons_remember_across_pages(chosen):
    open_page(chosen, "compare").multiselect(key="compare").set_value(["score_a", "score_c"]).run()
    open_page(chosen, "learn_roc").toggle(key="lessons_use_own_data").set_value(True).run()
    assert open_page(chosen, "compare").multiselect(key="compare").value == ["score_a", "score_c"]
    assert open_page(chosen, "learn_matrix").toggle(key="lessons_use_own_data").value


def test_a_model_that_cannot_keep_the_limits_does_not_stop_the_report(shown, app):
    app.selectbox(key="source").set_value("churn").run()
    state(app).change(model="new model", min_recall=0.35)
    open_page(app, "decide")
    assert "every customer with a score of 0.6575" in shown["report"]()


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        ({"class": "malign"}, "There is no class “malign”"),
        ({"model": "forest"}, "There is no model “forest”"),
        ({"min-recall": "most"}, "“most” is not a finite number"),
    ],
)
def test_a_links_wrong_part_is_named_and_the_rest_applies(app, wrong, said):
    app.query_params.update({"demo": "breast_cancer", "threshold": "0.3", "cost-fn": "9", **wrong})
    assert said in words(app.run())
    assert in_force(app) == ("logistic regression", 0.3, 9, "malignant")


def test_an_analysis_that_names_no_sheet_stays_on_the_chosen_one(saved, app):
    open_page(upload(app, workbook(train=week(1), test=week(2).head(90)), "book.xlsx"), "data")
    app.selectbox(key="sheet").set_value("test").run()
    upload(app, saved, "a.json")
    assert (state(app).results.cases, in_force(app)) == (90, CHOSEN)


def test_settings_that_were_turned_down_do_not_come_back(chosen):
    press(send(chosen, week(1), "second.csv"), "Start afresh")
    assert in_force(send(chosen, week(2), "third.csv")) == ("score_a", 0.5, None, "left")


def add_truth(app, frame):
    open_page(app, "data").file_uploader[1].upload("t.csv", frame.to_csv(index=False).encode())
    return app.run()


def test_an_analysis_may_come_between_the_predictions_and_their_truth(shown, app):
    def halves(frame):
        return frame.drop(columns=["actual", "region"]), frame[["customer_id", "actual"]]

    first, second = halves(week(0)), halves(week(1))
    add_truth(send(app, first[0]), first[1])
    state(app).change(model="score_b", threshold=0.3, cost_fn=200.0)
    content = open_page(app, "explore") and shown["save"]()
    press(open_page(app, "data"), "Remove my uploads")
    add_truth(upload(send(app, second[0]), content, "a.json"), second[1])
    assert (in_force(app), state(app).selection.waiting) == (CHOSEN, None)


def test_a_second_truth_file_keeps_the_corrected_column(app):
    truth = week(0)[["customer_id", "actual"]].assign(audited=week(1)["actual"])
    add_truth(send(app, week(0).drop(columns=["actual", "region"])), truth)
    open_page(app, "data").selectbox(key="role_label").set_value("audited").run()
    assert state(add_truth(app, truth)).results.predictions.roles.label == "audited"
    assert state(add_truth(app, truth.iloc[:, :2])).results.predictions.roles.label == "actual"


def test_a_renamed_column_takes_its_models_place(saved, app):
    send(upload(app, saved, "a.json"), week(1).rename(columns={"score_b": "new"}))
    open_page(app, "data").multiselect(key="role_scores").set_value(["score_a", "score_c", "new"])
    assert in_force(app.run()) == ("new", *CHOSEN[1:])


def test_all_the_classes_and_each_one_keep_their_own_thresholds(app):
    app.selectbox(key="source").set_value("digits").run()
    for shown, threshold in ((-1, 0.9), (3, 0.2), (5, 0.7)):
        app.selectbox(key="class_in_toolbar").set_value(shown).run()
        state(app).threshold = threshold
    for shown, threshold in ((-1, 0.9), (3, 0.2), (5, 0.7)):
        app.selectbox(key="class_in_toolbar").set_value(shown).run()
        assert state(app).threshold == threshold
    open_page(app, "data").selectbox(key="role_positive").set_value(None).run()
    assert state(app).threshold == 0.9
