"""How far an assumption can be wrong before a rule saves nothing against another."""

from dataclasses import dataclass

import numpy as np

from cutline.metrics.core.arrays import Floats

from .assessment import Assessment


@dataclass(frozen=True)
class BreakEven:
    """A `saving` is a straight line in each price, so each has one value at which it is 0."""

    own: Assessment
    other: Assessment

    @property
    def saving(self) -> float:
        return self.own.saving(self.other).value or 0.0

    def more(self, among: bool | None = None, amounts: Floats | float = 1.0) -> float:
        """Return how many more cases the rule acts on, or their amounts: of one class, or all."""
        ranking = self.own.model.ranking
        rows = 1 if among is None else ranking.truth == among
        change = self.own.out_of_sample[0].astype(float) - self.other.out_of_sample[0]
        return float(np.sum(change * rows * amounts * ranking.sample.amounts))

    def at(self, assumed: float, slope: float, most: float = np.inf) -> float | None:
        """Return the value that breaks even, if one from 0 to `most` does.

        `slope` is what one more unit of the `assumed` value adds to the saving.
        """
        even = assumed - self.saving / slope if slope else np.nan
        return even if 0 < even <= most else None
