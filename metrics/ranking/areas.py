"""Areas under the ROC and precision-recall curves."""

import math

import numpy as np

from cutline.metrics.core.arrays import Floats, divide

from . import Steps


def roc_auc(steps: Steps) -> Floats:
    """Return the share of positive-negative pairs in the right order, a tie counting half."""
    outranked = steps.negatives[..., None] - (steps.fp + steps.fp_before) / 2
    return _mean_over_positives(steps, divide(outranked, steps.negatives[..., None]))


def average_precision(steps: Steps) -> Floats:
    """Return the sum over steps of (rise in recall) x (precision after it)."""
    return _mean_over_positives(steps, steps.precision)


def pr_auc_trapezoid(steps: Steps) -> Floats:
    """Return the area under straight lines between the PR points, from recall 0 at precision 1."""
    return _mean_over_positives(steps, (steps.precision_before + steps.precision) / 2)


def delong_standard_error(steps: Steps, auc: float, squared: Steps | None) -> float | None:
    """Return the standard error of ROC AUC (DeLong, DeLong and Clarke-Pearson, 1988).

    A case's placement is the share of the other class that it is rightly ordered
    against. The variance is var(positive placements) / P + var(negative placements) / N,
    so it needs two cases of each class. Weighted cases add to it by their `squared` weights.
    """
    positives, negatives, cases = float(steps.positives), float(steps.negatives), squared or steps
    pairs = positives**2 - float(cases.positives), negatives**2 - float(cases.negatives)
    if min(pairs) <= 0:
        return None
    of_positives = _squares(cases.rise, 1 - auc - (steps.fp + steps.fp_before) / (2 * negatives))
    # Negatives either tie with a step or lie in a gap before, between or after the steps.
    tied = _squares(
        cases.fp - cases.fp_before, (steps.tp + steps.tp_before) / (2 * positives) - auc
    )
    in_gaps = _squares(cases.fp_before[1:] - cases.fp[:-1], steps.tp[:-1] / positives - auc)
    at_ends = cases.fp_before[0] * auc**2 + (cases.negatives - cases.fp[-1]) * (1 - auc) ** 2
    return math.sqrt(of_positives / pairs[0] + (tied + in_gaps + at_ends) / pairs[1])


def jackknife_standard_error(steps: Steps, area: float, squared: Steps | None) -> float | None:
    """Return the standard error of average precision, from each case's influence on it.

    This is `influence.on_average_precision` a step at a time, which needs no order of the rows.
    """
    cases = squared or steps
    if (pairs := float(steps.positives**2 - cases.positives)) <= 0:
        return None
    of_positives, down = _on_precision_after(steps, squared)
    squares = _squares(cases.rise, of_positives - area)
    return math.sqrt((squares + _squares(np.diff(cases.fp, prepend=0), down)) / pairs)


def trapezoid_standard_error(steps: Steps, area: float, squared: Steps | None) -> float | None:
    """Return the trapezoid's standard error: `influence.on_trapezoid`, a step at a time."""
    cases, above = squared or steps, steps.tp_before + steps.fp_before
    if (pairs := float(steps.positives**2 - cases.positives)) <= 0:
        return None
    of_positives, down = _on_precision_after(steps, squared)
    before = steps.precision_before
    shift = divide(steps.rise, above - (0 if squared else 1), otherwise=0)
    up_before, down_before = shift * (1 - before), shift * before
    # A case moves the precision before each step below it, but not before its own.
    of_positives += before + _from_each(up_before) - up_before
    down += _from_each(down_before)
    squares = (
        _squares(cases.rise, of_positives / 2 - area)
        + _squares(cases.fp - cases.fp_before, (down - down_before) / 2)
        + _squares(cases.fp_before - np.append(0, cases.fp[:-1]), down / 2)
    )
    return math.sqrt(squares / pairs)


def _on_precision_after(steps: Steps, squared: Steps | None) -> tuple[Floats, Floats]:
    """Return what a positive at each step adds to the sum of precisions, and a negative takes.

    Weighted cases are so many that none is left out of its own precision.
    """
    left_out, precision = 0 if squared else 1, steps.precision
    shift = divide(1.0, steps.tp + steps.fp - left_out, otherwise=0)
    own_up = shift * (1 - precision)
    up, down = (_from_each(steps.rise * part) for part in (own_up, shift * precision))
    return precision + up - left_out * own_up, down


def _from_each(values: Floats) -> Floats:
    return values[::-1].cumsum()[::-1]


def _squares(cases: Floats, values: Floats) -> float:
    return float(np.einsum("i,i,i", cases, values, values))


def _mean_over_positives(steps: Steps, values: Floats) -> Floats:
    # Dividing by the sum of the rises keeps a perfect ranking at exactly 1 under weights.
    return divide(np.sum(steps.rise * values, axis=-1), np.sum(steps.rise, axis=-1))
