"""Ids: which columns of two files name the same cases, judged by their contents."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cutline.metrics.core.cache import cached_property

from . import vocabulary as known
from .column import Column
from .numbers import normalize_width
from .table import TEXT, Table
from .vocabulary import normalize_name, says

# Of each file, so that a wide one costs no more to match than a narrow one.
_MOST_CANDIDATES = 12
_PROBE = 1000


def as_ids(cells: pa.ChunkedArray, *, loosely: bool = False) -> pa.ChunkedArray:
    """Return ids without outer spaces or the ".0" that a number can gain; null if empty.

    `loosely` also sets aside case, and the leading zeros that a spreadsheet drops.
    """
    text = pc.utf8_trim_whitespace(normalize_width(cells.cast(TEXT)))
    text = pc.replace_substring_regex(pc.utf8_normalize(text, "NFC"), r"^(-?\d+)\.0*$", r"\1")
    if loosely:
        text = pc.replace_substring_regex(pc.utf8_lower(text), r"^0+(\d+)$|[.,;]$", r"\1")
    return pc.if_else(pc.equal(text, ""), None, text)


@dataclass(frozen=True, eq=False)
class Ids:
    """The ids in one column, or in several together."""

    table: Table
    columns: tuple[Column, ...]
    loosely: bool = False

    @property
    def name(self) -> str:
        return " and ".join(column.name for column in self.columns)

    @cached_property
    def values(self) -> pa.ChunkedArray:
        parts = [as_ids(column.cells, loosely=self.loosely) for column in self.columns]
        if len(parts) == 1:
            return parts[0]
        return pc.binary_join_element_wise(*parts, pa.scalar(", ", TEXT))

    @cached_property
    def distinct(self) -> pa.Array:
        return pc.unique(self.values).drop_null()

    @property
    def is_unique(self) -> bool:
        return bool(len(self.distinct) == len(self.values) - self.values.null_count)

    @property
    def is_nearly_unique(self) -> bool:
        return len(self.distinct) > 0.9 * len(self.values)

    @property
    def is_named(self) -> bool:
        return all(column.is_identifier for column in self.columns) and not self.numbers_rows

    @property
    def numbers_rows(self) -> bool:
        return len(self.columns) == 1 and self.columns[0].is_row_number

    @cached_property
    def counts_up(self) -> bool:
        first = self.columns[0]
        return first.is_numeric and bool(np.all(np.diff(first.numbers.values) == 1))

    @property
    def is_dense(self) -> bool:
        """Whether they fill a run of whole numbers, in which any small number would be found."""
        first = self.columns[0]
        if not first.is_numeric or len(self.columns) > 1:
            return False
        span = np.nanmax(first.numbers.values) - np.nanmin(first.numbers.values)
        return bool(5 * len(self.distinct) > span)


@dataclass(frozen=True)
class Pair:
    """The predictions' ids and the truth's."""

    own: Ids
    other: Ids

    @property
    def is_namesake(self) -> bool:
        return normalize_name(self.own.name) == normalize_name(self.other.name)

    @property
    def numbers_rows(self) -> bool:
        return self.own.numbers_rows or self.other.numbers_rows

    @property
    def both_count_up(self) -> bool:
        """Whether both count the rows off, and so say no more than the rows' order does."""
        return self.own.counts_up and self.other.counts_up

    @cached_property
    def share(self) -> float:
        """The share of the shorter list of ids that the longer one has too."""
        fewer, more = sorted((self.own.distinct, self.other.distinct), key=len)
        probe = fewer.take(np.arange(0, len(fewer), max(1, len(fewer) // _PROBE)))
        return float(pc.sum(pc.is_in(more, probe)).as_py() or 0) / max(len(probe), 1)

    @cached_property
    def rows(self) -> pa.ChunkedArray:
        """The truth's row for each row of the predictions, or null."""
        return pc.index_in(self.own.values, self.other.values.combine_chunks(), skip_nulls=True)

    def loosened_if_better(self) -> "Pair":
        """Return the pair read loosely, if more ids then match and no two become one."""
        if self.share == 1:
            return self
        loose = Pair(*(Ids(i.table, i.columns, loosely=True) for i in (self.own, self.other)))
        sizes = [(len(p.own.distinct), len(p.other.distinct)) for p in (self, loose)]
        return loose if loose.share > self.share and sizes[0] == sizes[1] else self

    @property
    def is_plausible(self) -> bool:
        own, other = self.own, self.other
        if self.is_namesake and own.is_named and other.is_named:
            return other.is_nearly_unique or own.is_nearly_unique
        # The predictions may hold each id once for each of several models.
        is_long = 2 * len(own.distinct) > len(other.values)
        if not (other.is_nearly_unique and (own.is_nearly_unique or is_long) and self.share > 0.5):
            return False
        is_same_set = self.share == 1 and len(own.distinct) == len(other.distinct)
        if own.numbers_rows and other.numbers_rows:
            # Rows that are only counted off say no more than their order does.
            is_counted = own.counts_up or other.counts_up
            as_many = len(own.values) == len(other.values)
            return not (is_counted and as_many and (self.both_count_up or not is_same_set))
        if own.columns[0].is_fractional:
            return self.share == 1 and own.is_unique and other.is_unique
        is_vouched = self.is_namesake or all(c.columns[0].is_identifier for c in (own, other))
        # Any small numbers are found in a run of whole numbers, but they do not fill it.
        fills = self.share * min(sizes := (len(own.distinct), len(other.distinct))) > max(sizes) / 2
        is_alike = is_same_set or (fills and not self.numbers_rows and other.is_unique)
        return is_vouched or is_alike or not (own.is_dense or other.is_dense)

    @property
    def rank(self) -> tuple[bool, ...]:
        """The sort key: real ids beat row numbers, then unique ones and namesakes win."""
        return (
            self.share > 0.5 or not self.own.counts_up,
            not self.numbers_rows,
            self.share > 0.5,
            self.other.is_unique,
            not self.both_count_up,
            self.is_namesake,
            self.own.is_named or self.other.is_named,
        )


def candidates(table: Table) -> list[Ids]:
    """Return the columns that could be ids, those that are named so first."""

    def could_be(column: Column) -> bool:
        if column.is_identifier or column.is_probability or column.variety <= 4:
            return column.is_identifier
        is_unique_text = column.is_varied and not column.is_numeric
        return is_unique_text or not says(column.name, known.ROLE | known.DERIVED)

    columns = [column for column in table.columns.values() if could_be(column)]
    columns.sort(key=lambda c: (not c.is_identifier, c.is_numeric, c.is_fractional, -c.variety))
    return [Ids(table, (column,)) for column in columns[:_MOST_CANDIDATES]]


def likeliest_pairs(own: Sequence[Ids], other: Sequence[Ids]) -> list[Pair]:
    """Return the best pairs of ids: several only if they match the rows differently."""
    # A column of a few values tells no cases apart, and need not be read in full.
    varied = [ids for ids in other if ids.columns[0].is_varied or ids.is_named]
    pairs = [Pair(mine, theirs) for mine in own for theirs in varied]
    plausible = [pair for pair in pairs if pair.is_plausible and pair.share > 0.5]
    if not plausible or all(pair.numbers_rows for pair in plausible):
        plausible = [pair for pair in map(Pair.loosened_if_better, pairs) if pair.is_plausible]
    best = max((pair.rank for pair in plausible), default=())
    tied = [pair for pair in plausible if pair.rank == best]
    return [pair for pair in tied if pair is tied[0] or not pair.rows.equals(tied[0].rows)]


def shared_columns(table: Table, truth: Table) -> Pair | None:
    """Pair all the shared columns, such as a user and an item, if they name the cases."""
    theirs = {_stem(name): column for name, column in truth.columns.items()}
    pairs = [(c, theirs[_stem(n)]) for n, c in table.columns.items() if _stem(n) in theirs]
    pairs = [
        (own, other)
        for own, other in pairs
        if (own.is_identifier or not says(own.name, known.ROLE | known.OUTCOME))
        and not (own.is_fractional or own.is_row_number)
    ][:_MOST_CANDIDATES]
    if len(pairs) < 2:
        return None
    own, other = zip(*pairs, strict=True)
    pair = Pair(Ids(table, own), Ids(truth, other))
    return pair if pair.other.is_unique and pair.share > 0.5 else None


def _stem(name: str) -> str:
    return normalize_name(name).removesuffix(" id")
