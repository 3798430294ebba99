"""An analysis under one set of settings: everything that the JSON and the report say."""

from dataclasses import dataclass
from functools import cached_property

from .analysis import Analysis, ModelResult
from .decision import Decision
from .errors import Note
from .model import Model
from .settings import Settings
from .text import segments as segment_text
from .text.advice import Advice
from .text.comparison import verdict
from .trust import Calibration, Difference, Segment, comparison


@dataclass(frozen=True)
class Judged:
    """One model under the settings."""

    result: ModelResult
    settings: Settings

    @property
    def model(self) -> Model:
        return self.result.under(self.settings.scenario)

    @property
    def decision(self) -> Decision | None:
        goal = self.settings.goal
        return None if goal is None else self.result.decision(self.settings.scenario, goal)

    @property
    def threshold(self) -> float:
        if decision := self.decision:
            return decision.threshold
        if self.settings.top is not None and self.model.has_scores:
            return self.model.threshold_for_top(self.settings.top)
        return self.model.threshold_in_force(self.settings.threshold)

    @property
    def advice(self) -> Advice:
        return Advice(self.model, self.threshold, self.result.label, self.settings.words)

    @property
    def calibration(self) -> Calibration | None:
        return self.result.calibration(self.settings.scenario, self.settings.logits)

    @property
    def segments(self) -> list[Segment]:
        """Those of the columns that were asked for."""
        return self.result.segments(self.settings.segments, self.settings.scenario.costs)

    @property
    def weak_segments(self) -> list[Segment]:
        """Among those, or among all the suitable columns if none was asked for."""
        found = self.segments if self.settings.segments else self.result.scan()
        return segment_text.weakest_first(found)


class Findings:
    def __init__(self, analysis: Analysis, settings: Settings) -> None:
        self.analysis, self.settings = analysis, settings
        self.models = [Judged(result, settings) for result in analysis.results]
        self.compared = self.models[: comparison.MOST_MODELS]

    @cached_property
    def comparisons(self) -> list[Difference]:
        if len(self.compared) < 2:
            return []
        models = tuple(each.model for each in self.compared)
        at_thresholds = comparison.compare_at(models, [each.threshold for each in self.compared])
        return [*self.analysis.compare_areas(models), *at_thresholds]

    @property
    def verdict(self) -> list[str]:
        models = [each.model for each in self.compared]
        return verdict(models, self.comparisons) if self.comparisons else []

    @property
    def notes(self) -> list[Note]:
        notes = list(self.analysis.data_notes)
        for each in self.models:
            notes += each.result.notes(each.threshold)
        if what_if := self.models[0].advice.what_if():
            notes.append(Note("what_if", what_if, warning=True))
        if len(self.compared) < len(self.models):
            message = f"Only the first {len(self.compared)} models are compared with each other."
            notes.append(Note("comparison_limited", message))
        return notes
