from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from made_cases import COUNTS, ODD_SCORES, SCORES, TRUTH, count_by_hand, every_cut

from cutline.metrics import InputError, evaluate
from cutline.metrics.core.decimals import shortest_decimal
from cutline.metrics.thresholds import cut_at

EXACT = {
    "f1": lambda tp, fp, fn, tn: Fraction(2 * tp, 2 * tp + fp + fn),
    "youden": lambda tp, fp, fn, tn: Fraction(tp, tp + fn) - Fraction(fp, fp + tn),
}


def tables(truth, scores, counts=1):
    """The counts at every cut, from flagging none to flagging all."""
    cuts = every_cut(scores)[::-1]
    return [tuple(map(int, count_by_hand(truth, scores, cut, counts))) for cut in cuts]


def best_by_hand(objective, truth, scores, counts=1):
    return max(tables(truth, scores, counts), key=lambda table: EXACT[objective](*table))


@pytest.mark.parametrize("objective", EXACT)
@pytest.mark.parametrize("kind", SCORES)
def test_the_best_threshold_is_the_best_of_all_cuts(kind, objective):
    scores = SCORES[kind]
    found = evaluate(TRUTH, scores, counts=COUNTS).best_threshold(objective)
    expected = best_by_hand(objective, TRUTH, scores, COUNTS)
    assert count_by_hand(TRUTH, scores, found, COUNTS) == expected


@pytest.mark.parametrize("objective", EXACT)
@pytest.mark.parametrize("weights", [None, np.full(8, 0.1)], ids=["plain", "weighted"])
def test_of_equally_good_cuts_the_one_that_flags_fewest_wins(objective, weights):
    rng = np.random.default_rng(0)
    for _ in range(60):
        truth, scores = np.append([0, 1], rng.integers(0, 2, 6)), rng.integers(0, 6, 8)
        found = evaluate(truth, scores, weights=weights).best_threshold(objective)
        assert count_by_hand(truth, scores, found) == best_by_hand(objective, truth, scores)


@pytest.mark.parametrize("kind", SCORES)
def test_the_top_cases_never_split_a_tie(kind):
    model = evaluate(TRUTH, SCORES[kind])
    possible = [tp + fp for tp, fp, _, _ in tables(TRUTH, SCORES[kind])]
    for wanted in range(len(TRUTH) + 2):
        flagged = model.at(model.threshold_for_top(wanted)).flagged
        assert flagged == max(cases for cases in possible if cases <= wanted)


@pytest.mark.parametrize("kind", ODD_SCORES)
def test_the_default_threshold(kind):
    scores = ODD_SCORES[kind]
    model = evaluate(TRUTH, scores)
    if scores.min() >= 0 and scores.max() <= 1:
        assert model.default_threshold == 0.5
    else:
        misses = [abs(tp + fp - TRUTH.sum()) for tp, fp, _, _ in tables(TRUTH, scores)]
        assert abs(model.at().flagged - TRUTH.sum()) == min(misses)


@pytest.mark.parametrize("kind", ODD_SCORES)
def test_every_cut_has_a_finite_threshold(kind):
    ranking, distinct = evaluate(TRUTH, ODD_SCORES[kind]).ranking, np.unique(ODD_SCORES[kind])
    cuts = [cut_at(ranking, index) for index in range(len(distinct) + 1)]
    assert np.isfinite(cuts).all()
    assert np.searchsorted(distinct, cuts).tolist() == list(range(len(distinct) + 1))


@pytest.mark.parametrize("exponent", [-300, -4, 0, 290])
def test_no_decimal_in_the_gap_is_rounder(exponent):
    rng = np.random.default_rng(0)
    for _ in range(200):
        low = int(rng.integers(-3000, 3000))
        high = low + int(rng.choice([1, 3, 20, 400]))
        inside = range(high, low, -1)
        roundest = next(n for step in (10_000, 1000, 100, 10, 1) for n in inside if n % step == 0)
        above, at_most, expected = (
            float(Decimal(n).scaleb(exponent)) for n in (low, high, roundest)
        )
        assert shortest_decimal(above, at_most) == expected


@pytest.mark.parametrize("score", [0.1, 0.3, -2.5, 1e-310, 1e300, 0.0, 2.0**53])
def test_between_adjacent_floats_only_the_upper_will_do(score):
    assert shortest_decimal(np.nextafter(score, -np.inf), score) == score


def test_refusals():
    model = evaluate([0, 1], [0.2, 0.7])
    with pytest.raises(InputError, match=r"no objective “auc”.*“f1”.*“youden”"):
        model.best_threshold("auc")
    for cases in (-1, np.nan):
        with pytest.raises(InputError, match="0 or more"):
            model.threshold_for_top(cases)
    with pytest.raises(InputError, match="must be a number"):
        model.at(np.nan)


def test_rounding_in_the_weights_costs_the_top_no_case():
    model = evaluate([1, 0, 1, 0], [0.9, 0.8, 0.7, 0.6], weights=[0.1, 0.2, 0.3, 0.4])
    assert model.threshold_for_top(0.3) == 0.8


@pytest.mark.parametrize("seed", range(6))
def test_the_merge_finds_the_counts_of_every_cut(seed):
    rng = np.random.default_rng(seed)
    truth, scores = rng.random(200) < 0.3, rng.normal(size=200).round(seed % 3)
    ranking = evaluate(truth, scores).ranking
    flagged = scores >= ranking.every_cut[:, None]
    counts = ranking.at_places(ranking.every_place)
    assert counts.tp.tolist() == (flagged & truth).sum(axis=1).tolist()
    assert counts.fp.tolist() == (flagged & ~truth).sum(axis=1).tolist()
