"""A recommended threshold, with what it saves and what would change it."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from cutline.metrics.catalogue import COST, OBJECTIVES, named
from cutline.metrics.core.arrays import divide
from cutline.metrics.core.cache import cached_property
from cutline.metrics.core.display import Displayed
from cutline.metrics.core.score import NOBODY
from cutline.metrics.costs import Costs
from cutline.metrics.errors import InputError, quote
from cutline.metrics.intervals import LEVEL, Estimate, frame_of
from cutline.metrics.metric import Metric
from cutline.metrics.model import Model
from cutline.metrics.thresholds import flagging_from

from .assessment import Assessment
from .goal import Goal
from .guarantee import EffectiveShares
from .rule import DecisionRule
from .search import Search
from .stability import Stability, stability

# The step by which more capacity is valued.
_MORE = 1.1


@dataclass(frozen=True)
class Extension(Displayed):
    """What flagging `flagged` cases instead would add."""

    flagged: float
    more_caught: float
    more_saved: float | None


@dataclass(frozen=True)
class Tolerance(Displayed):
    """The cost ratios, `low` to `high`, that keep the cut. A miss costs `ratio` false alarms.

    `regret` is the most that keeping it loses if the true ratio is half or twice as high.
    """

    ratio: float
    low: float
    high: float | None
    regret: float


class Savings(Displayed, dict[str, Estimate]):
    """What a rule saves against each alternative."""

    __repr__ = dict.__repr__

    def to_frame(self) -> pd.DataFrame:
        return frame_of(self)


class Decision(Displayed):
    """The best threshold for a goal. Of equally good cuts, it is the one that flags fewest.

    A goal with reviews gives `bands`, and `threshold` is then the cut from which cases are
    flagged unseen. `today` is the rule in use.
    """

    def __init__(self, model: Model, goal: Goal, today: Assessment | None = None) -> None:
        search = Search(model, goal)
        self.model, self.goal = model, (goal := _with_effective_shares(model, goal, search))
        lower, self._index = search.best(goal)
        self.rule, self._cut = _rule_at(model, search, lower, self._index), search.cuts[self._index]
        self.assessment = Assessment(model, self.rule, goal.cost_review or 0, today)
        self.threshold, self.counts = self.assessment.threshold, self.assessment.counts
        self.bands = None if goal.cost_review is None else self.assessment.bands
        self.extensions = [] if self.bands else self._extensions(search)

    def __repr__(self) -> str:
        return f"<Decision: {self.goal.objective.key} at {self.threshold!r}, {self.counts}>"

    def _record(self) -> dict[str, Any]:
        lower = {"review_from": self.bands.review_from} if self.bands else {}
        saved = {f"saving against {name}": each.value for name, each in self.savings.items()}
        found = {"threshold": self.threshold, **lower, self.goal.objective.key: self.value}
        return found | vars(self.counts) | saved

    def _caption(self) -> str:
        return (
            f"The best threshold of {quote(self.model.name)} for {self.goal.objective.key} is "
            f"{self.threshold!r}. It was tuned on these cases, so expect a little less on new ones."
        )

    @cached_property
    def value(self) -> float | None:
        """The objective at the threshold, on the cases that it was tuned on."""
        if self.bands is not None:
            return self.assessment.cost.value
        cost_model = self.model.cost_model
        cost = None if cost_model is None else cost_model.by_cell(self.threshold).total
        value = float(self.goal.value(self.counts.as_arrays(), cost))
        return None if math.isnan(value) else value

    @cached_property
    def savings(self) -> dict[str, Estimate]:
        """What it saves against today's rule, acting on nobody or everybody, and the default."""
        return Savings(self.assessment.savings)

    @cached_property
    def stability(self) -> Stability | None:
        """The bootstrap of the choice, or None if the cases are too few or there are two cuts."""
        return None if self.bands else stability(self.model, self.goal, self._cut)

    @cached_property
    def prices(self) -> dict[str, float]:
        """How much each limit adds to the cost, given the others. Empty for any other aim."""
        if self.goal.objective != COST or not self.goal.limits:
            return {}
        search, prices = Search(self.model, self.goal), {}
        for limit in self.goal.limits:
            without: dict[str, Any] = {limit: None}
            rule = _rule_at(self.model, search, *search.best(replace(self.goal, **without)))
            freer = replace(self.assessment, rule=rule)
            prices[limit] = max(freer.saving(self.assessment).value or 0, 0)
        return prices

    @cached_property
    def guaranteed(self) -> "Decision | str | None":
        """The same goal, with its floors kept on new cases at 95%, or why that cannot be.

        None if there is no floor, or a guarantee already.
        """
        if self.goal.guarantee is not None or not self.goal.has_floor:
            return None
        try:
            return Decision(self.model, replace(self.goal, guarantee=LEVEL), self.assessment.today)
        except InputError as error:
            return str(error)

    @cached_property
    def tolerance(self) -> Tolerance | None:
        """The cost ratios that keep the cut.

        None unless cost is the objective, and both mistakes cost more than being right.
        """
        if self.goal.objective != COST or self.bands:
            return None
        search, ranking = Search(self.model, self.goal), self.model.ranking
        assert search.money is not None
        of_positives, of_negatives = search.money.positives, search.money.negatives
        miss = float(divide(of_positives[-1] - of_positives[0], ranking.positives.total))
        alarm = float(divide(of_negatives[0] - of_negatives[-1], ranking.negatives.total))
        if not (miss > 0 and alarm > 0):
            return None
        # With the positives' stakes times f, another cut is cheaper where f × slope + offset < 0.
        allowed = self.goal.allows(search.counts)
        slope, offset = ((m - m[self._index])[allowed] for m in (of_positives, of_negatives))
        even = divide(-offset, slope)
        low, high = even[slope > 0].max(initial=0), even[slope < 0].min(initial=np.inf)
        regret = max(float(np.max(-(factor * slope + offset))) for factor in (0.5, 2))
        ratio = miss / alarm
        highest = None if np.isinf(high) else ratio * max(float(high), 1)
        return Tolerance(ratio, ratio * min(float(low), 1) + 0.0, highest, regret + 0.0)

    def _extensions(self, search: Search) -> list[Extension]:
        """Return what a tenth more flags would add, and what no limit would, if the limit binds."""
        if self.goal.max_flagged is None:
            return []
        limits = (math.ceil(round(self.goal.max_flagged * _MORE, 6)), None)
        allowed = (replace(self.goal, max_flagged=limit).allows(search.counts) for limit in limits)
        indices = dict.fromkeys(search.best_among(self.goal, each) for each in allowed)
        cost_model, thresholds = self.model.cost_model, self.model.ranking.flipped(search.cuts)
        return [
            Extension(
                float(search.counts.flagged[index]),
                float(search.counts.tp[index]) - self.counts.tp,
                None
                if cost_model is None
                else cost_model.saving(thresholds[index], self.threshold).value,
            )
            for index in indices
            if index < self._index
        ]


def _rule_at(model: Model, search: Search, lower: int, upper: int) -> DecisionRule:
    scores = search.cuts[[upper, lower]]
    cuts = (NOBODY if score == np.inf else flagging_from(model.ranking, score) for score in scores)
    return DecisionRule.of(model, *cuts)


def _with_effective_shares(model: Model, goal: Goal, search: Search) -> Goal:
    """Return the goal with the effective sample shares under weights or groups, at one cut."""
    sample = model.ranking.sample
    if goal.guarantee is None or not (sample.weighted or sample.groups is not None):
        return goal
    rule = _rule_at(model, search, *search.best(replace(goal, guarantee=None)))
    flagged = Assessment(model, rule).acted_on
    shares = (
        divide(model.uncertainty.effective_trials(hits, among), sample.amounts[among].sum(), 1)
        for hits, among in (
            (flagged, sample.truth),
            (sample.truth, flagged),
            (flagged, ~sample.truth),
        )
    )
    return replace(goal, effective=EffectiveShares(*map(float, shares)))


def decide(
    model: Model,
    objective: Metric | str = "cost",
    *,
    costs: Costs | None = None,
    max_flagged: float | None = None,
    min_recall: float | None = None,
    min_precision: float | None = None,
    min_specificity: float | None = None,
    guarantee: float | None = None,
    baseline: ArrayLike | None = None,
    cost_review: float | None = None,
    max_reviewed: float | None = None,
) -> Decision:
    """Return the best threshold, searched over every cut, flagging nobody included.

    Limits that no cut keeps raise InputError, which says how close one gets. With a
    `guarantee`, such as 0.95, each floor must hold on new cases with that confidence.
    `baseline` is today's rule: a threshold, or True or False for each row. With a `cost_review`
    the result has two cuts, in `bands`.
    """
    limits = max_flagged, min_recall, min_precision, guarantee
    aim = named(objective, OBJECTIVES, "objective")
    goal = Goal(
        aim,
        *limits,
        cost_review=cost_review,
        max_reviewed=max_reviewed,
        min_specificity=min_specificity,
    )
    if guarantee is not None and not goal.has_floor:
        raise InputError(
            "A guarantee needs a minimum recall, precision or specificity.", option="min_recall"
        )
    if max_reviewed is not None and cost_review is None:
        raise InputError("Reviews need a cost, even if it is 0. Give one.", option="cost_review")
    model = model if costs is None else model.with_costs(costs)
    return Decision(model, goal, None if baseline is None else _today(model, np.asarray(baseline)))


def _today(model: Model, baseline: NDArray[Any]) -> Assessment:
    rows = len(model.ranking.truth)
    if baseline.ndim == 0 and baseline.dtype.kind in "iuf" and not np.isnan(baseline):
        return Assessment.at(model, float(baseline))
    if baseline.shape != (rows,) or not pd.Series(baseline).isin([0, 1]).all():
        raise InputError(
            f"Give today's rule as a threshold, or as True or False for each of the {rows:,} rows.",
            option="baseline",
        )
    return Assessment.at(model.with_predictions(lambda _: baseline.astype(bool)))
