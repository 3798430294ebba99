"""Uncertainty for independent cases that count equally, where formulas and exact tests hold."""

import numpy as np
import scipy

from cutline.metrics import intervals
from cutline.metrics.core.arrays import Bools, Floats
from cutline.metrics.intervals import Estimate, Interval
from cutline.metrics.metric import Area

from .method import Uncertainty


class Independent(Uncertainty):
    def resampled_counts(self, threshold: float) -> None:
        return None

    def of_area(self, metric: Area, value: float) -> Estimate:
        se = (
            metric.standard_error(self.ranking.steps, value, None)
            if metric.standard_error
            else self.standard_error(metric.influence(self.ranking, value), by_class=True)
        )
        sizes = self.ranking.positives.total, self.ranking.negatives.total
        low, high = metric.interval(value, se, *sizes)
        return Estimate(value, low, high, se)

    def of_share(self, share: float, otherwise: Interval) -> Interval:
        return intervals.wilson(round(share * self.ranking.total), self.ranking.total)

    def paired_p(self, wins: Floats) -> float:
        """Return McNemar's exact test, two-sided."""
        fewer, more = sorted(self.effective_size(wins == way) for way in (1, -1))
        return (
            1.0
            if fewer == more
            else min(1.0, 2 * float(scipy.special.betainc(more, fewer + 1, 0.5)))
        )

    def effective_size(self, rows: Bools) -> float:
        counts = self.sample.counts
        return float(np.count_nonzero(rows) if counts is None else counts[rows].sum())

    def effective_trials(self, hits: Bools, among: Bools) -> float:
        return self.effective_size(among)

    def mean_and_variance(self) -> tuple[Floats, Floats]:
        return self.sample.amounts, self.sample.amounts
