"""Few enough cases to draw one by one."""

import numpy as np

from ..core.arrays import Bools, Floats
from ..core.ranking import SortedScores
from ..model import Model
from ..uncertainty.intervals import SEED


def typical_scores(model: Model, most: int) -> tuple[Floats, Floats]:
    """Evenly spaced positive and negative scores, falling, in the classes' own proportions.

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
    """Truth and scores from the top rank down: all the cases, or `most` of them drawn at random.

    A rare class gets at least `least_each` of the places. Tied cases come in random order.
    """
    ranking, rng = model.ranking, np.random.default_rng(SEED)
    if ranking.total <= most and not ranking.sample.weighted:
        drawn = list(typical_scores(model, most))
    else:
        sides = (ranking.positives, ranking.negatives)
        sizes = _class_sizes(model, most, least_each)
        # One draw from each equal slice of a class.
        drawn = [
            _at_shares(side, (np.arange(size) + rng.random(size)) / size)
            for side, size in zip(sides, sizes, strict=True)
        ]
    scores = np.concatenate(drawn)
    order = np.lexsort((rng.random(len(scores)), -scores))
    return order < len(drawn[0]), scores[order]


def _class_sizes(model: Model, cases: int, least_each: int) -> tuple[int, int]:
    positives = min(max(round(cases * model.prevalence), least_each), cases - least_each)
    return positives, cases - positives


def _at_shares(side: SortedScores, shares: Floats) -> Floats:
    below = np.cumsum(side.amounts)
    return np.asarray(side.scores[np.searchsorted(below, shares * below[-1])])
