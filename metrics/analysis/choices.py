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
from .model_result import BinaryResult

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
            model = self._chosen.model
            if (has_goal(self._spec) or model.defined_at) and model.has_scores:
                self._chosen.recommendation  # noqa: B018
        except InputError as error:
            return str(error)
        return ""

    @cached_property
    def today(self) -> Option | None:
        today = self._chosen.assessment.today
        return None if today is None else Option("Today", "T", today)

    @cached_property
    def recommended(self) -> Option | None:
        best = self.best
        return None if best is None else _option("Recommended", "R", self._chosen, *best.rule.cuts)

    @cached_property
    def pinned(self) -> list[Option]:
        return [
            _option(name, mark, self._models[model or self._chosen.name], cut, lower)
            for (name, model, cut, lower), mark in zip(self._spec.pins, _MARKS, strict=False)
        ]

    @cached_property
    def selected(self) -> Option:
        """One of the others, if it is the same."""
        own = Option("Selected", "", self._chosen.assessment)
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
    name: str, mark: str, result: BinaryResult, threshold: float, review_from: float | None
) -> Option:
    return Option(name, mark, result.assess(result.rule_at(threshold, review_from)))
