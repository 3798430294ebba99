"""Allowing for many tests at once."""

import math
from collections.abc import Sequence
from statistics import NormalDist

from cutline.metrics.intervals import LEVEL

SIGNIFICANT = 1 - LEVEL


def holm(ps: Sequence[float | None]) -> list[float | None]:
    """Return Holm's adjusted p-values.

    A test that could not be made stays None, and does not count.
    >>> holm([0.01, None, 0.04, 0.03])
    [0.03, None, 0.06, 0.06]
    """
    rising = sorted((p, index) for index, p in enumerate(ps) if p is not None)
    adjusted, floor = list(ps), 0.0
    for rank, (p, index) in enumerate(rising):
        adjusted[index] = floor = min(1.0, max(floor, p * (len(rising) - rank)))
    return adjusted


def benjamini_yekutieli(ps: Sequence[float | None]) -> list[float | None]:
    """Return p-values adjusted for the false discovery rate, however the tests are related.

    SciPy has this too, in a module that takes longer to import than pandas.
    """
    rising = sorted((p, index) for index, p in enumerate(ps) if p is not None)
    factor = len(rising) * sum(1 / rank for rank in range(1, len(rising) + 1))
    adjusted, ceiling = list(ps), 1.0
    for rank, (p, index) in reversed(list(enumerate(rising, 1))):
        adjusted[index] = ceiling = min(ceiling, p * factor / rank)
    return adjusted


def critical_z(p: float | None, p_adjusted: float | None, tests: int) -> float:
    """Return the standard errors that a difference must reach under Holm's method."""
    is_clear = p_adjusted is not None and p_adjusted < SIGNIFICANT
    times = p_adjusted / p if is_clear and p and p_adjusted else max(tests, 1)
    return -NormalDist().inv_cdf(SIGNIFICANT / times / 2)


def consistent_with_p(
    gap: float, ends: tuple[float, float], p: float, z: float
) -> tuple[float, float]:
    """Return an interval of `z` standard errors, made to leave out 0 just when its test does.

    Where the two use different approximations and disagree, the test sets the end nearer to 0.
    """
    reached, (low, high) = -NormalDist().inv_cdf(p / 2) if p / 2 else math.inf, ends
    if not gap or reached <= 0 or (low > 0 or high < 0) == (reached > z):
        return ends
    near = gap * (1 - z / reached)
    return (near, high) if gap > 0 else (low, near)
