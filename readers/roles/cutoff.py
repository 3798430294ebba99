"""Truth that is really a measurement, and the two classes that a cut-off makes of it."""

import numpy as np
import pyarrow as pa

from cutline.metrics.core.decimals import shortest_decimal
from cutline.metrics.errors import Answer, InputError, quote
from cutline.metrics.formatting import format_threshold
from cutline.readers.column import Column
from cutline.readers.table import TEXT

_MOST_NUMBERED_CLASSES = 20


def is_measurement(column: Column) -> bool:
    values = np.unique(column.sampled_numbers[np.isfinite(column.sampled_numbers)])
    if column.is_fractional:
        return len(values) > 2
    return column.is_numeric and len(values) > _MOST_NUMBERED_CLASSES and not column.holds_classes


def _offer_cutoff(column: Column) -> InputError:
    low, high = np.nanquantile(column.sampled_numbers.clip(-1e300, 1e300), [0.4, 0.6])
    example = format_threshold(at := float(shortest_decimal(low, high) if low < high else high))
    return InputError(
        f"{quote(column.name)} holds measurements, not classes. Give a cut-off, such as {example}, "
        "to make two classes of it, or choose another column.",
        option="cutoff",
        answers=[Answer(f"Positive means {example} or more", cutoff=at)],
    )


def check_classes(column: Column, option: str) -> None:
    if is_measurement(column):
        raise InputError(
            f"{quote(column.name)} holds measurements, not classes. Choose it as a score instead.",
            option=option,
        )
    if not any(column.spellings):
        raise InputError(f"{quote(column.name)} is empty. Choose another column.", option=option)


def above(cutoff: float) -> str:
    return f"{cutoff:.15g} or more"


def as_truth(column: Column, cutoff: float | None) -> Column:
    """Return the column as classes: its own, or the two that a cut-off makes."""
    if cutoff is None:
        if is_measurement(column):
            raise _offer_cutoff(column)
        check_classes(column, "label")
        return column
    if not column.is_numeric:
        raise InputError(
            f"{quote(column.name)} does not hold numbers, so it needs no cut-off.", option="cutoff"
        )
    values = column.numbers.values
    names = pa.array([f"under {cutoff:.15g}", above(cutoff), ""], TEXT)
    cells = names.take(np.where(np.isnan(values), 2, values >= cutoff))
    return Column(column.name, pa.chunked_array([cells]), None)
