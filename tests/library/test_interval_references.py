"""Intervals for unweighted cases, against independent arithmetic."""

import numpy as np
import pytest
from made_cases import SCORES, TRUTH, with_counts
from scipy import special, stats

from cutline.metrics import evaluate

Z = stats.norm.ppf(0.975)
TABLES = [(94, 50, 6, 850), (5, 0, 0, 9), (0, 2, 3, 1)]


def ends(estimate):
    return estimate.low, estimate.high


def wilson(hits, cases):
    return np.array(stats.binomtest(hits, cases).proportion_ci(method="wilson"))


def logit_interval(value, se):
    return special.expit(special.logit(value) + np.array([-Z, Z]) * se / (value * (1 - value)))


@pytest.mark.parametrize(("tp", "fp", "fn", "tn"), TABLES)
def test_rates_have_scipys_wilson_interval(tp, fp, fn, tn):
    found = with_counts(tp, fp, fn, tn).metrics()
    for key, (hits, others) in {
        "accuracy": (tp + tn, fp + fn),
        "precision": (tp, fp),
        "recall": (tp, fn),
        "specificity": (tn, fp),
        "fpr": (fp, tn),
        "fnr": (fn, tp),
        "npv": (tn, fn),
    }.items():
        assert ends(found[key]) == pytest.approx(wilson(hits, hits + others)), key
    jaccard = wilson(tp, tp + fp + fn)
    assert ends(found["f1"]) == pytest.approx(2 * jaccard / (1 + jaccard))


def test_balanced_accuracy_matches_newcombes_example():
    # Newcombe (1998), method 10: 56/70 - 48/80 lies in 0.0524 to 0.3339. That is TPR - FPR.
    found = with_counts(56, 48, 14, 32).metrics()["balanced_accuracy"]
    assert 2 * np.array(ends(found)) - 1 == pytest.approx([0.0524, 0.3339], abs=5e-5)


def test_mcc_and_kappa_agree_with_a_bootstrap_of_many_cases():
    cells = np.array([400, 200, 100, 1300])
    tp, fp, fn, tn = np.random.default_rng(3).multinomial(2000, cells / 2000, 20_000).T / 2000
    chance = (tp + fp) * (tp + fn) + (tn + fn) * (tn + fp)
    found = with_counts(*cells).metrics()
    for key, draws in {
        "mcc": (tp * tn - fp * fn) / np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)),
        "kappa": (tp + tn - chance) / (1 - chance),
    }.items():
        assert ends(found[key]) == pytest.approx(np.quantile(draws, [0.025, 0.975]), abs=0.003)


def test_a_few_right_answers_do_not_prove_a_perfect_mcc():
    found = with_counts(5, 0, 0, 5).metrics()["mcc"]
    assert found.low < 0.7
    assert found.high == 1


@pytest.mark.parametrize("kind", sorted(SCORES.keys() - {"constant"}))
def test_roc_auc_has_delongs_interval_on_the_logit_scale(kind):
    positives, negatives = SCORES[kind][TRUTH == 1, None], SCORES[kind][TRUTH == 0]
    pairs = (positives > negatives) + (positives == negatives) / 2
    se = np.hypot(stats.sem(pairs.mean(axis=0)), stats.sem(pairs.mean(axis=1)))
    found = evaluate(TRUTH, SCORES[kind]).roc_auc
    assert found.se == pytest.approx(se)
    assert ends(found) == pytest.approx(logit_interval(pairs.mean(), se))


def test_average_precision_has_boyds_logit_interval():
    found = evaluate(TRUTH, SCORES["ties"]).average_precision
    half = Z / np.sqrt(TRUTH.sum() * found.value * (1 - found.value))
    expected = special.expit(special.logit(found.value) + np.array([-half, half]))
    assert ends(found) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("truth", "scores", "value"),
    [
        ([0, 0, 1, 1], [1, 2, 3, 4], 1),
        ([0, 0, 1, 1], [4, 3, 2, 1], 0),
        ([0, 0, 1, 1], [2, 2, 2, 2], 0.5),
        ([0, 1, 0], [1, 2, 3], 0.5),
    ],
    ids=["perfect", "reversed", "constant", "one positive"],
)
def test_roc_auc_without_a_spread_has_no_interval(truth, scores, value):
    found = evaluate(truth, scores).roc_auc
    assert (found.value, *ends(found)) == (value, None, None)


def test_a_better_average_precision_never_gets_a_lower_bound():
    lows = []
    for above_one_negative in (20, 10, 5, 2, 1):
        truth = [1] * (100 - above_one_negative) + [0] + [1] * above_one_negative + [0] * 100
        lows.append(evaluate(truth, -np.arange(len(truth))).average_precision.low)
    assert lows == sorted(lows)
    assert lows[-1] > 0.9
