"""Pointwise 95% bands around the ROC and precision-recall curves.

The height of a ROC curve at a false positive rate is uncertain twice over: the positives' share is
counted, and the threshold that gives the rate is itself found from the negatives. The two errors
are added in quadrature, the second read off the curve.
"""

import numpy as np
import pandas as pd

from .core.arrays import Bools, Floats, divide
from .intervals import Z, wilson
from .model import Model
from .ranking import SortedScores


def roc_band(model: Model, rates: Floats) -> pd.DataFrame:
    """Return the `low` and `high` recall at each false positive rate."""
    curve, (positives, negatives) = model.roc_curve(), _effective_sizes(model)
    _, low, high = _heights(curve.x, curve.y, rates, negatives, positives)
    return pd.DataFrame({"fpr": rates, "low": low, "high": high})


def pr_band(model: Model, recalls: Floats) -> pd.DataFrame:
    """Return the `low` and `high` precision at each recall above 0.

    Precision follows from the false positive rate at that recall and from the prevalence, which is
    uncertain too, unless a what-if has set it.
    """
    curve, (positives, negatives) = model.roc_curve(), _effective_sizes(model)
    recalls = recalls[recalls > 0]
    rate, least, most = _heights(curve.y, curve.x, recalls, positives, negatives)
    share = model.prevalence
    if not model.ranking.sample.fixed_mix:
        truth = model.ranking.truth
        cases = model.uncertainty.effective_trials(truth, np.ones_like(truth))
        noise = Z / np.sqrt(cases * share * (1 - share))
        down, up = (
            np.hypot(np.log(divide(end, rate, 1).clip(1e-300)), noise) for end in (least, most)
        )
        least, most = rate * np.exp(-down), np.maximum(rate * np.exp(up), most)
    low, high = (share * recalls / (share * recalls + (1 - share) * end) for end in (most, least))
    # Across tied scores, the curve is drawn as one step at the precision of its far end.
    drawn = (steps := model.pr_curve()).y.take(steps.x.searchsorted(recalls), mode="clip")
    ends = {"low": np.minimum(low, drawn), "high": np.maximum(high, drawn)}
    return pd.DataFrame({"recall": recalls} | ends)


def _heights(
    x: Floats, y: Floats, at: Floats, cases_across: float, cases_up: float
) -> tuple[Floats, Floats, Floats]:
    """Return a rising curve's height at some places, with the two ends of its interval."""
    height = np.interp(at, x, y)
    counted = np.array([wilson(share * cases_up, cases_up) for share in height]).T
    reach = Z * np.sqrt(at * (1 - at) / cases_across)
    # Past the last case at either end, the sample says nothing of where the threshold lies.
    is_past = [side * cases_across < 0.5 for side in (at - reach, 1 - at - reach)]
    before = np.where(is_past[0], 0.0, np.interp(at - reach, x, y))
    after = np.where(is_past[1], 1.0, np.interp(at + reach, x, y))
    low = height - np.hypot(height - counted[0], height - before)
    high = height + np.hypot(counted[1] - height, after - height)
    return height, low.clip(0, 1), high.clip(0, 1)


def _effective_sizes(model: Model) -> tuple[float, float]:
    """Return the independent positives and negatives, as at each class's middle score."""
    seen = model.observed or model
    ranking = seen.ranking

    def size(side: SortedScores, rows: Bools) -> float:
        upper = ranking.scores >= side.scores[len(side.scores) // 2]
        return seen.uncertainty.effective_trials(upper, rows)

    return size(ranking.positives, ranking.truth), size(ranking.negatives, ~ranking.truth)
