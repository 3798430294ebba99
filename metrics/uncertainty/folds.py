"""Random folds of a sample, for whatever is tuned on some cases and judged on the others."""

from dataclasses import dataclass, replace

import numpy as np

from cutline.metrics.core.arrays import Floats, Ints
from cutline.metrics.core.sample import Sample

_MOST_PIECES = 20_000_000


@dataclass(frozen=True)
class Folds:
    """Random folds, in which a row with a count is split into pieces, as its repeats would be.

    For each piece: the row that it came from, its fold and its number of cases.
    `sample` has a row for each piece.
    """

    rows: Ints
    fold: Ints
    cases: Floats
    sample: Sample

    def mean_by_row(self, values: Floats) -> Floats:
        """Return the mean of each row's pieces."""
        return np.bincount(self.rows, values * self.cases) / np.bincount(self.rows, self.cases)


def random_folds(sample: Sample, most: int, rng: np.random.Generator) -> Folds:
    counts = np.ones(len(sample)) if sample.counts is None else sample.counts
    if sample.groups is not None:
        # A group stays whole, or what is tuned on some of its rows would know the others.
        present, group = np.unique(sample.groups, return_inverse=True)
        fold = (rng.permutation(len(present)) % most)[group]
        return Folds(np.arange(len(sample)), fold, counts, replace(sample, fixed_mix=False))
    while most > 20 and np.minimum(counts, most).sum() > max(_MOST_PIECES, len(counts)):
        most //= 2
    large = np.flatnonzero(counts > most)
    singles = np.repeat(np.arange(len(counts)), np.where(counts > most, 0, counts).astype(int))
    shares = rng.multinomial(counts[large].astype(np.int64), np.full(most, 1 / most))
    which, fold = np.nonzero(shares)
    rows = np.append(singles, large[which])
    cases = np.append(np.ones(len(singles)), shares[which, fold]).astype(float)
    pieces = replace(sample.among(rows), counts=None if sample.counts is None else cases)
    return Folds(rows, np.append(rng.permutation(len(singles)) % most, fold), cases, pieces)
