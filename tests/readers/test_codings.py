"""However the truth and the predictions are coded, the result is right or one click away."""

import numpy as np
import pytest
from sample_files import accepted, cases, judged, question
from scipy.special import softmax
from sklearn.metrics import accuracy_score, log_loss, roc_auc_score

from cutline.metrics import evaluate, evaluate_classes

NAMES = [("actual", "predicted"), ("label", "y_pred"), ("Real", "Predicción"), ("gold", "output")]
WORDS = np.array(["owl", "cat", "yak", "dog"], object)


def made(seed, size=4, rows=300):
    rng = np.random.default_rng(seed)
    truth = rng.integers(size, size=rows)
    return truth, np.where(rng.random(rows) < 0.7, truth, rng.integers(size, size=rows))


def file_of(seed, truth, predicted):
    label, answer = NAMES[seed % len(NAMES)]
    columns = [(label, truth), (answer, predicted), ("id", np.arange(len(truth)) * 7)]
    return dict(columns[at] for at in np.random.default_rng(seed).permutation(3))


def accuracy(results):
    return results.chosen.estimates["accuracy"].value


CODINGS = {
    "from one against from zero": (4, lambda n: n + 1, lambda n: n),
    "from zero against from one": (4, lambda n: n, lambda n: n + 1),
    "names against ids": (4, lambda n: WORDS[n], lambda n: n),
    "ids against names": (4, lambda n: n, lambda n: WORDS[n]),
    "names against a pipeline's": (4, lambda n: WORDS[n], lambda n: [f"LABEL_{k}" for k in n]),
    "another order of ids": (4, lambda n: n, lambda n: (n + 1) % 4),
    "one name shortened": (4, lambda n: WORDS[n], lambda n: np.where(n, WORDS[n], "ow")),
    "another language": (2, lambda n: WORDS[n], lambda n: np.where(n, "kissa", "pöllö")),
    "signs against 0 and 1": (2, lambda n: 2 * n - 1, lambda n: n),
    "0 and 1 against signs": (2, lambda n: n, lambda n: 2 * n - 1),
    "an outlier as -1": (2, lambda n: n, lambda n: 1 - 2 * n),
    "1 and 2 against 0 and 1": (2, lambda n: n + 1, lambda n: n),
    "swapped": (2, lambda n: n, lambda n: 1 - n),
    "more after the class": (
        2,
        lambda n: np.where(n, "unsafe", "safe"),
        lambda n: [f"unsafe\nS{at % 5}" if k else "safe" for at, k in enumerate(n)],
    ),
    "a sentence": (4, lambda n: WORDS[n], lambda n: [f"The answer is {WORDS[k]}" for k in n]),
}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("coding", CODINGS)
def test_another_coding_is_asked_about_and_the_likeliest_match_is_right(coding, seed):
    size, write_truth, write_answer = CODINGS[coding]
    truth, predicted = made(seed, size)
    found = accepted(file_of(seed, write_truth(truth), write_answer(predicted)))
    assert (found.cases, accuracy(found)) == (300, pytest.approx(accuracy_score(truth, predicted)))


def test_stars_against_words_are_merged():
    truth, predicted = made(0, 5, 600)
    words = np.array(["bad", "bad", "fair", "good", "good"])
    found = accepted({"true_rating": truth + 1, "predicted": words[predicted]})
    assert accuracy(found) == pytest.approx(accuracy_score(words[truth], words[predicted]))


@pytest.mark.parametrize("seed", range(30))
def test_one_coding_is_never_asked_about_however_poor_or_short_the_file(seed):
    rng = np.random.default_rng(seed)
    size, rows = int(rng.choice([3, 10, 40])), int(rng.choice([100, 400]))
    truth, predicted = made(seed, size, rows)
    predicted = rng.permutation(predicted) if seed % 2 else predicted
    found = judged(file_of(seed, truth, predicted))
    assert accuracy(found) == pytest.approx(accuracy_score(truth, predicted))


def test_two_models_that_are_coded_differently_are_never_renamed_together():
    truth, predicted = made(0)
    content = {"actual": truth + 1, "pred_a": predicted + 1, "pred_b": predicted}
    found = accepted(content, predictions=("pred_a", "pred_b"))
    assert (found.names, accuracy(found)) == (["pred_a"], accuracy_score(truth, predicted))


ODD_CLASSES = [
    ["a", "A", "b", "B"],
    ["y", "Y", "n", "N", "t"],
    [".", "?", ",", "O"],
    [".", "?", "word"],
    ["1.1", "1.10", "1.2"],
    ["Apple", "apple", "pear"],
    ["ok", "error", "loss"],
    ["count", "id", "time"],
    ["total", "pending", "done"],
]


@pytest.mark.parametrize("form", ["classes", "columns", "vector"])
@pytest.mark.parametrize("names", ODD_CLASSES, ids=" ".join)
def test_whatever_the_model_speaks_of_is_a_class(names, form):
    names = np.array(sorted(names, key=lambda name: (name.replace("1.10", "1.1"), name)), object)
    truth, predicted = made(1, len(names))
    scores = 0.3 / len(names) + 0.7 * np.eye(len(names))[predicted]
    outputs = {
        "classes": {"predicted": names[predicted]},
        "columns": {f"prob_{name}": scores[:, at] for at, name in enumerate(names)},
        "vector": {"proba": [str(row.tolist()) for row in scores]},
    }
    found = judged({"actual": names[truth], **outputs[form]})
    assert sorted(found.predictions.classes) == sorted(names)
    assert (found.cases, accuracy(found)) == (300, pytest.approx(accuracy_score(truth, predicted)))


def test_the_library_keeps_such_classes_apart_too():
    assert evaluate_classes(list("aAab"), y_pred=list("aAAb")).metrics()["accuracy"].value == 0.75
    assert evaluate_classes(["a", "A", "b"], y_pred=list("aab")).metrics()["accuracy"].value == 1
    assert evaluate(list("aaA"), [0.1, 0.2, 0.9]).positive == "A"


@pytest.mark.parametrize("is_predicted", [True, False])
def test_a_rare_grade_is_no_misspelling(is_predicted):
    truth, predicted = made(0, 3)
    stages = np.array(["stage I", "stage II", "stage IV", "stage III"])
    truth[:3], predicted[0] = 3, 3 if is_predicted else 0
    found = judged({"actual": stages[truth], "predicted": stages[predicted]})
    assert (found.cases, len(found.predictions.classes)) == (300, 4)


@pytest.mark.parametrize("size", [2, 4])
@pytest.mark.parametrize("confidence", [False, True])
def test_blank_answers_are_asked_about(size, confidence):
    truth, predicted = made(2, size)
    blank = np.arange(300) % 5 == 0
    content = {"answer": WORDS[truth], "pred": np.where(blank, "", WORDS[predicted])}
    if confidence:
        content["confidence"] = np.where(blank, np.nan, 0.55 + np.arange(300) % 41 / 100)
    assert accuracy(accepted(content)) == pytest.approx(np.mean((truth == predicted) & ~blank))
    skipped = judged(content, no_answer="skip")
    assert accuracy(skipped) == pytest.approx(accuracy_score(truth[~blank], predicted[~blank]))


@pytest.mark.parametrize(("scale", "mark"), [(1, -1), (1, 999), (40, 999), (40, -1), (1, -9999)])
def test_a_number_that_marks_a_missing_score(scale, mark):
    sample, marked = cases(rows=300), np.arange(300) % 11 == 0
    content = {"label": sample.truth, "score": np.where(marked, mark, sample.p1 * scale)}
    area = accepted(content).chosen.model.roc_auc.value
    assert area == pytest.approx(roc_auc_score(sample.truth[~marked], sample.p1[~marked]))
    assert judged(content, missing=("",)).cases == 300


def test_a_mark_for_the_scores_leaves_the_classes_alone():
    sample, marked = cases(rows=300), np.arange(300) % 11 == 0
    content = {"label": 2 * sample.truth - 1, "score": np.where(marked, -1, sample.p1)}
    assert accepted(content).cases == np.sum(~marked)


@pytest.mark.parametrize("positive", [None, "yes"])
@pytest.mark.parametrize("share", [3, 20])
def test_a_pending_label_is_not_quietly_a_negative(positive, share):
    sample, pending = cases(rows=300), np.arange(300) % share == 0
    labels = np.where(pending, "pending", np.where(sample.truth, "yes", "no"))
    found = accepted({"label": labels, "score": sample.p1}, positive=positive)
    assert (found.cases, found.positives) == (np.sum(~pending), sample.truth[~pending].sum())


@pytest.mark.parametrize("vector", [False, True])
def test_merged_classes_add_their_probabilities(vector):
    truth, predicted = made(3)
    names = np.sort(WORDS)
    scores = softmax(np.eye(4)[predicted] + np.random.default_rng(0).normal(size=(300, 4)), axis=1)
    columns = {f"p_{name}": scores[:, at] for at, name in enumerate(names)}
    outputs = {"proba": [str(row.tolist()) for row in scores]} if vector else columns
    found = judged({"label": names[truth], **outputs}, map=(("cat", "pet"), ("dog", "pet")))
    merged = np.column_stack([scores[:, 0] + scores[:, 1], scores[:, 2:]])
    expected = log_loss(np.maximum(truth - 1, 0), merged)
    assert found.chosen.estimates["log_loss"].value == pytest.approx(expected)


def test_renamed_classes_keep_their_columns_and_may_hold_an_equals_sign():
    sample = cases()
    content = {"y": sample.truth, "p0": sample.p0, "p1": sample.p1}
    found = judged(content, map=(("0", "<=50K"), ("1", ">50K")), positive=">50K")
    np.testing.assert_array_equal(found.predictions.outputs[0].scores, sample.p1)
    content = {"y": np.where(sample.truth, ">50K", "<=50K"), "score": sample.p1}
    assert judged(content, map=(("<", "50K=low"),)).predictions.negative == "low"


def test_every_open_point_is_in_one_question():
    truth, predicted = made(0)
    answers = np.where(np.arange(300) % 5, predicted.astype(str), "")
    asked = question({"todellinen": truth + 1, "ennuste": answers}, label="todellinen")
    assert [point.option for point in asked.points] == ["score", "map_prediction", "no_answer"]


@pytest.mark.parametrize(("size", "rows"), [(50, 20), (8, 9), (100, 400), (5, 300)])
@pytest.mark.parametrize("step", [1, -1])
def test_classes_that_are_numbered_from_another_start_though_some_are_absent(size, rows, step):
    rng = np.random.default_rng(size)
    truth = np.r_[0, rng.integers(size, size=rows - 1)]
    predicted = np.where(np.arange(rows) % 7 == 6, rng.integers(size, size=rows), truth)
    content = {"label": truth + (step > 0), "prediction": predicted + (step < 0)}
    options = {"label": "label", "predictions": ("prediction",)}
    assert accuracy(accepted(content, **options)) == pytest.approx(np.mean(truth == predicted))


def test_a_renaming_for_another_file_is_asked_about():
    truth, predicted = made(1)
    content, shift = file_of(0, truth, predicted), tuple((str(n), str(n + 1)) for n in range(4))
    right = accuracy_score(truth, predicted)
    assert accuracy(accepted(content, map_prediction=shift)) == pytest.approx(right)
    assert accuracy(judged(content, map_prediction=shift, low_is_positive=False)) < 0.2


def test_a_merger_does_not_hide_another_coding():
    truth, predicted = made(1)
    assert question(file_of(0, truth + 1, predicted), map=(("4", "3"),)).option == "map_prediction"


def test_a_negated_class_is_the_other():
    sample = cases(rows=300)
    said = np.where(sample.predicted, "This is spam", "This is not spam")
    content = {"label": np.where(sample.truth, "spam", "ham"), "prediction": said}
    assert accuracy(accepted(content)) == pytest.approx(np.mean(sample.truth == sample.predicted))


@pytest.mark.parametrize("name", ["confidence", "probability"])
def test_no_score_is_made_up_for_a_case_with_no_answer(name):
    sample, blank = cases(rows=300), np.arange(300) % 5 == 0
    scores = np.where(blank, np.nan, sample.confidence if name == "confidence" else sample.p1)
    content = {
        "label": sample.truth,
        "pred": np.where(blank, np.nan, sample.predicted),
        name: scores,
    }
    wrong, skipped = accepted(content), judged(content, no_answer="skip")
    assert accuracy(wrong) == pytest.approx(np.mean((sample.truth == sample.predicted) & ~blank))
    assert not wrong.predictions.outputs[0].has_scores
    area = roc_auc_score(sample.truth[~blank], sample.p1[~blank])
    assert skipped.chosen.model.roc_auc.value == pytest.approx(area)


@pytest.mark.parametrize("marks", [(999, 998), (-1, -2), (999.9,), (-9.99,), (888, -1)])
@pytest.mark.parametrize("digits", [4, 0])
def test_several_marks_among_the_scores(marks, digits):
    sample, marked = cases(rows=300), np.arange(300) % 11 == 0
    scores = 0.2 + sample.p1.round(digits) / 2
    content = {"label": sample.truth, "score": np.where(marked, np.resize(marks, 300), scores)}
    area = roc_auc_score(sample.truth[~marked], scores[~marked])
    assert accepted(content).chosen.model.roc_auc.value == pytest.approx(area)


@pytest.mark.parametrize(("lowest", "steps"), [(-1, 2), (-1, 4), (-3, 10), (0, 9), (0, 99)])
def test_the_end_of_a_scale_is_no_mark(lowest, steps):
    sample = cases(rows=300)
    scores = lowest + sample.p1.argsort().argsort() * (steps + 1) // 300
    assert judged({"label": sample.truth, "score": scores}).cases == 300


def test_a_mark_takes_a_word_from_two_labels_and_leaves_a_predicted_class():
    sample, marked = cases(rows=300), np.arange(300) % 11 == 0
    content = {"label": np.where(sample.truth, "yes", "pending"), "score": sample.p1}
    assert judged(content, missing=("pending",)).cases == sample.truth.sum()
    truth, predicted = made(0, 3)
    sure = np.where(marked, -1, sample.confidence)
    found = accepted({"label": truth - 1, "prediction": predicted - 1, "confidence": sure})
    assert accuracy(found) == pytest.approx(accuracy_score(truth[~marked], predicted[~marked]))


def test_an_index_of_the_classes_is_no_confidence():
    truth, predicted = made(0)
    found = judged({"label": WORDS[truth], "pred_a": WORDS[predicted], "pred_b": predicted})
    assert found.predictions.roles.scores == ()
