"""How much one case of each row moves an area. Differences of these give the paired tests."""

import numpy as np

from cutline.metrics.core.arrays import Floats, divide

from . import Ranking


def on_roc_auc(ranking: Ranking, auc: float) -> Floats:
    """Return each row's influence on ROC AUC, from DeLong's placements.

    A case's placement is the share of the other class that it is in order with.
    """
    positives, negatives = ranking.positives, ranking.negatives
    start, end = negatives.ties_with(positives.scores)
    outranking = (negatives.amount_from(start) + negatives.amount_from(end)) / 2
    # Each positive outranks the negatives before its ties, and half outranks those.
    halves = np.tile(positives.amounts / 2, 2)
    passed = np.bincount(np.append(start, end), halves, len(negatives.scores) + 1)
    outranked_by = passed[:0:-1].cumsum()[::-1]
    effects = np.empty(len(ranking.scores))
    effects[positives.rows] = (1 - outranking / negatives.total - auc) / positives.total
    effects[negatives.rows] = (outranked_by / positives.total - auc) / negatives.total
    return effects


def on_average_precision(ranking: Ranking, average: float) -> Floats:
    """Return each row's influence: the derivative by its weight, leaving the case itself out.

    A positive adds its own precision to the average. Any case also shifts the precision of each
    positive ranked at or below it: up by FP / flagged², or down by TP / flagged².
    """
    return _on_mean_precision(ranking, average, with_ties=True)


def on_trapezoid(ranking: Ranking, area: float) -> Floats:
    """Return each row's influence on the mean of the precisions before and after each positive."""
    before, after = (_on_mean_precision(ranking, area, with_ties=way) for way in (False, True))
    return (before + after) / 2


def _on_mean_precision(ranking: Ranking, average: float, *, with_ties: bool) -> Floats:
    positives, negatives = ranking.positives, ranking.negatives
    cuts = positives.scores if with_ties else np.nextafter(positives.scores, np.inf)
    counts = ranking.from_each(cuts)
    precision = divide(counts.tp, counts.flagged, otherwise=1.0)
    # Dividing by one case fewer makes each shift a jackknife's, which matters at the very top.
    one_case = 1.0 if positives.weights is None else positives.weights * with_ties
    shift = divide(positives.amounts, counts.flagged - one_case, otherwise=0)
    effects = np.empty(len(ranking.scores))
    for side, changes in ((positives, shift * (1 - precision)), (negatives, -shift * precision)):
        # Searching for the few positives among the many is quicker than the other way round.
        starts = np.searchsorted(side.scores, cuts)
        runs = np.diff(starts, prepend=0, append=len(side.scores))
        effects[side.rows] = np.repeat(np.append(0.0, changes.cumsum()), runs)
    own_shift = shift * (1 - precision) / positives.amounts * one_case
    effects[positives.rows] += precision - average - own_shift * with_ties
    return effects / positives.total
