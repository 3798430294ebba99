"""The area under the ROC curve up to a false positive rate, the `width`."""

import numpy as np

from cutline.metrics.core.arrays import Floats, divide

from . import Ranking, Steps


def partial_auc(steps: Steps, width: float) -> Floats:
    """Return the area, with ties joined by a straight line as in the whole ROC AUC."""
    before, after = (divide(fp, steps.negatives[..., None]) for fp in (steps.fp_before, steps.fp))
    rise = steps.tp - steps.tp_before
    return divide(np.sum(rise * _room_after(before, after, width), axis=-1), np.sum(rise, axis=-1))


def influence(ranking: Ranking, width: float) -> Floats:
    """Return each row's influence on the area.

    A positive adds the width that is left once it is caught. A negative within the width takes
    the place of a stretch at its far end, where recall is higher.
    """
    positives, negatives = ranking.positives, ranking.negatives
    own, recalls = (
        [count(negatives.scores) / side.total for count in (side.above, side.at_least)]
        for side in (negatives, positives)
    )
    inside = _share_inside(own[0], own[1], width)
    reached = recalls[0] + inside * (recalls[1] - recalls[0])
    at_the_end = reached[inside > 0].max()
    before, after = (
        count(positives.scores) / negatives.total for count in (negatives.above, negatives.at_least)
    )
    effects = np.empty(len(ranking.scores))
    for side, changes in (
        (positives, _room_after(before, after, width)),
        (negatives, inside * ((recalls[0] + reached) / 2 - at_the_end)),
    ):
        effects[side.rows] = (changes - np.average(changes, weights=side.amounts)) / side.total
    return effects


def _share_inside(start: Floats, end: Floats, width: float) -> Floats:
    return np.clip(divide(width - start, end - start, otherwise=1), 0, 1)


def _room_after(start: Floats, end: Floats, width: float) -> Floats:
    """Return the mean width that is left past a point between two false positive rates."""
    middle = (np.minimum(start, width) + np.minimum(end, width)) / 2
    return np.asarray((width - middle) * _share_inside(start, end, width))
