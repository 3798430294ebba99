"""Counts as whole cases, for sentences and pictures that cannot show a part of a person."""

import math

from .confusion import Confusion

# Weights that add up to less than this are shares, and stand for no number of cases.
FEWEST_WHOLE = 10


def round_counts(counts: Confusion[float]) -> Confusion[float]:
    """Round the counts so that each class still adds up. live/assets/counts.js does likewise."""
    if counts.total < FEWEST_WHOLE:
        return counts
    positives, total = _nearest(counts.positives), _nearest(counts.total)
    tp, fp = _nearest(counts.tp), min(_nearest(counts.fp), total - positives)
    return Confusion(tp, fp, positives - tp, total - positives - fp)


def scale_counts(counts: Confusion[float]) -> Confusion[float]:
    """Scale the counts to 100 cases, or 1,000 if a class is rare, like live/assets/picture.js."""
    size = 1000 if min(counts.positives, counts.negatives) < 0.05 * counts.total else 100
    rare = _nearest(size * counts.positives / counts.total)
    tp = _nearest(rare * counts.tp / (counts.positives or 1))
    fp = _nearest((size - rare) * counts.fp / (counts.negatives or 1))
    return Confusion(tp, fp, rare - tp, size - rare - fp)


def _nearest(amount: float) -> int:
    return math.floor(amount + 0.5)
