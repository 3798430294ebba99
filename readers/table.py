"""A file's cells, whatever its format was."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa

from cutline.metrics.core.arrays import Ints
from cutline.metrics.core.cache import cached_property
from cutline.metrics.errors import Answer, InputError, Note, quote, quote_all

from .chunks import take_rows
from .column import Column
from .long_texts import restore_texts
from .numbers import decimal_mark
from .original import Original
from .vocabulary import normalize_name

TEXT = pa.large_string()
TRUTH_SUFFIX = " (truth)"
_DECIMAL_SAMPLE = 50


@dataclass(frozen=True)
class Join:
    """The way two files' rows were matched: on the `keys` of each, or else by order.

    If that was a guess which the data could contradict, `answers` are the ways to settle it.
    `chosen_sheet` is the second file's, if it has several.
    """

    keys: tuple[str, ...] = ()
    answers: tuple[Answer, ...] = ()
    chosen_sheet: str | None = None

    @property
    def how(self) -> str:
        if not self.keys:
            return "by the order of their rows"
        names = {normalize_name(key): quote(key) for key in reversed(self.keys)}
        return f"on {' = '.join(reversed(names.values()))}"


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Named columns of text (or of numbers, where the format stores them as such).

    Cells stay as written until a role is chosen for their column, so dirt in the other
    columns does no harm. `row_numbers` count as a spreadsheet would, from 1.
    `overlong` lists the numbers of rows that had more cells than the header.
    `truth_columns` came from a second file, which has no row for the `unmatched` positions.
    Of a confusion matrix, `matrix_rows` says which classes its rows held, or is empty.
    It `names_sides` if the file itself says which they are.
    The `uncalculated` columns hold a workbook's formulas without their results.
    Long texts that repeat are held in short, and `full_texts` has each in full.
    """

    cells: pa.Table
    row_numbers: Ints
    notes: tuple[Note, ...] = ()
    overlong: tuple[int, ...] = ()
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    index_columns: frozenset[str] = field(default_factory=frozenset)
    truth_columns: tuple[str, ...] = ()
    unmatched: Ints = field(default_factory=lambda: np.empty(0, np.intp))
    join: Join | None = None
    matrix_rows: str | None = None
    names_sides: bool = False
    uncalculated: frozenset[str] = field(default_factory=frozenset)
    full_texts: Mapping[str, str] = field(default_factory=dict)
    # The columns whose cells are pictures, which are only marked as such in `cells`.
    images: Mapping[str, pa.ChunkedArray] = field(default_factory=dict)
    # The cut that a model is known to use on a column of its scores.
    thresholds: Mapping[str, float] = field(default_factory=dict)
    # For a column that is not in the file under its name here: its header, and its part of a cell.
    origins: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    # The class that the layout itself marks as positive.
    positive: str | None = None
    # Only the pieces of a file have it, since it keeps the file's own cells in memory.
    original: Original | None = None

    def __len__(self) -> int:
        return len(self.row_numbers)

    @cached_property
    def names(self) -> list[str]:
        return list(self.cells.column_names)

    @cached_property
    def _by_spaced_name(self) -> dict[str, list[str]]:
        alike = defaultdict(list)
        for name in self.names:
            alike[normalize_name(name)].append(name)
        return dict(alike)

    @cached_property
    def columns(self) -> dict[str, Column]:
        """The columns, by their names."""
        head, step = self.cells.slice(0, _DECIMAL_SAMPLE), len(self.names) // _DECIMAL_SAMPLE + 1
        texts = [cells.to_pylist() for cells in head.columns[::step] if cells.type == TEXT]
        decimal = decimal_mark(texts) or self.decimal
        return {
            name: Column(name, cells, decimal, is_index=name in self.index_columns)
            for name, cells in zip(self.names, self.cells.columns, strict=True)
        }

    def find(self, name: str, option: str) -> Column:
        """Return the column of this name, or the only one that differs in case or spacing."""
        if (column := self.get(name)) is None:
            raise self.refusal(f"There is no column {quote(name)}.", option)
        return column

    def get(self, name: str) -> Column | None:
        """Return what `find` does, or None if there is no such column."""
        if name in self.columns:
            return self.columns[name]
        alike = self._by_spaced_name.get(normalize_name(name), [])
        return self.columns[alike[0]] if len(alike) == 1 else None

    def refusal(self, cause: str, option: str, answers: Iterable[Answer] = ()) -> InputError:
        """Return an error that also lists the columns."""
        columns = f"The file's columns are {quote_all(self.names)}."
        return InputError(cause, option=option, context=columns, answers=answers)

    def view(self, positions: Ints) -> pd.DataFrame:
        """Return some rows as written, indexed by their numbers in the file."""
        columns = [take_rows(cells, np.asarray(positions)) for cells in self.cells.columns]
        some = pa.table(restore_texts(columns, self.full_texts), names=self.names)
        rows: pd.DataFrame = some.to_pandas(types_mapper=pd.ArrowDtype)
        return rows.set_axis(pd.Index(self.row_numbers[positions]))
