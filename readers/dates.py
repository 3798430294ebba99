"""A column as days, from text or from the numbers that stand for dates."""

from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cutline.metrics.core.dates import Days
from cutline.metrics.core.written_dates import ORDERS, TIME, parse_days
from cutline.metrics.errors import InputError, quote

from .column import Column
from .numbers import narrowed_forms

_MOST_SPELLINGS = 50_000
_SHEET_EPOCH = date(1899, 12, 30)
_DAY = 86_400


def read_days(column: Column, order: str | None = None) -> Days:
    """A day for each row of the table; NaT where the cell is no date."""
    if order not in (None, *ORDERS):
        raise InputError("The order of a date is dmy, mdy or ymd.", option="date_order")
    days = _from_numbers(column) if column.is_numeric else None
    days = _from_texts(column, order) if days is None else days
    if np.isnat(days).mean() > 0.5:
        example = next((f", such as {quote(text)}" for text in column.sampled_values), "")
        raise InputError(
            f"{quote(column.name)} does not hold dates{example}. Write them like 2025-03-31, or "
            "choose another column.",
            option="time",
        )
    return days


def _from_numbers(column: Column) -> Days | None:
    """A spreadsheet's days, or the seconds or their thousandths since 1970."""
    values = column.numbers.values
    typical = np.median(values[np.isfinite(values)]) if np.isfinite(values).any() else 0
    if 20_000 < typical < 80_000:
        since = values + (_SHEET_EPOCH - date(1970, 1, 1)).days
    elif unit := next((u for u in (1, 1e3, 1e6, 1e9) if 1e8 < typical / u < 5e9), None):
        since = values / unit / _DAY
    else:
        return None
    days = np.full(len(values), "NaT", "datetime64[D]")
    is_date = np.abs(since) < 100_000
    days[is_date] = np.floor(since[is_date]).astype(np.int64).astype("datetime64[D]")
    return days


def _from_texts(column: Column, order: str | None) -> Days:
    cells = column.cells.cast(pa.large_string()).fill_null("")
    encoded = None if column.is_varied else cells.combine_chunks().dictionary_encode()
    if encoded is None or len(encoded.dictionary) > _MOST_SPELLINGS:
        encoded = pc.replace_substring_regex(cells, TIME, "").combine_chunks().dictionary_encode()
    if len(encoded.dictionary) > _MOST_SPELLINGS:
        return np.full(len(cells), "NaT", "datetime64[D]")
    written = narrowed_forms(pa.chunked_array([encoded.dictionary])).to_pylist()
    return np.asarray(parse_days(written, column.name, order)[encoded.indices.to_numpy()])
