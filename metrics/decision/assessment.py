"""What a decision rule does on cases whose truth is known."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from cutline.metrics.catalogue import CATALOGUE, COST, PREVALENCE, SHARE_FLAGGED, named
from cutline.metrics.confusion import Confusion
from cutline.metrics.core.arrays import Bools, Floats, Ints
from cutline.metrics.core.cache import cached_property
from cutline.metrics.core.display import Displayed
from cutline.metrics.core.score import NOBODY
from cutline.metrics.intervals import Estimate
from cutline.metrics.metric import CountMetric, Estimates, Metric
from cutline.metrics.model import Model

from .rule import DecisionRule


@dataclass(frozen=True)
class Bands(Displayed):
    """The positives and the negatives that "pass", go to "review" and get a "flag"."""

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
    the rule in use, on the same cases. Where the scores were fitted to these cases, `saving`
    counts on the `held_out` ones, from fits that never saw the case.
    """

    model: Model
    rule: DecisionRule
    review_cost: float = 0.0
    today: "Assessment | None" = None
    held_out: Floats | None = None

    @classmethod
    def at(cls, model: Model, threshold: float | None = None) -> "Assessment":
        """Return the assessment of a single cut."""
        return cls(model, DecisionRule.of(model, model.threshold_in_force(threshold)))

    def among(self, rows: Ints) -> "Assessment":
        return self.on(self.model.among(rows))

    def on(self, model: Model) -> "Assessment":
        """Return the same rule on other cases."""
        return replace(self, model=model, today=None, held_out=None)

    @cached_property
    def threshold(self) -> float:
        """The upper cut as it is shown. To flag nobody, it lies just past the scores."""
        return self.model.threshold_in_force(self.rule.threshold)

    def _at(self, cut: float) -> Confusion[float]:
        ranking = self.model.ranking
        return ranking.at(ranking.flipped(np.inf) if cut == NOBODY else cut)

    def _reaching(self, cut: float | None) -> Bools:
        return self.rule.reaches(self.model.ranking.flipped(self.model.ranking.scores), cut)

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
        if (lower := self.rule.review_from) is None:
            return self.model
        return self.model.with_predictions(lambda model: self.on(model).acted_on, lower)

    def metric(self, metric: Metric | str) -> Estimate:
        if (metric := named(metric, CATALOGUE)) is COST:
            return self.cost
        model = self._final if isinstance(metric, CountMetric) else self.model
        return model.metric(metric, self.threshold)

    def measure(self, which: Iterable[Metric]) -> Estimates:
        """Return some metrics. Those of the counts share their resamples."""
        metrics = list(which)
        counted = [metric for metric in metrics if isinstance(metric, CountMetric)]
        found = self._final.metrics(self.threshold, counted).by_metric
        return Estimates({each: found.get(each) or self.metric(each) for each in metrics})

    @cached_property
    def estimates(self) -> Estimates:
        """The catalogue, after the shares of the cases that are positive and that are acted on."""
        return self.measure([PREVALENCE, SHARE_FLAGGED, *CATALOGUE.values()])

    @cached_property
    def row_costs(self) -> Floats:
        assert self.model.cost_model is not None
        costs = self.model.cost_model.of_rows(self.acted_on)
        return costs if self.rule.review_from is None else costs + self.review_cost * self.reviewed

    @cached_property
    def out_of_sample(self) -> tuple[Bools, Bools]:
        """The rows that are acted on and those that are reviewed, by any held-out scores."""
        if self.held_out is None:
            return self.acted_on, self.reviewed
        flagged, reached = (self.rule.reaches(self.held_out, cut) for cut in self.rule.cuts)
        reviewed = reached & ~flagged
        return flagged | (reviewed & self.model.ranking.truth), reviewed

    @cached_property
    def _unseen_costs(self) -> Floats:
        if self.held_out is None or self.model.cost_model is None:
            return self.row_costs
        acted_on, reviewed = self.out_of_sample
        costs = self.model.cost_model.of_rows(acted_on)
        return costs if self.rule.review_from is None else costs + self.review_cost * reviewed

    @cached_property
    def cost(self) -> Estimate:
        if (cost_model := self.model.cost_model) is None:
            return self.model.metric(COST)
        return cost_model.cost_of(self.row_costs, self.acted_on)

    def saving(self, against: "Assessment") -> Estimate:
        """Return how much less this costs than another rule does, on the same cases."""
        if (cost_model := self.model.cost_model) is None:
            return self.model.metric(COST)
        return cost_model.total_of(against._unseen_costs - self._unseen_costs)

    @cached_property
    def alternatives(self) -> dict[str, "Assessment"]:
        """Today's "baseline", acting on "nobody" or "everybody", and the "default" threshold."""
        model = self.model
        cuts = {"nobody": NOBODY, "everybody": model.ranking.flipped(-np.inf)}
        cuts |= {"default": model.default_threshold} if model.has_scores else {}
        others = {n: replace(self, rule=self.rule.at(cut), today=None) for n, cut in cuts.items()}
        return ({"baseline": self.today} if self.today else {}) | others

    @cached_property
    def savings(self) -> dict[str, Estimate]:
        """What it saves on these very cases against each alternative. None without costs."""
        if (cost_model := self.model.cost_model) is None:
            return {}
        others = self.alternatives.items()
        return {name: cost_model.total_of(each.row_costs - self.row_costs) for name, each in others}

    @cached_property
    def held_out_savings(self) -> dict[str, Estimate]:
        """The same out of sample, where the scores were fitted to these cases."""
        if self.held_out is None:
            return self.savings
        return {name: self.saving(other) for name, other in self.alternatives.items()}
