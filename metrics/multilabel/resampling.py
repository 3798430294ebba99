"""The bootstrap of whole cases, which keeps the labels of each case together."""

from dataclasses import dataclass

import numpy as np

from cutline.metrics.core.arrays import Floats, Ints
from cutline.metrics.core.sample import Sample, amounts_of
from cutline.metrics.intervals import SEED, Estimate, from_draws
from cutline.metrics.uncertainty.bootstrap import RESAMPLES
from cutline.metrics.uncertainty.folds import random_folds

_BUNDLES = 1000


@dataclass(frozen=True)
class Resamples:
    """Cases are drawn in random bundles, so that the cost does not grow with their number.

    A piece is a row, or a part of one that has a count. `draws` has each bundle's weight in each
    resample, after a first row of ones for the sample itself.
    """

    rows: Ints
    bundle: Ints
    amounts: Floats
    draws: Floats

    @classmethod
    def of(cls, sample: Sample) -> "Resamples":
        rng = np.random.default_rng(SEED)
        folds = random_folds(sample, _BUNDLES, rng)
        # Rubin's Bayesian bootstrap: no resample loses all the positives of a rare label.
        draws = rng.exponential(size=(RESAMPLES + 1, folds.fold.max() + 1))
        draws[0] = 1
        amounts = amounts_of(len(folds.rows), folds.cases, folds.sample.weights)
        order = np.argsort(folds.rows, kind="stable")
        return cls(folds.rows[order], folds.fold[order], amounts[order], draws)

    def in_bundles(self, values: np.typing.ArrayLike) -> Floats:
        """Return each bundle's total of a value that each row has."""
        own = self.amounts * np.asarray(values)[self.rows]
        return np.asarray(np.bincount(self.bundle, own, self.draws.shape[1]), float)

    def totals(self, bundled: list[Floats]) -> Floats:
        """Return a column for each of some values: its total, then that in each resample."""
        return self.draws @ np.reshape(bundled, (len(bundled), self.draws.shape[1])).T


def estimate_from(
    totals: Floats, least: tuple[float, float], bias: float | None = None
) -> Estimate:
    """Return the first value, with the interval of the others.

    It reaches at `least` so far down and up, since no resample shows an error that the sample
    lacks. A mean over many labels keeps their `bias`, so it also holds the corrected interval.
    """
    value, drawn = float(totals[0]), totals[1:]
    bias = float(np.nanmean(drawn)) - value if bias is None else bias
    low, high = from_draws(drawn - np.nanmean(drawn) + value, value)
    down, up = max(value - (low or value), least[0]), max((high or value) - value, least[1])
    ends = value - down - max(bias, 0), value + up - min(bias, 0)
    return Estimate(value, max(ends[0], 0.0), min(ends[1], 1.0), float(np.nanstd(drawn)))


def reach_of_mean(parts: list[Estimate], shares: Floats) -> tuple[float, float]:
    """Return how far down and up the interval of a mean reaches, if its parts are independent."""
    ends = np.array([[each.value, each.low, each.high] for each in parts], float)
    gaps = np.nan_to_num(ends[:, 1:] - ends[:, :1])
    down, up = np.linalg.norm(gaps * shares[:, None], axis=0)
    return float(down), float(up)
