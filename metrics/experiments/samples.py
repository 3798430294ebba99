"""Few enough cases to draw one by one."""

import numpy as np

from cutline.metrics.core.arrays import Bools, Floats
from cutline.metrics.intervals import SEED
from cutline.metrics.model import Model
from cutline.metrics.ranking import SortedScores


def typical_scores(model: Model, most: int) -> tuple[Floats, Floats]:
    """Return evenly spaced positive and negative scores, falling, in the classes' proportions.

    Up to `most` unweighted cases are given as they are.
    """
    ranking = model.ranking
    sizes = _class_sizes(
        model, most if ranking.sample.weighted else min(most, int(ranking.total)), 1
    )
    positives, negatives = (
        _at_shares(side, (np.arange(size)[::-1] + 0.5) / size)
        for side, size in zip((ranking.positives, ranking.negatives), sizes, strict=True)
    )
    return positives, negatives


def sample_cases(model: Model, most: int, least_each: int = 1) -> tuple[Bools, Floats]:
    """Return truth and scores from the top rank down, of all cases or a sample of up to `most`.

    Each class is sampled apart, and no case twice. A rare class gets `least_each` of the places
    if it has so many cases. Tied cases come in random order.
    """
    ranking, rng = model.ranking, np.random.default_rng(SEED)
    sides, is_weighted = (ranking.positives, ranking.negatives), ranking.sample.weighted
    have = [len(side.scores) if is_weighted else int(side.total) for side in sides]
    cases = min(most, sum(have))
    positives = min(max(_class_sizes(model, cases, least_each)[0], cases - have[1], 1), have[0])
    drawn = []
    for side, size, among in zip(sides, (positives, cases - positives), have, strict=True):
        if is_weighted:
            drawn.append(rng.choice(side.scores, size, False, side.amounts / side.amounts.sum()))
        else:
            # One case from each of `size` equal slices of the class.
            edges = np.array([step * among // max(size, 1) for step in range(size + 1)])
            places = rng.integers(edges[:-1], edges[1:])
            drawn.append(side.scores[np.searchsorted(np.cumsum(side.amounts), places, "right")])
    scores = np.concatenate(drawn)
    order = np.lexsort((rng.random(len(scores)), -scores))
    return order < len(drawn[0]), scores[order]


def _class_sizes(model: Model, cases: int, least_each: int) -> tuple[int, int]:
    positives = min(max(round(cases * model.prevalence), least_each), cases - least_each)
    return positives, cases - positives


def _at_shares(side: SortedScores, shares: Floats) -> Floats:
    below = np.cumsum(side.amounts)
    return np.asarray(side.scores[np.searchsorted(below, shares * below[-1])])
