"""Floors that hold on new cases: the exact one-sided binomial test of a floor, at each cut."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from cutline.metrics.core.arrays import Bools, Floats

# A share this many standard errors above its floor passes at any confidence that is allowed.
_BEYOND_DOUBT = 12


@dataclass(frozen=True)
class EffectiveShares:
    """The share of an independent case that each one counted is worth, for each floor."""

    recall: float = 1.0
    precision: float = 1.0
    specificity: float = 1.0


def exceeds_floor(hits: Floats, misses: Floats, floor: float, confidence: float) -> Bools:
    """Return where so many hits would be rarer than 1 − confidence, were the true share `floor`.

    >>> exceeds_floor(np.array([80.0, 79]), np.array([10.0, 11]), 0.8, 0.95).tolist()
    [True, True]
    >>> exceeds_floor(np.array([78.0]), np.array([12.0]), 0.8, 0.95).tolist()
    [False]
    """
    hits, misses = np.atleast_1d(hits), np.atleast_1d(misses)
    lead = hits - floor * (hits + misses)
    passed = lead > _BEYOND_DOUBT * np.sqrt(floor * (1 - floor) * (hits + misses) + 1)
    unsure = (lead > 0) & ~passed
    passed[unsure] = (
        scipy.special.betainc(hits[unsure], misses[unsure] + 1, floor) <= 1 - confidence
    )
    return passed


def fewest_cases(floor: float, confidence: float) -> int:
    """Return how many must all be hits, for a floor under 1 to be guaranteed.

    >>> fewest_cases(0.99, 0.95)
    299
    """
    return math.ceil(math.log(1 - confidence) / math.log(floor))
