"""A Spec's options, gathered into the values that the library's functions take."""

from ..confusion import OUTCOMES
from ..costs import Costs
from ..decision import Goal
from ..text.terms import Words
from .spec import Spec


def costs_of(spec: Spec) -> Costs | None:
    """A text in them names a column."""
    prices = {str(cell): getattr(spec, f"cost_{cell}") for cell in OUTCOMES}
    if all(price is None for price in prices.values()):
        return None
    return Costs(**{cell: price or 0.0 for cell, price in prices.items()})


def goal_of(spec: Spec) -> Goal:
    """Unless another is named, the lowest cost if there are costs, and else the best F1."""
    aim = spec.aim or "cost"
    if aim == "cost" and costs_of(spec) is None:
        aim = "f1"
    floors = spec.min_recall, spec.min_precision
    guarantee = spec.guarantee if any(floors) else None
    return Goal(spec.optimize or aim, spec.max_flagged, *floors, guarantee)


def words_of(spec: Spec) -> Words:
    return Words(spec.case_word, spec.positive_word, spec.action_word, spec.currency)
