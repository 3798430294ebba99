"""Two cuts: pass the lowest scores, flag the highest, and have a person review the rest."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..confusion import Confusion
from ..core.arrays import Floats, Ints
from ..core.display import Displayed
from ..core.thresholds import SLACK
from ..errors import InputError
from ..model import Model
from .course import Course
from .goal import Goal
from .search import Cuts


@dataclass(frozen=True)
class Bands(Displayed):
    """Cases are reviewed from `review_from`, and flagged from `threshold`."""

    model: Model
    review_from: float
    threshold: float
    review_cost: float

    @property
    def counts(self) -> dict[str, tuple[float, float]]:
        """The positives and the negatives that "pass", go to "review" and get a "flag"."""
        wide, narrow = self.model.at(self.review_from), self.model.at(self.threshold)
        return {
            "pass": (wide.fn, wide.tn),
            "review": (wide.tp - narrow.tp, wide.fp - narrow.fp),
            "flag": (narrow.tp, narrow.fp),
        }

    def to_frame(self) -> pd.DataFrame:
        """One row for each band."""
        return pd.DataFrame.from_dict(self.counts, "index", columns=["positives", "negatives"])

    def _caption(self) -> str:
        return f"Review from {self.review_from!r}, and flag from {self.threshold!r}."

    @property
    def course(self) -> Course:
        flags = self.model.ranking.flags
        flagged = flags(self.threshold)
        return Course(self.model, flagged, flags(self.review_from) & ~flagged, self.review_cost)


def best_pair(cuts: Cuts, goal: Goal) -> tuple[int, int]:
    """The indices of the cheapest two cuts that keep the limits, once the reviews are done.

    The positives' fate rests on the first cut alone and the negatives' on the second, so the cost
    is a sum of two terms. Each limit leaves a first cut one stretch of second ones.
    """
    assert cuts.money is not None
    counts, reviewing = cuts.counts, (goal.cost_review or 0) * cuts.counts.flagged
    of_first, of_second = cuts.money.positives + reviewing, cuts.money.negatives - reviewing
    start, end = _partners(counts, goal)
    totals = of_first + _least_within(of_second, start, end)
    if not np.isfinite(totals).any():
        limit = next(iter(goal.kept(counts)))
        raise InputError(
            "No two cuts keep these limits. Loosen a limit, or allow more reviews.", option=limit
        )
    rounding = SLACK * max(np.abs(of_first).max(), np.abs(of_second).max())
    first = int(np.flatnonzero(totals <= totals.min() + rounding)[-1])
    within = of_second[start[first] : end[first]]
    return first, int(start[first] + np.argmax(within <= within.min() + rounding))


def _partners(counts: Confusion[Floats], goal: Goal) -> tuple[Ints, Ints]:
    """For each first cut, where the second cuts that keep the limits start and end."""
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
    return np.maximum(start, np.arange(cuts)), end


def _least_within(values: Floats, start: Ints, end: Ints) -> Floats:
    """The least of `values[start:end]` for each pair, or infinity if that is empty."""
    least, lengths, width = np.full(len(start), np.inf), end - start, 1
    while width <= lengths.max():
        # `values` are now the least of each run of `width`, and two such runs cover a stretch.
        now = np.flatnonzero((lengths >= width) & (lengths < 2 * width))
        least[now] = np.minimum(values[start[now]], values[end[now] - width])
        values, width = np.minimum(values[:-width], values[width:]), 2 * width
    return least
