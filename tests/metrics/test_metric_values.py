"""Every metric in the catalogue, against scikit-learn and against its definition."""

from dataclasses import astuple
from functools import partial

import numpy as np
import pytest
from made_cases import AMOUNTS, SCORES, TRUTH, amount_of_each, count_by_hand, every_cut, with_counts
from sklearn import metrics as sk

from cutline.metrics import CATALOGUE, evaluate


def trapezoid(truth, scores, sample_weight):
    precision, recall, _ = sk.precision_recall_curve(truth, scores, sample_weight=sample_weight)
    return sk.auc(recall, precision)


def share_wrong(of_class, truth, flags, sample_weight):
    return 1 - sk.recall_score(truth, flags, pos_label=of_class, sample_weight=sample_weight)


OF_FLAGS = {
    "accuracy": sk.accuracy_score,
    "balanced_accuracy": sk.balanced_accuracy_score,
    "precision": sk.precision_score,
    "recall": sk.recall_score,
    "specificity": partial(sk.recall_score, pos_label=0),
    "fpr": partial(share_wrong, 0),
    "fnr": partial(share_wrong, 1),
    "npv": partial(sk.precision_score, pos_label=0),
    "f1": sk.f1_score,
    "mcc": sk.matthews_corrcoef,
    "kappa": sk.cohen_kappa_score,
}
OF_SCORES = {
    "roc_auc": sk.roc_auc_score,
    "average_precision": sk.average_precision_score,
    "pr_auc_trapezoid": trapezoid,
}


@pytest.mark.parametrize("amounts", AMOUNTS)
@pytest.mark.parametrize("threshold", [0.4, 0.75])
def test_metrics_of_the_counts_match_scikit_learn(amounts, threshold):
    scores, each = SCORES["ties"], amount_of_each(AMOUNTS[amounts])
    found = evaluate(TRUTH, scores, **AMOUNTS[amounts]).metrics(threshold)
    for key, reference in OF_FLAGS.items():
        expected = reference(TRUTH, (scores >= threshold).astype(int), sample_weight=each)
        assert found[key].value == pytest.approx(expected, abs=1e-12), key


@pytest.mark.parametrize("amounts", AMOUNTS)
@pytest.mark.parametrize("kind", SCORES)
def test_areas_match_scikit_learn(kind, amounts):
    found = evaluate(TRUTH, SCORES[kind], **AMOUNTS[amounts]).metrics()
    for key, reference in OF_SCORES.items():
        expected = reference(TRUTH, SCORES[kind], sample_weight=amount_of_each(AMOUNTS[amounts]))
        assert found[key].value == pytest.approx(expected, abs=1e-12), key


@pytest.mark.parametrize("kind", SCORES)
def test_roc_auc_is_the_share_of_pairs_in_order(kind):
    positives, negatives = SCORES[kind][TRUTH == 1, None], SCORES[kind][TRUTH == 0]
    pairs = (positives > negatives) + (positives == negatives) / 2
    assert evaluate(TRUTH, SCORES[kind]).roc_auc.value == pytest.approx(pairs.mean())


@pytest.mark.parametrize("amounts", AMOUNTS)
@pytest.mark.parametrize("kind", SCORES)
def test_counts_on_and_beside_every_score(kind, amounts):
    scores, each = SCORES[kind], amount_of_each(AMOUNTS[amounts])
    model = evaluate(TRUTH, scores, **AMOUNTS[amounts])
    for cut in [-np.inf, *every_cut(scores), *np.nextafter(np.unique(scores), np.inf)]:
        assert astuple(model.at(cut)) == pytest.approx(count_by_hand(TRUTH, scores, cut, each))


def test_counts_are_integers_unless_weighted():
    assert type(evaluate([0, 1], [0, 1], counts=[2, 3]).at().tp) is int
    assert type(evaluate([0, 1], [0, 1], weights=[2, 3]).at().tp) is float


def test_billions_of_cases_do_not_overflow():
    few = with_counts(8, 3, 2, 7).metrics()
    many = with_counts(8e12, 3e12, 2e12, 7e12).metrics()
    for key in OF_FLAGS:
        assert many[key].value == pytest.approx(few[key].value), key


def test_a_perfect_ranking_is_exactly_one_under_weights():
    found = evaluate(TRUTH, TRUTH + SCORES["probabilities"], **AMOUNTS["both"]).metrics(1)
    for key in (*OF_SCORES, "mcc", "f1"):
        assert found[key].value == 1, key


def test_only_the_trapezoid_flatters_a_constant_score():
    model = evaluate([1, 0], [0.3, 0.3], counts=[1, 99])
    assert model.average_precision.value == pytest.approx(0.01)
    assert model.pr_auc_trapezoid.value == pytest.approx(0.505)


def test_the_table_holds_the_metrics():
    model = evaluate(TRUTH, SCORES["ties"])
    table, recall = model.table(0.7), model.metrics(0.7)["recall"]
    assert list(table.index) == list(CATALOGUE)
    assert tuple(table.loc["recall", ["value", "low", "high"]]) == astuple(recall)[:3]
