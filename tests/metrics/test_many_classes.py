"""More than two classes, against scikit-learn."""

from functools import partial

import numpy as np
import pytest
from scipy.special import softmax
from sklearn import metrics as sk

from cutline.metrics import InputError
from cutline.metrics.multiclass import confusions
from cutline.metrics.multiclass.evaluation import evaluate_classes
from cutline.present.text.confusions import in_words


def made(seed, rows=300, classes=4):
    rng = np.random.default_rng(seed)
    truth = np.append(
        np.arange(classes),
        rng.choice(classes, rows - classes, p=softmax(rng.normal(0, 0.5, classes))),
    )
    logits = rng.normal(size=(rows, classes)) + 1.5 * np.eye(classes)[truth]
    return truth, logits, softmax(logits, axis=1)


OF_ANSWERS = {
    "accuracy": sk.accuracy_score,
    "balanced_accuracy": sk.balanced_accuracy_score,
    "mcc": sk.matthews_corrcoef,
    "kappa": sk.cohen_kappa_score,
} | {
    f"{average}_{name}": partial(getattr(sk, f"{name}_score"), average=average)
    for name in ("f1", "precision", "recall")
    for average in ("macro", "weighted", "micro")
}
OF_SCORES = {
    "log_loss": sk.log_loss,
    "brier": sk.brier_score_loss,
    "roc_auc_ovr": partial(sk.roc_auc_score, multi_class="ovr"),
    "top_2_accuracy": partial(sk.top_k_accuracy_score, k=2),
}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("amount", [None, "counts", "weights"])
def test_every_metric_matches_scikit_learn(seed, amount):
    truth, _, scores = made(seed, classes=3 + seed)
    each = np.random.default_rng(seed).integers(1, 4, 300) if amount else None
    model = evaluate_classes(truth, scores, **({amount: each} if amount else {}))
    found, answers = model.metrics(), scores.argmax(axis=1)
    for references, given in ((OF_ANSWERS, answers), (OF_SCORES, scores)):
        for key, reference in references.items():
            assert found[key].value == pytest.approx(reference(truth, given, sample_weight=each)), (
                key
            )
            assert found[key].low <= found[key].value <= found[key].high, key
    rows = np.repeat(np.arange(300), 1 if each is None else each)
    in_pairs = sk.roc_auc_score(truth[rows], scores[rows], multi_class="ovo")
    assert found["roc_auc_ovo"].value == pytest.approx(in_pairs)
    assert (model.matrix.to_numpy() == sk.confusion_matrix(truth[rows], answers[rows])).all()
    expected = sk.average_precision_score(truth == 1, scores[:, 1], sample_weight=each)
    assert model.per_class["1"]["average_precision"].value == pytest.approx(expected)


def test_intervals_match_a_bootstrap_of_the_rows():
    truth, _, scores = made(0, rows=600)
    rng, found = np.random.default_rng(0), evaluate_classes(truth, scores).metrics()
    samples = [rng.integers(600, size=600) for _ in range(200)]
    for key, values in {
        "macro_f1": [OF_ANSWERS["macro_f1"](truth[s], scores[s].argmax(axis=1)) for s in samples],
        "roc_auc_ovr": [OF_SCORES["roc_auc_ovr"](truth[s], scores[s]) for s in samples],
    }.items():
        assert (found[key].high - found[key].low) / 3.92 == pytest.approx(np.std(values), rel=0.15)


def test_logits_and_percentages_give_the_same_model():
    truth, logits, scores = made(1)
    expected = evaluate_classes(truth, scores).metrics()["log_loss"].value
    for given in (logits, 100 * scores):
        assert evaluate_classes(truth, given).metrics()["log_loss"].value == pytest.approx(expected)


def test_a_class_never_predicted_and_a_class_with_no_cases():
    model = evaluate_classes(list("aabbc"), y_pred=list("aabdb"))
    assert model.per_class["c"]["precision"].reason == "the class is never predicted"
    assert model.per_class["c"]["f1"].value == 0
    assert model.absent == ["d"]
    found = model.metrics()
    assert found["macro_f1"].value == pytest.approx((1 + 0.5 + 0) / 3)
    assert "“c”" in found["macro_precision"].reason
    assert found["roc_auc_ovr"].value is None


def test_a_confidence_gives_calibration_and_a_threshold_but_no_curves():
    model = evaluate_classes(list("abcc"), y_pred=list("abca"), confidence=[0.95, 0.95, 0.6, 0.4])
    assert model.metrics()["ece"].value == pytest.approx((0.1 + 0.4 + 0.4) / 4)
    assert "predicted class only" in model.metrics()["roc_auc_ovr"].reason
    kept = model.rightness.at(0.5)
    assert (kept.flagged, kept.tp) == (3, 3)


def test_confused_classes_are_named_and_sit_together():
    truth, answers = list("aaabbbcccddd"), list("accbbdccaddb")
    matrix = evaluate_classes(truth, y_pred=answers).matrix
    assert confusions.commonest(matrix)[0] == ("a", "c")
    assert "in 2 of its 3 cases" in in_words(matrix, "a", "c")
    order = list(confusions.ordered(matrix, "confusion").index)
    assert abs(order.index("a") - order.index("c")) == abs(order.index("b") - order.index("d")) == 1


def test_the_scores_must_fit_the_classes():
    with pytest.raises(InputError, match="3 columns"):
        evaluate_classes(list("abc"), np.eye(3)[:, :2])
