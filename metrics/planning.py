"""How many cases it takes to narrow an interval, or to settle a comparison."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy

from .catalogue import AVERAGE_PRECISION, NPV, PRECISION, RECALL, ROC_AUC, SPECIFICITY
from .confusion import Confusion
from .core.display import Displayed, Records
from .errors import InputError, counted
from .intervals import Estimate, Interval, Z, furthest
from .metric import Area, CountMetric, Metric
from .model import Model

PLANNED = RECALL, SPECIFICITY, PRECISION, NPV, ROC_AUC, AVERAGE_PRECISION
USUAL_WIDTH = 0.1
POWER = 0.8
_LOG_TIMES = 40.0
# The interval in a sample that is so many times as large.
_Scaled = Callable[[float], Interval]


@dataclass(frozen=True)
class Needed(Displayed):
    """About how many `positives` and `negatives` it takes in all, for the sake of a `metric`."""

    metric: str
    positives: int
    negatives: int

    @classmethod
    def of(cls, metric: str, positives: float, negatives: float) -> "Needed":
        return cls(metric, round_up(positives), round_up(negatives))

    @classmethod
    def like(cls, model: Model, times: float, metric: str = "") -> "Needed":
        """Return so many times the rows of each class that the model was really judged on."""
        sample = model.ranking.sample
        positives = sample.among(sample.truth).cases
        return cls.of(metric, times * positives, times * (sample.cases - positives))

    @property
    def cases(self) -> int:
        return self.positives + self.negatives

    def __str__(self) -> str:
        return f"{counted(self.positives, 'positive')} and {counted(self.negatives, 'negative')}"


def round_up(cases: float) -> int:
    """Round up to two digits, since a plan is no more exact than that.

    >>> round_up(7.2), round_up(138.3), round_up(12_000)
    (8, 140, 12000)
    """
    step = 10 ** max(len(str(int(cases))) - 2, 0)
    return int(math.ceil(round(cases / step, 6)) * step)


def check_width(width: float) -> float:
    if not 0.0001 <= width < 1:
        raise InputError(
            "An interval's width is a share from 0.0001 to under 1, such as 0.1 for 5 points "
            "either way.",
            option="interval_width",
        )
    return width


def cases_needed(
    *,
    recall: float | None = None,
    specificity: float | None = None,
    roc_auc: float | None = None,
    prevalence: float,
    width: float = USUAL_WIDTH,
) -> list[Needed]:
    """Return the cases that give each metric a 95% interval of this width, at assumed rates.

    Recall and specificity together also give the predictive values. For the ROC AUC, each class's
    scores are taken to be normal, with equal spreads.
    """
    rates = {"recall": recall, "specificity": specificity, "roc_auc": roc_auc}
    for name, rate in (rates | {"prevalence": prevalence}).items():
        if rate is not None and not 0 < rate < 1:
            raise InputError("An assumed rate lies strictly between 0% and 100%.", option=name)
    if not any(rates.values()):
        raise InputError("Assume a recall, a specificity or a ROC AUC.", option="recall")
    check_width(width)
    caught, cleared, rest = recall or 0, specificity or 0, 1 - prevalence
    one_case = Confusion(
        prevalence * caught, rest * (1 - cleared), prevalence * (1 - caught), rest * cleared
    )
    known = {RECALL: recall, SPECIFICITY: specificity}
    known |= dict.fromkeys((PRECISION, NPV), recall and specificity)
    scaled = {metric.key: _of_counts(metric, one_case) for metric, rate in known.items() if rate}
    if roc_auc:
        # The variance of a case's placement among the other class.
        spread = roc_auc * (1 - roc_auc) - 2 * scipy.special.owens_t(
            scipy.special.ndtri(roc_auc), 3**-0.5
        )
        se = math.sqrt(spread / (prevalence * rest))
        scaled[ROC_AUC.key] = _of_area(ROC_AUC, roc_auc, se, prevalence, rest)
    cases = {key: _times(interval, width) for key, interval in scaled.items()}
    return Records(Needed.of(key, n * prevalence, n * rest) for key, n in cases.items())


def to_narrow(
    model: Model, counts: Confusion[float], metric: Metric, found: Estimate, width: float
) -> Needed | None:
    """Return the cases like these that give this width, or None if there is no wider interval.

    The interval's formula is first matched to the width that it has, so weights and groups count.
    """
    if found.value is None or found.low is None or found.high is None:
        return None
    if (now := found.high - found.low) <= width:
        return None
    seen = Needed.like(model, 1)
    if isinstance(metric, Area):
        scaled = _of_area(metric, found.value, found.se, seen.positives, seen.negatives)
        return Needed.like(model, _times(scaled, width) / _times(scaled, now), metric.key)
    assert isinstance(metric, CountMetric)
    return Needed.like(model, times_to_narrow(metric, counts, now, width), metric.key)


def times_to_narrow(
    metric: CountMetric, counts: Confusion[float], now: float, width: float
) -> float:
    """Return how many times as many cases take an interval from the width `now` to `width`."""
    cells = np.array(list(vars(counts).values()), float)
    cells *= _times(_of_counts(metric, counts), now)
    # A rate of 100% on few cases is unlikely to last, so each cell gets half a case more.
    return max(
        _times(_of_counts(metric, Confusion(*(cells + 0.5))), width) * (1 + 2 / cells.sum()), 1.0
    )


def times_to_settle(gap: float, reach: float, z: float = Z) -> float:
    """Return how many times as many cases would show a true `gap`, four times in five.

    `reach` is half the width of its interval now, which is `z` standard errors.

    >>> round(times_to_settle(0.02, 0.04), 1)
    8.2
    """
    return float(((z + scipy.special.ndtri(POWER)) / z * reach / gap) ** 2)


def _of_counts(metric: CountMetric, counts: Confusion[float]) -> _Scaled:
    def interval(times: float) -> Interval:
        more = Confusion(*(times * cell for cell in vars(counts).values()))
        return (metric.interval or metric.default_interval)(more)

    return interval


def _of_area(
    metric: Area, value: float, se: float | None, positives: float, negatives: float
) -> _Scaled:
    return lambda n: metric.interval(value, se and se / math.sqrt(n), n * positives, n * negatives)


def _times(interval: _Scaled, width: float) -> float:
    def is_narrow(log_times: float) -> bool:
        low, high = interval(math.exp(log_times))
        return low is not None and high is not None and high - low <= width

    return math.exp(furthest(is_narrow, _LOG_TIMES, -_LOG_TIMES))
