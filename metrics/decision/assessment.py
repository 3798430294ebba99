"""What a threshold does, however it was chosen."""

from dataclasses import dataclass

import numpy as np

from ..confusion import Confusion
from ..core.arrays import Bools
from ..core.cache import cached_property
from ..model import Model
from ..uncertainty.intervals import Estimate
from .bands import Bands
from .course import Course


@dataclass(frozen=True, eq=False)
class Assessment:
    """One model at one threshold. Nothing here searches, so it serves new cases too.

    `baseline` are the rows that today's rule flags.
    """

    model: Model
    threshold: float
    bands: Bands | None = None
    baseline: Bools | None = None

    @cached_property
    def counts(self) -> Confusion[float]:
        """At the threshold, before any review."""
        return self.model.at(self.threshold)

    @cached_property
    def metrics(self) -> dict[str, Estimate]:
        return self.model.metrics(self.threshold)

    @cached_property
    def course(self) -> Course:
        if self.bands is not None:
            return self.bands.course
        return Course(self.model, self.model.ranking.flags(self.threshold))

    @cached_property
    def rivals(self) -> dict[str, Course]:
        """The "baseline", acting on "nobody" or "everybody", and the "default" threshold."""
        model, nobody = self.model, np.zeros_like(self.model.ranking.truth)
        usual = model.ranking.flags(model.default_threshold) if model.has_scores else None
        rows = {"baseline": self.baseline, "nobody": nobody, "everybody": ~nobody, "default": usual}
        return {name: Course(model, flags) for name, flags in rows.items() if flags is not None}

    @cached_property
    def savings(self) -> dict[str, Estimate]:
        """Against each rival, on the same cases. There are none without costs."""
        if self.model.cost_model is None:
            return {}
        return {name: self.course.saving(rival) for name, rival in self.rivals.items()}
