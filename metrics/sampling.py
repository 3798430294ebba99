"""Which cases to label, so that a few hundred labels give recall and precision for them all."""

import numpy as np

from .catalogue import PRECISION, RECALL
from .core.arrays import Bools, Floats, Ints
from .core.sample import Sample
from .errors import InputError
from .model import Model
from .ranking import Ranking

BANDS, FEWEST_A_BAND = 8, 10
_POWER, _TRIALS = 0.35, 15


def bands_of(scores: Floats, labels: int) -> list[Ints]:
    """Return the rows of each band, from the highest scores. Each is twice the one above it."""
    if labels < 2 * FEWEST_A_BAND:
        raise InputError(f"Label at least {2 * FEWEST_A_BAND} cases.", option="n")
    bands = min(BANDS, labels // FEWEST_A_BAND, int(np.log2(len(scores) / FEWEST_A_BAND + 1)))
    return split_into(scores, max(bands, 1))


def split_into(scores: Floats, bands: int) -> list[Ints]:
    ends = (len(scores) * (2 ** np.arange(1, bands) - 1) / (2**bands - 1)).round().astype(int)
    if not len(ends):
        return [np.arange(len(scores))]
    # Not argpartition, whose order among ties differs between machines.
    edges, band = -np.partition(-scores, ends)[ends], np.zeros(len(scores), np.int8)
    for end, edge in zip(ends, edges, strict=True):
        tied, above = np.flatnonzero(scores == edge), np.count_nonzero(scores > edge)
        band += scores < edge
        band[tied[end - above :]] += 1
    return [np.flatnonzero(band == at) for at in range(bands)]


def allocation(sizes: Ints, labels: int, taken: Ints) -> Ints:
    """Return how many more rows to draw from each band, of which some are `taken` already."""
    more, shares = np.zeros(len(sizes), np.intp), sizes**_POWER
    left = min(labels, int((sizes - taken).sum()))
    while left:
        has = taken + more
        need = np.where(has < FEWEST_A_BAND, 1e9 - has, shares / (has + 0.5))
        at = int(np.where(has < sizes, need, -1).argmax())
        step = min(max(left // 100, 1), int(sizes[at] - has[at]))
        more[at], left = more[at] + step, left - step
    return more


def draw(bands: list[Ints], labels: int, rng: np.random.Generator, taken: Ints) -> list[Ints]:
    """Return the rows that are drawn from each band, at random among those not yet `taken`."""
    free = [rows[~np.isin(rows, taken)] if len(taken) else rows for rows in bands]
    sizes, left = (np.array([*map(len, each)]) for each in (bands, free))
    more = allocation(sizes, labels, sizes - left)
    return [rng.choice(rows, size, replace=False) for rows, size in zip(free, more, strict=True)]


def stratum_weights(strata: Ints, sizes: Ints) -> Floats:
    """Return the rows that each row stands for, in strata of these `sizes`."""
    return np.asarray((sizes / np.bincount(strata, minlength=len(sizes)).clip(1))[strata])


def stratified(truth: Bools, strata: Ints, sizes: Ints) -> Sample:
    return Sample(truth, weights=stratum_weights(strata, sizes), strata=strata)


def expected_widths(
    scores: Floats, strata: Ints, sizes: Ints, threshold: float
) -> dict[str, float]:
    """Return the usual widths of the intervals, if the scores of a sample are true chances."""
    rng, found = np.random.default_rng(0), []
    for _ in range(_TRIALS):
        model = Model(Ranking(stratified(rng.random(len(scores)) < scores, strata, sizes), scores))
        rates = model.metrics(threshold, [RECALL, PRECISION]).values()
        found.append([(each.high or 1) - (each.low or 0) for each in rates])
    return dict(zip((RECALL.key, PRECISION.key), np.median(found, axis=0).tolist(), strict=True))
