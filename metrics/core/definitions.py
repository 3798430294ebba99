"""The kinds of metric, and how each kind gets its value and its interval."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from ..confusion import Cell, Confusion
from ..uncertainty import intervals, uncertainty_of
from ..uncertainty.intervals import Estimate, Interval
from ..uncertainty.method import Uncertainty
from .arrays import Floats, divide
from .ranking import Ranking, Steps

NO_POSITIVES = "there are no positive cases"
NO_NEGATIVES = "there are no negative cases"
NOTHING_FLAGGED = "no case is flagged"
ALL_FLAGGED = "every case is flagged"
NO_SCORES = "the predictions are classes, not scores"
NOT_PROBABILITIES = "the scores are not probabilities"
NO_COSTS = "no costs were given"


@dataclass(frozen=True, kw_only=True)
class Metric:
    """What a metric is called and what it means. `chance` is what guessing gets."""

    key: str
    name: str
    formula: str
    meaning: str
    chance: str = ""
    misleads: str = ""
    aliases: tuple[str, ...] = ()
    lowest: float = 0.0
    highest: float = 1.0
    higher_is_better: bool = True
    as_percent: bool = False
    as_money: bool = False
    ignores_prevalence: bool = False


@dataclass(frozen=True, kw_only=True)
class CountMetric(Metric, ABC):
    """A metric of the four counts, which therefore depends on the threshold."""

    interval: Callable[[Confusion[float]], Interval] | None = None

    @abstractmethod
    def of(self, counts: Confusion[Floats]) -> Floats:
        """The value for each set of counts, NaN where it is undefined."""

    @abstractmethod
    def why_undefined(self, counts: Confusion[float]) -> str: ...

    @abstractmethod
    def default_interval(self, counts: Confusion[float]) -> Interval: ...

    def estimate(
        self, counts: Confusion[float], resamples: Confusion[Floats] | None = None
    ) -> Estimate:
        """The value and its interval, which comes from `resamples` if they are given."""
        value = float(self.of(counts.as_arrays()))
        if math.isnan(value):
            return Estimate(None, reason=self.why_undefined(counts))
        if resamples is not None:
            return Estimate(value, *intervals.from_draws(self.of(resamples), value))
        return Estimate(value, *(self.interval or self.default_interval)(counts))


@dataclass(frozen=True, kw_only=True)
class Ratio(CountMetric):
    """One sum of cells over another. The live view is handed these same coefficients."""

    numerator: Mapping[Cell, float]
    denominator: Mapping[Cell, float]
    undefined_when: str
    as_percent: bool = True

    def fraction(self, counts: Confusion[float]) -> tuple[float, float]:
        top, bottom = self._sums(counts.as_arrays())
        return float(top), float(bottom)

    def of(self, counts: Confusion[Floats]) -> Floats:
        top, bottom = self._sums(counts)
        return divide(top, bottom)

    def why_undefined(self, counts: Confusion[float]) -> str:
        return self.undefined_when

    def default_interval(self, counts: Confusion[float]) -> Interval:
        return intervals.wilson(*self.fraction(counts))

    def _sums(self, counts: Confusion[Floats]) -> list[Floats]:
        return [
            np.sum([times * counts[cell] for cell, times in terms.items()], axis=0)
            for terms in (self.numerator, self.denominator)
        ]


@dataclass(frozen=True, kw_only=True)
class Composite(CountMetric):
    """Any other function of the counts. It is undefined only when a total is zero."""

    compute: Callable[[Confusion[Floats]], Floats]

    def of(self, counts: Confusion[Floats]) -> Floats:
        return self.compute(counts)

    def why_undefined(self, counts: Confusion[float]) -> str:
        totals = {
            NO_POSITIVES: counts.positives,
            NO_NEGATIVES: counts.negatives,
            NOTHING_FLAGGED: counts.flagged,
            ALL_FLAGGED: counts.passed,
        }
        return min(totals, key=totals.__getitem__)

    def default_interval(self, counts: Confusion[float]) -> Interval:
        return intervals.from_posterior(self.compute, counts)


@dataclass(frozen=True, kw_only=True)
class Area(Metric):
    """A summary of the whole ranking, the same at every threshold.

    `interval` takes the value, its standard error, and the independent positives and negatives.
    """

    compute: Callable[[Steps], Floats]
    standard_error: Callable[[Steps, float], float | None]
    interval: Callable[[float, float | None, float, float], Interval]
    is_share_of_positives: bool = False

    def estimate(self, ranking: Ranking, uncertainty: Uncertainty | None = None) -> Estimate:
        """The value and its interval. Areas that share an `uncertainty` share its resamples."""
        if ranking.positives.total == 0:
            return Estimate(None, reason=NO_POSITIVES)
        if ranking.negatives.total == 0:
            return Estimate(None, reason=NO_NEGATIVES)
        value = float(self.compute(ranking.steps))
        return (uncertainty or uncertainty_of(ranking)).of_area(self, value)


@dataclass(frozen=True, kw_only=True)
class ProbabilityMetric(Metric):
    """A metric that takes the scores at face value, the same at every threshold."""

    compute: Callable[[Ranking], Estimate]

    def estimate(self, ranking: Ranking) -> Estimate:
        if not ranking.is_probability:
            return Estimate(None, reason=NOT_PROBABILITIES)
        return self.compute(ranking)
