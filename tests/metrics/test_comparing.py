"""Paired differences, against their definitions and against resampling."""

import numpy as np
import pytest
from made_cases import binormal
from scipy.stats import binomtest, chisquare, norm, t
from sklearn.metrics import f1_score

from cutline.metrics import Costs, InputError, evaluate, evaluate_classes
from cutline.metrics.comparison.binary import compare
from cutline.metrics.comparison.crossing import crossing
from cutline.metrics.ranking import areas
from cutline.present.text.comparison import verdict_on

AREAS = {"roc_auc": areas.roc_auc, "average_precision": areas.average_precision}
RNG = np.random.default_rng(5)
TRUTH, FIRST = binormal(400)
TRUTH = TRUTH == 1
FIRST = FIRST.round(1)
SECOND = (FIRST + RNG.normal(0, 0.8, 400)).round(1)


def models(*scores, truth=TRUTH, **amounts):
    return [
        evaluate(truth, s, name=name, **amounts) for name, s in zip("abcd", scores, strict=False)
    ]


def by_metric(differences):
    return {difference.metric: difference for difference in differences}


def test_delong_by_its_definition():
    pairs = [
        (s[TRUTH, None] > s[~TRUTH]) + (s[TRUTH, None] == s[~TRUTH]) / 2 for s in (FIRST, SECOND)
    ]
    gaps = pairs[0] - pairs[1]
    se = np.sqrt(sum(gaps.mean(axis=axis).var(ddof=1) / gaps.shape[1 - axis] for axis in (0, 1)))
    found = by_metric(compare(*models(FIRST, SECOND)))["roc_auc"]
    assert found.difference == pytest.approx(gaps.mean())
    assert found.p == pytest.approx(2 * norm.sf(abs(gaps.mean()) / se))
    assert found.high == pytest.approx(gaps.mean() + norm.ppf(0.975) * se)


@pytest.mark.parametrize("weighted", [False, True])
def test_the_areas_intervals_match_a_paired_bootstrap(weighted):
    rng = np.random.default_rng(0)
    weights = rng.lognormal(0, 0.5, 400) if weighted else np.ones(400)
    draws = []
    for _ in range(500):
        times = rng.poisson(1, 400) * weights
        a, b = models(FIRST, SECOND, weights=times)
        steps = a.ranking.steps, b.ranking.steps
        draws.append([np.subtract(*map(area, steps)) for area in AREAS.values()])
    found = by_metric(compare(*models(FIRST, SECOND, weights=weights if weighted else None)))
    for key, spread in zip(AREAS, np.std(draws, axis=0), strict=True):
        assert (found[key].high - found[key].low) / 3.92 == pytest.approx(spread, rel=0.15)


def test_mcnemar_and_cost_at_each_models_threshold():
    a, b = (model.with_costs(Costs(fp=1, fn=5)) for model in models(FIRST, SECOND))
    found = by_metric(compare(a, b, thresholds=[0.5, 1.0]))
    right_a, right_b = (FIRST >= 0.5) == TRUTH, (SECOND >= 1.0) == TRUTH
    for key, among in (("accuracy", True), ("recall", TRUTH)):
        wins, losses = (right_a & ~right_b & among).sum(), (right_b & ~right_a & among).sum()
        assert found[key].p == pytest.approx(binomtest(wins, wins + losses).pvalue)
    extra = np.where(TRUTH, 5, 1) * (right_b * 1 - right_a)
    assert found["cost"].difference == extra.sum()
    assert found["cost"].high == pytest.approx(extra.sum() + 1.959964 * 20 * extra.std(ddof=1))


def test_equal_weights_give_mcnemars_chi_squared_and_students_t_on_the_positives():
    plain = by_metric(compare(*models(FIRST, SECOND), thresholds=0.5))
    found = by_metric(compare(*models(FIRST, SECOND, weights=np.full(400, 2.5)), thresholds=0.5))
    right_a, right_b = (FIRST >= 0.5) == TRUTH, (SECOND >= 0.5) == TRUTH
    wins_and_losses = (right_a & ~right_b).sum(), (right_b & ~right_a).sum()
    assert found["accuracy"].p == pytest.approx(chisquare(wins_and_losses).pvalue)
    for key in AREAS:
        ratio = (found[key].high - found[key].low) / (plain[key].high - plain[key].low)
        assert ratio == pytest.approx(t.ppf(0.975, TRUTH.sum()) / norm.ppf(0.975))


def test_counts_equal_repeated_rows():
    counts = RNG.integers(1, 4, 400)
    rows = np.repeat(np.arange(400), counts)
    counted = compare(*models(FIRST, SECOND, counts=counts))
    repeated = compare(*models(FIRST[rows], SECOND[rows], truth=TRUTH[rows]))
    for one, other in zip(counted, repeated, strict=True):
        assert (one.difference, one.low, one.p) == pytest.approx(
            (other.difference, other.low, other.p)
        )


def test_several_pairs_are_adjusted_by_holms_method():
    third = FIRST + np.random.default_rng(1).normal(0, 0.4, 400)
    found = sorted(
        (d for d in compare(*models(FIRST, SECOND, third)) if d.metric == "roc_auc"),
        key=lambda difference: difference.p,
    )
    expected = np.maximum.accumulate(
        [d.p * times for d, times in zip(found, (3, 2, 1), strict=True)]
    )
    assert [d.p_adjusted for d in found] == pytest.approx(expected.clip(max=1))


def test_holms_method_never_ranks_a_larger_p_as_clearer():
    # Two of the pairs are the same pair, so their p-values tie.
    found = [d for d in compare(*models(FIRST, SECOND, SECOND)) if d.metric == "roc_auc"]
    assert 0 < found[0].p == found[1].p < 1 / 3
    assert [d.p_adjusted for d in found] == pytest.approx([3 * found[0].p, 3 * found[0].p, 1])


def test_verdicts():
    def said(*scores):
        pair = models(*scores)
        return " ".join(verdict_on(pair, compare(*pair)))

    assert said(np.zeros(400), FIRST).startswith("Use “b”. “b” is better than “a”")
    assert said(FIRST, 2 * FIRST).startswith(
        "No clear choice. This data cannot tell “a” and “b” apart"
    )
    assert by_metric(compare(*models(FIRST, FIRST)))["roc_auc"].p == 1


def test_crossing_curves_and_dissenting_areas_are_pointed_out():
    rng = np.random.default_rng(0)
    truth = rng.random(6000) < 0.1
    noise = rng.normal(size=(2, 6000))
    sharp = np.where(truth, 1.6 + 2 * noise[0], noise[0])
    even = np.where(truth, 0.95 + 0.6 * noise[1], noise[1])
    pair = models(sharp, even, truth=truth)
    said = " ".join(verdict_on(pair, compare(*pair)))
    assert said.startswith("No model is better on every count")
    assert "“a” is better than “b” at the top" in said
    assert said.index("for “a” at false positive rates") < said.index("and for “b” at")
    assert crossing(*models(FIRST, SECOND)) == {}


def test_models_must_share_their_rows():
    with pytest.raises(InputError, match="labels differ"):
        compare(evaluate(TRUTH, FIRST), evaluate(TRUTH[::-1], FIRST))


@pytest.mark.parametrize("decimals", [0, 6])
def test_the_curves_of_equal_models_are_seldom_said_to_cross(decimals):
    rng, truth = np.random.default_rng(0), np.arange(1500) < 300
    pairs = (rng.normal(1.2 * truth, size=(2, 1500)).round(decimals) for _ in range(100))
    assert sum(bool(crossing(*models(*pair, truth=truth))) for pair in pairs) <= 2


def test_the_interval_shown_leaves_out_zero_just_when_the_difference_is_clear():
    rng, truth, disagreed = np.random.default_rng(0), np.arange(80) < 30, 0
    for _ in range(40):
        scores = rng.normal(np.outer([0.6, 1, 1.4, 1.8], truth))
        for each in compare(*models(*scores, truth=truth), thresholds=0.6):
            assert (each.low_adjusted > 0 or each.high_adjusted < 0) == each.is_clear
            disagreed += (each.low > 0 or each.high < 0) != each.is_clear
    assert disagreed > 20


def test_each_model_is_priced_with_its_own_costs():
    a, b = models(FIRST, FIRST)
    a, b = a.with_costs(Costs(fp=1, fn=5)), b.with_costs(Costs(fp=2, fn=5))
    assert by_metric(compare(a, b, thresholds=0.5))["cost"].difference == -a.at(0.5).fp


@pytest.mark.parametrize("given", [0.5, np.float32(0.5), np.array([0.5, 0.5]), (0.5, 0.5)])
def test_thresholds_come_in_any_form(given):
    pair = models(FIRST, SECOND)
    assert compare(*pair, thresholds=given) == compare(*pair, thresholds=[0.5, 0.5])


@pytest.mark.parametrize("given", [[0.5], [1, 2, 3], "high", [[1, 2], [3, 4]]])
def test_other_thresholds_are_refused(given):
    with pytest.raises(InputError, match="one for each of the 2"):
        compare(*models(FIRST, SECOND), thresholds=given)


@pytest.mark.parametrize("kind", [None, "counts", "weights", "groups"])
def test_many_classes_match_scikit_learn_and_a_paired_bootstrap(kind):
    rng = np.random.default_rng(0)
    truth, sizes = rng.integers(4, size=600), rng.integers(1, 4, 600)
    answers = [np.where(rng.random(600) < r, truth, rng.integers(4, size=600)) for r in (0.7, 0.5)]
    how = {kind: np.arange(600) // 3 if kind == "groups" else sizes} if kind else {}
    pair = [evaluate_classes(truth, y_pred=each, **how) for each in answers]
    _, *found = compare(*pair)

    def gaps(weights):
        a, b = (f1_score(truth, each, average=None, sample_weight=weights) for each in answers)
        return [(a - b).mean(), *(a - b)]

    def resample():
        times = rng.poisson(sizes if kind == "counts" else 1, 600)
        return {"weights": times * sizes, "groups": times[:200].repeat(3)}.get(kind, times)

    assert [each.of_class for each in found] == [None, "0", "1", "2", "3"]
    expected = gaps(sizes if kind in ("counts", "weights") else None)
    assert [each.difference for each in found] == pytest.approx(expected)
    spread = np.std([gaps(resample()) for _ in range(200)], axis=0)
    assert [(each.high - each.low) / 3.92 for each in found] == pytest.approx(spread, rel=0.2)
    assert pair[0].against_rest(1) is pair[0].against_rest("1")
