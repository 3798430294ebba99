"""Which of a file's other columns make segments, and the rows of one segment."""

from itertools import islice

import pyarrow as pa

from ...core.arrays import Ints
from ...core.levels import MOST_LEVELS, Levels, levels_of, looks_like_dates
from ...roles import Roles
from .. import vocabulary as known
from ..column import Column
from ..table import Table
from .evidence import is_output

MOST_SCANNED = 30
_FIRST_ROWS = 2000


def levels_in(column: Column, positions: Ints) -> Levels:
    if not column.is_numeric and pa.types.is_large_string(column.cells.type):
        return levels_of(column.categories(positions))
    numbers = column.numbers.values[positions] if column.is_numeric else None
    return levels_of(column.cells.take(positions).to_pandas(), numbers)


def values_in(column: Column, positions: Ints) -> Levels:
    """Each value a level of its own, even among numbers."""
    return levels_of(column.categories(positions))


def suitable_columns(table: Table, roles: Roles) -> tuple[str, ...]:
    """Those that describe the cases: no ids, no free text and nothing that a model wrote."""

    def is_suitable(column: Column) -> bool:
        if column.is_identifier or is_output(column) or known.says(column.name, known.DERIVED):
            return False
        if column.is_numeric:
            return True
        first = [str(cell) for cell in column.cells.slice(0, _FIRST_ROWS).to_pylist()]
        is_few = len(set(first)) <= min(MOST_LEVELS, len(first) // 2)
        return is_few or looks_like_dates(first)

    taken = set(roles.columns())
    free = (column for name, column in table.columns.items() if name not in taken)
    return tuple(column.name for column in islice(filter(is_suitable, free), MOST_SCANNED))
