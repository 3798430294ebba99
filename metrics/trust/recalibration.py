"""Platt and isotonic recalibration, each case scored by a fit that never saw it."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from ..core.arrays import Floats
from ..core.pools import Pools, pool_evenly
from ..core.ranking import Ranking
from ..errors import InputError
from ..model import Model
from ..uncertainty.folds import random_folds
from ..uncertainty.intervals import SEED
from . import fits

FOLDS = 5
_MOST_POOLS = 20_000


@dataclass(frozen=True)
class Recalibrated:
    """`scores` has one value for each of the original rows."""

    model: Model
    scores: Floats


def recalibrate(model: Model) -> dict[str, Recalibrated]:
    """The model after "Platt" scaling and after "Isotonic" regression, out of fold."""
    ranking = model.ranking
    if not model.has_scores or min(ranking.truth.sum(), (~ranking.truth).sum()) == 0:
        raise InputError("Recalibration needs scores, and cases of both classes.")
    folds = random_folds(ranking.sample, FOLDS, np.random.default_rng(SEED))
    rows, fold, counts = folds.rows, folds.fold, folds.cases
    if len(rows) < 2 * FOLDS:
        raise InputError(f"Recalibration needs at least {2 * FOLDS} cases.")
    scores = ranking.scores[rows]
    pieces = Ranking(folds.sample, fits.log_odds(scores) if ranking.is_probability else scores)
    methods = {"Platt": _platt, "Isotonic": _isotonic}
    held_out = {name: np.empty(len(rows)) for name in methods}
    for number in np.unique(fold):
        training = pool_evenly(pieces.among(np.flatnonzero(fold != number)), _MOST_POOLS)
        for name, method in methods.items():
            held_out[name][fold == number] = method(training, pieces.scores[fold == number])
    return {
        name: Recalibrated(
            Model(Ranking(folds.sample, new), name=name, positive=model.positive),
            np.bincount(rows, new * counts) / np.bincount(rows, counts),
        )
        for name, new in held_out.items()
    }


def _platt(pools: Pools, scores: Floats) -> Floats:
    # Platt's targets, just short of 0 and 1, keep the fit finite when the classes do not overlap.
    positives, negatives = pools.rate @ pools.cases, (1 - pools.rate) @ pools.cases
    targets = pools.rate * (positives + 1) / (positives + 2) + (1 - pools.rate) / (negatives + 2)
    centre, scale = np.median(pools.score), np.ptp(pools.score) or 1
    line, _ = fits.logistic((pools.score - centre) / scale, targets, pools.amount, pools.cases)
    return np.asarray(expit(line[0] + line[1] * (scores - centre) / scale))


def _isotonic(pools: Pools, scores: Floats) -> Floats:
    from sklearn.isotonic import IsotonicRegression  # noqa: PLC0415 - slow to import

    regression = IsotonicRegression(y_min=0, y_max=1, out_of_bounds="clip")
    regression.fit(pools.score, pools.rate, sample_weight=pools.amount / pools.amount.max())
    return np.asarray(regression.predict(scores), float).clip(0, 1)
