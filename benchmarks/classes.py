"""Every metric for ten classes, against the same ones from scikit-learn.

Cutline's time also covers the intervals and the calibration error, which scikit-learn lacks.
"""

import numpy as np
from scipy.special import softmax
from sklearn import metrics as peer

from benchmarks.common import best_of, report
from cutline.metrics.core.arrays import Floats, Ints
from cutline.metrics.multiclass.catalogue import TOP_K
from cutline.metrics.multiclass.evaluation import evaluate_classes

ROWS = 1_000_000
CLASSES = 10
TARGET = 3


def made_predictions() -> tuple[Ints, Floats]:
    rng = np.random.default_rng(0)
    truth = rng.choice(CLASSES, ROWS, p=softmax(np.linspace(0, 2, CLASSES)))
    logits = rng.normal(size=(ROWS, CLASSES))
    logits[np.arange(ROWS), truth] += 2
    return truth, softmax(logits, axis=1)


def by_scikit_learn(truth: Ints, scores: Floats) -> dict[str, float]:
    predicted = scores.argmax(axis=1)
    found = {
        "accuracy": peer.accuracy_score(truth, predicted),
        "balanced_accuracy": peer.balanced_accuracy_score(truth, predicted),
        "mcc": peer.matthews_corrcoef(truth, predicted),
        "kappa": peer.cohen_kappa_score(truth, predicted),
        "log_loss": peer.log_loss(truth, scores),
        "brier": peer.brier_score_loss(truth, scores),
    }
    for average in ("macro", "weighted", "micro"):
        values = peer.precision_recall_fscore_support(truth, predicted, average=average)
        for key, value in zip(("precision", "recall", "f1"), values, strict=False):
            found[f"{average}_{key}"] = value
    for k in TOP_K:
        found[f"top_{k}_accuracy"] = peer.top_k_accuracy_score(truth, scores, k=k)
    for pairing in ("ovr", "ovo"):
        found[f"roc_auc_{pairing}"] = peer.roc_auc_score(truth, scores, multi_class=pairing)
    return found


def main() -> None:
    truth, scores = made_predictions()
    ours, found = best_of(3, lambda: evaluate_classes(truth, scores).metrics())
    theirs, expected = best_of(2, lambda: by_scikit_learn(truth, scores))
    for key, value in expected.items():
        np.testing.assert_allclose(found[key].value or np.nan, value, rtol=1e-9, err_msg=key)
    report(
        f"All metrics, {ROWS:,} rows of {CLASSES} classes",
        f"{ours:.2f} s, {theirs / ours:.1f} x as fast as scikit-learn",
        f"at least {TARGET} times",
        met=theirs >= TARGET * ours,
    )


if __name__ == "__main__":
    main()
