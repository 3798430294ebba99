"""How the scores of each class are spread along the axis."""

from dataclasses import dataclass

import numpy as np

from cutline.metrics.core.arrays import Floats
from cutline.metrics.ranking import Ranking

from .axis import Axis

_BINS = 50
_MOST_SPIKES = 30


@dataclass(frozen=True)
class Distribution:
    """Bars from `left` to `right`, as positions on the axis, with each class's cases in them."""

    left: Floats
    right: Floats
    positives: Floats
    negatives: Floats


def distribution(ranking: Ranking, axis: Axis) -> Distribution:
    """Return equal bins, or one narrow bar on each score if there are only a few."""
    starts = ranking.distinct_scores
    centres = axis.position(ranking.flipped(starts[: _MOST_SPIKES + 1]))
    gap = np.diff(centres).min(initial=1)
    if len(starts) <= _MOST_SPIKES and gap >= 0.4 / _BINS:
        half = min(gap, 1 / _BINS) / 2
        left, right = centres - half, centres + half
    else:
        edges = axis.round_scores(_BINS, leeway=1e-6)
        left, right = axis.position(edges[:-1]), axis.position(edges[1:])
        starts = np.append(-np.inf, ranking.flipped(edges[1:-1]))
    counts = ranking.from_each(np.append(starts, np.inf))
    return Distribution(left, right, counts.tp[:-1] - counts.tp[1:], counts.fp[:-1] - counts.fp[1:])
