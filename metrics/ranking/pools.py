"""Cases with neighbouring scores, added up."""

from dataclasses import dataclass

import numpy as np

from cutline.metrics.core.arrays import Floats, evenly_spaced

from . import Ranking


@dataclass(frozen=True)
class Pools:
    """Pools of scores, each with its start, mean score, amount and share of positives.

    `cases` is the sample size that the rate rests on; under weights it is less than the rows.
    """

    start: Floats
    score: Floats
    amount: Floats
    rate: Floats
    cases: Floats


def pool(ranking: Ranking, starts: Floats) -> Pools:
    """Return one pool from each of the rising `starts` up to the next. Empty ones are left out."""
    unit = 1.0 if ranking.sample.weights is None else float(ranking.sample.weights.max())
    sums = np.zeros((2, 3, len(starts)))
    for total, side in zip(sums, (ranking.positives, ranking.negatives), strict=True):
        first = np.searchsorted(side.scores, starts)
        filled = np.diff(first, append=len(side.scores)) > 0
        amounts = side.amounts if side.weights is None else side.amounts / unit
        squares = amounts if side.weights is None else amounts * (side.weights / unit)
        for row, values in zip(total, (amounts, amounts * side.scores, squares), strict=True):
            row[filled] = np.add.reduceat(values, first[filled])
    used = sums[:, 0].sum(axis=0) > 0
    amount, scores, squares = sums.sum(axis=0)[:, used]
    rate = sums[0, 0, used] / amount
    return Pools(starts[used], scores / amount, amount * unit, rate, amount**2 / squares)


def pool_evenly(ranking: Ranking, most: int) -> Pools:
    """Return a pool for each distinct score, or for each of `most` equal runs of them."""
    scores = ranking.distinct_scores
    return pool(ranking, scores[evenly_spaced(len(scores), most)])
