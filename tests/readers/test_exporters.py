"""The same cases, under the column names that each tool writes."""

import json

import numpy as np
import pytest
from sample_files import as_csv, assert_reads, cases, load, notes, worded

SAMPLE = cases()
Y, P0, P1, GUESS, SURE = SAMPLE.truth, SAMPLE.p0, SAMPLE.p1, SAMPLE.predicted, SAMPLE.confidence
YES, GUESS_YES = worded(Y), worded(GUESS)
RNG = np.random.default_rng(5)
FEATURES = {
    "age": RNG.integers(18, 80, len(Y)),
    "ratio": RNG.random(len(Y)).round(3),
    "member": RNG.integers(0, 2, len(Y)),
    "credit_score": RNG.integers(60, 85, len(Y)) * 10,
}
MARGIN = np.log(P1 / P0).round(4)


def cells(template, *columns):
    return [template.format(*row) for row in zip(*columns, strict=True)]


def weka(flags):
    return worded(flags, "1:no", "2:yes")


def orange_tab():
    columns = {"y": YES, "Tree": GUESS_YES, "Tree (no)": P0, "Tree (yes)": P1}
    annotations = "\nno yes\tno yes\tcontinuous\tcontinuous\nclass\tmeta\tmeta\tmeta\n"
    return as_csv(columns, sep="\t").replace("\n", annotations, 1)


def zero_shot():
    ranked = [["yes", "no"] if guess else ["no", "yes"] for guess in GUESS]
    rows = zip(YES, ranked, SURE, np.minimum(P0, P1), strict=True)
    return "\n".join(json.dumps({"gold": y, "labels": r, "scores": s}) for y, r, *s in rows)


PER_CLASS = {
    "scikit-learn": {"y_test": Y, "y_pred": GUESS, "y_proba": P1},
    "predict_proba as a frame": {"0": P0, "1": P1, "y": Y},
    "class inside the name": {"y": Y, "class_0_prob": P0, "class_1_prob": P1},
    "model after the class": {"y": YES, "prob_no_xgb": P0, "prob_yes_xgb": P1},
    "one-hot truth": {
        "y_true": worded(Y, "[1. 0.]", "[0. 1.]"),
        "y_pred": cells("[{} {}]", P0, P1),
    },
    "NumPy rows": {"label": Y, "proba": cells("[{} {}]", P0, P1)},
    "NumPy scalars": {"label": Y, "proba": cells("(np.float64({}), np.float64({}))", P0, P1)},
    "dictionaries": {"label": YES, "probs": cells("{{'no': {}, 'yes': {}}}", P0, P1)},
    "tidymodels": {".pred_class": GUESS_YES, ".pred_no": P0, ".pred_yes": P1, "Left": YES},
    "caret": {"pred": GUESS_YES, "obs": YES, "no": P0, "yes": P1, "Resample": "Fold1"},
    "mlr3": {"truth": YES, "response": GUESS_YES, "prob.no": P0, "prob.yes": P1},
    "H2O": {"predict": GUESS, "p0": P0, "p1": P1, "default": Y},
    "Azure ML": {**FEATURES, "Left": Y, "Scored Labels": GUESS, "Scored Probabilities": P1},
    "Azure ML by class": {
        "Left": YES,
        'Scored Probabilities for Class "no"': P0,
        'Scored Probabilities for Class "yes"': P1,
        "Scored Labels": GUESS_YES,
    },
    "KNIME": {
        "Left": Y,
        **FEATURES,
        "P (Left=0)": P0,
        "P (Left=1)": P1,
        "Prediction (Left)": GUESS,
        "Prediction (Left) (Confidence)": SURE,
    },
    "RapidMiner": {
        "Left": YES,
        "confidence(no)": P0,
        "confidence(yes)": P1,
        "prediction(Left)": GUESS_YES,
    },
    "Orange": orange_tab(),
    "SAS": {"BAD": Y, **FEATURES, "F_BAD": Y, "I_BAD": GUESS, "P_BAD0": P0, "P_BAD1": P1},
    "SAS Enterprise Miner": {
        "BAD": Y,
        "P_BAD1": P1,
        "P_BAD0": P0,
        "I_BAD": GUESS,
        "EM_EVENTPROBABILITY": P1,
        "EM_PROBABILITY": SURE,
    },
    "Spark": {
        "label": Y * 1.0,
        "rawPrediction": cells("[{},{}]", -MARGIN, MARGIN),
        "probability": cells("[{},{}]", P0, P1),
        "prediction": GUESS * 1.0,
    },
    "Spark, commonest class first": {
        "label": worded(Y, "stay", "leave"),
        "probability": cells("DenseVector([{}, {}])", P0, P1),
        "prediction": worded(GUESS, "stay", "leave"),
    },
    "zero-shot pipeline": zero_shot(),
}

CONFIDENCE_ONLY = {
    "PyCaret 3": {**FEATURES, "Left": Y, "prediction_label": GUESS, "prediction_score": SURE},
    "PyCaret 2": {**FEATURES, "Left": Y, "Label": GUESS, "Score": SURE},
    "Weka": "=== Predictions on test data ===\n\n"
    + as_csv(
        {
            "inst#": np.arange(len(Y)) % 12 + 1,
            "actual": weka(Y),
            "predicted": weka(GUESS),
            "error": worded(Y != GUESS, "", "+"),
            "prediction": SURE,
        }
    ),
    "pipeline": {"gold": Y, "label": worded(GUESS, "LABEL_0", "LABEL_1"), "score": SURE},
    "pipeline beside a data set's own name": {
        "sentiment": worded(Y, "negative", "positive"),
        "label": worded(GUESS, "NEGATIVE", "POSITIVE"),
        "score": SURE,
    },
    "pipeline in a cell": {
        "label": YES,
        "result": cells("[{{'label': '{}', 'score': {}}}]", GUESS_YES, SURE),
    },
    "fastText": {"label": YES, "pred": cells("__label__{}", GUESS_YES), "prob": SURE},
    "class indexes": {"true_idx": Y, "pred_idx": GUESS, "confidence": SURE},
    "names run together": {"TRUELABEL": Y, "PREDICTEDLABEL": GUESS, "SCORE": SURE},
    "unknown name": {"truth": Y, "answer": GUESS, "confidence": SURE, **FEATURES},
    "bare percentages": {"y": Y, "pred": GUESS, "confidence": (100 * SURE).round(2)},
}


@pytest.mark.parametrize("tool", PER_CLASS)
def test_scores_for_each_class_are_one_model(tool):
    predictions = load(PER_CLASS[tool])
    assert_reads(predictions, Y, P1)
    assert "confidence_converted" not in notes(predictions)


@pytest.mark.parametrize("tool", PER_CLASS)
def test_the_score_follows_the_positive_class(tool):
    other = load(PER_CLASS[tool]).negative
    assert_reads(load(PER_CLASS[tool], positive=other), 1 - Y, P0)


def test_keras_vectors_of_one_number_are_not_the_first_class():
    assert_reads(load({"label": cells("[{}]", Y), "pred": cells("[{}]", P1)}), Y, P1)


@pytest.mark.parametrize("tool", CONFIDENCE_ONLY)
def test_confidence_in_the_predicted_class_is_converted(tool):
    predictions = load(CONFIDENCE_ONLY[tool])
    assert_reads(predictions, Y, P1)
    assert "confidence_converted" in notes(predictions)


@pytest.mark.parametrize("tool", [*PER_CLASS, *CONFIDENCE_ONLY])
def test_naming_the_inferred_roles_changes_nothing(tool):
    content = (PER_CLASS | CONFIDENCE_ONLY)[tool]
    assert_reads(load(content, **vars(load(content).roles)), Y, P1)
