"""What a visitor has chosen. It outlives a refresh, and holds no rows."""

from dataclasses import dataclass, field, replace
from typing import Any

from demos import DEFAULT_DEMO, DEMOS
from metrics.decision import Goal
from metrics.io import Reading
from metrics.settings import PRESETS, Settings


@dataclass
class Choice:
    """What was chosen for one dataset. Models whose scores are probabilities share a threshold."""

    reading: Reading
    model: int = 0
    thresholds: dict[object, float] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)
    split_by: str | None = None

    @classmethod
    def first(cls, source: str, reading: Reading) -> "Choice":
        choice, demo = cls(reading), DEMOS.get(source)
        if demo and demo.preset:
            choice.use_preset(demo.preset)
            choice.change_goal(max_flagged=demo.capacity)
        return choice

    @property
    def goal(self) -> Goal:
        """The lowest cost if there are costs, and else the best F1, until another is chosen."""
        goal = self.settings.goal or Goal()
        has_no_costs = goal.objective == "cost" and self.settings.scenario.costs is None
        return replace(goal, objective="f1") if has_no_costs else goal

    def change(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)

    def change_goal(self, **goal: Any) -> None:
        self.change(goal=replace(self.settings.goal or Goal(), **goal))

    def change_scenario(self, **scenario: Any) -> None:
        self.change(scenario=replace(self.settings.scenario, **scenario))

    def report_segments(self, column: str, *, wanted: bool) -> None:
        others = tuple(name for name in self.settings.segments if name != column)
        self.change(segments=others + (column,) * wanted)

    def use_preset(self, name: str) -> None:
        self.change(words=PRESETS[name].words)
        self.change_scenario(costs=PRESETS[name].costs)
        self.change_goal(objective="cost")


@dataclass(frozen=True)
class Draft:
    """A reading that does not work yet. The data in force stays until it does."""

    source: str
    reading: Reading
    problem: str
    option: str | None


@dataclass
class Selection:
    source: str = DEFAULT_DEMO
    choices: dict[str, Choice] = field(default_factory=dict)
    draft: Draft | None = None
