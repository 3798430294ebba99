"""95% intervals. One that cannot be estimated has None at both ends."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from .confusion import Confusion
from .core.arrays import Floats
from .core.display import Displayed

LEVEL = 0.95
SEED = 0
POSTERIOR_DRAWS = 4000
_LOG_REACH = 60.0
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
    """Return Wilson's score interval for a share; it holds near 0 and 1.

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
    """Return Newcombe's interval for `new` minus `old`, the shares in two independent samples.

    >>> [round(end, 4) for end in newcombe(48 / 80, 56 / 70, 80, 70)]
    [0.0524, 0.3339]
    """
    old_low, old_high = wilson(old * old_size, old_size, z)
    new_low, new_high = wilson(new * new_size, new_size, z)
    return (
        new - old - math.hypot(new - new_low, old_high - old),
        new - old + math.hypot(new_high - new, old - old_low),
    )


def normal_interval(value: float, se: float | None) -> Estimate:
    """Return a value with its plain normal interval."""
    return Estimate(value, value - Z * se, value + Z * se, se) if se else Estimate(value, se=se)


def on_log_scale(value: float, se: float | None) -> Interval:
    """Return a normal interval for log(value), mapped back, so that it stays above 0."""
    if not se or value <= 0:
        return NO_INTERVAL
    return value * math.exp(-Z * se / value), value * math.exp(Z * se / value)


def on_logit_scale(value: float, se: float | None) -> Interval:
    """Return a normal interval for logit(value), mapped back, so that it stays inside 0 to 1."""
    if not se or not 0 < value < 1:
        return NO_INTERVAL
    centre = math.log(value / (1 - value))
    half = Z * se / (value * (1 - value))
    # The tanh form of the logistic function cannot overflow.
    return (1 + math.tanh((centre - half) / 2)) / 2, (1 + math.tanh((centre + half) / 2)) / 2


def bounded_sum_interval(
    least: float, value: float, se: float | None, dearest: float = 0.0
) -> Estimate:
    """Return a sum that cannot fall below `least`, and to which one case may add `dearest`.

    The upper end is that of a score interval for a count of such cases, of which a lucky sample
    shows none.

    >>> found = bounded_sum_interval(0, 100, se=100, dearest=100)
    >>> round(found.low), round(found.high)
    (14, 566)
    """
    if se is None or not (se or dearest):
        return Estimate(value, se=se)
    excess, unseen = value - least, Z**2 * dearest / 2
    low = value + excess * math.expm1(-Z * se / excess) if excess > 0 else value
    return Estimate(value, low, value + unseen + math.hypot(Z * se, unseen), se)


def for_roc_auc(value: float, se: float | None, positives: float, negatives: float) -> Interval:
    """Return a score interval: the areas within Z of their own standard errors of `value`.

    The variance is Hanley and McNeil's (1982), scaled to match `se` at the value. A lucky sample
    shows almost no spread, so the scale is at least a half, and more with under six of a class.

    >>> [round(end, 3) for end in for_roc_auc(1.0, 0.0, 20, 180)]
    [0.955, 1.0]
    """
    if se is None or not (positives and negatives) or (se == 0 and 0 < value < 1):
        return NO_INTERVAL
    few, many = sorted((max(positives, 1), max(negatives, 1)))

    def usual(area: float) -> float:
        # The formula is lopsided. Which class is positive, and which way is up, must not matter.
        area = max(area, 1 - area)
        pairs = 1 + (few - 1) * (1 - area) / (2 - area) + (many - 1) * area / (1 + area)
        return area * (1 - area) * pairs / (few * many)

    shown = se**2 / usual(value) if usual(value) > 0 else 0.0
    scale = max(shown, 0.5, min(3 / few, 1))

    def fits(area: float) -> bool:
        return (value - area) ** 2 <= Z**2 * scale * usual(area)

    return furthest(fits, value, 0.0), furthest(fits, value, 1.0)


def for_pr_area(value: float, se: float | None, positives: float, negatives: float) -> Interval:
    """Return Wilson's interval, at the number of trials that gives a share this standard error.

    An area near 0 varies far less than a share of the positives does, but a sample with no
    positive at the very top shows too little spread, hence the least scale. One lucky positive
    there adds a whole 1 / positives, so the lower end starts from half of one less. Both rules
    are measured, not proved.
    """
    if se is None or value <= 0:
        return NO_INTERVAL
    scale = se**2 * positives / (value * (1 - value)) if value < 1 else 0.0
    trials = positives / max(scale, min(3 * math.sqrt(value), 0.75))
    unlucky = max(value - (1 - value) / (2 * positives), 0)
    return wilson(unlucky * trials, trials)[0], wilson(min(value, 1) * trials, trials)[1]


def for_mean_recall(value: float, se: float | None, positives: float, negatives: float) -> Interval:
    """Return Wilson's interval for a partial AUC over its width, at the trials that `se` implies.

    `negatives` are those within the range. A small sample shows too little spread, so a positive
    is worth at most 1.5 trials, and such a negative 8. Both are measured, not proved.
    """
    if se is None:
        return NO_INTERVAL
    value = min(max(value, 0.0), 1.0)
    shown = se**2 / (value * (1 - value)) if se and 0 < value < 1 else 1 / positives
    trials = 1 / max(shown, 1 / (1.5 * positives) + 1 / (8 * negatives))
    return wilson(value * trials, trials)


def for_mean_of_shares(shares: Floats, trials: Floats) -> tuple[float, float]:
    """Return the score interval for the mean of independent shares. Of one share, it is Wilson's.

    >>> [round(end, 4) for end in for_mean_of_shares(np.array([81 / 263]), np.array([263]))]
    [0.2553, 0.3662]
    """

    def reach(seen: Floats) -> float:
        def fall(pull: float) -> float:
            """Return the fall in the sum of the likeliest shares, at this Lagrange multiplier."""
            root = np.sqrt((trials - pull) ** 2 + 4 * pull * trials * (1 - seen))
            return float(np.sum(seen - 2 * trials * seen / (trials + pull + root)))

        power = furthest(lambda power: 2**power * fall(2**power) <= Z**2, -64.0, 128.0)
        return fall(2**power) / len(seen)

    mean = float(shares.mean())
    return max(mean - reach(shares), 0.0), min(mean + reach(1 - shares), 1.0)


def furthest(fits: Callable[[float], bool], inside: float, outside: float) -> float:
    """Return the last number that fits, by bisection. SciPy's solvers are slow to import."""
    for _ in range(60):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if fits(middle) else (inside, middle)
    return inside


def for_f_beta(counts: Confusion[float], beta: float = 1.0) -> Interval:
    """Return the interval of F-beta, from Wilson's for the true positives against the errors.

    A miss weighs β² and a false alarm 1, so the errors count as their effective number. One more
    of each kind keeps a sample without the heavier from looking sure.
    """
    square = beta**2
    weight = (counts.fp + 1 + square**2 * (counts.fn + 1)) / (
        counts.fp + 1 + square * (counts.fn + 1)
    )
    ends = wilson(counts.tp, counts.tp + (counts.fp + square * counts.fn) / weight)
    low, high = ((1 + square) * j / ((1 + square) * j + weight * (1 - j)) for j in ends)
    return low, high


def for_ratio_of_shares(hits: float, among: float, others: float, of: float) -> Interval:
    """Return Koopman's score interval for (hits / among) / (others / of), with others above 0.

    >>> [round(end, 2) for end in for_ratio_of_shares(36, 40, 16, 80)]
    [2.94, 7.15]
    """

    def fits(log_ratio: float) -> bool:
        ratio = math.exp(log_ratio)
        # The likeliest two shares that have this ratio.
        middle = ratio * (among + others) + hits + of
        root = math.sqrt(max(middle**2 - 4 * ratio * (among + of) * (hits + others), 0))
        second = 2 * (hits + others) / (middle + root)
        first = ratio * second
        variance = first * (1 - first) / among + ratio**2 * second * (1 - second) / of
        return (hits / among - ratio * others / of) ** 2 <= Z**2 * variance

    centre = math.log(hits / among * of / others) if hits else -_LOG_REACH
    low, high = (math.exp(furthest(fits, centre, way * _LOG_REACH)) for way in (-1, 1))
    return low if hits else 0.0, high


def for_odds_ratio(a: float, d: float, b: float, c: float) -> Interval:
    """Return Cornfield's score interval for (a × d) / (b × c), with b and c above 0.

    Its ends are those of the furthest tables with the same totals that chi-squared lets pass.
    """

    def cells(shift: float) -> tuple[float, ...]:
        return a + shift, d + shift, b - shift, c - shift

    def fits(shift: float) -> bool:
        return min(cells(shift)) > 0 and shift**2 * sum(1 / n for n in cells(shift)) <= Z**2

    ends = (cells(furthest(fits, 0.0, edge)) for edge in (-min(a, d), min(b, c)))
    low, high = (w * x / (y * z) for w, x, y, z in ends)
    return low, high


def for_balanced_accuracy(counts: Confusion[float]) -> Interval:
    """Return the interval that adds the two rates' Wilson half-widths in quadrature."""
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
    """Return percentiles of a metric over draws of the four shares from Dirichlet(counts + 1/2).

    Unlike a bootstrap of the counts, this does not collapse when a cell is empty.
    """
    cells = np.array([counts.tp, counts.fp, counts.fn, counts.tn], float)
    shares = np.random.default_rng(SEED).dirichlet(cells + 0.5, POSTERIOR_DRAWS)
    return from_draws(metric(Confusion(*shares.T)), float(metric(counts.as_arrays())))


def from_draws(draws: Floats, value: float, unseen: Floats | None = None) -> Interval:
    """Return the middle 95% of the draws that are defined, widened if need be to hold the value.

    `unseen` are the values with a few more cases of some kind. Each end reaches those too.
    """
    draws = draws[~np.isnan(draws)]
    if len(draws) == 0:
        return NO_INTERVAL
    ends = np.quantile(draws, [(1 - LEVEL) / 2, (1 + LEVEL) / 2])
    ends = ends if unseen is None else np.append(ends, unseen[~np.isnan(unseen)])
    if np.ptp(ends) < 1e-12:
        return NO_INTERVAL
    return min(float(ends.min()), value), max(float(ends.max()), value)


def frame_of(estimates: Mapping[str, Any]) -> pd.DataFrame:
    return pd.DataFrame.from_dict({key: vars(each) for key, each in estimates.items()}, "index")


def rows_of(estimates: Mapping[Any, Estimate], *names: str) -> pd.DataFrame:
    """Return a row for each estimate, after the parts of its key under these `names`."""
    rows = [[*key, each.value, each.low, each.high] for key, each in estimates.items()]
    return pd.DataFrame(rows, columns=[*names, "value", "low", "high"])
