"""What any method of estimating uncertainty answers, and the part that all methods share."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from ..confusion import Confusion
from ..core.arrays import Bools, Floats
from ..core.ranking import Ranking
from .intervals import Estimate, Interval

if TYPE_CHECKING:
    from ..core.definitions import Area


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
    def exact_paired_p(self, wins: Floats) -> float | None:
        """The p-value, if an exact one exists, that wins (1) and losses (−1) are equally likely."""

    @abstractmethod
    def effective_size(self, rows: Bools) -> float:
        """How many unweighted cases would give a mean as precise as these rows do."""

    @abstractmethod
    def mean_and_variance(self) -> tuple[Floats, Floats]:
        """Of what each row adds to a cell in a resample, in any one unit."""

    def standard_error(self, effects: Floats, *, by_class: bool = False) -> float | None:
        """The standard error of Σ count × weight × effect over the rows.

        Any smooth metric is such a sum to first order, with each row's influence as its effect.
        `by_class` takes the sizes of the classes as given.
        """
        sample = self.sample
        terms = effects if sample.weights is None else effects * sample.weights
        strata = (sample.truth, ~sample.truth) if by_class or sample.fixed_mix else (slice(None),)
        variance = 0.0
        for rows in strata:
            own, counts = terms[rows], None if sample.counts is None else sample.counts[rows]
            cases = len(own) if counts is None else float(counts.sum())
            if cases < 2:
                return None
            if own[0] != own[-1] or own.min() < own.max():
                centred = own - np.average(own, weights=counts)
                squares = np.einsum("i,i", centred, centred if counts is None else centred * counts)
                variance += float(squares) * cases / (cases - 1)
        return math.sqrt(variance)

    def mean_and_error(self, values: Floats) -> tuple[float, float | None]:
        """The mean of a value that each row has, and its standard error."""
        total = self.ranking.total
        mean = float(np.sum(values * self.sample.amounts)) / total
        if np.ptp(values) <= 1e-12 * abs(mean):
            return mean, 0.0
        return mean, self.standard_error((values - mean) / total)
