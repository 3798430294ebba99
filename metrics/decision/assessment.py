"""What a threshold does, however it was chosen."""

import math
from dataclasses import dataclass

from ..confusion import Confusion
from ..core.cache import cached_property
from ..model import Model
from ..uncertainty.intervals import Estimate


@dataclass(frozen=True)
class Assessment:
    """One model at one threshold. Nothing here searches, so it serves new cases too."""

    model: Model
    threshold: float

    @cached_property
    def counts(self) -> Confusion[float]:
        return self.model.at(self.threshold)

    @cached_property
    def metrics(self) -> dict[str, Estimate]:
        return self.model.metrics(self.threshold)

    @property
    def rivals(self) -> dict[str, float]:
        """The thresholds that act on "nobody", on "everybody" and as the "default" does."""
        usual = {"default": self.model.default_threshold} if self.model.has_scores else {}
        nobody = self.model.ranking.turned(math.inf)
        return {"nobody": nobody, "everybody": -nobody} | usual

    @cached_property
    def savings(self) -> dict[str, Estimate]:
        """Against each rival, on the same cases. There are none without costs."""
        if (cost_model := self.model.cost_model) is None:
            return {}
        return {name: cost_model.saving(self.threshold, cut) for name, cut in self.rivals.items()}
