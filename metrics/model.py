"""One model's results, each computed on first use."""

import math
from collections.abc import Callable, Iterable
from copy import copy

import pandas as pd

from . import curves, thresholds
from .catalogue import AVERAGE_PRECISION, CATALOGUE, OBJECTIVES, PR_AUC_TRAPEZOID, ROC_AUC, named
from .confusion import Confusion
from .core.arrays import Bools, Ints
from .core.cache import cached_property
from .core.display import Displayed
from .core.score import NOBODY
from .core.selection import SELECTIVE
from .costs import CostModel, Costs
from .curves import Curve
from .errors import InputError, quote
from .formatting import format_count, format_threshold
from .intervals import Estimate
from .metric import NO_COSTS, NO_SCORES, Area, CountMetric, Estimates, Metric, ProbabilityMetric
from .ranking import Ranking
from .uncertainty import uncertainty_of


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
        self._known: dict[Metric, Estimate] = {}

    def __repr__(self) -> str:
        cases = format_count(self.ranking.total)
        return f"<Model {self.name!r}: {cases} cases, positive {self.positive!r}>"

    @property
    def prevalence(self) -> float:
        """The share of cases that are positive."""
        return self.ranking.positives.total / self.ranking.total

    @property
    def roc_auc(self) -> Estimate:
        """The area under the ROC curve: how often a positive outranks a negative."""
        return self.metric(ROC_AUC)

    @property
    def average_precision(self) -> Estimate:
        """The area under the precision-recall curve, as steps."""
        return self.metric(AVERAGE_PRECISION)

    @property
    def pr_auc_trapezoid(self) -> Estimate:
        """The area under the precision-recall curve, with its points joined by straight lines."""
        return self.metric(PR_AUC_TRAPEZOID)

    def roc_curve(self) -> Curve:
        """Return recall against the false positive rate, at every distinct score."""
        return curves.roc_curve(self._ranking_with_curves())

    def pr_curve(self) -> Curve:
        """Return precision against recall, at every distinct score."""
        return curves.pr_curve(self._ranking_with_curves())

    @cached_property
    def default_threshold(self) -> float:
        """The model's own, else 0.5 for probabilities, else one that flags the positives' share."""
        if self._own_threshold is not None:
            return self._own_threshold
        return thresholds.default_threshold((self.observed or self).ranking)

    @property
    def default_is_fitted(self) -> bool:
        """Whether the default threshold was found from these cases' labels."""
        return self._own_threshold is None and not self.ranking.is_probability

    def threshold_for_top(self, cases: float) -> float:
        """Return the threshold that flags the top `cases`, or fewer if a tie straddles the rank."""
        return thresholds.flagging_at_most(self.ranking, cases)

    def best_threshold(self, objective: Metric | str) -> float:
        """Return the threshold with the best "f1", "youden" or the like; of equals, the highest."""
        counted = {key: m for key, m in OBJECTIVES.items() if isinstance(m, CountMetric)}
        metric = named(objective, counted, "objective")
        assert isinstance(metric, CountMetric)
        return thresholds.best_threshold(self._ranking_with_curves(), metric.of)

    def threshold_in_force(self, threshold: float | None) -> float:
        """Return the threshold that the other methods use when they are given this one."""
        if threshold is None or not self.has_scores:
            return self.default_threshold
        if math.isnan(threshold):
            raise InputError("The threshold must be a number.", option="threshold")
        if threshold == NOBODY:
            return thresholds.past_every_score(self.ranking)
        return float(threshold)

    def at(self, threshold: float | None = None) -> Confusion[float]:
        """Return the four counts when scores >= threshold are flagged (<= if low is positive)."""
        return self.ranking.at(self.threshold_in_force(threshold))

    def metrics(
        self, threshold: float | None = None, which: Iterable[Metric] = CATALOGUE.values()
    ) -> Estimates:
        """Return every metric in the catalogue, or some others, by key."""
        cut = self.threshold_in_force(threshold)
        counts = self.ranking.at(cut)
        resamples = self.uncertainty.resampled_counts(cut)
        defined = self.defined_at and self.defined_at(self.ranking.flipped(cut))

        def estimate(metric: Metric) -> Estimate:
            if defined is not None and metric.key not in defined:
                return Estimate(None, reason=SELECTIVE)
            if metric.ignores_prevalence and self.observed:
                return self.observed.metric(metric, cut)
            if isinstance(metric, CountMetric):
                return self.uncertainty.of_resamples(metric, counts, resamples)
            if isinstance(metric, Area | ProbabilityMetric):
                return self._of_all_scores(metric)
            return self.cost_model.cost(cut) if self.cost_model else Estimate(None, reason=NO_COSTS)

        return Estimates({metric: estimate(metric) for metric in which})

    def metric(self, metric: Metric | str, threshold: float | None = None) -> Estimate:
        """Return one metric, which may be given by its key in the catalogue."""
        metric = named(metric, CATALOGUE)
        if isinstance(metric, Area | ProbabilityMetric):
            return self._of_all_scores(metric)
        return self.metrics(threshold, [metric])[metric.key]

    def with_costs(self, costs: Costs) -> "Model":
        """Return the same model, with a price on each outcome."""
        priced = self._like(self.ranking, None if self.defined_at else costs, self.observed)
        # Costs change no area, so neither model works one out twice.
        priced._known, priced.uncertainty = self._known, self.uncertainty
        return priced

    def what_if(self, prevalence: float | None = None, cases: float | None = None) -> "Model":
        """Return the model on `cases` cases with this prevalence, each class scoring as now.

        The intervals still rest on the cases that were really seen.
        """
        if prevalence is not None and not 0 < prevalence < 1:
            raise InputError(
                "The share of positives must lie between 0 and 1.", option="prevalence"
            )
        if cases is not None and not 0 < cases <= 1e15:
            raise InputError("The number of cases must lie between 0 and 1e15.", option="volume")
        option = "volume" if prevalence is None else "prevalence"
        if self.defined_at is not None:
            raise InputError(f"There is no what-if, because {SELECTIVE}.", option=option)
        if not 0 < self.prevalence < 1:
            raise InputError("A what-if needs cases of both classes.", option=option)
        share, total = prevalence or self.prevalence, cases or self.ranking.total
        ranking = self.ranking.with_class_sizes(share * total, (1 - share) * total)
        return self._like(ranking, self._costs, self.observed or self)

    def called(self, name: str) -> "Model":
        """Return the same model under another name."""
        other = copy(self)
        other.name = name
        return other

    def among(self, rows: Ints) -> "Model":
        """Return the model on some of its rows."""
        costs = None if self.cost_model is None else self.cost_model.among(rows)
        return self._like(self.ranking.among(rows), costs)

    def with_ranking(self, ranking: Ranking, name: str | None = None) -> "Model":
        """Return a model of the same classes, with other scores or weights for the same rows."""
        other = self._like(ranking, self._costs)
        other.name = name or self.name
        other._own_threshold = None
        return other

    def with_predictions(
        self, flags: "Callable[[Model], Bools]", cut: float | None = None
    ) -> "Model":
        """Return a model of the same cases and costs, with predicted classes for its scores.

        No case is flagged on the far side of any `cut`.
        """
        ranking = Ranking(self.ranking.sample, flags(self).astype(float))
        other = self._like(
            ranking, self._costs, self.observed and self.observed.with_predictions(flags, cut)
        )
        other.has_scores, other._own_threshold = False, 0.5
        if self.defined_at is not None:
            defined = set() if cut is None else self.defined_at(self.ranking.flipped(cut))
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
        """Return `metrics` as a table: one row for each metric."""
        return self.metrics(threshold).to_frame()

    def to_frame(self) -> pd.DataFrame:
        """Return `table` at the default threshold."""
        return self.table()

    def _caption(self) -> str:
        threshold = format_threshold(self.default_threshold)
        at = f", at the threshold {threshold}" if self.has_scores else ""
        cases = f"{format_count(self.ranking.total)} cases with {quote(self.positive)} as positive"
        return f"{quote(self.name)} on {cases}{at}. Low and high are the 95% interval."

    def _of_all_scores(self, metric: Area | ProbabilityMetric) -> Estimate:
        if not self.has_scores:
            return Estimate(None, reason=NO_SCORES)
        if self.defined_at is not None:
            return Estimate(None, reason=SELECTIVE)
        if metric.ignores_prevalence and self.observed:
            return self.observed.metric(metric)
        if metric not in self._known:
            self._known[metric] = (
                self.uncertainty.area(metric)
                if isinstance(metric, Area)
                else metric.estimate(self.ranking)
            )
        return self._known[metric]

    def _ranking_with_curves(self) -> Ranking:
        if reason := self.roc_auc.reason:
            raise InputError(f"This needs scores and both classes, but {reason}.")
        return self.ranking
