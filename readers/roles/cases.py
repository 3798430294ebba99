"""The usable rows of a table, with their truth and each model's answers."""

from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

import numpy as np

from cutline.metrics.core.arrays import Bools, Floats, Ints
from cutline.metrics.core.cache import cached_property
from cutline.metrics.core.levels import Levels
from cutline.metrics.core.sample import Sample
from cutline.metrics.errors import InputError, Note, quote
from cutline.readers.column_roles import Roles
from cutline.readers.ids import as_ids
from cutline.readers.table import Table

from .class_outputs import ClassOutput
from .dropped import Dropped
from .label_cells import BLANK, NO, YES, Marks
from .outputs import LabelOutput, Output
from .score_columns import Matched
from .segment_columns import levels_in, reasons_to_skip
from .sheets import OWN_COLUMNS

NO_ANSWER = "(no answer)"


@dataclass(frozen=True, eq=False, repr=False)
class Cases:
    """The usable rows of a table. `positions` says where in the table each one stands.

    Where the first model has a column for each class, `class_order` gives those classes in turn,
    and `matched` how they were found.
    """

    table: Table
    roles: Roles
    classes: tuple[str, ...]
    positions: Ints
    counts: Floats | None
    weights: Floats | None
    dropped: Dropped
    notes: tuple[Note, ...]
    class_order: tuple[str, ...] = field(default=(), kw_only=True)
    matched: Matched = field(default=Matched.BY_NAME, kw_only=True)
    # Where the rows stand that have no truth, but would else be judged.
    unlabelled: Ints = field(default_factory=lambda: np.empty(0, np.intp), kw_only=True)
    # Of a labelled sample. Some of its rows alone stand for parts of unknown size, and have none.
    strata: Ints | None = field(default=None, kw_only=True)

    @cached_property
    def total(self) -> int:
        """The rows, each as often as its count says."""
        return len(self.positions) if self.counts is None else int(self.counts.sum())

    @property
    def real_classes(self) -> tuple[str, ...]:
        """The classes, without the one that only stands for blank predictions."""
        return tuple(name for name in self.classes if name != NO_ANSWER)

    @cached_property
    def groups(self) -> Ints | None:
        """A number for each row's group. A row without an id is a group of its own."""
        if not self.roles.group:
            return None
        ids = as_ids(self.table.find(self.roles.group, "group").cells).combine_chunks()
        codes = ids.dictionary_encode().indices.fill_null(-1).to_numpy()[self.positions]
        return np.where(codes < 0, len(self.table) + np.arange(len(codes)), codes).astype(np.intp)

    def counts_at(self, positions: Ints) -> Floats | None:
        """Return the counts of any of the table's rows, if it has counts."""
        column = self.table.get(self.roles.count) if self.roles.count else None
        return None if column is None else column.numbers.values[positions]

    def numbers(self, name: str, option: str, needed: Bools | bool = True) -> Floats:
        """Return another column of these rows. It must hold a number where one is `needed`."""
        column = self.table.find(name, option)
        values = column.numbers.values[self.positions]
        values = np.where(needed | np.isfinite(values), values, 0.0)
        faulty = self.positions[~np.isfinite(values)]
        at = int(faulty[0]) if len(faulty) else column.numbers.unsure
        if at is not None:
            found = quote(column.text(at)) if column.text(at) else "nothing"
            raise InputError(
                f"{quote(column.name)} must hold a plain number wherever it applies, but has "
                f"{found} in row {self.table.row_numbers[at]}. Correct it, or give one number for "
                "all rows.",
                option=option,
            )
        return values

    def positions_of(self, output: Output | ClassOutput | LabelOutput) -> Ints:
        """Return the table's rows for a model. Stacked models each have their own."""
        return self.positions if output.positions is None else output.positions

    def of_rows(self, rows: Ints) -> Self:
        arrays = {name: getattr(self, name) for name in ("positions", "truth", "counts", "weights")}
        kept: dict[str, Any] = {name: a[rows] for name, a in arrays.items() if a is not None}
        kept["outputs"] = tuple(output.of_rows(rows) for output in vars(self)["outputs"])
        return replace(self, **kept, strata=None)

    def levels(self, name: str, as_names: bool | None = None) -> Levels:
        return levels_in(self.table.find(name, "segment"), self.positions, as_names)

    @cached_property
    def other_columns(self) -> list[str]:
        """The columns that have no role."""
        taken = {*self.roles.columns(), *OWN_COLUMNS}
        return [name for name in self.table.names if name not in taken]

    @cached_property
    def _reasons_to_skip(self) -> dict[str, str]:
        return reasons_to_skip(self.table.columns[name] for name in self.other_columns)

    @property
    def segment_columns(self) -> tuple[str, ...]:
        """The columns that describe the cases, and are scanned for weak segments."""
        return tuple(name for name, why in self._reasons_to_skip.items() if not why)

    @property
    def unscanned(self) -> dict[str, str]:
        """The other columns with no role, each with the reason."""
        return {name: why for name, why in self._reasons_to_skip.items() if why}


@dataclass(frozen=True, eq=False, repr=False)
class Predictions(Cases):
    """The cases of one class against the other. `truth` is True for the positive one."""

    positive: str
    negative: str
    truth: Bools
    outputs: tuple[Output, ...]

    @cached_property
    def sample(self) -> Sample:
        """The truth, count, weight and group of each row."""
        return Sample(self.truth, self.counts, self.weights, groups=self.groups, strata=self.strata)


@dataclass(frozen=True, eq=False, repr=False)
class ClassPredictions(Cases):
    """The cases of more than two classes. `truth` indexes `classes`."""

    truth: Ints
    outputs: tuple[ClassOutput, ...]


@dataclass(frozen=True, eq=False, repr=False)
class LabelPredictions(Cases):
    """The cases of several labels, which are the `classes`. `truth` numbers each set of them.

    `marks` has a row for each label, over all the table's rows.
    """

    truth: Ints
    marks: Marks
    outputs: tuple[LabelOutput, ...]

    @cached_property
    def known(self) -> dict[str, Bools]:
        """The cases of each label whose truth is known, for the labels that have any."""
        known = (own[self.positions] >= NO for own in self.marks)
        return {name: own for name, own in zip(self.classes, known, strict=True) if own.any()}

    def of_label(self, label: str) -> Predictions:
        """Return one label as an ordinary yes or no."""
        at, known, truths = self.classes.index(label), self.known[label], self.roles.labels or ()
        marks, rows = self.marks[at][self.positions], slice(None) if known.all() else known
        outputs = []
        for output in self.outputs:
            own, places = output.each[at], self.positions_of(output)[rows]
            # A hundred labels must not each copy their scores.
            own = own if len(places) == len(self.table) else own.of_rows(places)
            stacked = None if output.positions is None else places
            outputs.append(replace(own, name=output.name, positions=stacked))
        return Predictions(
            self.table,
            replace(self.roles, label=truths[at if truths[1:] else 0], positive=label),
            (f"not {label}", label),
            self.positions[rows],
            None if self.counts is None else self.counts[rows],
            None if self.weights is None else self.weights[rows],
            self.dropped,
            self.notes,
            label,
            f"not {label}",
            marks[rows] == YES,
            tuple(outputs),
            unlabelled=np.union1d(self.unlabelled, self.positions[marks == BLANK]),
        )


AnyPredictions = Predictions | ClassPredictions | LabelPredictions
Data = TypeVar("Data", bound=AnyPredictions)
