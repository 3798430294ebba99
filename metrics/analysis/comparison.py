"""The models side by side, each at the threshold that the Spec's operating point gives it."""

from collections.abc import Collection, Sequence

from ..core.arrays import Ints
from ..core.cache import cached_property
from ..decision.rule import DecisionRule
from ..errors import InputError, Note, quote
from ..text.comparison import class_verdict, verdict
from ..trust import Difference, comparison
from .loaded import Loaded
from .model_result import BinaryResult, ClassResult

OPERATING_POINTS = ("own", "threshold", "flagged", "best")
_TOO_FEW = "Fewer than two models keep the limits, so there is nothing to compare."


class Comparison:
    """`chosen` is the model in view, whose threshold or number flagged the others may take.

    Models that are `set_aside` have their rankings compared, and nothing at a threshold.
    """

    def __init__(
        self,
        results: Sequence[BinaryResult],
        chosen: BinaryResult,
        loaded: Loaded,
        set_aside: Collection[str] = (),
    ) -> None:
        self.results, self._chosen, self._loaded = results, chosen, loaded
        self.models = [result.model for result in results]
        self.has_curves = all(result.has_curves for result in results)
        self.notes: list[Note] = []
        self.in_play = [result for result in results if result.name not in set_aside]
        self.assessed = [result.assess(self._rule(result)) for result in self.in_play]

    def _rule(self, result: BinaryResult) -> DecisionRule:
        chosen, point = self._chosen, self._chosen.spec.compare_at
        if point == "own" or not (result.model.has_scores and chosen.model.has_scores):
            return result.rule
        if point == "best":
            return self._best(result)
        if point == "threshold" or result is chosen:
            return result.rule_at(*chosen.rule.cuts)
        flagged, reviews = chosen.assessment.before_reviews.flagged, chosen.assessment.reviews
        top = result.model.threshold_for_top
        return result.rule_at(top(flagged), top(flagged + reviews) if reviews else None)

    def _best(self, result: BinaryResult) -> DecisionRule:
        try:
            return result.rule_at(*result.recommendation.rule.cuts)
        except InputError as error:
            message = f"{quote(result.name)} is compared at the threshold in force. {error}"
            self.notes.append(Note("no_best_threshold", message, warning=True))
            return result.rule

    @cached_property
    def differences(self) -> list[Difference]:
        areas = self._loaded.compare_areas(tuple(result.unpriced for result in self.results))
        if len(self.in_play) < 2:
            return areas
        return [*areas, *comparison.compare_rules(self.assessed)]

    @cached_property
    def verdict(self) -> list[str]:
        models = self.models if self.has_curves else [each.model for each in self.in_play]
        return verdict(models, self.differences) if len(models) > 1 else [_TOO_FEW]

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

    @property
    def verdict(self) -> list[str]:
        return class_verdict(self.models, self.differences)
