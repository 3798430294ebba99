"""Which of a file's other columns make segments, and the rows of one segment."""

from collections.abc import Iterable

import pyarrow as pa

from cutline.metrics.core.arrays import Ints
from cutline.metrics.core.levels import MOST_LEVELS, Levels, levels_of, looks_like_dates
from cutline.readers import vocabulary as known
from cutline.readers.column import Column

from .evidence import is_output

MOST_SCANNED = 30
AN_ID, AN_OUTPUT = "an id", "a model's output"
_FIRST_ROWS = 2000
# An id with this many rows to a value, as a store's has, names a place and not a case.
_ROWS_OF_A_PLACE = 50


def levels_in(column: Column, positions: Ints, as_names: bool | None = None) -> Levels:
    if not column.is_numeric and pa.types.is_large_string(column.cells.type):
        return levels_of(column.categories(positions))
    numbers = column.numbers.values[positions] if column.is_numeric else None
    cells = column.cells.take(positions).to_pandas()
    return levels_of(cells, numbers, column=column.name, as_names=as_names)


def values_in(column: Column, positions: Ints) -> Levels:
    """Return each value as a level of its own, even among numbers."""
    return levels_of(column.categories(positions))


def reasons_to_skip(columns: Iterable[Column]) -> dict[str, str]:
    """Return why each column is not scanned, or an empty text if it is."""
    reasons, scanned = {}, 0
    for column in columns:
        is_full = scanned == MOST_SCANNED
        reasons[column.name] = f"past the first {MOST_SCANNED}" if is_full else _why_not(column)
        scanned += not reasons[column.name]
    return reasons


def _why_not(column: Column) -> str:
    if is_output(column) or known.says(column.name, known.DERIVED):
        return AN_OUTPUT
    if column.is_identifier:
        is_few = column.variety <= min(MOST_LEVELS, len(column.cells) // _ROWS_OF_A_PLACE)
        return "" if is_few else AN_ID
    if column.is_numeric or column.variety <= min(MOST_LEVELS, len(column.cells) // 2):
        return ""
    first = [str(cell) for cell in column.cells.slice(0, _FIRST_ROWS).to_pylist()]
    return "" if looks_like_dates(first) else "too many different values"
