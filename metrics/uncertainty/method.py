"""What any method of estimating uncertainty answers, and the part that all methods share."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from ..confusion import Confusion
from ..core.arrays import Bools, Floats, Ints, divide
from ..core.ranking import Ranking
from .intervals import Estimate, Interval

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from ..core.definitions import Area, CountMetric


class Uncertainty(ABC):
    """How much the results of one ranking would vary from one sample to the next."""

    def __init__(self, ranking: Ranking) -> None:
        self.ranking, self.sample = ranking, ranking.sample

    @abstractmethod
    def resampled_counts(self, threshold: float) -> Confusion[Floats] | None:
        """The counts in each resample, or None if a metric's own formula gives its interval."""

    @abstractmethod
    def formula_or(self, resamples: Callable[[], Confusion[Floats]]) -> Confusion[Floats] | None:
        """The same choice, for counts that are resampled elsewhere."""

    @abstractmethod
    def of_area(self, kind: "Area", value: float) -> Estimate:
        """An area's value with its interval and standard error."""

    @abstractmethod
    def of_share(self, share: float, otherwise: Interval) -> Interval:
        """The interval of a share of all the cases, or `otherwise` if no formula holds."""

    @abstractmethod
    def paired_p(self, wins: Floats) -> float | None:
        """McNemar's p-value for wins (1) and losses (−1), if it beats the normal interval's."""

    @abstractmethod
    def effective_size(self, rows: Bools) -> float:
        """How many unweighted cases would give a mean as precise as these rows do."""

    @abstractmethod
    def mean_and_variance(self) -> tuple[Floats, Floats]:
        """Of what each row adds to a cell in a resample, in any one unit."""

    def of_resamples(
        self, kind: "CountMetric", counts: Confusion[float], resamples: Confusion[Floats] | None
    ) -> Estimate:
        """A metric of the counts, from what `resampled_counts` or `formula_or` gave."""
        return kind.estimate(counts, resamples)

    def effective_sizes(self, part: Ints, parts: int) -> Floats:
        """`effective_size` for each of many parts of the rows at once."""
        sums, squares = (np.bincount(part, each, parts) for each in self.mean_and_variance())
        return np.maximum(sums * divide(sums, squares, otherwise=0), 1)

    def sizes_behind(self, shares: Floats, drawn: Floats, part: Ints) -> Floats:
        """The independent cases behind a share of each part, which was `drawn` in the resamples."""
        return self.effective_sizes(part, len(shares))

    def resampled_groups(self) -> tuple[Ints, Floats] | None:
        """Where rows must be drawn together: each row's bundle, and each resample's draws of it."""
        return None

    def design_effect(self, effects: Floats) -> float:
        """How many times the variance of such a sum exceeds what independent rows would give."""
        return 1.0

    def widening(self, rows: Bools) -> float:
        """For a standard error that rests on a few of these rows more than on the others."""
        return 1.0

    def size_behind(self, hits: Bools, among: Bools) -> float:
        """How many independent cases would give this share of some rows as precisely."""
        amounts = self.sample.amounts
        if not 0 < (part := amounts[hits & among].sum()) < (whole := amounts[among].sum()):
            return self.effective_size(among)
        share = float(part / whole)
        se = self.standard_error((hits - share) * among / whole)
        most = float(self.sample.among(among).cases)
        return min(share * (1 - share) / se**2, most) if se else self.effective_size(among)

    def standard_error(self, effects: Floats, *, by_class: bool = False) -> float | None:
        """The standard error of Σ count × weight × effect over the rows.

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

    def standard_errors(self, effects: "csr_array") -> Floats:
        """As `standard_error`, for many columns of mostly zeros whose weighted sums are 0."""
        sample = self.sample
        scale = sample.amounts if sample.counts is None else sample.amounts / np.sqrt(sample.counts)
        terms = effects.multiply(scale[:, None])
        return np.asarray(np.sqrt(terms.multiply(terms).sum(axis=0)))

    def _strata(self, by_class: bool) -> tuple[Bools | slice, ...]:
        truth = self.sample.truth
        return (truth, ~truth) if by_class or self.sample.fixed_mix else (slice(None),)

    def mean_and_error(self, values: Floats) -> tuple[float, float | None]:
        """The mean of a value that each row has, and its standard error."""
        total = self.ranking.total
        mean = float(np.sum(values * self.sample.amounts)) / total
        if np.ptp(values) <= 1e-12 * abs(mean):
            # Summing weights would leave a share of 100% a hair off.
            return float(values[0]), 0.0
        return mean, self.standard_error((values - mean) / total)
