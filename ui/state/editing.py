"""The file that the Data page is about, and the corrections that are made to its reading."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from cutline.metrics.analysis.dataset import Dataset
from cutline.metrics.analysis.load import load_what_fits, with_models_renamed
from cutline.metrics.analysis.results import Results
from cutline.metrics.analysis.spec import OPTIONS, SETTINGS, Spec, options_in
from cutline.metrics.analysis.verdict import Point
from cutline.metrics.core.options import Group
from cutline.metrics.errors import Answer, InputError
from cutline.readers import Roles, Table
from cutline.readers.roles.readings import readings_of

from .selection import Draft
from .session import Session

_OF_DIRECTION = ("positive", "scores_for", "scores", "predictions")
_OF_VALUES = ("map", "map_prediction", "low_is_positive")


@dataclass(frozen=True)
class Editing:
    """It is the draft if there is one, and else the data in force.

    `shown` are the roles as inferred, or as far as they are known. A draft has `results` if
    its likeliest answers give any.
    """

    state: Session
    source: str
    dataset: Dataset
    spec: Spec
    table: Table | None
    shown: Roles
    classes: tuple[str, ...]
    class_order: tuple[str, ...] = ()
    results: Results | None = None

    @classmethod
    def of(cls, state: Session) -> "Editing":
        draft = state.selection.draft
        source, spec = (draft.source, draft.spec) if draft else (state.source, state.spec)
        dataset, table, shown = state.datasets[source], None, spec.roles
        if draft is None or not draft.problem:
            results = state.results if draft is None else _preview(spec, dataset, draft)
            data = results.predictions
            read = data.table, data.roles, data.classes, data.class_order
            return cls(state, source, dataset, spec, *read, results)
        classes: tuple[str, ...] = ()
        with suppress(InputError):
            table = dataset.own_table(spec)
            table = dataset.table(spec)
            for reading in readings_of(table, Roles(label=spec.label, cutoff=spec.cutoff))[:1]:
                shown = replace(shown, label=reading.label.name)
                classes = reading.label.classes.names
        return cls(state, source, dataset, spec, table, shown, classes)

    def asks(self, *options: str) -> bool:
        draft = self.state.selection.draft
        return draft is not None and draft.asks(*options)

    def read_with(self, **options: Any) -> None:
        """Another sheet or encoding may give other columns. The roles that still fit stay."""
        self.apply(self.spec.but(**options), (*SETTINGS, *options_in(Group.ROLES, Group.ROWS)))

    def answer(self, index: int, answer: Answer) -> None:
        """Answers one open point. Those that followed from its earlier answer are asked anew."""
        if (draft := self.state.selection.draft) is not None:
            points = draft.points[: index + 1]
            self.apply(points[-1].spec.answered(answer), points=points)

    def accept(self) -> None:
        self.state.go_to = "explore"
        self.apply(self.spec, points=())

    def add_filter(self, column: str, value: str | None) -> None:
        others = tuple(each for each in self.spec.only if each[0] != column)
        spec = self.spec.but(only=others + ((column, value or ""),) * bool(value))
        if self.state.selection.draft is None:
            self.state.change(only=spec.only)
        else:
            self.apply(spec)

    def assign(self, role: str, value: Any) -> None:
        spec, names = self.spec, value if isinstance(value, list) else [value]
        # A column that takes a missing one's place is the same truth under another name.
        is_renamed = self.table is not None and spec.label not in (None, *self.table.names)
        if role == "label" and not is_renamed:
            spec = spec.without("positive", "scores_for", "cutoff", "classes", *_OF_VALUES)
        if role == "cutoff":
            spec = spec.without("positive", "scores_for", "classes")
        if role in ("scores", "predictions"):
            # What is on screen stays: changing one list must not have the other guessed again.
            spec = spec.but(scores=self.shown.scores, predictions=self.shown.predictions)
            spec = self._with_replacement(spec, getattr(self.shown, role) or (), names)
        if role == "scores" and self.shown.scores and len(names) != len(self.shown.scores):
            spec = spec.without("classes")
        if OPTIONS[role].keeps_empty and value is None:
            # None would have the column inferred again.
            value = ""
        if OPTIONS[role].metavar == "COL":
            spec = spec.without_columns(names)
        draft = self.state.selection.draft
        points = draft.points if draft else ()
        if role == "label":
            # What was asked of one truth says nothing of another.
            points = tuple(point for point in points if point.option == "label")
        if role in _OF_DIRECTION and self.asks("low_is_positive"):
            spec = spec.without("low_is_positive")
            points = tuple(point for point in points if point.option != "low_is_positive")
        changed = spec.but(**{role: tuple(value) if isinstance(value, list) else value})
        self.apply(changed, points=points)

    def _with_replacement(self, spec: Spec, before: Sequence[str], now: Sequence[str]) -> Spec:
        """A column that takes a missing one's place is that model, with its threshold."""
        gone = [name for name in before if self.table and name not in self.table.names]
        new = [name for name in now if name not in before]
        if len(gone) == len(new) == 1:
            return with_models_renamed(spec, {name: name for name in before} | {gone[0]: new[0]})
        return spec

    def apply(
        self,
        spec: Spec,
        may_drop: Collection[str] = SETTINGS,
        points: tuple[Point, ...] | None = None,
    ) -> None:
        """A draft's points stay open until they are accepted, unless others are given."""
        state, draft = self.state, self.state.selection.draft
        saved = None if draft is None else draft.saved
        points = (draft.points if draft else ()) if points is None else points
        before = state.results if self.source == state.source and saved is None else None
        state.open(self.source, spec, may_drop, saved, before=before, points=points)


def _preview(spec: Spec, dataset: Dataset, draft: Draft) -> Results:
    outcome = load_what_fits(spec, dataset, SETTINGS, saved=draft.saved).outcome
    if isinstance(outcome, InputError):
        raise outcome
    return outcome
