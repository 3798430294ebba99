"""The file that the Data page is about, and the corrections that are made to its reading."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from cutline.analysis.dataset import Dataset
from cutline.analysis.load import load_what_fits
from cutline.analysis.option_text import differences
from cutline.analysis.questions import Point
from cutline.analysis.results import Results
from cutline.analysis.spec import OPTIONS, SETTINGS, Spec, options_in
from cutline.metrics.errors import Answer, InputError
from cutline.readers import Roles, Table
from cutline.readers.options import Group
from cutline.readers.roles.readings import readings_of

from .selection import Draft
from .session import Session

_OF_DIRECTION = ("positive", "scores_for", "scores", "predictions")
_MAPS = {"map", "map_prediction"}
_OF_TRUTH = {"positive", "scores_for", "cutoff", "classes", "low_is_positive", *_MAPS}
_UP_TO_TRUTH = {"label", *options_in(Group.TABLE)}


@dataclass(frozen=True)
class Editing:
    """The file being edited: the draft if there is one, and else the data in force.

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
            data = results.family.predictions if results.family else data
            roles = replace(data.roles, positive=results.positive)
            read = data.table, roles, data.real_classes, data.class_order
            return cls(state, source, dataset, spec, *read, results)
        classes: tuple[str, ...] = ()
        with suppress(InputError):
            table = dataset.own_table(spec)
            table = dataset.table(spec)
            asked = Roles(label=spec.label, cutoff=spec.cutoff)
            for reading in () if spec.labels else readings_of(table, asked)[:1]:
                shown = replace(shown, label=reading.label.name)
                classes = reading.label.classes.names
        return cls(state, source, dataset, spec, table, shown, classes)

    @property
    def points(self) -> tuple[Point, ...]:
        draft = self.state.selection.draft
        return draft.points if draft else ()

    def asks(self, *options: str) -> bool:
        draft = self.state.selection.draft
        return draft is not None and draft.asks(*options)

    def read_with(self, **options: Any) -> None:
        """Read the file with another sheet or encoding, keeping the roles that still fit."""
        self.apply(self.spec.replace(**options), (*SETTINGS, *options_in(Group.ROLES, Group.ROWS)))

    def answer(self, index: int, answer: Answer) -> None:
        """Answer one open point. Those that followed from its earlier answer are asked anew."""
        if later := self.points[index:]:
            points = (*self.points[:index], replace(later[0], is_answered=True))
            spec = _undone(self.spec, later).answered(answer)
            self._open(*self._unsettled(spec, points, dict(answer.options)))

    def accept(self) -> None:
        self.state.go_to = "explore"
        self._open(self.spec, ())

    def add_filter(self, column: str, value: str | None) -> None:
        others = tuple(each for each in self.spec.only if each[0] != column)
        spec = self.spec.replace(only=(*others, (column, value)) if value else others)
        if self.state.selection.draft is None:
            self.state.change(only=spec.only)
        else:
            self.apply(spec)

    def assign(self, role: str, value: Any) -> None:
        spec, names = self.spec, value if isinstance(value, list) else [value]
        if role in ("label", "labels") and (role == "labels" or self.shown.labels):
            # Which columns are the model's follows from the labels.
            spec = spec.without("label", "labels", "scores", "predictions", "label_thresholds")
            spec = spec.without(*_OF_TRUTH)
            value = value or None
        elif role in ("scores", "predictions") and self.shown.labels:
            spec = spec.replace(labels=self.shown.labels)
        if role == "cutoff":
            spec = spec.without("positive", "scores_for", "classes")
        if role in ("scores", "predictions"):
            # What is on screen stays: changing one list must not have the other guessed again.
            spec = spec.replace(scores=self.shown.scores, predictions=self.shown.predictions)
            spec = self._with_replacement(spec, getattr(self.shown, role) or (), names)
        is_resized = role == "scores" and len(names) != len(self.shown.scores or names)
        if is_resized and not self.shown.labels:
            spec = spec.without("classes")
        if OPTIONS[role].keeps_empty and value is None:
            # None would have the column inferred again.
            value = ""
        if OPTIONS[role].metavar == "COL" or role == "labels":
            spec = spec.without_columns(names)
        points = self.points
        if role in _OF_DIRECTION:
            # To judge some scores as they stand says nothing of others.
            spec = spec.replace(low_is_positive=spec.low_is_positive or None)
            points = tuple(
                replace(p, is_answered=False) if p.option == "low_is_positive" else p
                for p in points
            )
        changed = spec.replace(**{role: tuple(value) if isinstance(value, list) else value})
        self._open(*self._unsettled(changed, points, [role]))

    def _with_replacement(self, spec: Spec, before: Sequence[str], now: Sequence[str]) -> Spec:
        """Return the Spec in which a column that replaces a missing one inherits its threshold."""
        gone = [name for name in before if self.table and name not in self.table.names]
        new = [name for name in now if name not in before]
        if len(gone) == len(new) == 1:
            return spec.with_models_renamed({name: name for name in before} | {gone[0]: new[0]})
        return spec

    def apply(self, spec: Spec, may_drop: Collection[str] = SETTINGS) -> None:
        self._open(*self._unsettled(spec, self.points), may_drop)

    def _unsettled(
        self, spec: Spec, points: Sequence[Point], given: Collection[str] = ()
    ) -> tuple[Spec, tuple[Point, ...]]:
        """Return an edited Spec without what was only filled in, and the answered points.

        The others are asked again if they still arise. The options `given` are the visitor's own.
        """
        edited = {*given, *differences(spec, self.spec)}
        # A column that takes a missing one's place is the same truth under another name.
        is_renamed = self.table is not None and self.spec.label not in (None, *self.table.names)
        if spec.label not in (self.spec.label, self.shown.label) and not is_renamed:
            # What was asked of one truth says nothing of another.
            stale = [p for p in points if "label" in p.options or not p.options & _UP_TO_TRUTH]
            spec = _undone(spec, stale, edited).without(*_OF_TRUTH - {*given})
            points, edited = [p for p in points if p.options & _UP_TO_TRUTH], edited | _OF_TRUTH
        # The two lists of values are matched as one.
        edited |= _MAPS if edited & _MAPS else set()
        answered = tuple(
            replace(point, is_answered=True)
            for point in points
            if point.is_answered or edited & dict(point.answers[0].options).keys()
        )
        return _undone(spec, [p for p in points if not p.is_answered], edited), answered

    def _open(
        self, spec: Spec, points: tuple[Point, ...], may_drop: Collection[str] = SETTINGS
    ) -> None:
        """Open the Spec, which stays a draft until any points of its are accepted."""
        state, draft = self.state, self.state.selection.draft
        saved, said = (draft.saved, draft.announcement) if draft else (None, "")
        before = state.results if self.source == state.source and saved is None else None
        order = [point.option for point in self.points]
        state.open(self.source, spec, may_drop, saved, said, before, points)
        if (draft := state.selection.draft) is not None:
            # A point that is asked again keeps its place in the form.
            order += [point.option for point in draft.points]
            placed = sorted(draft.points, key=lambda point: order.index(point.option))
            state.selection.draft = replace(draft, points=tuple(placed))


def _undone(spec: Spec, points: Sequence[Point], but: Collection[str] = ()) -> Spec:
    """Return the Spec with the options of these points as they were before they were asked."""
    for point in reversed(points):
        spec = spec.replace(**{name: getattr(point.spec, name) for name in point.options - {*but}})
    return spec


def _preview(spec: Spec, dataset: Dataset, draft: Draft) -> Results:
    outcome = load_what_fits(spec, dataset, SETTINGS, saved=draft.saved).outcome
    if isinstance(outcome, InputError):
        raise outcome
    return outcome
