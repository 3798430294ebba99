"""What a threshold is chosen for, and the limits that it must keep."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from cutline.metrics.catalogue import COST, PRECISION, RECALL, SPECIFICITY
from cutline.metrics.confusion import Confusion
from cutline.metrics.core.arrays import Bools, Floats, Ints
from cutline.metrics.costs import LARGEST_COST
from cutline.metrics.errors import InputError
from cutline.metrics.metric import CountMetric, Metric, Ratio
from cutline.metrics.thresholds import SLACK

from .guarantee import EffectiveShares, exceeds_floor

# The rates that can be given a least value, by the names of their limits.
FLOORS = {f"min_{rate.key}": rate for rate in (RECALL, PRECISION, SPECIFICITY)}


@dataclass(frozen=True)
class Goal:
    """An objective and its limits.

    With a `guarantee`, each floor must hold on new cases with that confidence.
    With a `cost_review` there are two cuts, and a person decides on the cases between them.
    """

    objective: Metric = COST
    max_flagged: float | None = None
    min_recall: float | None = None
    min_precision: float | None = None
    guarantee: float | None = None
    effective: EffectiveShares = field(default_factory=EffectiveShares, repr=False, compare=False)
    cost_review: float | None = None
    max_reviewed: float | None = None
    min_specificity: float | None = None

    def __post_init__(self) -> None:
        if self.max_flagged is not None and not self.max_flagged >= 0:
            raise InputError("The most cases to flag must be 0 or more.", option="max_flagged")
        for option in FLOORS:
            if (floor := getattr(self, option)) is not None and not 0 <= floor <= 1:
                raise InputError("A minimum is a share from 0 to 1, such as 0.8.", option=option)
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
        if self.objective != COST:
            raise InputError("Two cuts are chosen for the lowest cost alone.", option="cost_review")

    def for_share(self, share: float) -> "Goal":
        """Return the goal for a part of the cases, which gets that share of each capacity."""
        flags, reviews = (most and most * share for most in (self.max_flagged, self.max_reviewed))
        return replace(self, max_flagged=flags, max_reviewed=reviews)

    def loosened(self, share: float) -> "Goal":
        """Return the goal with each limit eased by this share of itself."""
        eased: dict[str, Any] = {f"min_{r.key}": f * (1 - share) for r, f in self.floors.items()}
        return replace(self.for_share(1 + share), **eased)

    @property
    def floors(self) -> dict[Ratio, float]:
        """The least value of each rate that has one."""
        return {rate: floor for name, rate in FLOORS.items() if (floor := getattr(self, name))}

    @property
    def limits(self) -> list[str]:
        """The names of those that are set."""
        capacities = [n for n in ("max_flagged", "max_reviewed") if getattr(self, n) is not None]
        return [*capacities, *(f"min_{rate.key}" for rate in self.floors)]

    @property
    def has_floor(self) -> bool:
        """Whether any rate has a least value."""
        return bool(self.floors)

    @property
    def may_force_flags(self) -> bool:
        """Whether a floor can call for more flags, as that on specificity never does."""
        return bool(self.min_recall or self.min_precision)

    def value(self, counts: Confusion[Floats], cost: Floats | None) -> Floats:
        """Return the objective at each cut, NaN where it is undefined."""
        if isinstance(self.objective, CountMetric):
            return self.objective.of(counts)
        assert cost is not None
        return cost

    def utility(self, counts: Confusion[Floats], cost: Floats | None) -> Floats:
        """Return the objective, signed so that more is better, and defined at every cut."""
        value = self.value(counts, cost)
        if not self.objective.higher_is_better:
            return -value
        # Flagging everybody or nobody has no correlation; an empty list has the worst precision.
        return np.where(np.isnan(value), -1.0 if self.objective == PRECISION else 0.0, value)

    def kept(self, counts: Confusion[Floats]) -> dict[str, Bools]:
        """Return the cuts that keep each limit that is set."""
        kept = {}
        if self.max_flagged is not None:
            kept["max_flagged"] = counts.flagged <= self.max_flagged * (1 + SLACK)
        for rate, floor in self.floors.items():
            if self.guarantee is None:
                kept[f"min_{rate.key}"] = rate.of(counts) >= floor - SLACK
            else:
                share = getattr(self.effective, rate.key)
                hits, misses = (share * counts[cell] for cell in rate.denominator)
                passed = exceeds_floor(hits, misses, floor, self.guarantee)
                kept[f"min_{rate.key}"] = passed.reshape(np.shape(counts.tp))
        return kept

    def allows(self, counts: Confusion[Floats]) -> Bools:
        """Return which of some cuts keep every limit."""
        allowed = np.ones(counts.tp.shape, bool)
        for kept in self.kept(counts).values():
            allowed &= kept
        return allowed


def best_of(utility: Floats, allowed: Bools) -> Ints:
    """Return the best allowed cut along the last axis; of equals, the last."""
    rounding = SLACK * np.abs(utility).max(axis=-1, keepdims=True)
    utility = np.where(allowed, utility, -np.inf)
    is_best = utility >= utility.max(axis=-1, keepdims=True) - rounding
    return np.asarray(utility.shape[-1] - 1 - is_best[..., ::-1].argmax(axis=-1))
