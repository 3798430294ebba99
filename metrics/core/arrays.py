"""Array types, the arithmetic on them that needs care, and orders of indices."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Bools: TypeAlias = NDArray[np.bool_]
Ints: TypeAlias = NDArray[np.intp]


def divide(numerator: ArrayLike, denominator: ArrayLike, otherwise: float = np.nan) -> Floats:
    """Divide elementwise, giving `otherwise` where the denominator is zero."""
    bottom = np.asarray(denominator, float)
    with np.errstate(divide="ignore", invalid="ignore"):
        quotient = np.asarray(np.asarray(numerator, float) / bottom)
    np.copyto(quotient, otherwise, where=bottom == 0)
    return quotient


def float32_as_written(singles: ArrayLike) -> Floats:
    """Widen 32-bit floats as the file reader does: 0.7 stays 0.7, not just under.

    >>> float32_as_written(np.float32([0.7])).tolist()
    [0.7]
    """
    return np.asarray(singles, np.float32).astype(str).astype(float)


def hundredths(values: Floats) -> Floats:
    """Convert percentages to shares: 29.09 becomes the same float as a typed 0.2909."""
    return _keep_short(values, 13, values / 100)


def complement(probabilities: Floats) -> Floats:
    """Return one minus each: 0.9 becomes the same float as a typed 0.1."""
    return _keep_short(probabilities, 15, 1 - probabilities)


def _keep_short(given: Floats, decimals: int, result: Floats) -> Floats:
    # Rounding error would put a score on the wrong side of a threshold that equals it.
    with np.errstate(over="ignore", invalid="ignore"):
        short = (np.abs(given) <= 100) & (given.round(decimals) == given)
        return np.where(short, result.round(15), result)


def evenly_spaced(length: int, most: int) -> Ints:
    """Return at most `most` evenly spaced indices into `length` items, both ends included."""
    return np.linspace(0, length - 1, min(length, most)).round().astype(np.intp)
