"""Options side by side: today's rule, the recommendation, those pinned and the one selected."""

from collections.abc import Mapping
from contextlib import suppress

from cutline.metrics.core.cache import cached_property
from cutline.metrics.decision.decision import Decision
from cutline.metrics.decision.option import Option
from cutline.metrics.errors import InputError

from .model_result import BinaryResult

_MARKS = "ABCD"
MOST_PINS = len(_MARKS)


class Choices:
    """The selected option is the model in view at the threshold in force, on every page."""

    def __init__(self, chosen: BinaryResult, models: Mapping[str, BinaryResult]) -> None:
        self.chosen, self._models, self._spec = chosen, models, chosen.spec

    @cached_property
    def best(self) -> Decision | None:
        """The recommendation, once something says what matters and a threshold can give it."""
        with suppress(InputError):
            return self.chosen.recommendation if self.chosen.parameters.has_goal else None
        return None

    @property
    def is_open(self) -> bool:
        """Whether nothing says yet what matters, or that a threshold has been settled on."""
        is_settled = self._spec.baseline is not None or self.selected in self.pinned
        return self.chosen.model.has_scores and not (self.chosen.parameters.has_goal or is_settled)

    @cached_property
    def why_none(self) -> str:
        """Why a model with scores has no best threshold for the goal, if it has none."""
        try:
            model = self.chosen.model
            if (self.chosen.parameters.has_goal or model.defined_at) and model.has_scores:
                self.chosen.recommendation  # noqa: B018
        except InputError as error:
            return str(error)
        return ""

    @cached_property
    def today(self) -> Option | None:
        today = self.chosen.assessment.today
        return None if today is None else Option("Today", "T", today)

    @cached_property
    def recommended(self) -> Option | None:
        best = self.best
        return None if best is None else _option("Recommended", "R", self.chosen, *best.rule.cuts)

    @cached_property
    def pinned(self) -> list[Option]:
        return [
            _option(name, mark, self._models[model or self.chosen.name], cut, lower)
            for (name, model, cut, lower), mark in zip(self._spec.pins, _MARKS, strict=False)
        ]

    @cached_property
    def selected(self) -> Option:
        """One of the others, if it is the same."""
        own = Option("Selected", "", self.chosen.assessment)
        others = filter(None, [*self.pinned, self.recommended])
        return next((other for other in others if other.rule == own.rule), own)

    @property
    def every(self) -> list[Option]:
        """All the options, in the order of the table."""
        options = [self.today, self.recommended, *self.pinned, self.selected]
        return list(dict.fromkeys(filter(None, options)))

    @property
    def for_the_meeting(self) -> list[Option]:
        """What was pinned or selected, after today. A recommendation passed over is left out."""
        return list(dict.fromkeys(filter(None, [self.today, *self.pinned, self.selected])))


def _option(
    name: str, mark: str, result: BinaryResult, threshold: float, review_from: float | None
) -> Option:
    return Option(name, mark, result.assess(result.rule_at(threshold, review_from)))
