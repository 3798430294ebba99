"""A way of acting on the cases, whether a threshold, two cuts or today's rule gave it."""

from dataclasses import dataclass

import numpy as np

from ..confusion import Confusion
from ..core.arrays import Bools, Floats
from ..core.cache import cached_property
from ..core.definitions import NO_COSTS
from ..model import Model
from ..uncertainty.intervals import Estimate


@dataclass(frozen=True, eq=False)
class Course:
    """`model` gives the cases and their prices.

    Each case that is `reviewed` costs `review_cost`, and is then decided rightly.
    """

    model: Model
    flagged: Bools
    reviewed: Bools | None = None
    review_cost: float = 0.0

    @cached_property
    def acted_on(self) -> Bools:
        """The flagged rows, and the positives that a review finds."""
        truth = self.model.ranking.truth
        return self.flagged if self.reviewed is None else self.flagged | (self.reviewed & truth)

    @cached_property
    def counts(self) -> Confusion[float]:
        """Once any reviews are done."""
        truth, acted = self.model.ranking.truth, self.acted_on
        cells = acted & truth, acted & ~truth, ~acted & truth, ~acted & ~truth
        return Confusion(*map(self._amount, cells))

    @property
    def outright(self) -> float:
        """The cases that are flagged with no review."""
        return self._amount(self.flagged)

    @property
    def reviews(self) -> float:
        return 0 if self.reviewed is None else self._amount(self.reviewed)

    @cached_property
    def cost(self) -> Estimate:
        if (cost_model := self.model.cost_model) is None:
            return Estimate(None, reason=NO_COSTS)
        return cost_model.total_of(self._row_costs())

    def saving(self, against: "Course") -> Estimate:
        """How much less this costs than another course does, on the same cases."""
        if (cost_model := self.model.cost_model) is None:
            return Estimate(None, reason=NO_COSTS)
        return cost_model.total_of(against._row_costs() - self._row_costs())

    def _row_costs(self) -> Floats:
        assert self.model.cost_model is not None
        costs = self.model.cost_model.of_rows(self.acted_on)
        return costs if self.reviewed is None else costs + self.review_cost * self.reviewed

    def _amount(self, rows: Bools) -> float:
        sample = self.model.ranking.sample
        amount = np.sum(sample.amounts, where=rows)
        return float(amount) if sample.weighted else int(amount)
