"""The kinds of metric, and how each kind gets its value and its interval."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import reduce

import numpy as np
import pandas as pd

from . import intervals
from .confusion import OUTCOMES, Cell, Confusion
from .core.arrays import Floats, divide
from .core.display import Displayed
from .intervals import Estimate, Interval
from .ranking import Ranking, Steps

NO_POSITIVES = "there are no positive cases"
NO_NEGATIVES = "there are no negative cases"
NOTHING_FLAGGED = "no case is flagged"
ALL_FLAGGED = "every case is flagged"
NO_SCORES = "the predictions are classes, not scores"
NOT_PROBABILITIES = "the scores are not probabilities"
RANKED_BY_VALUE = "the cases are ranked by expected gain, which is no probability"
NO_COSTS = "no costs were given"


@dataclass(frozen=True, kw_only=True)
class Metric:
    """What a metric is called and what it means. `chance` is what guessing gets.

    A threshold can be chosen for one that has an `aim`, which says what its best threshold does.
    One that spans orders of magnitude is written `in_digits`: three significant ones.
    """

    key: str
    name: str
    formula: str
    meaning: str
    aim: str = ""
    chance: str = ""
    misleads: str = ""
    aliases: tuple[str, ...] = ()
    lowest: float = 0.0
    highest: float = 1.0
    higher_is_better: bool = True
    as_percent: bool = False
    as_money: bool = False
    in_digits: bool = False
    ignores_prevalence: bool = False

    @property
    def in_sentence(self) -> str:
        """The name as it stands inside a sentence."""
        is_proper = re.match(r"[A-Z][A-Z\d]|Youden|Matthews|Cohen|Brier", self.name)
        return self.name if is_proper else self.name[0].lower() + self.name[1:]


@dataclass(frozen=True, kw_only=True)
class CountMetric(Metric, ABC):
    """A metric of the four counts, which therefore depends on the threshold."""

    interval: Callable[[Confusion[float]], Interval] | None = None

    @abstractmethod
    def of(self, counts: Confusion[Floats]) -> Floats:
        """Return the value for each set of counts, NaN where it is undefined."""

    @abstractmethod
    def why_undefined(self, counts: Confusion[float]) -> str: ...

    @abstractmethod
    def default_interval(self, counts: Confusion[float]) -> Interval: ...

    def slopes(self, counts: Confusion[float]) -> Floats:
        """Return how much one more case in each of tp, fp, fn and tn would move the metric."""
        cells, step = np.array(list(vars(counts).values()), float), 1e-6 * counts.total
        moved = self.of(Confusion(*(cells[:, None] + step * np.eye(4))))
        return np.asarray(np.nan_to_num(moved - self.of(counts.as_arrays())) / step)

    def estimate(
        self, counts: Confusion[float], resamples: Confusion[Floats] | None = None
    ) -> Estimate:
        """Return the value and its interval, which comes from `resamples` if they are given."""
        value = float(self.of(counts.as_arrays()))
        if math.isnan(value):
            return Estimate(None, reason=self.why_undefined(counts))
        if resamples is not None:
            return Estimate(value, *intervals.from_draws(self.of(resamples), value))
        return Estimate(value, *(self.interval or self.default_interval)(counts))


@dataclass(frozen=True, kw_only=True)
class Ratio(CountMetric):
    """One sum of cells over another. The live view is handed these same coefficients."""

    numerator: Mapping[Cell, float] = field(hash=False)
    denominator: Mapping[Cell, float] = field(hash=False)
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
            reduce(np.add, (counts[c] if n == 1 else n * counts[c] for c, n in terms.items()))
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
class Quotient(CountMetric):
    """One product of cells over another, each cell as a share of its true class."""

    numerator: tuple[Cell, ...]
    denominator: tuple[Cell, ...]
    highest: float = math.inf
    in_digits: bool = True
    ignores_prevalence: bool = True

    def of(self, counts: Confusion[Floats]) -> Floats:
        top, bottom = (
            np.prod([divide(counts[cell], counts.class_of(cell)) for cell in cells], axis=0)
            for cells in (self.numerator, self.denominator)
        )
        return divide(top, bottom)

    def why_undefined(self, counts: Confusion[float]) -> str:
        if not (counts.positives and counts.negatives):
            return NO_NEGATIVES if counts.positives else NO_POSITIVES
        if not all(counts[cell] for cell in self.numerator):
            return ALL_FLAGGED if counts.flagged else NOTHING_FLAGGED
        empty = min(self.denominator, key=counts.__getitem__)
        return f"it is infinite, as there are no {OUTCOMES[empty].name}"

    def default_interval(self, counts: Confusion[float]) -> Interval:
        if len(cells := self.numerator + self.denominator) > 2:
            return intervals.for_odds_ratio(*(counts[cell] for cell in cells))
        top, bottom = ((counts[cell], counts.class_of(cell)) for cell in cells)
        return intervals.for_ratio_of_shares(*top, *bottom)


@dataclass(frozen=True, kw_only=True)
class Area(Metric):
    """A summary of the whole ranking, the same at every threshold.

    `influence` gives each row's effect on the value, and any `standard_error` is a quicker way to
    their spread. `interval` takes the value, its standard error, and the independent positives
    and negatives.
    """

    compute: Callable[[Steps], Floats]
    influence: Callable[[Ranking, float], Floats]
    standard_error: Callable[[Steps, float, Steps | None], float | None] | None = None
    interval: Callable[[float, float | None, float, float], Interval]
    is_share_of_positives: bool = False


@dataclass(frozen=True, kw_only=True)
class ProbabilityMetric(Metric):
    """A metric that takes the scores at face value, the same at every threshold."""

    compute: Callable[[Ranking], Estimate]

    def estimate(self, ranking: Ranking) -> Estimate:
        if not ranking.is_probability:
            return Estimate(None, reason=RANKED_BY_VALUE if ranking.is_gain else NOT_PROBABILITIES)
        return self.compute(ranking)


class Estimates(Displayed, dict[str, Estimate]):
    """Estimates by their metrics' keys, shown as one table. `by_metric` has the metrics too."""

    __repr__ = dict.__repr__

    def __init__(self, by_metric: Mapping[Metric, Estimate]) -> None:
        super().__init__({metric.key: estimate for metric, estimate in by_metric.items()})
        self.by_metric = dict(by_metric)

    def to_frame(self) -> pd.DataFrame:
        """Return one row for each estimate: its value, its 95% interval, or the reason for none."""
        return intervals.frame_of(self)
