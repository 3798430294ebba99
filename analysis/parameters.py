"""A Spec's options as the values that the arithmetic takes."""

from dataclasses import dataclass

from cutline.metrics.catalogue import CATALOGUE, named, objectives_among
from cutline.metrics.confusion import OUTCOMES
from cutline.metrics.core.gain import ExpectedGain, Platt
from cutline.metrics.core.score import Pairs
from cutline.metrics.costs import ActionCosts, Costs, expected_gain
from cutline.metrics.decision.goal import Goal
from cutline.metrics.errors import InputError, quote, quote_all
from cutline.metrics.metric import Metric
from cutline.readers.roles.filters import filter_on
from cutline.readers.table import Table

from .spec import ACTION_COSTS, OUTCOME_COSTS, RANKINGS, Spec
from .words import PERIODS, Words


@dataclass(frozen=True)
class Parameters:
    """A Spec that has been checked against a table. The results read this, and not its text.

    `metrics` are those that are reported for two classes, and `filters` pick the cases, under the
    table's own names.
    """

    goal: Goal
    has_goal: bool
    costs: Costs | ActionCosts | None
    words: Words
    metrics: tuple[Metric, ...]
    filters: Pairs
    by_value: bool

    @classmethod
    def of(cls, spec: Spec, table: Table) -> "Parameters":
        filters = tuple(filter_on(table, *each) for each in spec.case_filters)
        for name, known in (("rank_by", RANKINGS), ("per", (None, *PERIODS))):
            if (given := getattr(spec, name)) not in known:
                choices = quote_all(filter(None, known))
                raise InputError(f"{quote(given)} is not one of {choices}.", option=name)
        costs, by_value = costs_of(spec), spec.rank_by == "value"
        if by_value and costs is None:
            message = "Ranking by value needs costs, such as a column of losses. Give them."
            raise InputError(message, option="rank_by")
        goal, words = goal_of(spec), _words(spec)
        return cls(goal, has_goal(spec), costs, words, metrics_of(spec), filters, by_value)


def metrics_of(spec: Spec) -> tuple[Metric, ...]:
    """Return the metrics that are reported for two classes, and can be aimed for."""
    return tuple(CATALOGUE.values())


def costs_of(spec: Spec) -> Costs | ActionCosts | None:
    """Return the costs, of which any text names a column."""
    by_outcome, by_action = (
        any(getattr(spec, name) is not None for name in kind)
        for kind in (OUTCOME_COSTS, ACTION_COSTS)
    )
    if by_outcome and by_action:
        raise InputError(
            "Give the costs either by outcome, or as an action's cost, a loss and a success rate. "
            "Leave one kind out.",
            option="action_cost",
        )
    if by_action:
        rate = 1.0 if spec.success_rate is None else spec.success_rate
        return ActionCosts(spec.action_cost or 0.0, spec.loss or 0.0, rate)
    prices = {str(cell): getattr(spec, f"cost_{cell}") or 0.0 for cell in OUTCOMES}
    return Costs(**prices) if by_outcome else None


def prices_of(spec: Spec) -> tuple[Costs | ActionCosts | None, float]:
    """Return all that a total cost rests on."""
    return costs_of(spec), spec.cost_review or 0


def implied_aim(spec: Spec) -> str | None:
    """Return what the costs or the limits call for, where no aim is named."""
    if costs_of(spec) is not None:
        return "cost"
    if spec.max_flagged is not None or spec.min_precision:
        return "recall"
    return "precision" if spec.min_recall else None


def has_goal(spec: Spec) -> bool:
    """Return whether anything says what matters, so that a threshold can be recommended."""
    return bool(spec.optimize or spec.aim not in (None, "cost") or implied_aim(spec))


def goal_of(spec: Spec) -> Goal:
    """Return what a search is for, which is the best F1 where nothing says what matters."""
    aim = spec.optimize or (None if spec.aim == "cost" else spec.aim) or implied_aim(spec) or "f1"
    floors = spec.min_recall, spec.min_precision
    guarantee = spec.guarantee if any(floors) else None
    reviews = aim == "cost" and spec.cost_review is not None
    return Goal(
        named(aim, objectives_among(metrics_of(spec)), "objective"),
        spec.max_flagged,
        *floors,
        guarantee,
        cost_review=spec.cost_review if reviews else None,
        max_reviewed=spec.max_reviewed if reviews else None,
    )


def _words(spec: Spec) -> Words:
    # With two cuts, reviewing is what happens between them.
    is_taken = spec.cost_review is not None and spec.action_word.lower() in ("review", "check")
    action = "flag" if is_taken else spec.action_word
    return Words(spec.case_word, spec.positive_word, action, spec.currency, spec.per or "")


def gain_of(spec: Spec, model: str) -> ExpectedGain | None:
    """Return what a model's cuts are of, in a Spec that ranks by value and has been resolved."""
    fitted, costs = {name: line for name, *line in spec.recalibrations}, costs_of(spec)
    if spec.rank_by != "value" or costs is None or model not in fitted:
        return None
    return expected_gain(costs, Platt(*fitted[model]))
