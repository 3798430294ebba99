"""Training rows, repeated ids, the model's own cut, and which column is whose."""

import numpy as np
import pandas as pd
import pytest
from sample_files import accepted, cases, judged, question
from sklearn.metrics import roc_auc_score

from cutline.metrics import InputError, evaluate

CASES = cases(rows=300)
Y, P = CASES.truth, CASES.p1
TRAINED = np.arange(300) % 5 < 3
MARGIN = np.log(P / (1 - P)).round(4)


def area(results):
    return results.chosen.model.roc_auc


@pytest.mark.parametrize(
    ("name", "trained", "other"),
    [
        ("split", "train", "test"),
        ("dataType", "Training", "Test"),
        ("Partition", "1_Training", "2_Testing"),
        ("conjunto", "entrenamiento", "prueba"),
        ("set", "TRAIN", "val"),
        ("subset", "train", "later"),
        ("is_train", 1, 0),
        ("is_test", False, True),
    ],
)
def test_training_rows_are_left_out_unless_they_are_asked_for(name, trained, other):
    scores = np.where(TRAINED, (P + 2 * Y) / 3, P)
    content = {name: np.where(TRAINED, trained, other), "label": Y, "score": scores}
    assert area(judged(content)).value == pytest.approx(roc_auc_score(Y[~TRAINED], P[~TRAINED]))
    assert "Left out 180 training rows" in " ".join(n.message for n in judged(content).notes)
    assert judged(content, all_rows=True).cases == 300
    assert judged(content, only=((name, str(trained)),)).cases == 180


@pytest.mark.parametrize(
    "other", [{"travel": ["train", "bus", "car"] * 100}, {"test": ["positive", "negative"] * 150}]
)
def test_a_feature_marks_no_training_rows(other):
    assert judged({**other, "label": Y, "score": P}).cases == 300


def test_a_threshold_that_is_tuned_on_one_part_is_not_judged_on_training_rows():
    content = {"split": ["train", "validation", "test"] * 100, "label": Y, "score": P}
    for part, rows in (("validation", 100), ("train", 200)):
        assert judged(content, tune_on=("split", part), optimize="f1").cases == rows


@pytest.mark.parametrize("seed", range(8))
def test_rows_are_grouped_by_an_id_that_repeats(seed):
    rng = np.random.default_rng(seed)
    name = ["patient_id", "id", "customer", "doc_id"][seed % 4]
    rows = np.repeat(np.arange(300), rng.integers(1, 6, 300))
    rows = rng.permutation(rows) if seed % 3 else rows
    ids = rows + 5000 if seed % 2 else np.char.add("K", rows.astype(str))
    scores = P[rows] + rng.normal(0, 0.01, len(rows))
    content = {name: ids, "label": Y[rows], "score": scores}
    assert area(judged(content)).se == pytest.approx(
        evaluate(Y[rows], scores, groups=rows).roc_auc.se
    )
    assert area(judged(content, group="")).se == pytest.approx(evaluate(Y[rows], scores).roc_auc.se)


@pytest.mark.parametrize("name", ["prediction", "approved", "decision"])
@pytest.mark.parametrize(("scores", "cut"), [(P, 0.31), (P, 0.5), (900 * P, 411)])
def test_it_opens_at_the_model_s_own_decisions(name, scores, cut):
    found = judged({"defaulted": Y, "score": scores, name: (scores >= cut) * 1})
    assert found.predictions.roles.label == "defaulted"
    np.testing.assert_array_equal(scores >= found.chosen.threshold, scores >= cut)
    assert cut != 0.5 or found.chosen.threshold == 0.5


def test_decisions_that_no_cut_gives_leave_the_default():
    assert (
        judged({"label": Y, "score": P, "prediction": cases(5, 300).predicted}).chosen.threshold
        == 0.5
    )


@pytest.mark.parametrize("name", ["logit", "raw_margin", "decision_function", "log_odds"])
def test_logits_and_margins_open_at_zero(name):
    assert judged({"label": Y, name: MARGIN + 1}).chosen.threshold == 0
    assert (
        judged(
            {"label": Y, name: MARGIN + 1}, cost_fn=3.0, prevalence=0.1
        ).chosen.model.default_threshold
        == 0
    )


def test_scores_that_point_the_other_way_are_asked_about_and_noise_seldom_is():
    found = accepted({"label": Y, "score": 900 - 500 * P})
    assert area(found).value == pytest.approx(roc_auc_score(Y, P))
    assert accepted({"label": Y, "score_a": P, "score_b": 1 - P**2}).names == ["score_a"]
    asked = 0
    for seed in range(200):
        try:
            judged({"label": Y, "score": np.random.default_rng(seed).permutation(P)})
        except InputError:
            asked += 1
    assert asked <= 4


def test_a_percentage_as_a_threshold_is_asked_about():
    assert accepted(CASES.frame(), threshold=40.0).chosen.threshold == 0.4
    assert judged(CASES.frame(), threshold=1.01).chosen.assessment.counts.flagged == 0
    both = accepted(CASES.frame().assign(points_score=100 * P), threshold=40.0)
    assert [each.threshold for each in both.models] == [0.4, 40]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("names", [("spam", "abuse"), ("toxic", "severe_toxic"), ("köp", "klick")])
def test_each_truth_goes_with_the_score_of_its_name(names, seed):
    pattern = ["{}_score", "p_{}", "pred_{}"][seed % 3]
    tasks = dict(zip(names, (CASES, cases(1, 300)), strict=True))
    frame = pd.DataFrame({name: task.truth for name, task in tasks.items()})
    frame = frame.assign(**{pattern.format(name): task.p1 for name, task in tasks.items()})
    frame = frame.sample(frac=1, axis=1, random_state=seed)
    together = judged(frame).chosen
    for name, task in tasks.items():
        assert together.model.label(name).roc_auc == area(judged(frame, label=name))
        found = judged(frame, label=name)
        assert found.names == [pattern.format(name)]
        assert area(found).value == pytest.approx(roc_auc_score(task.truth, task.p1))


@pytest.mark.parametrize("decision", ["approved", "status", "churn", "hyväksytty"])
@pytest.mark.parametrize("outcome", ["defaulted", "went_bad"])
def test_what_follows_from_the_scores_is_never_the_truth_unasked(decision, outcome):
    content = {"score": P, decision: np.where(P > 0.4, "yes", "no")}
    assert question(content).option == "label"
    read = judged if outcome == "defaulted" else accepted
    assert read(content | {outcome: Y}).predictions.roles.label == outcome


@pytest.mark.parametrize(
    "names", [("todellinen", "ennuste"), ("正解", "予測"), ("истина", "прогноз")]
)
def test_every_column_that_could_serve_is_offered_in_any_language(names):
    content = {"ikä": np.arange(300) % 53 + 20, names[0]: Y, names[1]: CASES.predicted}
    assert {each.options[0][1] for each in question(content).answers} == set(names)
    assert accepted(content, label=names[0]).names == [names[1]]


def test_sampling_weights_are_asked_about():
    weights = np.where(Y, 1, 9)
    found = accepted(CASES.frame().assign(sample_weight=weights))
    assert found.chosen.assessment.counts.fp == 9 * np.sum((P >= 0.5) & (Y == 0))


@pytest.mark.parametrize(
    ("name", "trained", "other"),
    [
        ("part", "train", "oof"),
        ("cohort", "derivation", "external"),
        ("part", "in-sample", "out-of-sample"),
        ("выборка", "обучение", "тест"),
    ],
)
def test_other_words_for_training_rows(name, trained, other):
    assert judged({name: np.where(TRAINED, trained, other), "label": Y, "score": P}).cases == 120


@pytest.mark.parametrize(
    ("name", "trained", "other"),
    [
        ("is_valid", False, True),
        ("train_test", 1, 0),
        ("split", 0, 1),
        ("_PartInd_", 1, 0),
        ("sample", "DEV", "OOT"),
        ("cohort", "development", "validation"),
        ("set", "train", "later"),
    ],
)
def test_what_may_mark_training_rows_is_asked_about(name, trained, other):
    content = {name: np.where(TRAINED, trained, other), "label": Y, "score": P}
    assert area(accepted(content)).value == pytest.approx(roc_auc_score(Y[~TRAINED], P[~TRAINED]))
    assert judged(content, all_rows=True).cases == 300


@pytest.mark.parametrize(
    "values", [["training", "testing", "sales", "legal"], ["dev", "test"], [0, 1, 2, 3, 4]]
)
def test_no_row_is_lost_to_a_department_or_to_parts_that_are_all_new(values):
    name = "department" if "sales" in values else "split"
    assert judged({name: np.resize(values, 300), "label": Y, "score": P}).cases == 300


@pytest.mark.parametrize("name", ["mrn", "患者ID", "Nummer"])
def test_numbers_that_each_keep_to_one_truth_are_ids(name):
    rows = np.random.default_rng(0).permutation(np.repeat(np.arange(300), 3))
    scores = P[rows] + np.random.default_rng(1).normal(0, 0.01, 900)
    assert (
        judged({name: 7 * rows, "label": Y[rows], "score": scores}).predictions.roles.group == name
    )
    amount = (100 * P).round()
    assert (
        judged({"age": amount, "label": amount > 40, "score": P + Y / 3}).predictions.groups is None
    )


def test_duplicates_are_those_of_the_group_where_no_id_is_plain():
    content = {"ward": np.arange(300) % 150 // 2, "label": Y, "score": P}
    assert judged(content, group="ward", duplicates="first").cases == 75
    assert "no_duplicates" in [note.code for note in judged(content, duplicates="first").notes]


@pytest.mark.parametrize("names", [("label_old", "score_old"), ("credit", "credit_score")])
def test_a_bare_label_goes_with_a_bare_score(names):
    other = cases(5, 300)
    found = judged({names[0]: other.truth, names[1]: other.p1, "label": Y, "score": P})
    assert (found.predictions.roles.label, "score" in found.names) == ("label", True)
    assert "score_old" not in found.names


def test_a_label_that_the_scores_give_exactly_is_doubted_beside_an_outcome():
    content = {"label": CASES.predicted, "score": P, "repaid": Y}
    assert area(accepted(content)).value == pytest.approx(roc_auc_score(Y, P))


def test_a_model_called_b_does_not_vouch_for_a_column_of_a_and_b():
    assert question({"place": ["a", "b"] * 150, "score": P, "score_b": P**2}).option == "label"
