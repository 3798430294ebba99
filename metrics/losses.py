"""How good the scores are as probabilities."""

import numpy as np

from . import intervals
from .core.arrays import Floats
from .intervals import Estimate
from .ranking import Ranking
from .ranking.pools import pool
from .uncertainty import uncertainty_of

# As in scikit-learn: a certain mistake would otherwise make the log loss infinite.
LEAST_PROBABILITY = float(np.finfo(float).eps)


def brier(ranking: Ranking) -> Estimate:
    value, se = uncertainty_of(ranking).mean_and_error(np.square(ranking.scores - ranking.truth))
    low, high = intervals.on_logit_scale(value, se)
    return Estimate(value, low, high, se)


def log_loss(ranking: Ranking) -> Estimate:
    return mean_loss(
        ranking, negative_log(np.where(ranking.truth, ranking.scores, 1 - ranking.scores))
    )


def negative_log(of_true_class: Floats) -> Floats:
    return np.asarray(-np.log(np.clip(of_true_class, LEAST_PROBABILITY, 1 - LEAST_PROBABILITY)))


def mean_loss(ranking: Ranking, losses: Floats) -> Estimate:
    value, se = uncertainty_of(ranking).mean_and_error(losses)
    low, high = intervals.on_log_scale(value, se)
    return Estimate(value, low, high, se)


def certain_mistakes(ranking: Ranking) -> float:
    """Return the cases whose true class was given a probability of 0."""
    return ranking.positives.total - float(ranking.positives.above(0)) + ranking.at(1).fp


def calibration_error(ranking: Ranking) -> Estimate:
    """Return the ECE, with no interval: noise only adds to it, so any would sit too high."""
    bins = pool(ranking, np.arange(10) / 10)
    return Estimate(float(np.average(np.abs(bins.score - bins.rate), weights=bins.amount)))
