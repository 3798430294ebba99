"""What any method of estimating uncertainty answers, and the part that all methods share."""

import math
from abc import ABC, abstractmethod

import numpy as np
import scipy

from cutline.metrics.confusion import Confusion
from cutline.metrics.core.arrays import Bools, Floats, Ints, divide
from cutline.metrics.intervals import Estimate, Interval
from cutline.metrics.metric import NO_NEGATIVES, NO_POSITIVES, Area, CountMetric
from cutline.metrics.ranking import Ranking


class Uncertainty(ABC):
    """How much the results of one ranking would vary from one sample to the next."""

    def __init__(self, ranking: Ranking) -> None:
        self.ranking, self.sample = ranking, ranking.sample

    @abstractmethod
    def resampled_counts(self, threshold: float) -> Confusion[Floats] | None:
        """Return the counts in each resample, or None if a formula gives the interval."""

    def area(self, metric: Area) -> Estimate:
        """Return an area with its interval, or the reason why it has none."""
        if self.ranking.positives.total == 0:
            return Estimate(None, reason=NO_POSITIVES)
        if self.ranking.negatives.total == 0:
            return Estimate(None, reason=NO_NEGATIVES)
        return self.of_area(metric, float(metric.compute(self.ranking.steps)))

    @abstractmethod
    def of_area(self, metric: Area, value: float) -> Estimate:
        """Return an area's value with its interval and standard error."""

    @abstractmethod
    def of_share(self, share: float, otherwise: Interval) -> Interval:
        """Return the interval of a share of all the cases, or `otherwise` if no formula holds."""

    @abstractmethod
    def paired_p(self, wins: Floats) -> float | None:
        """Return McNemar's p for wins (1) and losses (−1), if it beats the normal interval's."""

    @abstractmethod
    def effective_size(self, rows: Bools) -> float:
        """Return how many unweighted cases would give a mean as precise as these rows do."""

    @abstractmethod
    def mean_and_variance(self) -> tuple[Floats, Floats]:
        """Return the mean and variance of what a row adds to a resampled cell, in any one unit."""

    def of_resamples(
        self, metric: CountMetric, counts: Confusion[float], resamples: Confusion[Floats] | None
    ) -> Estimate:
        """Return a metric of the counts, from what `resampled_counts` gave."""
        return metric.estimate(counts, resamples)

    def effective_sizes(self, part: Ints, parts: int) -> Floats:
        """Return `effective_size` for each of many parts of the rows at once."""
        sums, squares = (np.bincount(part, each, parts) for each in self.mean_and_variance())
        return np.maximum(sums * divide(sums, squares, otherwise=0), 1)

    def effective_trials_by_part(self, shares: Floats, drawn: Floats, part: Ints) -> Floats:
        """Return the effective size behind each part's share, given its `drawn` resamples."""
        return self.effective_sizes(part, len(shares))

    def resampled_groups(self) -> tuple[Ints, Floats] | None:
        """Return each row's bundle and each resample's draws of it, if rows are drawn together."""
        return None

    def design_effect(self, effects: Floats) -> float:
        """Return the variance of the sum of `effects` over that with independent rows."""
        return 1.0

    def widening(self, rows: Bools) -> float:
        """Return the factor for a standard error that rests mostly on a few of these rows."""
        return 1.0

    def effective_trials(self, hits: Bools, among: Bools) -> float:
        """Return how many independent cases would give this share of some rows as precisely."""
        amounts = self.sample.amounts
        if not 0 < (part := amounts[hits & among].sum()) < (whole := amounts[among].sum()):
            return self.effective_size(among)
        share = float(part / whole)
        se = self.standard_error((hits - share) * among / whole)
        most = float(self.sample.among(among).cases)
        return min(share * (1 - share) / se**2, most) if se else self.effective_size(among)

    def standard_error(self, effects: Floats, *, by_class: bool = False) -> float | None:
        """Return the standard error of Σ count × weight × effect over the rows.

        Any smooth metric is such a sum to first order, with each row's influence as its effect.
        `by_class` takes the sizes of the classes as given.
        """
        sample = self.sample
        terms = effects if sample.weights is None else effects * sample.weights
        variance = 0.0
        for rows in self._strata(by_class):
            own, counts = terms[rows], None if sample.counts is None else sample.counts[rows]
            cases = len(own) if counts is None else float(counts.sum())
            if cases < 2:
                return None
            if own[0] != own[-1] or own.min() < own.max():
                centred = own - np.average(own, weights=counts)
                squares = np.einsum("i,i", centred, centred if counts is None else centred * counts)
                variance += float(squares) * cases / (cases - 1)
        return math.sqrt(variance)

    def standard_errors(self, effects: "scipy.sparse.csr_array") -> Floats:
        """Return `standard_error` for many sparse columns whose weighted sums are 0."""
        sample = self.sample
        scale = sample.amounts if sample.counts is None else sample.amounts / np.sqrt(sample.counts)
        terms = effects.multiply(scale[:, None])
        return np.asarray(np.sqrt(terms.multiply(terms).sum(axis=0)))

    def _strata(self, by_class: bool) -> tuple[Bools | slice, ...]:
        truth = self.sample.truth
        return (truth, ~truth) if by_class or self.sample.fixed_mix else (slice(None),)

    def mean_and_error(self, values: Floats) -> tuple[float, float | None]:
        """Return the mean of a value that each row has, and its standard error."""
        total = self.ranking.total
        mean = float(np.sum(values * self.sample.amounts)) / total
        if np.ptp(values) <= 1e-12 * abs(mean):
            # Summing weights would leave a share of 100% a hair off.
            return float(values[0]), 0.0
        return mean, self.standard_error((values - mean) / total)
