"""One model's results, each computed on first use."""

import math
from collections.abc import Callable, Iterable

import pandas as pd

from .catalogue import (
    AVERAGE_PRECISION,
    CATALOGUE,
    PR_AUC_TRAPEZOID,
    PREVALENCE,
    ROC_AUC,
    SHARE_FLAGGED,
)
from .confusion import Confusion
from .core import curves, thresholds
from .core.arrays import Bools, Ints
from .core.cache import cached_property
from .core.curves import Curve
from .core.definitions import NO_COSTS, NO_SCORES, Area, CountMetric, Metric, ProbabilityMetric
from .core.display import Displayed, Estimates, frame_of
from .core.options import NOBODY
from .core.ranking import Ranking
from .core.selection import SELECTIVE
from .costs import CostModel, Costs
from .errors import InputError, quote, quote_all
from .text.number_formats import format_count, format_threshold
from .uncertainty import uncertainty_of
from .uncertainty.intervals import Estimate


class Model(Displayed):
    """A binary classifier, judged from its predictions. `evaluate` makes one.

    Where a method takes a threshold, None means `default_threshold`. Hard predictions
    (`has_scores` is False) are held as scores of 0 and 1, and ignore the threshold.
    A what-if names the model of the cases that were really `observed`. Where labels are
    missing because of the score, `defined_at` gives the few metrics that a cut still has.
    """

    def __init__(
        self,
        ranking: Ranking,
        *,
        name: str = "model",
        positive: str = "positive",
        negative: str = "negative",
        has_scores: bool = True,
        costs: Costs | None = None,
        observed: "Model | None" = None,
        own_threshold: float | None = None,
        defined_at: Callable[[float], set[str]] | None = None,
    ) -> None:
        self.defined_at = defined_at
        self._own_threshold = own_threshold
        self.ranking = ranking
        self.name = name
        self.positive = positive
        self.negative = negative
        self.has_scores = has_scores
        self._costs = costs
        self.cost_model = None if costs is None else CostModel(ranking, costs)
        self.observed = observed
        self.uncertainty = uncertainty_of(ranking)
        self._known: dict[str, Estimate] = {}

    def __repr__(self) -> str:
        cases = format_count(self.ranking.total)
        return f"<Model {self.name!r}: {cases} cases, positive {self.positive!r}>"

    @property
    def ledger(self) -> CostModel | None:
        """Another name for `cost_model`."""
        return self.cost_model

    @property
    def prevalence(self) -> float:
        """The share of cases that are positive."""
        return self.ranking.positives.total / self.ranking.total

    @property
    def roc_auc(self) -> Estimate:
        """The area under the ROC curve: how often a positive outranks a negative."""
        return self.metric(ROC_AUC.key)

    @property
    def average_precision(self) -> Estimate:
        """The area under the precision-recall curve, as steps."""
        return self.metric(AVERAGE_PRECISION.key)

    @property
    def pr_auc_trapezoid(self) -> Estimate:
        """The area under the precision-recall curve, with its points joined by straight lines."""
        return self.metric(PR_AUC_TRAPEZOID.key)

    def roc_curve(self) -> Curve:
        """Recall against the false positive rate, at every distinct score."""
        return curves.roc_curve(self._ranking_with_curves())

    def pr_curve(self) -> Curve:
        """Precision against recall, at every distinct score."""
        return curves.pr_curve(self._ranking_with_curves())

    @cached_property
    def default_threshold(self) -> float:
        """The model's own, else 0.5 for probabilities, else one that flags the positives' share."""
        if self._own_threshold is not None:
            return self._own_threshold
        return thresholds.default_threshold((self.observed or self).ranking)

    def threshold_for_top(self, cases: float) -> float:
        """The threshold that flags the top `cases`, or fewer if a tie straddles that rank."""
        return thresholds.flagging_at_most(self.ranking, cases)

    def best_threshold(self, objective: str) -> float:
        """The threshold with the best "f1" or "youden"; of equals, the one that flags fewest."""
        if objective not in thresholds.OBJECTIVES:
            choices = quote_all(thresholds.OBJECTIVES)
            raise InputError(f"There is no objective {quote(objective)}. Choose from {choices}.")
        ranking = self._ranking_with_curves()
        return thresholds.best_threshold(ranking, thresholds.OBJECTIVES[objective])

    def threshold_in_force(self, threshold: float | None) -> float:
        """The threshold that the other methods use when they are given this one."""
        if threshold is None or not self.has_scores:
            return self.default_threshold
        if math.isnan(threshold):
            raise InputError("The threshold must be a number.", option="threshold")
        if threshold == NOBODY:
            return thresholds.past_every_score(self.ranking)
        return float(threshold)

    def at(self, threshold: float | None = None) -> Confusion[float]:
        """The four counts when cases with score >= threshold are flagged, or <= if low is."""
        return self.ranking.at(self.threshold_in_force(threshold))

    def metrics(self, threshold: float | None = None) -> dict[str, Estimate]:
        """Every metric in the catalogue, by key."""
        return self._estimates(CATALOGUE.values(), self.threshold_in_force(threshold))

    def metric(self, key: str, threshold: float | None = None) -> Estimate:
        """One metric, by its key in the catalogue."""
        if key not in CATALOGUE:
            raise InputError(
                f"There is no metric {quote(key)}. Choose from {quote_all(CATALOGUE)}."
            )
        kind = CATALOGUE[key]
        if isinstance(kind, Area | ProbabilityMetric):
            return self._of_all_scores(kind)
        return self._estimates([kind], self.threshold_in_force(threshold))[key]

    def shares(self, threshold: float | None = None) -> dict[str, Estimate]:
        """The shares of the cases that are positive, and that are flagged."""
        return self._estimates((PREVALENCE, SHARE_FLAGGED), self.threshold_in_force(threshold))

    def with_costs(self, costs: Costs) -> "Model":
        """The same model, with a price on each outcome."""
        priced = self._like(self.ranking, None if self.defined_at else costs, self.observed)
        # Costs change no area, so neither model works one out twice.
        priced._known, priced.uncertainty = self._known, self.uncertainty
        return priced

    def what_if(self, prevalence: float | None = None, cases: float | None = None) -> "Model":
        """The model on `cases` cases of which this share is positive, each class scoring as now.

        The intervals still rest on the cases that were really seen.
        """
        if prevalence is not None and not 0 < prevalence < 1:
            raise InputError(
                "The share of positives must lie between 0 and 1.", option="prevalence"
            )
        if cases is not None and not 0 < cases <= 1e15:
            raise InputError("The number of cases must lie between 0 and 1e15.", option="volume")
        if self.defined_at is not None:
            option = "volume" if prevalence is None else "prevalence"
            raise InputError(f"There is no what-if, because {SELECTIVE}.", option=option)
        if not 0 < self.prevalence < 1:
            option = "volume" if prevalence is None else "prevalence"
            raise InputError("A what-if needs cases of both classes.", option=option)
        share, total = prevalence or self.prevalence, cases or self.ranking.total
        ranking = self.ranking.with_class_sizes(share * total, (1 - share) * total)
        return self._like(ranking, self._costs, self.observed or self)

    def among(self, rows: Ints) -> "Model":
        """The model on some of its rows."""
        costs = None if self.cost_model is None else self.cost_model.among(rows)
        return self._like(self.ranking.among(rows), costs)

    def with_ranking(self, ranking: Ranking, name: str | None = None) -> "Model":
        """A model of the same classes, with other scores or weights for the same rows."""
        other = self._like(ranking, self._costs)
        other.name = name or self.name
        other._own_threshold = None
        return other

    def answering(self, flags: "Callable[[Model], Bools]", cut: float | None = None) -> "Model":
        """Return a model of the same cases and costs, with predicted classes for its scores.

        No case is flagged on the far side of any `cut`.
        """
        ranking = Ranking(self.ranking.sample, flags(self).astype(float))
        other = self._like(
            ranking, self._costs, self.observed and self.observed.answering(flags, cut)
        )
        other.has_scores, other._own_threshold = False, 0.5
        if self.defined_at is not None:
            defined = set() if cut is None else self.defined_at(self.ranking.turned(cut))
            other.defined_at = lambda _: defined
        return other

    def _like(
        self, ranking: Ranking, costs: Costs | None, observed: "Model | None" = None
    ) -> "Model":
        return Model(
            ranking,
            name=self.name,
            positive=self.positive,
            negative=self.negative,
            has_scores=self.has_scores,
            costs=costs,
            observed=observed,
            own_threshold=self._own_threshold,
            defined_at=self.defined_at,
        )

    def table(self, threshold: float | None = None) -> pd.DataFrame:
        """`metrics` as a table: one row for each metric."""
        return frame_of(self.metrics(threshold))

    def to_frame(self) -> pd.DataFrame:
        """`table` at the default threshold."""
        return self.table()

    def _caption(self) -> str:
        at = f", at the threshold {format_threshold(self.default_threshold)}" * self.has_scores
        cases = f"{format_count(self.ranking.total)} cases with {quote(self.positive)} as positive"
        return f"{quote(self.name)} on {cases}{at}. Low and high are the 95% interval."

    def _estimates(self, kinds: Iterable[Metric], cut: float) -> dict[str, Estimate]:
        counts = self.ranking.at(cut)
        resamples = self.uncertainty.resampled_counts(cut)
        defined = self.defined_at and self.defined_at(self.ranking.turned(cut))

        def estimate(kind: Metric) -> Estimate:
            if defined is not None and kind.key not in defined:
                return Estimate(None, reason=SELECTIVE)
            if kind.ignores_prevalence and self.observed:
                return self.observed.metric(kind.key, cut)
            if isinstance(kind, CountMetric):
                return self.uncertainty.of_resamples(kind, counts, resamples)
            if isinstance(kind, Area | ProbabilityMetric):
                return self._of_all_scores(kind)
            return self.cost_model.cost(cut) if self.cost_model else Estimate(None, reason=NO_COSTS)

        return Estimates({kind.key: estimate(kind) for kind in kinds})

    def _of_all_scores(self, kind: Area | ProbabilityMetric) -> Estimate:
        if not self.has_scores:
            return Estimate(None, reason=NO_SCORES)
        if self.defined_at is not None:
            return Estimate(None, reason=SELECTIVE)
        if kind.ignores_prevalence and self.observed:
            return self.observed.metric(kind.key)
        if kind.key not in self._known:
            self._known[kind.key] = (
                kind.estimate(self.ranking, self.uncertainty)
                if isinstance(kind, Area)
                else kind.estimate(self.ranking)
            )
        return self._known[kind.key]

    def _ranking_with_curves(self) -> Ranking:
        if reason := self.roc_auc.reason:
            raise InputError(f"This needs scores and both classes, but {reason}.")
        return self.ranking


def metrics_of_counts(counts: Confusion[float]) -> dict[str, Estimate]:
    """Every metric that the four counts alone decide."""
    kinds = (kind for kind in CATALOGUE.values() if isinstance(kind, CountMetric))
    return Estimates({kind.key: kind.estimate(counts) for kind in kinds})
