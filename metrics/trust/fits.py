"""The two curves that are fitted to scores and outcomes: isotonic and logistic."""

import numpy as np
from scipy.optimize import isotonic_regression, minimize
from scipy.special import expit, logit

from ..core.arrays import Floats
from ..core.losses import LEAST_PROBABILITY


def isotonic(rates: Floats, amounts: Floats) -> Floats:
    """The rising sequence closest to `rates`."""
    return np.asarray(isotonic_regression(rates, weights=amounts / amounts.max()).x)


def log_odds(probabilities: Floats) -> Floats:
    return np.asarray(logit(np.clip(probabilities, LEAST_PROBABILITY, 1 - LEAST_PROBABILITY)))


def logistic(x: Floats, rates: Floats, amounts: Floats, cases: Floats) -> tuple[Floats, Floats]:
    """The intercept and slope of a logistic fit to pooled outcomes, and their standard errors."""
    design, shares = np.column_stack([np.ones_like(x), x]), amounts / amounts.sum()

    def loss(line: Floats) -> tuple[float, Floats]:
        z = design @ line
        return shares @ (np.logaddexp(0, z) - rates * z), design.T @ (shares * (expit(z) - rates))

    def information(line: Floats, weights: Floats = shares) -> Floats:
        fitted = expit(design @ line)
        return np.asarray((design.T * (weights * fitted * (1 - fitted))) @ design)

    line = minimize(loss, np.zeros(2), jac=True, hess=information, method="trust-exact", tol=1e-9).x
    # The sandwich form stays right under sampling weights.
    bread = np.linalg.pinv(information(line))
    variances = np.diag(bread @ information(line, shares**2 / cases) @ bread)
    return line, np.sqrt(np.abs(variances))
