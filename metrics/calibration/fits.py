"""The two curves that are fitted to scores and outcomes: isotonic and logistic."""

import numpy as np
from scipy.special import expit, logit

from cutline.metrics.core.arrays import Bools, Floats
from cutline.metrics.losses import LEAST_PROBABILITY

_MANY_POOLS = 100_000


def isotonic(rates: Floats, amounts: Floats) -> Floats:
    """Return the rising sequence closest to `rates`."""
    from scipy.optimize import isotonic_regression  # noqa: PLC0415 - slow to import

    return np.asarray(isotonic_regression(rates, weights=amounts / amounts.max()).x)


def log_odds(probabilities: Floats, margin: float = LEAST_PROBABILITY) -> Floats:
    return np.asarray(logit(np.clip(probabilities, margin, 1 - margin)))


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
    shares, powers = amounts / amounts.sum(), (x, x * x)

    # Plain sums, since BLAS would start threads of its own beside those of the other models.
    def moments(values: Floats) -> Floats:
        return np.array([values.sum(), *(np.einsum("i,i", values, power) for power in powers)])

    def loss(line: Floats) -> tuple[float, Floats]:
        z = line[0] + line[1] * x
        value = np.sum(shares * (np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z))) - rates * z))
        return value, moments(shares * (expit(z) - rates))[:2]

    def information(line: Floats, weights: Floats = shares) -> Floats:
        fitted = expit(line[0] + line[1] * x)
        total, first, second = moments(weights * fitted * (1 - fitted))
        return np.array([[total, first], [first, second]])

    from scipy.optimize import minimize  # noqa: PLC0415 - slow to import

    # A fit to some of the pools leaves the whole one only a step or two.
    few = slice(None, None, 50)
    start = np.zeros(2)
    if len(x) > _MANY_POOLS:
        start = logistic(x[few], rates[few], amounts[few], cases[few])[0]
    line = minimize(loss, start, jac=True, hess=information, method="trust-exact", tol=1e-9).x
    # The sandwich form stays right under sampling weights.
    bread = np.linalg.pinv(information(line))
    variances = np.diag(bread @ information(line, shares**2 / cases) @ bread)
    return line, np.sqrt(np.abs(variances))


def influence_on(line: Floats, x: Floats, truth: Bools, amounts: Floats) -> Floats:
    """Return how much one case of each row moves a logistic fit's intercept, and its slope."""
    design, fitted = np.stack([np.ones_like(x), x]), expit(line[0] + line[1] * x)
    information = (design * (amounts * fitted * (1 - fitted))) @ design.T
    return np.asarray(np.linalg.pinv(information) @ (design * (truth - fitted)))
