"""A bounded set of thresholds at which the counts are worked out ahead of a drag."""

from dataclasses import dataclass

import numpy as np

from cutline.metrics.axis import Axis
from cutline.metrics.core.arrays import Floats, evenly_spaced
from cutline.metrics.ranking import Ranking
from cutline.metrics.thresholds import cut_at

MOST_DISTINCT = 1500
_GRID = 1000
_QUANTILES = 350
_TOP_RANKS = 200


@dataclass(frozen=True)
class Stops:
    """The `thresholds` of a slider, from flagging everything to flagging nothing.

    `grid` are those among them that a drag snaps to. `scores` lists the ranking's distinct
    scores, if there are few enough; then every possible cut is among the thresholds.
    """

    thresholds: Floats
    grid: Floats
    scores: Floats | None


def stops(ranking: Ranking, axis: Axis) -> Stops:
    scores = ranking.distinct_scores
    grid = axis.round_scores(_GRID)
    first, last = ranking.flipped(grid[[0, -1]])
    ends = [cut_at(ranking, 0)] if first > scores[0] else []
    ends += [cut_at(ranking, len(scores))] if last <= scores[-1] else []
    grid = axis.along(grid, ends)

    complete = len(scores) <= MOST_DISTINCT
    if complete:
        indices = np.arange(len(scores))
    else:
        # Quantiles of each class cover both axes of the ROC curve, however the scores crowd;
        # the top ranks are where the precision-recall curve moves most.
        sides = (ranking.positives.scores, ranking.negatives.scores)
        quantiles = np.concatenate([side[evenly_spaced(len(side), _QUANTILES)] for side in sides])
        top = len(scores) - np.geomspace(1, len(scores), _TOP_RANKS).astype(np.intp)
        indices = np.union1d(np.searchsorted(scores, quantiles), top)
    indices = np.setdiff1d(indices, np.searchsorted(scores, ranking.flipped(grid)))
    cuts = [cut_at(ranking, int(index)) for index in indices]
    return Stops(axis.along(grid, cuts), grid, scores if complete else None)
