"""What a decision rule does on cases whose truth is known."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..catalogue import CATALOGUE
from ..confusion import Confusion
from ..core.arrays import Bools, Floats, Ints
from ..core.cache import cached_property
from ..core.definitions import NO_COSTS, CountMetric
from ..core.display import Displayed, Estimates
from ..core.options import NOBODY
from ..model import Model
from ..uncertainty.intervals import Estimate
from .rule import DecisionRule


@dataclass(frozen=True)
class Bands(Displayed):
    """`counts` are the positives and the negatives that "pass", go to "review" and get a "flag"."""

    review_from: float
    threshold: float
    counts: dict[str, tuple[float, float]]

    def to_frame(self) -> pd.DataFrame:
        """Return one row for each band."""
        return pd.DataFrame.from_dict(self.counts, "index", columns=["positives", "negatives"])

    def _caption(self) -> str:
        return f"Review from {self.review_from!r}, and flag from {self.threshold!r}."


@dataclass(frozen=True, eq=False)
class Assessment:
    """A rule on the cases of `model`, at its prices. Nothing here searches.

    A case that is reviewed costs `review_cost`, and then counts as decided rightly. `today` is
    the rule in use, on the same cases.
    """

    model: Model
    rule: DecisionRule
    review_cost: float = 0.0
    today: "Assessment | None" = None

    @classmethod
    def at(cls, model: Model, threshold: float | None = None) -> "Assessment":
        """Return the assessment of a single cut."""
        return cls(model, DecisionRule.of(model, model.threshold_in_force(threshold)))

    def among(self, rows: Ints) -> "Assessment":
        return self.on(self.model.among(rows))

    def on(self, model: Model) -> "Assessment":
        """Return the same rule on other cases."""
        return replace(self, model=model, today=None)

    @cached_property
    def threshold(self) -> float:
        """The upper cut as it is shown. To flag nobody, it lies just past the scores."""
        return self.model.threshold_in_force(self.rule.threshold)

    def _at(self, cut: float) -> Confusion[float]:
        ranking = self.model.ranking
        return ranking.at(ranking.turned(np.inf) if cut == NOBODY else cut)

    def _reaching(self, cut: float | None) -> Bools:
        return self.rule.reaches(self.model.ranking.turned(self.model.ranking.scores), cut)

    @cached_property
    def flagged(self) -> Bools:
        return self._reaching(self.rule.threshold)

    @cached_property
    def reviewed(self) -> Bools:
        return self._reaching(self.rule.review_from) & ~self.flagged

    @cached_property
    def acted_on(self) -> Bools:
        """The flagged rows, and the positives that a review finds."""
        if self.rule.review_from is None:
            return self.flagged
        return self.flagged | (self.reviewed & self.model.ranking.truth)

    @cached_property
    def before_reviews(self) -> Confusion[float]:
        return self._at(self.rule.threshold)

    @cached_property
    def _with_all_reviewed(self) -> Confusion[float]:
        lower = self.rule.review_from
        return self.before_reviews if lower is None else self._at(lower)

    @property
    def counts(self) -> Confusion[float]:
        wide, narrow = self._with_all_reviewed, self.before_reviews
        return Confusion(wide.tp, narrow.fp, wide.fn, narrow.tn)

    @property
    def reviews(self) -> float:
        return self._with_all_reviewed.flagged - self.before_reviews.flagged

    @property
    def bands(self) -> Bands:
        wide, narrow, lower = self._with_all_reviewed, self.before_reviews, self.rule.review_from
        counts = {
            "pass": (wide.fn, wide.tn),
            "review": (wide.tp - narrow.tp, wide.fp - narrow.fp),
            "flag": (narrow.tp, narrow.fp),
        }
        return Bands(self.threshold if lower is None else lower, self.threshold, counts)

    @cached_property
    def _final(self) -> Model:
        """The model whose counts at the threshold are those after the reviews."""
        return (
            self.model
            if (lower := self.rule.review_from) is None
            else self.model.answering(self._acts, lower)
        )

    def _acts(self, model: Model) -> Bools:
        return self.on(model).acted_on

    def metric(self, key: str) -> Estimate:
        if key == "cost":
            return self.cost
        is_counted = isinstance(CATALOGUE[key], CountMetric)
        return (self._final if is_counted else self.model).metric(key, self.threshold)

    @cached_property
    def metrics(self) -> dict[str, Estimate]:
        found = self._final.metrics(self.threshold)
        if self.rule.review_from is None:
            return found
        counted = {k: e for k, e in found.items() if isinstance(CATALOGUE[k], CountMetric)}
        return Estimates({key: counted.get(key) or self.metric(key) for key in found})

    @property
    def estimates(self) -> dict[str, Estimate]:
        """Every metric, after the shares of the cases that are positive and that are acted on."""
        return Estimates(self._final.shares(self.threshold) | self.metrics)

    @cached_property
    def row_costs(self) -> Floats:
        assert self.model.cost_model is not None
        costs = self.model.cost_model.of_rows(self.acted_on)
        return costs if self.rule.review_from is None else costs + self.review_cost * self.reviewed

    @cached_property
    def cost(self) -> Estimate:
        if (cost_model := self.model.cost_model) is None:
            return Estimate(None, reason=NO_COSTS)
        return cost_model.cost_of(self.row_costs, self.acted_on)

    def saving(self, against: "Assessment") -> Estimate:
        """Return how much less this costs than another rule does, on the same cases."""
        if (cost_model := self.model.cost_model) is None:
            return Estimate(None, reason=NO_COSTS)
        return cost_model.total_of(against.row_costs - self.row_costs)

    @cached_property
    def alternatives(self) -> dict[str, "Assessment"]:
        """Today's "baseline", acting on "nobody" or "everybody", and the "default" threshold."""
        model = self.model
        cuts = {"nobody": NOBODY, "everybody": model.ranking.turned(-np.inf)}
        cuts |= {"default": model.default_threshold} if model.has_scores else {}
        others = {name: Assessment(model, self.rule.at(cut)) for name, cut in cuts.items()}
        return ({"baseline": self.today} if self.today else {}) | others

    @cached_property
    def savings(self) -> dict[str, Estimate]:
        """Against each alternative. There are none without costs."""
        if self.model.cost_model is None:
            return {}
        return {name: self.saving(other) for name, other in self.alternatives.items()}
