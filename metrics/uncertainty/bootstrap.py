"""The bootstrap behind intervals under sampling weights.

Every row is resampled, so the class sizes vary too: each case is drawn a Poisson(1)
number of times. Rows of one class that lie between the same cuts and weigh about the
same are drawn as one pool with the same mean and variance, so the cost does not grow
with the number of rows.
"""

from collections.abc import Callable
from operator import call
from typing import Any

import numpy as np

from cutline.metrics.confusion import Confusion
from cutline.metrics.core.arrays import Floats, divide, evenly_spaced
from cutline.metrics.core.threads import parallel_map
from cutline.metrics.intervals import SEED
from cutline.metrics.ranking import Ranking, SortedScores, Steps

RESAMPLES = 1000
MOST_STEPS = 200
_WEIGHT_OCTAVES = 16
# A case is light if it makes at most this share of the variance between its two cuts.
_LIGHT_SHARE = 0.05
# NumPy draws no Poisson number with a mean much above this.
_MOST_DRAWS = 1e18


def resample_counts(ranking: Ranking, threshold: float) -> Confusion[Floats]:
    """Return the counts at one threshold, once for each resample."""
    positives, negatives = _resample_classes(ranking, np.array([ranking.flipped(threshold)]))
    return Confusion(positives[:, 1], negatives[:, 1], positives[:, 0], negatives[:, 0])


def resample_steps(ranking: Ranking) -> Steps:
    """Return the steps of the curves, once for each resample, merged to at most MOST_STEPS."""
    scores = ranking.positive_scores
    scores = scores[evenly_spaced(len(scores), MOST_STEPS)]
    # A cut just above each score keeps its ties apart from the cases that outrank it.
    cuts = np.union1d(scores, np.nextafter(scores, np.inf))
    positives, negatives = (slots[:, ::-1] for slots in _resample_classes(ranking, cuts))
    tp, fp = positives.cumsum(axis=1), negatives.cumsum(axis=1)
    return Steps(tp, fp, tp - positives, fp - negatives, tp[:, -1], fp[:, -1])


def _resample_classes(ranking: Ranking, cuts: Floats) -> tuple[Floats, Floats]:
    rng = np.random.default_rng(SEED)
    sides = ranking.positives, ranking.negatives
    # The many negatives are pooled while the positives are drawn. The draws keep their order.
    steps: list[Callable[[], Any]] = [
        lambda: _draw(_pools(sides[0], cuts), rng),
        lambda: _pools(sides[1], cuts),
    ]
    positives, pools = parallel_map(call, steps, len(ranking.scores))
    negatives = _draw(pools, rng)
    if ranking.sample.fixed_mix:
        for drawn, side in zip((positives, negatives), sides, strict=True):
            drawn *= divide(side.total, drawn.sum(axis=1, keepdims=True))
    return positives, negatives


def _pools(cases: SortedScores, cuts: Floats) -> tuple[Floats, Floats, float]:
    """Return each pool's mean and variance below, between and above the cuts, and their unit."""
    shape = (2, len(cuts) + 1, _WEIGHT_OCTAVES)
    if len(cases.scores) == 0:
        return np.zeros(shape[1:]), np.zeros(shape[1:]), 1.0
    weights = np.ones(len(cases.scores)) if cases.weights is None else cases.weights
    heaviest = weights.max()
    weights = np.divide(weights, heaviest, dtype=float)
    amounts = weights if cases.counts is None else weights * cases.counts
    # A float's exponent follows its 52 bits of fraction, and is 1023 for a weight of 1.
    octave = np.minimum(1023 - (weights.view(np.int64) >> 52), _WEIGHT_OCTAVES - 1)
    slot_sizes = np.diff(np.searchsorted(cases.scores, cuts), prepend=0, append=len(weights))
    pool = np.repeat(np.arange(len(slot_sizes)) * _WEIGHT_OCTAVES, slot_sizes)
    pool += octave
    sums = [np.bincount(pool, a, shape[1] * shape[2]) for a in (amounts, amounts * weights)]
    mean, variance = np.array(sums, float).reshape(shape)
    _join_light_pools(mean, variance)
    return mean, variance, float(heaviest)


def _draw(pools: tuple[Floats, Floats, float], rng: np.random.Generator) -> Floats:
    """Return the weight drawn below, between and above the cuts: one row for each resample."""
    mean, variance, heaviest = pools
    drawn = np.zeros((len(mean), RESAMPLES))
    slots, _ = used = np.nonzero(variance)
    unit = np.maximum(variance[used] / mean[used], mean[used] / _MOST_DRAWS)
    for slot, expected, weight in zip(slots, mean[used] / unit, unit * heaviest, strict=True):
        drawn[slot] += weight * rng.poisson(expected, RESAMPLES)
    return drawn.T


def _join_light_pools(mean: Floats, variance: Floats) -> None:
    """Merge each slot's light pools in place: they sum to a bell curve, so one draw will do."""
    one_case = np.square(divide(variance, mean, otherwise=0))
    is_light = one_case <= _LIGHT_SHARE * variance.sum(axis=1, keepdims=True)
    # The last octave is the lightest, so it is light if any case is.
    for sums in (mean, variance):
        light = np.sum(sums, axis=1, where=is_light)
        sums[is_light] = 0
        sums[:, -1] += light
