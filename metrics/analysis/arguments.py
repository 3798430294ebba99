"""A Spec's options, gathered into the values that the library's functions take."""

from ..confusion import OUTCOMES
from ..costs import Costs, Stakes
from ..decision import Goal
from ..errors import InputError
from ..text.terms import Words
from .spec import ACTION_COSTS, OUTCOME_COSTS, Spec


def costs_of(spec: Spec) -> Costs | Stakes | None:
    """A text in them names a column."""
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
        return Stakes(spec.action_cost or 0.0, spec.loss or 0.0, rate)
    prices = {str(cell): getattr(spec, f"cost_{cell}") or 0.0 for cell in OUTCOMES}
    return Costs(**prices) if by_outcome else None


def prices_of(spec: Spec) -> tuple[Costs | Stakes | None, float]:
    """Return all that a total cost rests on."""
    return costs_of(spec), spec.cost_review or 0


def implied_aim(spec: Spec) -> str | None:
    """What the costs or the limits call for, where no aim is named."""
    if costs_of(spec) is not None:
        return "cost"
    if spec.max_flagged is not None or spec.min_precision:
        return "recall"
    return "precision" if spec.min_recall else None


def has_goal(spec: Spec) -> bool:
    """Whether anything says what matters, so that a threshold can be recommended."""
    return bool(spec.optimize or spec.aim not in (None, "cost") or implied_aim(spec))


def goal_of(spec: Spec) -> Goal:
    """A search that is asked for with no word on what matters is for the best F1."""
    aim = spec.optimize or (None if spec.aim == "cost" else spec.aim) or implied_aim(spec) or "f1"
    floors = spec.min_recall, spec.min_precision
    guarantee = spec.guarantee if any(floors) else None
    reviews = aim == "cost" and spec.cost_review is not None
    return Goal(
        aim,
        spec.max_flagged,
        *floors,
        guarantee,
        cost_review=spec.cost_review if reviews else None,
        max_reviewed=spec.max_reviewed if reviews else None,
    )


def words_of(spec: Spec) -> Words:
    # With two cuts, reviewing is what happens between them.
    is_taken = spec.cost_review is not None and spec.action_word.lower() in ("review", "check")
    action = "flag" if is_taken else spec.action_word
    return Words(spec.case_word, spec.positive_word, action, spec.currency)
