"""The cases that a model is judged on, apart from its scores."""

from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Bools, Floats, Ints


def amounts_of(rows: int, *factors: Floats | None) -> Floats:
    """Return the product of the factors that are given, or 1 for each row."""
    given = [factor for factor in factors if factor is not None]
    return reduce(np.multiply, given) if given else np.broadcast_to(1.0, rows)


@dataclass(frozen=True, eq=False)
class Sample:
    """Each row's truth and what it stands for. This alone decides how intervals are made.

    `counts` repeat a row. `weights` change the estimates, but add no certainty. A what-if has a
    `fixed_mix`: the classes' sizes are given, and so carry no sampling error. Rows with the
    same number in `groups` are not independent. Those with the same number in `strata` were drawn
    at random from one part of a file, whose size their weights add up to.
    """

    truth: Bools
    counts: Floats | None = None
    weights: Floats | None = None
    fixed_mix: bool = False
    groups: Ints | None = None
    strata: Ints | None = None

    def __len__(self) -> int:
        return len(self.truth)

    @property
    def cases(self) -> int:
        """The rows, each as often as its count says."""
        return len(self) if self.counts is None else int(self.counts.sum())

    @property
    def amounts(self) -> Floats:
        """Count times weight, for each row."""
        return amounts_of(len(self), self.counts, self.weights)

    @property
    def weighted(self) -> bool:
        return self.weights is not None

    def among(self, rows: Ints | Bools) -> "Sample":
        counts, weights = (None if a is None else a[rows] for a in (self.counts, self.weights))
        groups = None if self.groups is None else self.groups[rows]
        return Sample(self.truth[rows], counts, weights, groups=groups)

    def with_truth(self, truth: Bools) -> "Sample":
        """Return the same rows, for another yes-or-no question about them."""
        return replace(self, truth=truth)

    def reweighted(self, positives: float, negatives: float) -> "Sample":
        """Return a what-if, in which each class's rows weigh so many times as much."""
        weights = amounts_of(len(self), np.where(self.truth, positives, negatives), self.weights)
        return replace(self, weights=weights, fixed_mix=True, strata=None)

    def differs_in(self, other: "Sample") -> str | None:
        """Return the first of "labels", "counts", "weights" and "groups" that differs."""
        pairs = {
            "labels": (self.truth, other.truth),
            "counts": (self.counts, other.counts),
            "weights": (self.weights, other.weights),
            "groups": (self.groups, other.groups),
        }
        return next((name for name, pair in pairs.items() if not _alike(*pair)), None)


def _alike(own: NDArray[Any] | None, theirs: NDArray[Any] | None) -> bool:
    if own is theirs or own is None or theirs is None:
        return own is theirs
    # Each model sums the weights in its own order, so their what-ifs differ by rounding.
    return own.shape == theirs.shape and np.allclose(own, theirs, rtol=1e-9, atol=0)
