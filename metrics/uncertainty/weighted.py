"""Uncertainty under sampling weights, whose sum is no sample size, so cases are resampled."""

import math

import numpy as np
import scipy

from cutline.metrics import intervals
from cutline.metrics.confusion import Cell, Confusion
from cutline.metrics.core.arrays import Bools, Floats, divide
from cutline.metrics.core.cache import cached_property
from cutline.metrics.core.sample import amounts_of
from cutline.metrics.intervals import LEVEL, Estimate, Interval, Z
from cutline.metrics.metric import Area, CountMetric, Quotient
from cutline.metrics.ranking import SortedScores, Steps

from . import bootstrap
from .method import Uncertainty

# A class's usual weight counts as so many cases in the usual weight of each of its cells.
_PRIOR_CASES = 2
_MANY_CASES, _MANY_HEAVIEST, _TOO_LIGHT_TO_SQUARE = 5000, 200, 1e-100


def t_over_z(freedom: float) -> float:
    """Return how many times wider Student's interval is than the normal one."""
    return float(scipy.special.stdtrit(freedom, (1 + LEVEL) / 2) / Z)


def kish_size(cases: SortedScores) -> float:
    """Return Kish's effective size of one class, which is at least 1."""
    if not len(cases.scores):
        return 1.0
    weights = amounts_of(len(cases.scores), cases.weights)
    weights = weights / weights.max()
    amounts = amounts_of(len(weights), weights, cases.counts)
    return max(float(amounts.sum() ** 2 / np.einsum("i,i", amounts, weights)), 1.0)


class Weighted(Uncertainty):
    def resampled_counts(self, threshold: float) -> Confusion[Floats]:
        return bootstrap.resample_counts(self.ranking, threshold)

    def of_area(self, metric: Area, value: float) -> Estimate:
        ranking = self.ranking
        if metric.standard_error and self._is_large:
            se = metric.standard_error(ranking.steps, value, ranking.squared_steps) or 0.0
        else:
            se = float(np.nanstd(metric.compute(self._resampled_steps), ddof=1))
        low, high = metric.interval(value, se := round(se, 12), *self._class_sizes)
        return Estimate(value, low, high, se)

    @cached_property
    def _is_large(self) -> bool:
        """Whether no case matters much, so that the formula gives what resamples would."""
        least = min(self.ranking.positives.total, self.ranking.negatives.total)
        heaviest = float(amounts_of(1, self.sample.weights).max())
        return (
            not self.sample.fixed_mix
            and min(self._class_sizes) >= _MANY_CASES
            and _TOO_LIGHT_TO_SQUARE < heaviest <= least / _MANY_HEAVIEST
        )

    def of_resamples(
        self, metric: CountMetric, counts: Confusion[float], resamples: Confusion[Floats] | None
    ) -> Estimate:
        """Return the percentiles, widened for cases that a sample may lack and no resample adds.

        Wilson's end for a rate of 100% is the rate with Z² more errors. So each end reaches at
        least as far as so many more cases in any one cell would move the metric.
        """
        assert resamples is not None
        if isinstance(metric, Quotient):
            # A resample with an empty cell makes it infinite, which percentiles cannot take.
            return metric.estimate(self._effective_counts(counts, resamples))
        found = metric.estimate(counts, resamples)
        if (value := found.value) is None:
            return found
        cells = np.array(list(vars(counts).values())) / counts.total
        added = np.diag(Z**2 * self._unseen_weights(counts, resamples))
        with_more = metric.of(Confusion(*(cells[:, None] + added)))
        ends = [value, *(end for end in (found.low, found.high) if end is not None)]
        reached = np.append(with_more, ends)
        return Estimate(value, float(np.nanmin(reached)), float(np.nanmax(reached)))

    def _effective_counts(
        self, counts: Confusion[float], resamples: Confusion[Floats]
    ) -> Confusion[float]:
        """Return the counts with each class at the effective size of its rate, at most Kish's."""
        factors = []
        flagged: tuple[Cell, Cell] = "tp", "fp"
        for cell, most in zip(flagged, self._class_sizes, strict=True):
            share = divide(counts[cell], counts.class_of(cell), otherwise=0)
            drawn = divide(resamples[cell], resamples.class_of(cell), otherwise=float(share))
            size = min(most, float(divide(share * (1 - share), np.var(drawn), most)) or most)
            factors.append(float(divide(size, counts.class_of(cell), otherwise=0)))
        return Confusion(*(np.tile(factors, 2) * list(vars(counts).values())).tolist())

    def _unseen_weights(self, counts: Confusion[float], resamples: Confusion[Floats]) -> Floats:
        """Return what one more case in each cell would weigh, as a share of the total.

        That is as the cell's own cases do or, where those are few, as its class's do.
        """
        cells = np.array(list(vars(counts).values())) / counts.total
        drawn = np.array(list(vars(resamples).values()))
        squares = np.var(drawn / drawn.sum(axis=0).mean(), axis=1)
        classes = cells[:2] + cells[2:]
        if self.sample.fixed_mix:
            usual = divide(classes, self._class_sizes)
        else:
            usual = divide(squares[:2] + squares[2:], classes)
        usual = np.tile(np.nan_to_num(usual, nan=squares.sum()), 2)
        cases = divide(cells**2, squares, otherwise=0)
        return np.asarray((cells + _PRIOR_CASES * usual) / (cases + _PRIOR_CASES))

    def of_share(self, share: float, otherwise: Interval) -> Interval:
        if share not in (0, 1):
            return otherwise
        return intervals.wilson(share * self._size, self._size)

    @cached_property
    def _size(self) -> float:
        return self.effective_size(np.ones(len(self.sample), bool))

    @cached_property
    def _class_sizes(self) -> tuple[float, float]:
        return kish_size(self.ranking.positives), kish_size(self.ranking.negatives)

    def paired_p(self, wins: Floats) -> float | None:
        """Return McNemar's p, with the variance of equal models as in the unweighted test."""
        amounts, variances = self.mean_and_variance()
        lead, variance = np.sum(wins * amounts), np.sum(variances, where=wins != 0)
        return math.erfc(abs(lead) / math.sqrt(2 * variance)) if variance else 1.0

    def widening(self, rows: Bools) -> float:
        """Return Student's t over z, on the degrees of freedom that the weights leave."""
        squares = self.mean_and_variance()[1][rows]
        each = squares / amounts_of(len(squares), self.sample.among(rows).counts)
        return t_over_z(float(divide(squares.sum() ** 2, np.sum(squares * each), 1)))

    def effective_trials(self, hits: Bools, among: Bools) -> float:
        """Return the effective size, capped at Kish's: a few light hits look too precise."""
        return min(super().effective_trials(hits, among), self.effective_size(among))

    def effective_size(self, rows: Bools) -> float:
        """Return Kish's effective sample size."""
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
