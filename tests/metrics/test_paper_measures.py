"""Likelihood ratios, F-beta, partial AUC, bands and floors, against independent arithmetic."""

from itertools import combinations_with_replacement

import numpy as np
import pytest
from made_cases import with_counts
from scipy import optimize, stats
from sklearn import metrics as sk

from cutline.metrics import Costs, InputError, compare, decide, evaluate, f_beta, partial_auc
from cutline.metrics.bands import pr_band, roc_band
from cutline.metrics.decision.assessment import Assessment
from cutline.metrics.intervals import Z
from cutline.metrics.post_test import post_test


def drawn(seed, rows=300, gap=1.2):
    rng = np.random.default_rng(seed)
    truth = rng.random(rows) < 0.3
    scores = (gap * truth + rng.normal(size=rows)).round(seed % 3 * 3)
    return truth, scores, rng.lognormal(0, 0.6, rows) if seed % 2 else None


@pytest.mark.parametrize("seed", range(12))
def test_the_values_are_scikit_learns(seed):
    truth, scores, weights = drawn(seed)
    model, flags = evaluate(truth, scores, weights=weights), scores >= 0.5
    found = model.metrics(0.5)
    positive, negative = sk.class_likelihood_ratios(truth, flags, sample_weight=weights)
    assert found["lr_positive"].value == pytest.approx(positive)
    assert found["lr_negative"].value == pytest.approx(negative)
    assert found["diagnostic_odds_ratio"].value == pytest.approx(positive / negative)
    for beta in (0.3, 2):
        expected = sk.fbeta_score(truth, flags, beta=beta, sample_weight=weights)
        assert model.metric(f_beta(beta), 0.5).value == pytest.approx(expected)
    for least in (0, 0.5, 0.9, 0.999):
        expected = sk.roc_auc_score(truth, scores, max_fpr=1 - least, sample_weight=weights)
        raw, standard = (model.metric(partial_auc(least, standardized=s)) for s in (False, True))
        width = 1 - least
        assert standard.value == pytest.approx(expected)
        assert raw.value == pytest.approx(
            width**2 / 2 + (2 * expected - 1) * (width - width**2 / 2)
        )
        assert 0 <= raw.low <= raw.value <= raw.high <= width + 1e-12


@pytest.mark.parametrize(
    "cells", [(26, 14, 15, 58), (1, 1, 30, 900), (40, 3, 0, 50), (0, 4, 9, 70)]
)
def test_the_likelihood_ratios_ends_are_where_the_score_test_turns(cells):
    tp, fp, fn, tn = cells
    found = with_counts(*cells).metric("lr_positive", 0.5)

    def chi_squared(ratio):
        def surprise(p):
            return -stats.binom.logpmf([tp, fp], [tp + fn, fp + tn], [ratio * p, p]).sum()

        bounds = 1e-12, min(1, 1 / ratio) - 1e-12
        p = optimize.minimize_scalar(surprise, bounds=bounds, options={"xatol": 1e-13}).x
        expected = [(tp + fn) * ratio * p, (fp + tn) * p, (tp + fn) * (1 - ratio * p)]
        return stats.chisquare(cells, [*expected, (fp + tn) * (1 - p)]).statistic

    assert (found.low == 0) == (tp == 0)
    for end in filter(None, (found.low, found.high)):
        assert chi_squared(end) == pytest.approx(Z**2, rel=1e-3)


def test_the_odds_ratios_ends_are_where_the_score_test_turns():
    found = with_counts(26, 14, 15, 58).metric("diagnostic_odds_ratio", 0.5)

    def table(tp):
        return np.array([tp, 40 - tp, 41 - tp, 32 + tp])

    for end in (found.low, found.high):
        tp = optimize.brentq(lambda n, end=end: n * (32 + n) - end * (40 - n) * (41 - n), 0, 40)
        assert stats.chisquare(table(26), table(tp)).statistic == pytest.approx(Z**2)


@pytest.mark.parametrize(
    ("cells", "key", "reason"),
    [
        ((5, 0, 2, 9), "lr_positive", "it is infinite, as there are no false positives"),
        ((5, 3, 0, 9), "diagnostic_odds_ratio", "it is infinite, as there are no false negatives"),
        ((0, 0, 2, 9), "lr_positive", "no case is flagged"),
        ((5, 3, 0, 0), "lr_negative", "every case is flagged"),
        ((5, 0, 2, 0), "lr_negative", "there are no negative cases"),
    ],
)
def test_an_infinite_or_empty_ratio_says_which(cells, key, reason):
    found = with_counts(*cells).metric(key, 0.5)
    assert (found.value, found.reason) == (None, reason)


def test_equal_weights_change_no_ratios_interval_by_much():
    truth, scores, _ = drawn(4)
    plain, weighted = (evaluate(truth, scores, weights=w) for w in (None, np.full(300, 50.0)))
    for key in ("lr_positive", "lr_negative", "diagnostic_odds_ratio"):
        one, other = plain.metric(key, 0.5), weighted.metric(key, 0.5)
        assert (other.low, other.high) == pytest.approx((one.low, one.high), rel=0.03)


@pytest.mark.parametrize("seed", [0, 2, 3])
def test_a_rows_influence_on_the_partial_auc_is_its_derivative(seed):
    truth, scores, weights = drawn(seed, 60)
    weights, area = np.ones(60) if weights is None else weights, partial_auc(0.77)

    def value(w):
        return area.compute(evaluate(truth, scores, weights=w).ranking.steps)

    slopes = [(value(weights + 1e-6 * row) - value(weights)) / 1e-6 for row in np.eye(60)]
    found = area.influence(evaluate(truth, scores, weights=weights).ranking, 0)
    np.testing.assert_allclose(found, slopes, atol=1e-7)


def test_over_all_specificities_the_paired_test_is_delongs():
    truth, scores, _ = drawn(2)
    models = evaluate(truth, scores, name="a"), evaluate(truth, scores + drawn(8)[1], name="b")
    whole, _, part, *_ = compare(*models, areas=[partial_auc(0)])
    assert (part.metric, part.p) == ("partial_auc", pytest.approx(whole.p))


@pytest.mark.parametrize("seed", range(8))
def test_a_floor_on_specificity_is_searched_exactly(seed):
    truth, scores, _ = drawn(seed, 40)
    model, cuts = evaluate(truth, scores), [*np.unique(scores), np.inf]
    allowed = [cut for cut in cuts if np.mean(scores[~truth] < cut) >= 0.8]
    best = max(np.sum(scores[truth] >= cut) for cut in allowed)
    assert decide(model, "recall", min_specificity=0.8).counts.tp == best

    def cost(low, high):
        reviews = np.sum((scores >= low) & (scores < high))
        return 9 * np.sum(scores[truth] < low) + np.sum(scores[~truth] >= high) + 2 * reviews

    least = min(
        cost(*pair) for pair in combinations_with_replacement(cuts, 2) if pair[1] in allowed
    )
    found = decide(model, costs=Costs(fn=9, fp=1), cost_review=2, min_specificity=0.8)
    assert found.value == least


def test_a_guaranteed_specificity_passes_the_binomial_test_and_no_looser_cut_does():
    truth, scores, _ = drawn(2)
    counts = decide(evaluate(truth, scores), "recall", min_specificity=0.8, guarantee=0.95).counts

    def p(cleared):
        return stats.binomtest(cleared, counts.negatives, 0.8, alternative="greater").pvalue

    most = max(n for n in range(counts.negatives) if p(counts.negatives - n) <= 0.05)
    assert counts.fp <= most
    assert counts.tp == np.sum(scores[truth] > np.sort(scores[~truth])[-most - 1])
    with pytest.raises(InputError, match="at least 2,995 negative cases"):
        decide(evaluate(truth, scores), "recall", min_specificity=0.999, guarantee=0.95)


def test_the_chance_after_a_test_is_bayes_rule():
    model = with_counts(90, 20, 10, 80)
    found = post_test(Assessment.at(model, 0.5), 0.01)
    assert found["flagged"].value == pytest.approx(0.009 / (0.009 + 0.99 * 0.2))
    assert found["not_flagged"].value == pytest.approx(0.001 / (0.001 + 0.99 * 0.8))
    assert found["flagged"].low < found["flagged"].value < found["flagged"].high


def test_no_false_positive_in_a_few_cases_does_not_make_a_flag_certain():
    found = post_test(Assessment.at(with_counts(9, 0, 1, 10), 0.5), 0.01)["flagged"]
    assert (found.value, found.high) == (1, 1)
    assert 0.01 < found.low < 0.1


def test_the_bands_hold_the_true_curves():
    rates, recalls = np.array([0.01, 0.1, 0.5]), np.array([0.2, 0.5, 0.9])
    alarms = stats.norm.sf(1.2 + stats.norm.isf(recalls))
    truths = stats.norm.sf(stats.norm.isf(rates) - 1.2), 3 * recalls / (3 * recalls + 7 * alarms)
    held, widths = [], []
    for seed in range(2, 1202, 6):
        model = evaluate(*drawn(seed)[:2])
        for band, true in zip(
            (roc_band(model, rates), pr_band(model, recalls)), truths, strict=True
        ):
            held.append((band.low <= true) & (true <= band.high))
            widths.append(band.high[1] - band.low[1])
    assert np.reshape(held, (-1, 6)).mean(axis=0).min() >= 0.92
    assert np.mean(widths) < 0.33


@pytest.mark.parametrize(
    "make", [lambda: f_beta(0), lambda: partial_auc(1), lambda: partial_auc(90)]
)
def test_a_parameter_out_of_range_is_refused(make):
    with pytest.raises(InputError, match="such as"):
        make()
