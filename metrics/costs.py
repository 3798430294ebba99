"""What each outcome costs, and what the decisions at a threshold add up to."""

from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from .confusion import OUTCOMES, Cell, Confusion
from .core.arrays import Bools, Floats, Ints, divide
from .core.cache import cached_property
from .core.gain import ExpectedGain, Platt
from .errors import InputError
from .intervals import Estimate, bounded_sum_interval, normal_interval
from .ranking import Places, Ranking
from .uncertainty import uncertainty_of

LARGEST_COST = 1e15


@dataclass(frozen=True)
class Costs:
    """The cost of one case with each outcome: a number, or one for each row. A gain is negative."""

    tp: ArrayLike = 0.0
    fp: ArrayLike = 0.0
    fn: ArrayLike = 0.0
    tn: ArrayLike = 0.0

    @classmethod
    def of_action(cls, cost: ArrayLike, loss: ArrayLike, success_rate: float = 1.0) -> "Costs":
        """Price an action: each has a `cost`, and a positive brings a `loss` unless one succeeds.

        >>> Costs.of_action(20, loss=440, success_rate=0.25)
        Costs(tp=350.0, fp=20, fn=440, tn=0.0)
        """
        if not 0 <= success_rate <= 1:
            raise InputError(
                "How often the action works is a share from 0 to 1, such as 0.3 or 30%.",
                option="success_rate",
            )
        try:
            caught = np.asarray(cost, float) + (1 - success_rate) * np.asarray(loss, float)
        except (TypeError, ValueError) as error:
            remedy = "Give the cost and the loss as one number each, or as one for each row."
            raise InputError(remedy, option="loss") from error
        return cls(tp=caught if caught.ndim else float(caught), fp=cost, fn=loss)


@dataclass(frozen=True)
class ActionCosts:
    """The arguments of `Costs.of_action`, each amount a number or the name of a column."""

    action_cost: float | str
    loss: float | str
    success_rate: float


class CostModel:
    """A model's rows, with a price on each outcome."""

    def __init__(self, ranking: Ranking, costs: Costs) -> None:
        self.costs, self._ranking = costs, ranking
        self.prices = {cell: _price(costs, cell, len(ranking.scores)) for cell in OUTCOMES}

    @property
    def rewards_false_alarms(self) -> bool:
        """Whether it can be cheaper to flag a negative than to pass it."""
        return bool(np.any(self.prices["fp"] < self.prices["tn"]))

    def among(self, rows: Ints) -> Costs:
        """Return the costs of some of the rows."""
        return Costs(**{cell: p[rows] if p.ndim else p for cell, p in self.prices.items()})

    def by_cell(self, thresholds: ArrayLike) -> Confusion[Floats]:
        """Return the money in each cell, at each threshold."""
        return self.at_places(self._ranking.places_of(thresholds))

    def at_places(self, places: Places) -> Confusion[Floats]:
        counts = self._ranking.at_places(places)
        money = {
            cell: self._running[cell].take(places[not outcome.positive])
            if self.prices[cell].ndim
            else counts[cell] * self.prices[cell] + 0.0
            for cell, outcome in OUTCOMES.items()
        }
        return Confusion(money["tp"], money["fp"], money["fn"], money["tn"])

    def of_rows(self, flagged: Bools | bool) -> Floats:
        """Return what one case of each row costs, if these are the ones flagged."""
        truth, price = self._ranking.truth, self.prices
        return np.where(
            flagged,
            np.where(truth, price["tp"], price["fp"]),
            np.where(truth, price["fn"], price["tn"]),
        )

    def cost(self, threshold: float) -> Estimate:
        """Return the total, with the interval for another sample of the same size."""
        flagged = self._ranking.flags(threshold)
        return self.cost_of(self.of_rows(flagged), flagged)

    def cost_of(self, per_case: Floats, flagged: Bools) -> Estimate:
        """Return the total cost of a rule that flags these rows at these costs."""
        found = self.total_of(per_case)
        assert found.value is not None
        cheapest = min(float(price.min()) for price in (per_case, *self.prices.values()))
        # A rule that flags nobody raises no false alarm in any sample.
        is_possible = np.array([not flagged.all(), flagged.any()])
        dearest = max(np.where(is_possible, self._usual_mistakes, 0))
        # In groups, mistakes come several at a time.
        dearest *= uncertainty_of(self._ranking).design_effect(per_case)
        return bounded_sum_interval(
            cheapest * self._ranking.total, found.value, found.se, float(dearest)
        )

    def saving(self, threshold: float, against: float) -> Estimate:
        """Return how much less `threshold` costs than `against` does, on the same cases."""
        flags = self._ranking.flags
        return self.total_of(self._gain * (flags(threshold) * 1.0 - flags(against)))

    def total_of(self, per_case: Floats) -> Estimate:
        total = float(np.sum(per_case * self._ranking.sample.amounts)) + 0.0
        return normal_interval(total, uncertainty_of(self._ranking).standard_error(per_case))

    @cached_property
    def _gain(self) -> Floats:
        return self.of_rows(False) - self.of_rows(True)

    @cached_property
    def _usual_mistakes(self) -> Floats:
        """What missing one positive adds to the total on average, and flagging one negative."""
        sample = self._ranking.sample
        side = (~sample.truth).astype(int)
        money = np.bincount(side, np.abs(self._gain) * sample.amounts, 2)
        return divide(money, np.bincount(side, sample.counts, 2), otherwise=0)

    @cached_property
    def _running(self) -> dict[Cell, Floats]:
        """The money in each cell that has a price for each row, at each place in its class."""
        found = {}
        for cell, outcome in OUTCOMES.items():
            if (price := self.prices[cell]).ndim:
                side = self._ranking.positives if outcome.positive else self._ranking.negatives
                money, way = price[side.rows] * side.amounts, -1 if outcome.flagged else 1
                found[cell] = np.append(0.0, money[::way].cumsum())[::way]
        return found


def _price(costs: Costs, cell: Cell, rows: int) -> Floats:
    def refuse(fault: str) -> InputError:
        return InputError(
            f"The cost of the {OUTCOMES[cell].name} {fault}. Give one number, or one for each of "
            f"the {rows:,} rows.",
            option=f"cost_{cell}",
        )

    try:
        price = np.array(getattr(costs, cell), float)
    except (TypeError, ValueError) as error:
        raise refuse("is not a number") from error
    if price.shape not in ((), (rows,)):
        raise refuse(f"has {price.size:,} values")
    if not (np.abs(price) <= LARGEST_COST).all():
        raise refuse(f"is missing or beyond ±{LARGEST_COST:g}")
    return price


def expected_gain(costs: Costs | ActionCosts, platt: Platt) -> ExpectedGain:
    """Return the gain of acting at these costs, each a number or the name of a column."""
    if isinstance(costs, ActionCosts):
        return ExpectedGain(platt, ((-1, costs.action_cost),), ((costs.success_rate, costs.loss),))
    tp, fp, fn, tn = (cast(float | str, getattr(costs, cell)) for cell in ("tp", "fp", "fn", "tn"))
    fixed, stake = ((1, tn), (-1, fp)), ((1, fn), (-1, tp), (-1, tn), (1, fp))
    return ExpectedGain(platt, *(tuple(t for t in terms if t[1]) for terms in (fixed, stake)))
