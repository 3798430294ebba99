"""How the scores of each class are spread along the axis."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from cutline.metrics.axis import Axis
from cutline.metrics.core.arrays import Floats
from cutline.metrics.ranking import Ranking

_BINS = 50
_MOST_SPIKES = 30


@dataclass(frozen=True)
class Distribution:
    """Bars from `left` to `right`, as positions on the axis, with each class's cases in them.

    Each bar holds the scores from its `start` up to the next one's.
    """

    left: Floats
    right: Floats
    positives: Floats
    negatives: Floats
    start: Floats

    def to_frame(self) -> pd.DataFrame:
        """Return one row for each bar."""
        return pd.DataFrame(
            {"from": self.start, "positives": self.positives, "negatives": self.negatives}
        )


def distribution(ranking: Ranking, axis: Axis) -> Distribution:
    """Return equal bins, or one narrow bar on each score if there are only a few."""
    starts = ranking.distinct_scores
    centres = axis.position(ranking.flipped(starts[: _MOST_SPIKES + 1]))
    gap = np.diff(centres).min(initial=1)
    if len(starts) <= _MOST_SPIKES and gap >= 0.4 / _BINS:
        half = min(gap, 1 / _BINS) / 2
        left, right, first = centres - half, centres + half, ranking.flipped(starts)
    else:
        edges = axis.round_scores(_BINS, leeway=1e-6)
        left, right = axis.position(edges[:-1]), axis.position(edges[1:])
        starts, first = np.append(-np.inf, ranking.flipped(edges[1:-1])), edges[:-1]
    counts = ranking.from_each(np.append(starts, np.inf))
    positives, negatives = (cases[:-1] - cases[1:] for cases in (counts.tp, counts.fp))
    return Distribution(left, right, positives, negatives, first)
