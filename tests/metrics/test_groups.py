"""Rows of one group add no certainty, in any interval, test or resampling."""

import numpy as np
import pytest
from scipy.special import expit, softmax

from cutline.metrics import (
    Calibration,
    Costs,
    compare,
    decide,
    evaluate,
    evaluate_classes,
    segments,
)
from cutline.metrics.core.sample import Sample
from cutline.metrics.uncertainty.folds import random_folds

RNG = np.random.default_rng(0)
CASES, COPIES = 600, 5
SCORES = expit(RNG.normal(-1, 1.5, CASES))
TRUTH = RNG.random(CASES) < SCORES
OTHER = expit(RNG.normal(1.2 * TRUTH - 1))
ROWS = RNG.permutation(np.repeat(np.arange(CASES), COPIES))


def width(estimate):
    return estimate.high - estimate.low


def both(scores=SCORES, weights=None):
    """The cases once each, and five copies of each in a group."""
    copied = None if weights is None else weights[ROWS]
    once = evaluate(TRUTH, scores, weights=weights)
    return once, evaluate(TRUTH[ROWS], scores[ROWS], groups=ROWS, weights=copied)


@pytest.mark.parametrize("weights", [None, RNG.lognormal(0, 0.5, CASES)])
@pytest.mark.parametrize("what_if", [None, 0.05])
def test_copies_of_a_case_leave_every_interval_as_wide(weights, what_if):
    once, copied = (m.what_if(what_if) if what_if else m for m in both(weights=weights))
    found = copied.metrics(0.4)
    for key, expected in once.metrics(0.4).items():
        if expected.low is not None:
            assert found[key].value == pytest.approx(expected.value), key
            assert width(found[key]) == pytest.approx(width(expected), rel=0.2), key


def test_and_costs_comparisons_calibration_and_segments():
    (once, copied), (other_once, other_copied) = both(), both(OTHER)
    costs = Costs(fn=5, fp=1)
    totals = [model.with_costs(costs).metric("cost").se for model in (once, copied)]
    assert totals[1] == pytest.approx(COPIES * totals[0], rel=0.02)
    for expected, found in zip(
        compare(once, other_once), compare(copied, other_copied), strict=True
    ):
        assert width(found) == pytest.approx(width(expected), rel=0.1), found.metric
    plain, grouped = Calibration(once), Calibration(copied)
    assert grouped.slope.se == pytest.approx(plain.slope.se, rel=0.15)
    assert Calibration(evaluate(TRUTH[ROWS], SCORES[ROWS])).p < 0.005 < grouped.p
    assert width(grouped.bins()).mean() == pytest.approx(width(plain.bins()).mean(), rel=0.1)
    half = np.arange(CASES) % 2
    sizes = [
        [s.positives for s in segments(m, {"h": h})]
        for m, h in ((once, half), (copied, half[ROWS]))
    ]
    assert sizes[1] == pytest.approx(sizes[0])


def test_and_those_of_many_classes():
    truth = RNG.integers(3, size=CASES)
    scores = softmax(RNG.normal(1.5 * np.eye(3)[truth]), axis=1)
    once = evaluate_classes(truth, scores)
    copied = evaluate_classes(truth[ROWS], scores[ROWS], groups=ROWS)
    for expected, found in (
        (once.metrics(), copied.metrics()),
        (once.per_class["1"], copied.per_class["1"]),
    ):
        for key, each in expected.items():
            if each.low is not None:
                assert width(found[key]) == pytest.approx(width(each), rel=0.2), key


def test_a_fold_never_parts_a_group():
    folds = random_folds(Sample(TRUTH[ROWS], groups=ROWS), 5, np.random.default_rng(0))
    assert len(set(zip(ROWS[folds.rows], folds.fold, strict=True))) == CASES


def test_a_guarantee_rests_on_the_groups():
    found = [decide(m, "precision", min_recall=0.8, guarantee=0.95).counts for m in both()]
    assert found[1].tp / COPIES == pytest.approx(found[0].tp, abs=1)


def test_one_group_gives_values_and_no_intervals():
    found = evaluate(TRUTH, SCORES, groups=["a"] * CASES).metrics()
    assert found["recall"].value == evaluate(TRUTH, SCORES).metric("recall").value
    assert {each.low for each in found.values()} == {None}
