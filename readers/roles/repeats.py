"""Finding that a file has several rows for each case, and what tells those rows apart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice

import numpy as np
import pandas as pd

from cutline.metrics.core.arrays import Bools, Ints
from cutline.metrics.core.levels import DATE

from .. import limits
from .. import vocabulary as known
from ..column import Column
from ..vocabulary import says, words
from .cases import ClassPredictions, Predictions
from .combining import combined
from .evidence import is_output

_MOST_IDS, _MOST_SETTINGS, _MOST_TOGETHER = 4, 8, 3
_FEWEST_CASES, _MANY = 4, 20
# A few ids that stand twice are slips, and narrow no interval.
REPEATED = 1.1
# The share of the cases that every model must have, for the reader to part them unasked.
_COMPLETE = 0.8
# The truths of one case may differ this often, as a share of the cases outside the largest class.
_SLIPS = 0.05


@dataclass(frozen=True)
class Grid:
    """`rows` has a row for each model and a column for each case, with -1 where it has none.

    They index the predictions. Without `ids`, each model's rows were paired in their order.
    """

    settings: tuple[Column, ...]
    ids: Column | None
    rows: Ints
    truths: Ints

    @classmethod
    def of(
        cls, data: Predictions | ClassPredictions, settings: Sequence[Column], ids: Column | None
    ) -> "Grid | None":
        """None if the models are past the limit."""
        # Counted over the whole table, so that a row that was left out shifts no other.
        everywhere = combined([column.codes for column in settings])
        model = combined([everywhere[data.positions]])
        if model.max() >= limits.MOST_MODELS:
            return None
        named = [] if ids is None else [ids.codes]
        turn = pd.Series(everywhere).groupby(combined([everywhere, *named])).cumcount()
        case = combined([each[data.positions] for each in (*named, np.asarray(turn, np.intp))])
        rows = np.full((model.max() + 1, case.max() + 1), -1)
        rows[model, case] = np.arange(len(case))
        return cls(tuple(settings), ids, rows, data.truth.astype(np.intp)[rows])

    @property
    def is_complete(self) -> Bools:
        return np.asarray((self.rows >= 0).all(axis=0))

    @property
    def agrees(self) -> Bools:
        """The cases that every model has, with one truth."""
        return np.asarray(self.is_complete & (self.truths == self.truths[0]).all(axis=0))

    @property
    def is_of_same_cases(self) -> bool:
        if not self.agrees.any():
            return False
        rarer = self.agrees.sum() - np.bincount(self.truths[0, self.agrees]).max()
        return bool(np.sum(self.is_complete & ~self.agrees) <= _SLIPS * rarer)

    @property
    def is_convincing(self) -> bool:
        """Whether nothing but the same cases, judged again, would give these rows."""
        if len(self.rows) < 2 or self.agrees.mean() < _COMPLETE or not self.is_of_same_cases:
            return False
        truths = self.truths[0, self.agrees]
        if any(map(names_models, self.settings)) or (self.ids and not self.ids.counts_rows):
            return len(truths) >= _FEWEST_CASES
        return _is_irregular(truths)


def _is_irregular(truths: Ints) -> bool:
    """Rows that are sorted by class, or take the classes in turn, line up whoever they are."""
    changes = int(np.count_nonzero(np.diff(truths)))
    in_turn = any(np.array_equal(truths[step:], truths[:-step]) for step in range(1, 11))
    return changes > 2 * len(np.unique(truths)) + 8 and not in_turn


def names_models(column: Column) -> bool:
    return says(column.name, known.WHICH_MODEL)


def names_people(column: Column) -> bool:
    """As "patient" and "customer_id" do, and "customer_age" does not."""
    rest = set(words(column.name)) - known.IDENTIFIER - {"no", "number", "nr"}
    return bool(rest) and rest <= known.PERSON


def is_occasion(column: Column) -> bool:
    return says(column.name, known.OCCASION) or column.mostly_matches(DATE)


def _spare(data: Predictions | ClassPredictions) -> list[Column]:
    """The columns that have no role, or only name the models."""
    names = (*data.other_columns, *(data.roles.model_columns or ()))
    names += (data.table.find(data.roles.group, "group").name,) if data.roles.group else ()
    return [column for name in names if not is_output(column := data.table.columns[name])]


def repeating_ids(data: Predictions | ClassPredictions) -> list[Column]:
    """The columns that may name the cases and repeat, the most varied first."""
    could_be = [
        column
        for column in _spare(data)
        if column.variety >= _FEWEST_CASES
        and column.name not in (data.roles.model_columns or ())
        and (column.is_identifier or not column.is_fractional)
        and not names_models(column)
    ]
    could_be.sort(key=lambda column: (not column.is_identifier, -column.variety))
    repeating = [column for column in could_be[:_MOST_IDS] if column.repetition >= REPEATED]
    return sorted(repeating, key=lambda column: -column.variety)


def has_one_truth(data: Predictions | ClassPredictions, ids: Column) -> bool:
    case = ids.codes[data.positions] + 1
    one = np.zeros(case.max() + 1, data.truth.dtype)
    one[case] = data.truth
    mixed = np.count_nonzero(np.bincount(case, data.truth != one[case]))
    rarer = len(data.truth) - np.bincount(data.truth).max()
    return bool(mixed <= _SLIPS * rarer * np.count_nonzero(np.bincount(case)) / len(case))


def names_cases(data: Predictions | ClassPredictions, ids: Column, *, has_own_id: bool) -> bool:
    """Rather than describing them, or numbering the rows afresh in each fold."""
    rarer = len(data.truth) - np.bincount(data.truth).max()
    is_named = says(ids.name, known.IDENTIFIER) and not ids.is_row_number
    if ids.counts_rows and not names_people(ids):
        firsts = np.unique(ids.codes[data.positions], return_index=True)[1]
        is_telling = is_named or _is_irregular(data.truth[firsts].astype(np.intp))
        return is_telling and has_one_truth(data, ids)
    if names_people(ids) and ids.variety >= _MANY:
        return True
    if is_named and not has_own_id and not says(ids.name, known.ATTRIBUTE):
        return True
    # Many values that each keep to one truth are the same cases again, whatever their name.
    is_telling = min(rarer, ids.variety) >= _MANY and (is_named or not ids.is_numeric)
    return is_telling and ids.variety > 2 * len(data.classes) and has_one_truth(data, ids)


def rows_for_each(data: Predictions | ClassPredictions, ids: Column) -> float:
    return len(data.positions) / np.count_nonzero(np.bincount(ids.codes[data.positions] + 1))


def settings_beside(data: Predictions | ClassPredictions, ids: Column | None) -> list[Column]:
    """The columns that may say which model wrote a row, those that are named so first."""

    def tells_apart(column: Column) -> bool:
        codes = column.codes[data.positions] + 1
        if ids is not None:
            return bool(combined([ids.codes[data.positions], codes]).max() >= cases)
        sizes = np.bincount(column.codes + 1)[np.bincount(codes).nonzero()]
        return len(sizes) > 1 and sizes.min() == sizes.max()

    cases = 0 if ids is None else len(np.unique(ids.codes[data.positions]))
    few = [
        c for c in _spare(data) if c is not ids and 1 < c.variety + c.has_gaps <= limits.MOST_MODELS
    ]
    few = [c for c in few if ids is not None or c.is_balanced]
    few.sort(key=lambda c: (not names_models(c), is_occasion(c), c.is_numeric))
    return list(islice(filter(tells_apart, few[: 4 * _MOST_SETTINGS]), _MOST_SETTINGS))


def grids(data: Predictions | ClassPredictions, ids: Column | None) -> Iterator[Grid]:
    """Each way to read the rows as several models' answers on the same cases, simplest first."""
    settings = settings_beside(data, ids)
    sizes = range(1, _MOST_TOGETHER + 1)
    # Without ids, nothing would show that a second setting had been left inside each model.
    for size in sizes if ids is not None else reversed(sizes):
        for some in combinations(settings, size):
            if ids is not None and not _are_unique(data, [ids, *some]):
                continue
            if ids is None and size > 1 and not _are_crossed(data, some):
                continue
            if (grid := Grid.of(data, some, ids)) is not None:
                yield grid


def _are_unique(data: Predictions | ClassPredictions, columns: Sequence[Column]) -> bool:
    pairs = combined([column.codes[data.positions] for column in columns])
    return bool(REPEATED * (pairs.max() + 1) > len(pairs))


def _are_crossed(data: Predictions | ClassPredictions, columns: Sequence[Column]) -> bool:
    """Whether each of them adds a distinction that the others lack."""
    codes = [column.codes[data.positions] for column in columns]
    return all(
        combined(some).max() < combined(codes).max() for some in combinations(codes, len(codes) - 1)
    )
