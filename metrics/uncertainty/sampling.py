"""How much a sum over the cases would vary from one sample to the next."""

import math

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.ranking import Ranking

_MOST_PIECES = 20_000_000


def standard_error(ranking: Ranking, effects: Floats, *, by_class: bool = False) -> float | None:
    """The standard error of Σ count × weight × effect over the rows.

    Any smooth metric is such a sum to first order, with each row's influence as its effect.
    `by_class` takes the sizes of the classes as given.
    """
    terms = effects if ranking.weights is None else effects * ranking.weights
    strata = (ranking.truth, ~ranking.truth) if by_class or ranking.fixed_mix else (slice(None),)
    variance = 0.0
    for rows in strata:
        own, counts = terms[rows], None if ranking.counts is None else ranking.counts[rows]
        cases = len(own) if counts is None else float(counts.sum())
        if cases < 2:
            return None
        if own.min() < own.max():
            squares = np.square(own - np.average(own, weights=counts))
            variance += float(np.average(squares, weights=counts)) * cases**2 / (cases - 1)
    return math.sqrt(variance)


def mean_and_error(ranking: Ranking, values: Floats) -> tuple[float, float | None]:
    mean = float(np.sum(values * ranking.amounts)) / ranking.total
    if np.ptp(values) <= 1e-12 * abs(mean):
        return mean, 0.0
    return mean, standard_error(ranking, (values - mean) / ranking.total)


def effective_size(ranking: Ranking, rows: Ints) -> float:
    """How many unweighted cases would give a mean as precise as these rows do (Kish)."""
    if ranking.weights is None or len(rows) == 0:
        return float(ranking.amounts[rows].sum())
    weights = ranking.weights[rows] / ranking.weights[rows].max()
    amounts = weights if ranking.counts is None else weights * ranking.counts[rows]
    return float(amounts.sum() ** 2 / np.sum(amounts * weights))


def deal(ranking: Ranking, groups: int, rng: np.random.Generator) -> tuple[Ints, Ints, Floats]:
    """Deals the cases into at most `groups` random groups: each piece's row, group and cases.

    A row with a count is split up, as its repeats would be.
    """
    counts = np.ones(len(ranking.scores)) if ranking.counts is None else ranking.counts
    while groups > 20 and np.minimum(counts, groups).sum() > max(_MOST_PIECES, len(counts)):
        groups //= 2
    large = np.flatnonzero(counts > groups)
    singles = np.repeat(np.arange(len(counts)), np.where(counts > groups, 0, counts).astype(int))
    shares = rng.multinomial(counts[large].astype(np.int64), np.full(groups, 1 / groups))
    which, group = np.nonzero(shares)
    return (
        np.append(singles, large[which]),
        np.append(rng.permutation(len(singles)) % groups, group),
        np.append(np.ones(len(singles)), shares[which, group]),
    )
