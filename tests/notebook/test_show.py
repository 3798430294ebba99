import json
import pickle
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn import metrics as sk
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier, VotingClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import SVC, LinearSVC

from cutline.cli.main import run
from cutline.metrics import Confusion, InputError
from cutline.notebook.calls import classifier, show

RNG = np.random.default_rng(0)
ROWS = 600
X = pd.DataFrame(RNG.normal(size=(ROWS, 2)), columns=["age", "score"])
X.index = [f"id{number}" for number in RNG.permutation(ROWS)]
IS_CHURN = X["age"] + RNG.normal(size=ROWS) > 0.7
Y = IS_CHURN.map({True: "churn", False: "stay"}).rename("outcome")
KINDS = np.array(["b", "10", "<i>"])[np.digitize(X["age"] + X["score"], [-1, 1])]
LINEAR = LogisticRegression().fit(X, Y)
FOREST = RandomForestClassifier(10, random_state=0).fit(X[::2], Y[::2])
SCORES = LINEAR.predict_proba(X)[:, 0]
FRAME = pd.DataFrame({"actual": IS_CHURN * 1, "score": SCORES, "region": KINDS})


def counted(flags):
    tn, fp, fn, tp = sk.confusion_matrix(IS_CHURN, flags).ravel()
    return Confusion(tp, fp, fn, tn)


@pytest.mark.parametrize(
    "arguments",
    [
        (FRAME,),
        (FRAME.astype({"region": "category", "actual": "Int8"}),),
        (pl.DataFrame(FRAME.to_dict("list")),),
        (pa.table(FRAME.to_dict("list")),),
        (FRAME.to_dict("list"),),
        (Y, SCORES),
        (list(IS_CHURN), list(SCORES)),
        (pl.Series(list(Y)), pl.Series(SCORES)),
        (IS_CHURN.to_frame(), SCORES[:, None].astype(np.float32)),
        (Y, LINEAR.predict_proba(X)),
        (Y, pd.DataFrame(LINEAR.predict_proba(X)[:, ::-1], columns=["stay", "churn"])),
        (Y, {"stay": SCORES, "churn": SCORES**2}),
        (LINEAR, X, Y),
        ({"model 1": LINEAR, "model 0": FOREST}, X, Y.to_numpy()),
    ],
)
def test_every_form_gives_the_same_counts(arguments):
    view = show(*arguments, threshold=0.3)
    assert view.counts == counted(SCORES >= 0.3)
    assert not [note for note in view.notes if note.warning]


def test_the_view_gives_what_the_commands_give(tmp_path, capsys):
    FRAME.to_csv(path := tmp_path / "week.csv", index=False)
    flags = ["--cost-fn=200", "--cost-fp=15", "--segment=region", "--optimize=cost"]
    run(["evaluate", str(path), *flags, "--save", str(tmp_path / "theirs.json")])
    capsys.readouterr()
    view = show(path, cost_fn=200, cost_fp=15, segment="region")
    view.save(tmp_path / "ours.json")
    assert (tmp_path / "ours.json").read_text() == (tmp_path / "theirs.json").read_text()

    view.threshold = 0.4
    flags[-1:] = ["--threshold=0.4", "--aim=cost"]
    run(["evaluate", str(path), *flags, "--full"])
    assert capsys.readouterr().out == view.summary(full=True) + "\n"
    run(["evaluate", str(path), *flags, "--json"])
    assert json.loads(capsys.readouterr().out) == json.loads(json.dumps(view.to_dict()))
    view.report(tmp_path / "one.html", one_page=True)
    run(["report", str(path), *flags, "--one-page", "-o", str(tmp_path / "two.html")])
    assert (tmp_path / "one.html").read_text() == (tmp_path / "two.html").read_text()
    with pytest.raises(InputError, match="overwrite its own data"):
        view.report(path)


def test_a_report_carries_the_threshold_to_the_next_cases(tmp_path):
    view = show(LINEAR, X[:300], Y[:300])
    view.threshold = 0.21
    view.report(tmp_path / "report.html")
    later = show(LINEAR, X[300:], Y[300:], analysis=tmp_path / "report.html")
    assert later.threshold == 0.21
    assert (
        later.to_dict()["models"][0]["confirmation"]["metrics"]["recall"]["expected"]
        == view.to_dict()["models"][0]["metrics"]["recall"]["value"]
    )


def test_a_pipeline_s_columns_become_segments_and_never_scores():
    features = X.assign(region=KINDS, prediction=Y)
    steps = make_column_transformer((OneHotEncoder(), ["region"]), ("passthrough", ["age"]))
    pipeline = make_pipeline(steps, LogisticRegression()).fit(features, Y)
    view = show(pipeline, features, Y, segment="region")
    assert view.models == ["LogisticRegression"]
    assert view.counts == counted(pipeline.predict(features) == "churn")
    assert {each["value"] for each in view.to_dict()["models"][0]["segments"]} == set(KINDS)


def test_an_estimator_s_own_order_of_classes_is_used():
    fitted = LogisticRegression().fit(X, KINDS)
    view = show({"Linear": fitted, "SVM": LinearSVC().fit(X, KINDS)}, X, KINDS)
    assert view.models == ["Linear", "SVM"]
    found = view.model.matrix.loc[fitted.classes_, fitted.classes_]
    assert (found == sk.confusion_matrix(KINDS, fitted.predict(X))).all(axis=None)
    expected = X.index[(KINDS == "10") & (fitted.predict(X) == "10")]
    assert set(view.rows("10", 10).index) == set(expected)
    view.threshold = 0.8
    assert len(view.rows("unsure")) == (fitted.predict_proba(X).max(axis=1) < 0.8).sum()
    one = show(fitted, X, KINDS, positive="<i>").model.roc_auc.value
    assert one == pytest.approx(sk.roc_auc_score(KINDS == "<i>", fitted.predict_proba(X)[:, 1]))


def test_a_decision_function_points_to_the_positive_class():
    fitted = LinearSVC().fit(X, Y)
    expected = sk.roc_auc_score(Y == "stay", fitted.decision_function(X))
    assert show(fitted, X, Y).model.roc_auc.value == pytest.approx(expected)


def test_predicted_classes_have_no_threshold():
    view = show(Y, LINEAR.predict(X))
    assert (view.threshold, view.counts) == (None, counted(SCORES >= 0.5))
    with pytest.raises(InputError, match="no threshold"):
        view.threshold = 0.3


def test_rows_keep_their_index_and_never_reach_the_output():
    view = show(LINEAR, X, Y)
    alarms = X.index[(SCORES >= 0.5) & ~IS_CHURN]
    assert set(view.rows("fp").index) == set(alarms)
    frame = FRAME.rename_axis("customer").assign(remark=[f"secret {n}" for n in range(ROWS)])
    output = show(frame)._repr_html_()
    assert "secret" not in output
    assert "id17" not in output
    assert list(show([1, 0, 1], [0.1, 0.2, 0.9]).rows("fn").index) == [0]


def test_options_take_values_in_place_of_a_column_s_name():
    weights, amounts = RNG.uniform(1, 3, ROWS), RNG.uniform(50, 90, ROWS)
    view = show(Y, SCORES, weight=weights, cost_fn=amounts, cost_fp=1.125, threshold=0.5)
    missed, alarms = IS_CHURN & (SCORES < 0.5), ~IS_CHURN & (SCORES >= 0.5)
    cost = weights @ (missed * amounts + alarms * 1.125)
    assert view.to_frame().loc["cost", "value"] == pytest.approx(cost)
    assert show(FRAME, only={"region": 10}).counts.total == (KINDS == "10").sum()


def test_a_later_change_to_the_frame_does_not_reach_the_view():
    frame = FRAME.copy()
    view = show(frame)
    frame.loc[:, "score"] = 0.0
    assert view.rows("tp")["score"].min() >= 0.5


def test_series_in_different_orders_are_refused():
    shuffled = pd.Series(SCORES, X.index).sort_values()
    with pytest.raises(InputError, match="same index in different orders"):
        show(Y, shuffled)
    assert show(Y, shuffled.reindex(Y.index)).counts == show(Y, SCORES).counts


@pytest.mark.parametrize(
    ("arguments", "keywords", "message"),
    [
        ((LogisticRegression(), X, Y), {}, "has not been fitted. Call its fit"),
        ((make_pipeline(LogisticRegression()), X, Y), {}, "has not been fitted"),
        ((LinearRegression().fit(X, SCORES), X, Y), {}, "not a fitted classifier"),
        ((VotingClassifier([("a", LINEAR)]).fit(X, Y), X, Y), {}, "gives no scores.*predict"),
        ((SVC(decision_function_shape="ovo").fit(X, KINDS), X, KINDS), {}, "'ovr'"),
        ((LINEAR, X, Y[:-1]), {}, "y has 599 rows, but X has 600"),
        ((LINEAR, X[["age"]], Y), {}, "cannot score these cases"),
        ((LINEAR, X, IS_CHURN * 1), {}, "knows only “churn”, “stay”"),
        ((LINEAR, X), {}, "both X and y"),
        ((Y, SCORES[1:]), {}, "y_true has 600 rows, but y_score has 599"),
        ((Y, {}), {}, "one model or more"),
        ((np.eye(2), [0.1, 0.2]), {}, "argmax"),
        ((SCORES,), {}, "Cannot show a ndarray by itself"),
        ((pl.LazyFrame({"a": [1]}),), {}, "Collect it"),
        ((FRAME[:0],), {}, "no rows"),
        ((FRAME,), {"treshold": 1}, "Did you mean threshold"),
        ((FRAME,), {"label": "truth"}, r"no column “truth”.*\(label=\)"),
        ((FRAME,), {"threshold": [0.1, 0.2]}, "Give one value"),
        (("nowhere.csv",), {}, "Cannot open"),
    ],
)
def test_bad_input_gets_its_cause_and_remedy(arguments, keywords, message):
    with pytest.raises(InputError, match=message) as refusal:
        show(*arguments, **keywords)
    assert refusal.value._render_traceback_() == [f"InputError: {refusal.value}"]


def test_a_bad_threshold_loses_nothing():
    view = show(FRAME, threshold=0.3)
    for bad in (float("nan"), "high", None):
        with pytest.raises(InputError):
            view.threshold = bad
    assert view.threshold == 0.3


@pytest.mark.parametrize(
    ("column", "flags"),
    [
        (0, ["--threshold=0.3"]),
        (1, ["--positive=stay", "--threshold=0.7"]),
        (1, ["--scores-for=stay", "--threshold=0.3"]),
        (1, ["--scores-for=stay", "--threshold=0.1"]),
        (1, ["--low-is-positive", "--threshold=0.7"]),
        (None, ["--scores-for=stay", "--optimize=f1"]),
    ],
)
def test_the_classifier_predicts_what_apply_decides(column, flags, tmp_path):
    estimator = LinearSVC().fit(X, Y) if column is None else FOREST
    scores = (
        estimator.decision_function(X) if column is None else FOREST.predict_proba(X)[:, column]
    )
    data, saved, out = (str(tmp_path / name) for name in ("a.csv", "a.json", "out.csv"))
    pd.DataFrame({"actual": Y, "score": scores}).to_csv(data, index=False)
    assert run(["evaluate", data, *flags, "--save", saved]) == 0
    assert run(["apply", data, "--analysis", saved, "-o", out]) == 0
    flagged = pd.read_csv(out).iloc[:, -1] == "flag"
    wrapped = classifier(estimator, saved)
    assert isinstance(wrapped, FixedThresholdClassifier)
    positive = "stay" if "--positive=stay" in flags else "churn"
    assert 0 < flagged.sum() < ROWS
    assert list(wrapped.predict(X) == positive) == list(flagged)
    assert list(wrapped.fit(X[:50], Y[:50]).predict(X) == positive) == list(flagged)


@pytest.mark.parametrize(
    ("column", "flags"), [(0, []), (1, ["--low-is-positive"]), (1, ["--scores-for=stay"])]
)
def test_the_classifier_keeps_the_ties_of_32_bit_scores(column, flags, tmp_path):
    features = X[["age"]].round().astype(np.float32)
    estimator = LogisticRegression(solver="newton-cg").fit(features, Y)
    scores = estimator.predict_proba(features)[:, column]
    assert scores.dtype == np.float32
    data, saved, out = (str(tmp_path / name) for name in ("a.csv", "a.json", "out.csv"))
    pd.DataFrame({"actual": Y, "score": scores}).to_csv(data, index=False)
    for score in map(str, np.unique(scores)):
        cut = 1 - Decimal(score) if "--scores-for=stay" in flags else score
        assert run(["evaluate", data, *flags, f"--threshold={cut}", "--save", saved]) == 0
        assert run(["apply", data, "--analysis", saved, "-o", out]) == 0
        stored = pickle.loads(pickle.dumps(classifier(estimator, saved)))
        flagged = pd.read_csv(out).iloc[:, -1] == "flag"
        assert list(stored.predict(features) == "churn") == list(flagged), score


def test_the_view_s_classifier_is_the_model_in_view():
    view = show({"linear": LINEAR, "forest": FOREST}, X, Y)
    view.choose("forest")
    view.threshold = 0.2
    assert counted(view.classifier().predict(X) == "churn") == view.counts
    assert view.counts == counted(FOREST.predict_proba(X)[:, 0] >= 0.2)


def test_what_one_cut_cannot_do_is_refused(tmp_path):
    with pytest.raises(InputError, match="some cases for review"):
        show(LINEAR, X, Y, cost_fn=50, cost_fp=20, cost_review=3, optimize="cost").classifier()
    with pytest.raises(InputError, match="two classes only"):
        show(LogisticRegression().fit(X, KINDS), X, KINDS).classifier()
    show(Y, -LINEAR.decision_function(X), threshold=-1.5).save(path := tmp_path / "a.json")
    flags = classifier(LINEAR, path).predict(X) == "churn"
    assert list(flags) == list(-LINEAR.decision_function(X) >= -1.5)


def test_a_threshold_is_never_put_on_another_scale_or_model(tmp_path):
    margins = LinearSVC().fit(X, Y)
    show(LINEAR, X, Y, threshold=0.3).save(path := tmp_path / "a.json")
    with pytest.raises(InputError, match="has no predict_proba"):
        classifier(margins, path)
    show({"a": LINEAR, "b": margins}, X, Y, model_threshold={"a": 0.3, "b": -0.2}).save(path)
    with pytest.raises(InputError, match="Say which"):
        classifier(margins, path)
    assert classifier(margins, path, model="b").threshold == -0.2


@pytest.mark.parametrize(
    ("arguments", "keywords"),
    [
        ((IS_CHURN * 1, {"a": 1 - SCORES}), {"positive": 0}),
        ((LINEAR, X, Y), {"positive": "stay"}),
        ((LINEAR, X, Y), {"low_is_positive": True}),
    ],
)
def test_a_saved_analysis_reopens_the_same_way_round(arguments, keywords, tmp_path):
    view = show(*arguments, **keywords, threshold=0.3)
    view.save(path := tmp_path / "a.json")
    assert view.model.roc_auc.value > 0.7
    assert show(*arguments, analysis=path).counts == view.counts


def test_a_32_bit_threshold_keeps_its_ties():
    scores = SCORES.round(1).astype(np.float32)
    view = show(y_true=Y, y_score=scores)
    view.threshold = np.float32(0.3)
    assert view.counts == counted(scores >= np.float32(0.3))


@pytest.mark.parametrize(
    "estimator",
    [
        FixedThresholdClassifier(LogisticRegression(), threshold=0.2),
        FixedThresholdClassifier(LogisticRegression(), threshold=0.2, pos_label="churn"),
        FixedThresholdClassifier(
            LogisticRegression(), threshold=0.7, response_method="decision_function"
        ),
        LinearSVC(),
    ],
)
def test_it_opens_at_an_estimator_s_own_threshold(estimator):
    flagged = estimator.fit(X, Y).predict(X) == "churn"
    counts = show(estimator, X, Y).counts
    assert (counts.tp, counts.flagged) == (np.sum(flagged & (Y == "churn")), flagged.sum())


def test_a_column_of_x_keeps_its_name_and_values_stand_for_a_segment():
    features = X.assign(outcome=np.resize([1, 2, 3], ROWS))
    fitted = LogisticRegression().fit(features, Y)
    for view in (show(fitted, features, Y, segment="outcome"), show(Y, SCORES, segment=KINDS)):
        assert len(view.to_dict()["models"][0]["segments"]) == 3


def test_a_limit_alone_says_what_matters():
    view = show(Y, SCORES, min_recall=0.8)
    assert 0.8 <= view.to_frame().loc["recall", "value"] < 0.9
