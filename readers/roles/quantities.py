"""Reading a column that has a numeric role, and dropping the rows where that fails."""

import numpy as np

from cutline.metrics.core.arrays import Floats
from cutline.metrics.core.inputs import LARGEST_SCORE, amount_fault
from cutline.metrics.errors import InputError, Note, quote
from cutline.readers.column import Column
from cutline.readers.table import Table

from .dropped import Dropped


def not_a_number(column: Column) -> str:
    return f"{quote(column.name)} is missing or not a number"


def drop_non_numbers(table: Table, column: Column, dropped: Dropped) -> None:
    values = column.numbers.values
    if (at := column.numbers.unsure) is not None:
        raise InputError(
            f"In {quote(column.name)}, row {table.row_numbers[at]}, the comma in "
            f"{quote(column.text(at))} could be a decimal mark or a thousands separator. "
            "Save the numbers with a decimal point and no thousands separators."
        )
    if not (np.abs(values) <= LARGEST_SCORE).all():
        dropped.add(np.isnan(values), not_a_number(column))
        dropped.add(np.abs(values) > LARGEST_SCORE, f"{quote(column.name)} is infinite")


def read_amounts(table: Table, column: Column | None, what: str, dropped: Dropped) -> Floats | None:
    """Return a column of counts or of weights; `what` says which."""
    if column is None:
        return None
    values = column.numbers.values
    if fault := amount_fault(values, what):
        at, cause, remedy = fault
        raise InputError(
            f"{quote(column.name)} has {cause}, {column.text(at)} in row "
            f"{table.row_numbers[at]}. {remedy}",
            option=what,
        )
    drop_non_numbers(table, column, dropped)
    dropped.add(values == 0, f"the {what} is zero")
    return values


def conversion_notes(column: Column | None) -> list[Note]:
    if column is None or not column.numbers.conversions:
        return []
    how = " and ".join(column.numbers.conversions)
    return [Note("numbers_converted", f"Read {quote(column.name)} with {how}.")]
