"""Uncertainty under sampling weights, whose sum is no sample size, so cases are resampled."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from scipy.special import stdtrit

from ..confusion import Confusion
from ..core.arrays import Bools, Floats, divide
from ..core.cache import cached_property
from ..core.ranking import Steps
from ..core.sample import amounts_of
from . import bootstrap, intervals
from .intervals import LEVEL, Estimate, Interval, Z
from .method import Uncertainty

if TYPE_CHECKING:
    from ..core.definitions import Area


def t_over_z(freedom: float) -> float:
    """How many times wider Student's interval is than the normal one."""
    return float(stdtrit(freedom, (1 + LEVEL) / 2) / Z)


class Weighted(Uncertainty):
    def resampled_counts(self, threshold: float) -> Confusion[Floats]:
        return bootstrap.resample_counts(self.ranking, threshold)

    def formula_or(self, resamples: Callable[[], Confusion[Floats]]) -> Confusion[Floats]:
        return resamples()

    def of_area(self, kind: "Area", value: float) -> Estimate:
        se = round(float(np.nanstd(kind.compute(self._resampled_steps), ddof=1)), 12)
        spread = se
        if se and kind.is_share_of_positives:
            # Resamples of few positives spread too little, so Boyd's error is the least.
            spread = max(
                se, math.sqrt(value * (1 - value) / self.effective_size(self.sample.truth))
            )
        low, high = intervals.on_logit_scale(value, spread)
        return Estimate(value, low, high, se)

    def of_share(self, share: float, otherwise: Interval) -> Interval:
        return otherwise

    def paired_p(self, wins: Floats) -> float | None:
        """The variance is that of equal models, as in the unweighted test."""
        amounts, variances = self.mean_and_variance()
        lead, variance = np.sum(wins * amounts), np.sum(variances, where=wins != 0)
        return math.erfc(abs(lead) / math.sqrt(2 * variance)) if variance else 1.0

    def widening(self, rows: Bools) -> float:
        """Student's t, on the degrees of freedom that the weights leave a variance."""
        squares = self.mean_and_variance()[1][rows]
        each = squares / amounts_of(len(squares), self.sample.among(rows).counts)
        return t_over_z(float(divide(squares.sum() ** 2, np.sum(squares * each), 1)))

    def size_behind(self, hits: Bools, among: Bools) -> float:
        """Kish's size is the most, since a few hits that happen to be light look too precise."""
        return min(super().size_behind(hits, among), self.effective_size(among))

    def effective_size(self, rows: Bools) -> float:
        """Kish's effective sample size."""
        if not rows.any():
            return 0.0
        part = self.sample.among(rows)
        weights = amounts_of(len(part), part.weights)
        weights = weights / weights.max()
        amounts = amounts_of(len(part), weights, part.counts)
        return float(amounts.sum() ** 2 / np.sum(amounts * weights))

    def mean_and_variance(self) -> tuple[Floats, Floats]:
        weights = amounts_of(len(self.sample), self.sample.weights)
        amounts = self.sample.amounts / weights.max()
        return amounts, amounts * weights / weights.max()

    @cached_property
    def _resampled_steps(self) -> Steps:
        return bootstrap.resample_steps(self.ranking)
