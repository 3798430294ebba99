"""Intervals for unweighted cases, against independent arithmetic."""

import numpy as np
import pytest
from made_cases import SCORES, TRUTH, with_counts
from scipy import stats

from cutline.metrics import evaluate

Z = stats.norm.ppf(0.975)
TABLES = [(94, 50, 6, 850), (5, 0, 0, 9), (0, 2, 3, 1)]


def ends(estimate):
    return estimate.low, estimate.high


def wilson(hits, cases):
    return np.array(stats.binomtest(hits, cases).proportion_ci(method="wilson"))


def hanley_mcneil(auc, few, many):
    auc = max(auc, 1 - auc)
    q1, q2 = auc / (2 - auc), 2 * auc**2 / (1 + auc)
    return (auc * (1 - auc) + (few - 1) * (q1 - auc**2) + (many - 1) * (q2 - auc**2)) / (few * many)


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
def test_roc_auc_has_delongs_error_and_a_score_interval(kind):
    positives, negatives = SCORES[kind][TRUTH == 1, None], SCORES[kind][TRUTH == 0]
    pairs = (positives > negatives) + (positives == negatives) / 2
    se = np.hypot(stats.sem(pairs.mean(axis=0)), stats.sem(pairs.mean(axis=1)))
    found = evaluate(TRUTH, SCORES[kind]).roc_auc
    assert found.se == pytest.approx(se)
    scale = se**2 / hanley_mcneil(found.value, *sorted(pairs.shape))
    for end in ends(found):
        spread = np.sqrt(scale * hanley_mcneil(end, *sorted(pairs.shape)))
        assert abs(found.value - end) == pytest.approx(Z * spread)
    assert found.low < found.value < found.high


@pytest.mark.parametrize("area", ["average_precision", "pr_auc_trapezoid"])
@pytest.mark.parametrize("kind", ["ties", "probabilities"])
def test_a_pr_area_has_the_error_of_a_jackknife(kind, area):
    rows = np.arange(len(TRUTH))
    left_out = [
        getattr(evaluate(TRUTH[rows != row], SCORES[kind][rows != row]), area).value for row in rows
    ]
    se = np.std(left_out) * np.sqrt(len(rows) - 1)
    assert getattr(evaluate(TRUTH, SCORES[kind]), area).se == pytest.approx(se, rel=0.03)


@pytest.mark.parametrize("extra", [None, "weights", "groups"])
def test_the_trapezoid_is_as_unsure_as_the_few_cases_above_a_large_tie(extra):
    def sample(seed):
        rng = np.random.default_rng(seed)
        scores = rng.choice(3, 20_000, p=[0.497, 0.5, 0.003])
        truth = rng.random(20_000) < np.array([0.1, 0.5, 0.7])[scores]
        extras = {"weights": rng.uniform(0.8, 1.2, 20_000), "groups": np.arange(20_000) // 2}
        return evaluate(truth, scores, **{extra: extras[extra]} if extra else {}).pr_auc_trapezoid

    areas = [sample(seed) for seed in range(60)]
    spread = np.std([area.value for area in areas])
    assert np.mean([area.se for area in areas]) == pytest.approx(spread, rel=0.25)


@pytest.mark.parametrize(
    ("truth", "scores", "value"),
    [
        ([0, 0, 1, 1], [2, 2, 2, 2], 0.5),
        ([0, 1, 0], [1, 2, 3], 0.5),
    ],
    ids=["constant", "one positive"],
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
