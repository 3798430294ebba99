"""The two curves that are fitted to scores and outcomes: isotonic and logistic.

Every verdict needs both, and `scipy.optimize` takes half as long to import as pandas.
"""

from functools import partial

import numpy as np
import scipy

from cutline.metrics.core.arrays import Bools, Floats
from cutline.metrics.losses import LEAST_PROBABILITY

_MOST_ROUNDS, _MOST_STEPS, _MOST_HALVINGS = 60, 100, 40


def isotonic(rates: Floats, amounts: Floats) -> Floats:
    """Return the rising sequence closest to `rates`, or to each row of them.

    >>> isotonic(np.array([0.25, 1, 0, 0.75]), np.ones(4)).tolist()
    [0.25, 0.5, 0.5, 0.75]
    """
    means, starts = rates.ravel(), np.arange(rates.size)
    weights = np.broadcast_to(amounts / amounts.max(), rates.shape).ravel()
    is_first = np.resize(np.arange(len(amounts)) == 0, rates.size)
    # Each round pools all the adjacent violators at once.
    for _ in range(_MOST_ROUNDS):
        is_kept = is_first.take(starts)
        is_kept[1:] |= means[1:] > means[:-1]
        if is_kept.all():
            return means.repeat(np.diff(starts, append=rates.size)).reshape(rates.shape)
        pool = is_kept.cumsum() - 1
        sums, weights = np.bincount(pool, means * weights), np.bincount(pool, weights)
        means, starts = sums / weights, starts[is_kept]
    # A heavy pool that undercuts a long rise would take a round for each step of it.
    fit = partial(scipy.optimize.isotonic_regression, weights=amounts / amounts.max())
    return np.apply_along_axis(lambda row: fit(row).x, -1, rates)


def log_odds(probabilities: Floats, margin: float = LEAST_PROBABILITY) -> Floats:
    inside = np.clip(probabilities, margin, 1 - margin)
    return np.log(inside / (1 - inside))


def probability_of(log_odds: Floats) -> Floats:
    with np.errstate(over="ignore"):
        return np.asarray(1 / (1 + np.exp(-log_odds)))


def margin_of(probabilities: Floats) -> float:
    """Return the margin to keep from 0 and 1: half the distance of the nearest score inside.

    At log-odds of ±36, a few scores of exactly 0 or 1 would decide the whole fit.
    """
    distances = np.minimum(probabilities, 1 - probabilities)
    if distances.all():
        return LEAST_PROBABILITY
    nearest = np.min(distances, where=distances > 0, initial=0.02)
    return max(float(f"{nearest / 2:.2g}"), LEAST_PROBABILITY)


def logistic(x: Floats, rates: Floats, amounts: Floats, cases: Floats) -> tuple[Floats, Floats]:
    """Fit a logistic line to pools. Return its intercept and slope, and their standard errors."""
    shares = amounts / amounts.sum()
    # In standard units, neither the slope nor the intercept is lost in the other's rounding.
    centre = float(np.sum(shares * x))
    spread = float(np.sqrt(np.sum(shares * (x - centre) ** 2))) or 1.0
    x = (x - centre) / spread
    powers, to_given_units = (x, x * x), np.array([[1, -centre / spread], [0, 1 / spread]])

    # Plain sums, since BLAS would start threads of its own beside those of the other models.
    def moments(values: Floats) -> Floats:
        return np.array([values.sum(), *(np.einsum("i,i", values, power) for power in powers)])

    def loss(line: Floats) -> float:
        z = line[0] + line[1] * x
        return float(np.sum(shares * (np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z))) - rates * z)))

    def information(fitted: Floats, weights: Floats = shares) -> Floats:
        total, first, second = moments(weights * fitted * (1 - fitted))
        return np.array([[total, first], [first, second]])

    line = np.array([log_odds(np.sum(shares * rates)), 0.0])
    least = loss(line)
    # Newton's method, with each step halved until it lowers the loss.
    for _ in range(_MOST_STEPS):
        fitted = probability_of(line[0] + line[1] * x)
        gradient = moments(shares * (fitted - rates))[:2]
        bread = np.linalg.pinv(information(fitted))
        step = bread @ gradient
        if step @ gradient <= 1e-14 * least:
            line = line - step
            break
        tries = (line - step / 2**halvings for halvings in range(_MOST_HALVINGS))
        better = next(((each, new) for each in tries if (new := loss(each)) < least), None)
        if better is None:
            break
        line, least = better
    # The sandwich form stays right under sampling weights.
    bread = to_given_units @ bread
    variances = np.diag(bread @ information(fitted, shares**2 / cases) @ bread.T)
    return to_given_units @ line, np.sqrt(np.abs(variances))


def influence_on(line: Floats, x: Floats, truth: Bools, amounts: Floats) -> Floats:
    """Return how much one case of each row moves a logistic fit's intercept, and its slope."""
    design, fitted = np.stack([np.ones_like(x), x]), probability_of(line[0] + line[1] * x)
    information = (design * (amounts * fitted * (1 - fitted))) @ design.T
    return np.asarray(np.linalg.pinv(information) @ (design * (truth - fitted)))
