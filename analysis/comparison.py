"""The models side by side, each at the threshold that the Spec's operating point gives it."""

from collections.abc import Collection, Sequence

from cutline.metrics.catalogue import COST, RECALL
from cutline.metrics.comparison import binary as comparison
from cutline.metrics.core.arrays import Ints
from cutline.metrics.core.cache import cached_property
from cutline.metrics.decision.rule import DecisionRule
from cutline.metrics.difference import Difference
from cutline.metrics.errors import InputError, Note, quote
from cutline.metrics.metric import Metric

from .loaded import Loaded
from .model_result import BinaryResult, ClassResult

OPERATING_POINTS = ("own", "threshold", "flagged", "best")
_AS_MANY = 0.999


class Comparison:
    """Models of two classes. The others may take the `chosen` one's threshold or workload.

    Models that are `set_aside` have their rankings compared, and nothing at a threshold.
    """

    def __init__(
        self,
        results: Sequence[BinaryResult],
        chosen: BinaryResult,
        loaded: Loaded,
        point: str,
        set_aside: Collection[str] = (),
    ) -> None:
        self.results, self.chosen, self._loaded = results, chosen, loaded
        self.point, self.models = point, [result.model for result in results]
        self.has_curves = all(result.has_curves for result in results)
        self.notes: list[Note] = []
        self.in_play = [result for result in results if result.name not in set_aside]
        self.assessed = [result.assess(self._rule(result)) for result in self.in_play]

    def _rule(self, result: BinaryResult) -> DecisionRule:
        chosen, point = self.chosen, self.point
        if point == "own" or not (result.model.has_scores and chosen.model.has_scores):
            return result.rule
        if point == "best":
            return self._best(result)
        if point == "threshold" or result is chosen:
            return result.rule_at(*chosen.rule.cuts)
        flagged, reviews = chosen.assessment.before_reviews.flagged, chosen.assessment.reviews
        top = result.model.threshold_for_top
        return result.rule_at(top(flagged), top(flagged + reviews) if reviews else None)

    @property
    def is_at_goal(self) -> bool:
        """Whether each model is at its own best for the goal."""
        is_searched = self.point == "own" and all(result.decision for result in self.in_play)
        return self.point == "best" or is_searched

    @property
    def is_at_equal_workload(self) -> bool:
        """Whether that was asked for, or the models happen to flag as many cases."""
        flagged = [each.before_reviews.flagged for each in self.assessed] or [0]
        return self.point == "flagged" or min(flagged) > _AS_MANY * max(flagged)

    @property
    def deciding_metric(self) -> Metric | None:
        """What it is fair to choose by where the models stand, if anything is."""
        if self.is_at_goal:
            return self.chosen.goal.objective
        return RECALL if self.is_at_equal_workload else None

    def _best(self, result: BinaryResult) -> DecisionRule:
        try:
            return result.rule_at(*result.recommendation.rule.cuts)
        except InputError as error:
            message = f"{quote(result.name)} is compared at the current threshold. {error}"
            self.notes.append(Note("no_best_threshold", message, warning=True))
            return result.rule

    @cached_property
    def differences(self) -> list[Difference]:
        models = tuple(result.unpriced for result in self.results)
        areas = self._loaded.compare_areas(models, self.chosen.parameters.partial_areas)
        if len(self.in_play) < 2:
            return areas
        return [*areas, *comparison.compare_rules(self.assessed, self.deciding_metric or COST)]

    def disagreements(self, a: int, b: int) -> Ints:
        """Return the rows that two models treat differently."""
        return comparison.disagreements(self.assessed[a], self.assessed[b])


class ClassComparison:
    """Models of many classes, each with the answers that it gives for all the cases."""

    def __init__(self, results: Sequence[ClassResult], loaded: Loaded) -> None:
        self.results, self._loaded = results, loaded
        self.models = [result.model for result in results]

    @property
    def differences(self) -> list[Difference]:
        return self._loaded.compare_classes(tuple(self.models))
