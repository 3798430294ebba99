"""The best pair of cuts, against trying every pair on the rows themselves."""

import re
from functools import partial
from itertools import combinations_with_replacement

import numpy as np
import pytest
from scipy.stats import norm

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


@pytest.mark.parametrize("seed", range(150))
def test_the_nearest_limit_that_is_named_can_be_kept(seed):
    truth, scores, _, costs, review_cost, limits = case(seed)
    limits |= {"min_recall": 0.97, "max_reviewed": 1, "max_flagged": int(truth.sum())}
    limits.pop("min_precision", None)
    best = partial(decide, evaluate(truth, scores), costs=costs, cost_review=review_cost)
    try:
        best(**limits)
    except InputError as error:
        [recall] = re.findall(
            r"and at most 1 reviewed, the highest recall is ([\d.]+)%", str(error)
        )
        assert best(**limits | {"min_recall": float(recall) / 100}).counts.flagged <= truth.sum()
        with pytest.raises(InputError):
            best(**limits | {"min_recall": float(recall) / 100 + 0.0011})
    else:
        assert best(**limits).counts.fn <= 0.03 * truth.sum()


def test_guaranteed_floors_of_two_cuts_hold_on_new_cases():
    kept, floors = [], {"min_recall": 0.9, "min_precision": 0.8}
    for seed in range(200):
        rng = np.random.default_rng(seed)
        truth = rng.random(800) < 0.3
        model = evaluate(truth, rng.normal(1.5 * truth))
        best = decide(model, costs=Costs(fn=9, fp=9), cost_review=6, guarantee=0.9, **floors)
        recall, alarms = norm.sf(best.bands.review_from - 1.5), 0.7 * norm.sf(best.threshold)
        kept.append((recall >= 0.9, 0.3 * recall / (0.3 * recall + alarms) >= 0.8))
    assert np.mean(kept, axis=0).min() >= 0.85, np.mean(kept, axis=0)


def test_a_guarantee_keeps_today_s_rule():
    truth, scores = np.arange(400) % 2, np.arange(400) % 2 + np.arange(400) % 7 / 4
    best = decide(evaluate(truth, scores), costs=Costs(fn=1, fp=9), min_recall=0.5, baseline=0.3)
    safer = best.guaranteed
    today = 9 * np.sum((scores >= 0.3) & (truth == 0))
    assert safer.savings["baseline"].value == today - safer.value
