"""Which columns are the truth and the models, and when to ask instead."""

import numpy as np
import pytest
from sample_files import answered, assert_reads, cases, load, notes, refusal, worded

from cutline.analysis.loaded import Loaded

SAMPLE = cases()
Y, P0, P1, GUESS, SURE = SAMPLE.truth, SAMPLE.p0, SAMPLE.p1, SAMPLE.predicted, SAMPLE.confidence
RNG = np.random.default_rng(7)
OTHER = RNG.random(len(Y)).round(4)
COIN = RNG.integers(0, 2, len(Y))
IDS = RNG.permutation(1000)[: len(Y)]


@pytest.mark.parametrize(
    "columns",
    [
        {"customer_id": IDS, "ratio": OTHER, "member": COIN, "churned": Y, "churn_prob": P1},
        {"Unnamed: 0": IDS, "label": Y, "prob": P1},
        {"y": Y, "xgb": P1, "weight": OTHER},
        {"y": Y, "logit": np.log(P1 / P0), "prob": P1},
        {"y": Y, "risk": P1, "risk_lower": P1 / 2},
        {"y": Y, "pred": GUESS, "prob": P1, "confidence": SURE},
        {"actual": Y, "prob_actual": np.where(Y, P1, P0), "prob": P1},
        {"label_id": Y, "pred_id": GUESS, "score": P1},
        {"y": worded(Y, "N", "Y"), "P_churn": P1},
        {"high_risk": Y, "score": P1},
        {"true_score": Y, "pred_score": P1},
        {"编号": IDS, "真实": Y, "概率": P1},
    ],
    ids=", ".join,
)
def test_other_columns_are_not_models(columns):
    assert_reads(load(columns), Y, P1)


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        (Y, ("score_0", "score_1")),
        (Y, ("xgb", "ours")),
        (Y + 1, ("model1", "model2")),
        (worded(Y, "A", "B"), ("model_a", "model_b")),
    ],
)
def test_columns_that_do_not_add_up_are_separate_models(labels, names):
    assert_reads(load({"y": labels, names[0]: P1, names[1]: OTHER}), Y, P1, OTHER)


@pytest.mark.parametrize(
    "name", ["p0", "prob_negative", "xgb_prob_0", "class_0_prob", "p_not_churn"]
)
def test_the_other_class_s_probability_is_complemented(name):
    predictions = load({"churn": Y, name: P0})
    assert_reads(predictions, Y, P1)
    assert "score_complemented" in notes(predictions)


def test_scores_are_not_flipped_for_looking_reversed():
    assert refusal({"y": Y, "score": P0}).option == "low_is_positive"
    assert_reads(load({"y": Y, "score": P0}, low_is_positive=False), Y, P0)


def test_two_logits_become_their_difference():
    assert_reads(load({"y": Y, "logit_0": -P1, "logit_1": 3 * P1}), Y, 3 * P1 + P1)


def test_predicted_classes_alone_are_models():
    predictions = load({"y": Y, "svm": GUESS, "forest": COIN})
    assert_reads(predictions, Y, GUESS, COIN)
    assert not predictions.outputs[0].has_scores


def test_the_file_s_own_predictions_imply_a_threshold():
    [result] = Loaded(load({"y": Y, "pred": (P1 >= 0.3) * 1, "prob": P1})).models
    assert [note.code for note in result.threshold_notes(0.5)] == ["prediction_disagrees"]
    assert result.threshold_notes(result.implied_threshold) == []


def test_scores_that_stay_above_a_half_are_asked_about():
    high = 0.5 + P1 / 2
    assert_reads(answered({"member": COIN, "y_true": Y, "score": high}, 0), Y, high)
    assert_reads(answered({"vastaus": GUESS, "y_true": Y, "score": SURE}, 0), Y, P1)


def test_a_confidence_in_classes_named_otherwise_is_matched():
    columns = {"label": worded(Y, "ham", "spam"), "pred": GUESS, "score": SURE}
    assert_reads(answered(columns, 0), Y, P1)


@pytest.mark.parametrize(
    ("columns", "option", "candidates"),
    [
        ({"a": Y, "b": COIN, "score": P1}, "label", "“a”, “b”"),
        ({"expected": Y, "actual": GUESS}, "label", "“expected”, “actual”"),
        ({"label": Y, "gold_member": COIN, "score": P1}, "label", "“label”, “gold_member”"),
        ({"y": Y, "age": IDS, "income": 9 * OTHER}, "score", "“income”, “age”"),
        ({"y": Y, "credit_score": IDS, "pd": P1}, "score", "“credit_score”, “pd”"),
        ({"y": Y, "left": P0, "right": P1}, "score", "“left” and “right”"),
    ],
)
def test_real_ambiguity_is_refused_with_the_candidates(columns, option, candidates):
    error = refusal(columns)
    assert error.option == option
    assert candidates in str(error).partition("The file's columns")[0]


def test_a_feature_does_not_stand_in_for_missing_truth():
    error = refusal({"sex": worded(COIN, "m", "f"), "prediction": GUESS, "score": P1})
    assert "“sex” looks like a feature" in str(error)
