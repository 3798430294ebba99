"""Options side by side: today's rule, the recommendation, those pinned and the one selected."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from ..core.cache import cached_property
from ..decision import Decision
from ..decision.option import Option
from ..errors import InputError
from ..text.options import side_by_side
from ..text.tables import TextTable
from .arguments import has_goal
from .model_result import BinaryResult, cuts_of

_MARKS = "ABCD"
MOST_PINS = len(_MARKS)


class Choices:
    """The selected option is the model in view at the threshold in force, on every page."""

    def __init__(self, chosen: BinaryResult, models: Mapping[str, BinaryResult]) -> None:
        self._chosen, self._models, self._spec = chosen, models, chosen.spec

    @cached_property
    def best(self) -> Decision | None:
        """None until something says what matters, and where no threshold will do."""
        with suppress(InputError):
            return self._chosen.recommendation if has_goal(self._spec) else None
        return None

    @property
    def is_open(self) -> bool:
        """Whether nothing says yet what matters, or that a threshold has been settled on."""
        is_settled = self._spec.baseline is not None or self.selected in self.pinned
        return self._chosen.model.has_scores and not (has_goal(self._spec) or is_settled)

    @cached_property
    def why_none(self) -> str:
        """Why a model with scores has no best threshold for the goal, if it has none."""
        try:
            if has_goal(self._spec) and self._chosen.model.has_scores:
                self._chosen.recommendation  # noqa: B018
        except InputError as error:
            return str(error)
        return ""

    @cached_property
    def today(self) -> Option | None:
        rule, course = self._spec.baseline, self._chosen.assessment.rivals.get("baseline")
        if rule is None or course is None:
            return None
        if isinstance(rule, str):
            return Option("Today", "T", course, column=rule)
        model = self._models[self._spec.baseline_model or self._chosen.name]
        return Option("Today", "T", course, model.name, rule if model.model.has_scores else None)

    @cached_property
    def recommended(self) -> Option | None:
        if self.best is None:
            return None
        return self._option("Recommended", "R", self._chosen, *cuts_of(self.best))

    @cached_property
    def pinned(self) -> list[Option]:
        return [
            self._option(name, mark, self._models[model or self._chosen.name], cut, lower)
            for (name, model, cut, lower), mark in zip(self._spec.pins, _MARKS, strict=False)
        ]

    @cached_property
    def selected(self) -> Option:
        """One of the others, if it is the same."""
        chosen = self._chosen
        own = self._option("Selected", "", chosen, chosen.threshold, chosen.review_from)
        others = filter(None, [*self.pinned, self.recommended])
        return next((other for other in others if other.rule == own.rule), own)

    @property
    def every(self) -> list[Option]:
        """In the order of the table."""
        options = [self.today, self.recommended, *self.pinned, self.selected]
        return list(dict.fromkeys(filter(None, options)))

    @property
    def for_the_meeting(self) -> list[Option]:
        """What was pinned or selected, after today. A recommendation passed over is left out."""
        return list(dict.fromkeys(filter(None, [self.today, *self.pinned, self.selected])))

    def table(self, status: str, options: Sequence[Option] | None = None) -> TextTable:
        """`status` is said of the selected one. The options are the meeting's unless given."""
        shown = options or self.for_the_meeting
        return side_by_side(shown, self.today, self.selected, self._chosen.advice, status)

    def _option(
        self,
        name: str,
        mark: str,
        result: BinaryResult,
        threshold: float,
        review_from: float | None,
    ) -> Option:
        model = result.model
        threshold = model.threshold_in_force(threshold)
        if review_from is not None:
            review_from = min(review_from, threshold, key=model.ranking.turned)
        if review_from == threshold or result.review_from is None:
            review_from = None
        course = result.assess(threshold, review_from).course
        cut = threshold if model.has_scores else None
        return Option(name, mark, course, result.name, cut, review_from)
