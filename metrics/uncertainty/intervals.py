"""95% intervals. One that cannot be estimated has None at both ends."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist
from typing import TypeAlias

import numpy as np

from ..confusion import Confusion
from ..core.arrays import Floats
from ..core.display import Displayed

LEVEL = 0.95
SEED = 0
POSTERIOR_DRAWS = 4000
Z = NormalDist().inv_cdf((1 + LEVEL) / 2)

Interval: TypeAlias = tuple[float, float] | tuple[None, None]
NO_INTERVAL: Interval = (None, None)


@dataclass(frozen=True)
class Estimate(Displayed):
    """A metric's value and 95% interval, or no value and the reason why."""

    value: float | None
    low: float | None = None
    high: float | None = None
    se: float | None = None
    reason: str | None = None

    def _caption(self) -> str:
        if self.value is None:
            return "Undefined."
        return "With no interval." if self.low is None else "With its 95% interval."


def wilson(successes: float, trials: float, z: float = Z) -> tuple[float, float]:
    """Wilson's score interval for a share; it holds near 0 and 1.

    >>> [round(end, 4) for end in wilson(81, 263)]
    [0.2553, 0.3662]
    """
    centre = (successes + z**2 / 2) / (trials + z**2)
    half = z * math.sqrt(successes * (trials - successes) / trials + z**2 / 4) / (trials + z**2)
    return (
        0.0 if successes == 0 else centre - half,
        1.0 if successes == trials else centre + half,
    )


def newcombe(
    old: float, new: float, old_size: float, new_size: float, z: float = Z
) -> tuple[float, float]:
    """Newcombe's interval for `new` minus `old`, the shares in two independent samples.

    >>> [round(end, 4) for end in newcombe(48 / 80, 56 / 70, 80, 70)]
    [0.0524, 0.3339]
    """
    old_low, old_high = wilson(old * old_size, old_size, z)
    new_low, new_high = wilson(new * new_size, new_size, z)
    return (
        new - old - math.hypot(new - new_low, old_high - old),
        new - old + math.hypot(new_high - new, old - old_low),
    )


def around(value: float, se: float | None) -> Estimate:
    """A value with its plain normal interval."""
    return Estimate(value, value - Z * se, value + Z * se, se) if se else Estimate(value, se=se)


def on_log_scale(value: float, se: float | None) -> Interval:
    """A normal interval for log(value), mapped back, so that it stays above 0."""
    if not se or value <= 0:
        return NO_INTERVAL
    return value * math.exp(-Z * se / value), value * math.exp(Z * se / value)


def on_logit_scale(value: float, se: float | None) -> Interval:
    """A normal interval for logit(value), mapped back, so that it stays inside 0 to 1."""
    if not se or not 0 < value < 1:
        return NO_INTERVAL
    centre = math.log(value / (1 - value))
    half = Z * se / (value * (1 - value))
    # The tanh form of the logistic function cannot overflow.
    return (1 + math.tanh((centre - half) / 2)) / 2, (1 + math.tanh((centre + half) / 2)) / 2


def for_roc_auc(value: float, se: float | None, positives: float, negatives: float) -> Interval:
    """A lucky sample shows almost no spread, so it gets at least half of what is usual.

    The usual standard error is Hanley and McNeil's (1982).
    """
    among_positives = (positives - 1) * (value / (2 - value) - value**2)
    among_negatives = (negatives - 1) * (2 * value**2 / (1 + value) - value**2)
    usual = (value * (1 - value) + among_positives + among_negatives) / (positives * negatives)
    return on_logit_scale(value, se and max(se, math.sqrt(max(usual, 0)) / 2))


def for_share_like(value: float, trials: float) -> Interval:
    """The logit interval of a value that varies like a share of `trials` (Boyd et al., 2013).

    Within one trial of 0 or 1 its far end would turn back, so that a better value got a
    worse bound. There it stays where it was one trial away.
    """

    def ends(share: float) -> Interval:
        return on_logit_scale(share, math.sqrt(share * (1 - share) / trials))

    if trials <= 2 or not 0 < value < 1:
        return ends(value)
    low, _ = ends(min(value, 1 - 1 / trials))
    _, high = ends(max(value, 1 / trials))
    return NO_INTERVAL if low is None or high is None else (low, high)


def for_f1(counts: Confusion[float]) -> Interval:
    """F1 is 2J / (1 + J) of the share J = TP / (TP + FP + FN), so J's interval carries over."""
    low, high = wilson(counts.tp, counts.tp + counts.fp + counts.fn)
    return 2 * low / (1 + low), 2 * high / (1 + high)


def for_balanced_accuracy(counts: Confusion[float]) -> Interval:
    """The two rates' Wilson intervals, their distances to each end added in quadrature."""
    shares = [(counts.tp, counts.positives), (counts.tn, counts.negatives)]
    rates = np.array([hits / cases for hits, cases in shares])
    lows, highs = np.array([wilson(hits, cases) for hits, cases in shares]).T
    return (
        float(rates.sum() - math.hypot(*(rates - lows))) / 2,
        float(rates.sum() + math.hypot(*(highs - rates))) / 2,
    )


def from_posterior(
    metric: Callable[[Confusion[Floats]], Floats], counts: Confusion[float]
) -> Interval:
    """Percentiles of a metric over draws of the four shares from Dirichlet(counts + 1/2).

    Unlike a bootstrap of the counts, this does not collapse when a cell is empty.
    """
    cells = np.array([counts.tp, counts.fp, counts.fn, counts.tn], float)
    shares = np.random.default_rng(SEED).dirichlet(cells + 0.5, POSTERIOR_DRAWS)
    return from_draws(metric(Confusion(*shares.T)), float(metric(counts.as_arrays())))


def from_draws(draws: Floats, value: float) -> Interval:
    """The middle 95% of the draws that are defined, widened if need be to hold the value."""
    draws = draws[~np.isnan(draws)]
    if len(draws) == 0:
        return NO_INTERVAL
    low, high = np.quantile(draws, [(1 - LEVEL) / 2, (1 + LEVEL) / 2])
    if high - low < 1e-12:
        return NO_INTERVAL
    return min(float(low), value), max(float(high), value)
