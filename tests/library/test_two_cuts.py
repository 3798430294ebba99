"""The best pair of cuts, against trying every pair on the rows themselves."""

from itertools import combinations_with_replacement

import numpy as np
import pytest

from cutline.metrics import Costs, InputError, decide, evaluate


def case(seed):
    rng = np.random.default_rng(seed)
    rows = int(rng.integers(8, 45))
    truth = np.append([True, False], rng.random(rows - 2) < rng.choice([0.15, 0.5]))
    scores = (rng.normal(size=rows) + truth * rng.choice([0, 2])).round(rng.choice([0, 2]))
    weights = rng.uniform(0.2, 3, rows) if seed % 3 == 0 else None
    prices = rng.integers([-5, 0, 0, -2], [10, 60, 90, 3]).astype(float)
    costs = Costs(prices[0], prices[1], prices[2] * rng.random(rows) ** (seed % 2), prices[3])
    limits = {
        "max_reviewed": rng.integers(0, rows // 2),
        "max_flagged": rng.integers(0, rows),
        "min_recall": rng.uniform(0.1, 0.9),
        "min_precision": rng.uniform(0.2, 1),
    }
    kept = {name: float(limit) for name, limit in limits.items() if rng.random() < 0.45}
    return truth, scores, weights, costs, float(rng.choice([0, 2, 9, 200])), kept


def cost_if_allowed(truth, scores, weights, costs, review_cost, limits, low, high):
    weights = np.ones(len(truth)) if weights is None else weights
    reviewed = (scores >= low) & (scores < high)
    acted = np.where(reviewed, truth, scores >= high)
    caught, flagged = weights[acted & truth].sum(), weights[acted].sum()
    found = {
        "max_reviewed": weights[reviewed].sum(),
        "max_flagged": flagged,
        "min_recall": caught / weights[truth].sum(),
        "min_precision": caught / flagged if flagged else 0,
    }
    for name, limit in limits.items():
        if (found[name] - limit) * (1 if name.startswith("max") else -1) > 1e-9:
            return np.inf
    prices = np.where(
        truth, np.where(acted, costs.tp, costs.fn), np.where(acted, costs.fp, costs.tn)
    )
    return float(weights @ (prices + review_cost * reviewed))


@pytest.mark.parametrize("seed", range(150))
def test_no_pair_that_keeps_the_limits_is_cheaper(seed):
    given = truth, scores, weights, costs, review_cost, limits = case(seed)
    pairs = combinations_with_replacement([*np.unique(scores), np.inf], 2)
    least = min(cost_if_allowed(*given, low, high) for low, high in pairs)
    model = evaluate(truth, scores, weights=weights)
    if least == np.inf:
        with pytest.raises(InputError, match="No two cuts"):
            decide(model, costs=costs, cost_review=review_cost, **limits)
        return
    best = decide(model, costs=costs, cost_review=review_cost, **limits)
    assert best.value == pytest.approx(least)
    assert cost_if_allowed(*given, best.bands.review_from, best.threshold) == pytest.approx(least)
    assert np.sum(list(best.bands.counts.values())) == pytest.approx(model.ranking.total)


def test_dear_reviews_leave_the_best_single_cut():
    truth, scores, _, costs, _, _ = case(4)
    model = evaluate(truth, scores)
    best = decide(model, costs=costs, cost_review=1e6)
    assert best.bands.review_from == best.threshold == decide(model, costs=costs).threshold


@pytest.mark.parametrize("baseline", [0.5, [0, 1, 1, 0], [False, True, True, False]])
def test_the_saving_against_todays_rule(baseline):
    model = evaluate([1, 1, 0, 0], [0.4, 0.9, 0.6, 0.1])
    best = decide(model, costs=Costs.of_action(10, loss=100, success_rate=0.5), baseline=baseline)
    assert best.savings["baseline"].value == 40


@pytest.mark.parametrize("baseline", ["rule", [1, 0], [0.2, 0.3, 1, 0], float("nan")])
def test_a_rule_that_is_neither_a_threshold_nor_a_yes_or_no_is_refused(baseline):
    with pytest.raises(InputError, match="today's rule"):
        decide(evaluate([1, 1, 0, 0], [0.4, 0.9, 0.6, 0.1]), "f1", baseline=baseline)
