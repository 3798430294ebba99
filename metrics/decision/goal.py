"""What a threshold is chosen for, and the limits that it must keep."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from ..catalogue import COST, F1, MCC, PRECISION, RECALL
from ..confusion import Confusion
from ..core import thresholds
from ..core.arrays import Bools, Floats, Ints
from ..core.definitions import Metric
from ..core.thresholds import SLACK
from ..costs import LARGEST_COST
from ..errors import InputError, quote, quote_all
from .guarantee import Worth, clears

YOUDEN = Metric(
    key="youden",
    name="Youden's J",
    formula="recall + specificity − 1",
    meaning="How much more often a positive is flagged than a negative.",
    lowest=-1.0,
)
OBJECTIVES: dict[str, Metric] = {m.key: m for m in (COST, F1, YOUDEN, MCC, PRECISION, RECALL)}
_OF_COUNTS: dict[str, Callable[[Confusion[Floats]], Floats]] = {
    **thresholds.OBJECTIVES,
    "mcc": MCC.of,
    "precision": PRECISION.of,
    "recall": RECALL.of,
}


@dataclass(frozen=True)
class Goal:
    """With a `guarantee`, each floor must hold on new cases with that confidence.

    With a `cost_review` there are two cuts, and a person decides on the cases between them.
    """

    objective: str = "cost"
    max_flagged: float | None = None
    min_recall: float | None = None
    min_precision: float | None = None
    guarantee: float | None = None
    worth: Worth = field(default_factory=Worth, repr=False, compare=False)
    cost_review: float | None = field(default=None, kw_only=True)
    max_reviewed: float | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        if self.objective not in OBJECTIVES:
            raise InputError(
                f"There is no objective {quote(self.objective)}. "
                f"Choose from {quote_all(OBJECTIVES)}.",
                option="optimize",
            )
        if self.max_flagged is not None and not self.max_flagged >= 0:
            raise InputError("The most cases to flag must be 0 or more.", option="max_flagged")
        for option in ("min_recall", "min_precision"):
            if (floor := getattr(self, option)) is not None and not 0 <= floor <= 1:
                raise InputError("A floor is a share from 0 to 1, such as 0.8.", option=option)
        if self.guarantee is not None and not 0.5 <= self.guarantee <= 0.99999:
            raise InputError(
                "A guarantee is a confidence from 0.5 to 0.99999, such as 0.95.", option="guarantee"
            )
        if self.max_reviewed is not None and not self.max_reviewed >= 0:
            raise InputError("The most cases to review must be 0 or more.", option="max_reviewed")
        if self.cost_review is not None:
            self._check_reviews(self.cost_review)

    def _check_reviews(self, cost: float) -> None:
        if not 0 <= cost <= LARGEST_COST:
            raise InputError(f"A review costs from 0 to {LARGEST_COST:g}.", option="cost_review")
        if self.objective != "cost":
            raise InputError("Two cuts are chosen for the lowest cost alone.", option="cost_review")

    def for_share(self, share: float) -> "Goal":
        """Return the goal for a part of the cases, which gets that share of each capacity."""
        flags, reviews = (most and most * share for most in (self.max_flagged, self.max_reviewed))
        return replace(self, max_flagged=flags, max_reviewed=reviews)

    @property
    def limits(self) -> list[str]:
        """The names of those that are set."""
        capacities = [n for n in ("max_flagged", "max_reviewed") if getattr(self, n) is not None]
        return [*capacities, *(n for n in ("min_recall", "min_precision") if getattr(self, n))]

    @property
    def has_floor(self) -> bool:
        """Whether recall or precision has a least value."""
        return bool(self.min_recall or self.min_precision)

    def value(self, counts: Confusion[Floats], cost: Floats | None) -> Floats:
        """The objective at each cut, NaN where it is undefined."""
        if cost is not None and self.objective == "cost":
            return cost
        return _OF_COUNTS[self.objective](counts)

    def merit(self, counts: Confusion[Floats], cost: Floats | None) -> Floats:
        """The objective, turned so that more is better, and defined at every cut."""
        value = self.value(counts, cost)
        if self.objective == "cost":
            return -value
        # Flagging everybody or nobody has no correlation; an empty list has the worst precision.
        return np.nan_to_num(value, nan=-1.0 if self.objective == "precision" else 0.0)

    def kept(self, counts: Confusion[Floats]) -> dict[str, Bools]:
        """For each limit that is set, the cuts that keep it."""
        kept = {}
        if self.max_flagged is not None:
            kept["max_flagged"] = counts.flagged <= self.max_flagged * (1 + SLACK)
        for name, metric, misses in (("recall", RECALL, "fn"), ("precision", PRECISION, "fp")):
            if not (floor := getattr(self, f"min_{name}")):
                continue
            if self.guarantee is None:
                kept[f"min_{name}"] = metric.of(counts) >= floor - SLACK
            else:
                worth = getattr(self.worth, name)
                tallies = worth * counts.tp, worth * getattr(counts, misses)
                passed = clears(*tallies, floor, self.guarantee)
                kept[f"min_{name}"] = passed.reshape(np.shape(counts.tp))
        return kept

    def allows(self, counts: Confusion[Floats]) -> Bools:
        """Which of some cuts keep every limit."""
        allowed = np.ones(counts.tp.shape, bool)
        for kept in self.kept(counts).values():
            allowed &= kept
        return allowed


def best_of(merit: Floats, allowed: Bools) -> Ints:
    """Along the last axis, the allowed cut with the most merit; of equals, the last."""
    rounding = SLACK * np.abs(merit).max(axis=-1, keepdims=True)
    merit = np.where(allowed, merit, -np.inf)
    is_best = merit >= merit.max(axis=-1, keepdims=True) - rounding
    return np.asarray(merit.shape[-1] - 1 - is_best[..., ::-1].argmax(axis=-1))
