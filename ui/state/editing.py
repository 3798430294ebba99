"""The file that the Data page is about, and the corrections that are made to its reading."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from cutline.metrics.analysis.dataset import Dataset
from cutline.metrics.analysis.load import with_models_renamed
from cutline.metrics.analysis.spec import OPTIONS, SETTINGS, Spec, options_in
from cutline.metrics.core.options import Group
from cutline.metrics.errors import Answer, InputError
from cutline.readers import Roles, Table
from cutline.readers.roles.assignment import find_label

from .session import Session


@dataclass(frozen=True)
class Editing:
    """It is the draft if there is one, and else the data in force.

    `shown` are the roles as inferred, or as far as they are known.
    """

    state: Session
    source: str
    dataset: Dataset
    spec: Spec
    table: Table | None
    shown: Roles
    classes: tuple[str, ...]
    class_order: tuple[str, ...] = ()

    @classmethod
    def of(cls, state: Session) -> "Editing":
        draft = state.selection.draft
        if draft is None:
            data = state.results.predictions
            read = data.table, data.roles, data.classes, data.class_order
            return cls(state, state.source, state.dataset, state.spec, *read)
        dataset, table, shown = state.datasets[draft.source], None, draft.spec.roles
        classes: tuple[str, ...] = ()
        with suppress(InputError):
            table = dataset.own_table(draft.spec)
            table = dataset.table(draft.spec)
            label = find_label(table, shown)
            shown = replace(shown, label=label.name)
            classes = label.classes.names
        return cls(state, draft.source, dataset, draft.spec, table, shown, classes)

    def read_with(self, **options: Any) -> None:
        """Another sheet or encoding may give other columns. The roles that still fit stay."""
        self.apply(self.spec.but(**options), (*SETTINGS, *options_in(Group.ROLES)))

    def answer(self, answer: Answer) -> None:
        """Answers the draft's question. If it was the last one, the results follow."""
        self.state.go_to = "explore"
        self.apply(self.spec.answered(answer))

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
            spec = spec.without("positive", "scores_for", "cutoff", "classes")
        if role == "cutoff":
            spec = spec.without("positive", "scores_for", "classes")
        if role in ("scores", "predictions"):
            # What is on screen stays: changing one list must not have the other guessed again.
            spec = spec.but(scores=self.shown.scores, predictions=self.shown.predictions)
            spec = self._with_replacement(spec, getattr(self.shown, role) or (), names)
        if role == "scores" and self.shown.scores and len(names) != len(self.shown.scores):
            spec = spec.without("classes")
        if role == "count" and value is None:
            # None would have the counts inferred again.
            value = ""
        if OPTIONS[role].metavar == "COL":
            spec = spec.without_columns(names)
        self.apply(spec.but(**{role: tuple(value) if isinstance(value, list) else value}))

    def _with_replacement(self, spec: Spec, before: Sequence[str], now: Sequence[str]) -> Spec:
        """A column that takes a missing one's place is that model, with its threshold."""
        gone = [name for name in before if self.table and name not in self.table.names]
        new = [name for name in now if name not in before]
        if len(gone) == len(new) == 1:
            return with_models_renamed(spec, {name: name for name in before} | {gone[0]: new[0]})
        return spec

    def apply(self, spec: Spec, may_drop: Collection[str] = SETTINGS) -> None:
        state, draft = self.state, self.state.selection.draft
        saved = None if draft is None else draft.saved
        before = state.results if self.source == state.source and saved is None else None
        state.open(self.source, spec, may_drop, saved, before=before)
