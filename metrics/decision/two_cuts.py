"""Two cuts: pass the lowest scores, flag the highest, and have a person review the rest."""

import numpy as np

from cutline.metrics.confusion import Confusion
from cutline.metrics.core.arrays import Floats, Ints
from cutline.metrics.thresholds import SLACK

from .goal import Goal
from .guarantee import exceeds_floor


def cheapest_pair(
    counts: Confusion[Floats], money: Confusion[Floats], goal: Goal
) -> tuple[int, int]:
    """Return the indices of the cheapest two cuts that keep the limits, as some must.

    The positives' fate rests on the first cut alone and the negatives' on the second, so the cost
    is a sum of two terms. Each limit leaves a first cut one stretch of second ones.
    """
    reviewing = (goal.cost_review or 0) * counts.flagged
    of_first, of_second = money.positives + reviewing, money.negatives - reviewing
    start, end = second_cut_ranges(counts, goal)
    totals = of_first + _least_within(of_second, start, end)
    rounding = SLACK * max(np.abs(of_first).max(), np.abs(of_second).max())
    first = int(np.flatnonzero(totals <= totals.min() + rounding)[-1])
    within = of_second[start[first] : end[first]]
    return first, int(start[first] + np.argmax(within <= within.min() + rounding))


def second_cut_ranges(counts: Confusion[Floats], goal: Goal) -> tuple[Ints, Ints]:
    """Return, for each first cut, where the second cuts that keep the limits start and end."""
    cuts, rounding = len(counts.tp), SLACK * counts.total[0]
    most_alarms, end = np.full(cuts, np.inf), np.full(cuts, cuts)
    if goal.max_flagged is not None:
        most_alarms = goal.max_flagged - counts.tp
    if floor := goal.min_precision:
        allowed = np.where(counts.tp > 0, counts.tp * (1 - floor) / floor, -np.inf)
        most_alarms = np.minimum(most_alarms, allowed)
    if goal.max_reviewed is not None:
        fewest = counts.flagged - goal.max_reviewed - rounding
        end = np.searchsorted(-counts.flagged, -fewest, "right")
    if goal.min_recall:
        end = end * goal.kept(counts)["min_recall"]
    start = np.searchsorted(-counts.fp, -(most_alarms + rounding))
    if goal.min_specificity:
        start = np.maximum(start, np.count_nonzero(~goal.kept(counts)["min_specificity"]))
    if goal.min_precision and goal.guarantee is not None:
        start = np.maximum(start, _first_guaranteed(counts, goal, goal.min_precision))
    return np.maximum(start, np.arange(cuts)), end


def _first_guaranteed(counts: Confusion[Floats], goal: Goal, floor: float) -> Ints:
    """Return, by bisection, the first second cut that leaves so few false alarms as to be sure."""
    caught, which = np.unique(counts.tp, return_inverse=True)
    low, high = np.zeros(len(caught), np.intp), np.full(len(caught), len(counts.tp))
    share = goal.effective.precision
    while len(left := np.flatnonzero(low < high)):
        middle = (low[left] + high[left]) // 2
        is_sure = exceeds_floor(
            share * caught[left], share * counts.fp[middle], floor, goal.guarantee or 0
        )
        low[left], high[left] = np.where(is_sure, (low[left], middle), (middle + 1, high[left]))
    return low[which]


def _least_within(values: Floats, start: Ints, end: Ints) -> Floats:
    """Return the least of `values[start:end]` for each pair, or infinity if that is empty."""
    least, lengths, width = np.full(len(start), np.inf), end - start, 1
    while width <= lengths.max():
        # `values` are now the least of each run of `width`, and two such runs cover a stretch.
        now = np.flatnonzero((lengths >= width) & (lengths < 2 * width))
        least[now] = np.minimum(values[start[now]], values[end[now] - width])
        values, width = np.minimum(values[:-width], values[width:]), 2 * width
    return least
