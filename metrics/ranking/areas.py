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
    return _mean_over_positives(steps, _precision(steps.tp, steps.fp))


def pr_auc_trapezoid(steps: Steps) -> Floats:
    """Return the area under straight lines between the PR points, from recall 0 at precision 1."""
    before = _precision(steps.tp_before, steps.fp_before)
    return _mean_over_positives(steps, (before + _precision(steps.tp, steps.fp)) / 2)


def delong_standard_error(steps: Steps, auc: float) -> float | None:
    """Return the standard error of ROC AUC (DeLong, DeLong and Clarke-Pearson, 1988).

    A case's placement is the share of the other class that it is rightly ordered
    against. The variance is var(positive placements) / P + var(negative placements) / N,
    so it needs two cases of each class.
    """
    positives, negatives = float(steps.positives), float(steps.negatives)
    if min(positives, negatives) < 2:
        return None

    def squares(cases: Floats, placements: Floats) -> float:
        return float(np.sum(cases * (placements - auc) ** 2))

    of_positives = squares(
        steps.tp - steps.tp_before, 1 - (steps.fp + steps.fp_before) / (2 * negatives)
    )
    # Negatives either tie with a step or lie in a gap before, between or after the steps.
    tied = squares(steps.fp - steps.fp_before, (steps.tp + steps.tp_before) / (2 * positives))
    in_gaps = squares(
        np.append(steps.fp_before, negatives) - np.append(0.0, steps.fp),
        np.append(0.0, steps.tp) / positives,
    )
    return math.sqrt(
        of_positives / (positives * (positives - 1))
        + (tied + in_gaps) / (negatives * (negatives - 1))
    )


def jackknife_standard_error(steps: Steps, area: float) -> float | None:
    """Return a PR area's standard error, from each case's influence on average precision.

    This is `influence.on_average_precision` a step at a time, which needs no order of the rows.
    """
    if (positives := float(steps.positives)) < 2:
        return None
    rise, precision = steps.tp - steps.tp_before, _precision(steps.tp, steps.fp)
    shift = divide(1.0, steps.tp + steps.fp - 1, otherwise=0)
    up, down = ((rise * shift * part)[::-1].cumsum()[::-1] for part in (1 - precision, precision))
    of_positives = precision - average_precision(steps) + up - shift * (1 - precision)
    squares = np.sum(rise * of_positives**2) + np.sum(np.diff(steps.fp, prepend=0) * down**2)
    return math.sqrt(float(squares) / (positives * (positives - 1)))


def _precision(tp: Floats, fp: Floats) -> Floats:
    return divide(tp, tp + fp, otherwise=1.0)


def _mean_over_positives(steps: Steps, values: Floats) -> Floats:
    rise = steps.tp - steps.tp_before
    # Dividing by the sum of the rises keeps a perfect ranking at exactly 1 under weights.
    return divide(np.sum(rise * values, axis=-1), np.sum(rise, axis=-1))
