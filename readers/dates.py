"""A column as days, from text or from the numbers that stand for dates."""

from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cutline.metrics.core.arrays import Floats
from cutline.metrics.core.dates import Days
from cutline.metrics.core.written_dates import ORDERS, TIME, WITHOUT_TIME, parse_days
from cutline.metrics.errors import Answer, InputError, quote

from .column import Column
from .numbers import narrowed_forms

_MOST_SPELLINGS = 50_000
_SHEET_EPOCH = date(1899, 12, 30)
_DAY = 86_400
_UNIX = "unix"


def read_days(column: Column, order: str | None = None) -> Days:
    """A day for each row of the table; NaT where the cell is no date."""
    if order not in (None, _UNIX, *ORDERS):
        raise InputError("The order of a date is dmy, mdy, ymd or unix.", option="date_order")
    days = _from_numbers(column, order) if column.is_numeric else None
    days = _from_texts(column, None if order == _UNIX else order) if days is None else days
    if np.isnat(days).mean() > 0.5:
        example = next((f", such as {quote(text)}" for text in column.sampled_values), "")
        raise InputError(
            f"{quote(column.name)} does not hold dates{example}. Write them like 2025-03-31, or "
            "choose another column.",
            option="time",
        )
    return days


def _from_numbers(column: Column, order: str | None) -> Days | None:
    """A spreadsheet's days, stamps like 2025030410, or seconds or their thousandths since 1970."""
    values = column.numbers.values
    typical = np.median(values[np.isfinite(values)]) if np.isfinite(values).any() else 0
    unit = next((u for u in (1, 1e3, 1e6, 1e9) if 1e8 < typical / u < 5e9), None)
    if order != _UNIX and (stamps := _from_stamps(values, typical)) is not None:
        # Unix times seldom spell a day and an hour, and hardly ever on three different days.
        if unit and order != "ymd" and len(np.unique(stamps[~np.isnat(stamps)])) < 3:
            raise InputError(
                f"In {quote(column.name)}, {quote(column.sampled_values[0])} could be a date and "
                "its hour, or a Unix time. Which is it?",
                option="date_order",
                answers=(
                    Answer(ORDERS["ymd"], date_order="ymd"),
                    Answer("Unix time", date_order=_UNIX),
                ),
            )
        return stamps
    if 20_000 < typical < 80_000:
        since = values + (_SHEET_EPOCH - date(1970, 1, 1)).days
    elif unit:
        since = values / unit / _DAY
    else:
        return None
    days = np.full(len(values), "NaT", "datetime64[D]")
    is_date = np.abs(since) < 100_000
    days[is_date] = np.floor(since[is_date]).astype(np.int64).astype("datetime64[D]")
    return days


def _from_stamps(values: Floats, typical: float) -> Days | None:
    """Year, month, day and hour run together, perhaps with minutes and seconds, if most are so."""
    scale = next((s for s in (1e2, 1e4, 1e6) if 19e6 < typical / s < 21e6), None)
    if scale is None:
        return None
    is_near = (values > 19e6 * scale) & (values < 21e6 * scale)
    written, clock = np.divmod(np.where(is_near, values, 0), scale)
    clock *= 1e6 / scale
    is_time = (clock < 24e4) & (clock % 1e4 < 6e3) & (clock % 100 < 60)
    distinct, which = np.unique(written * is_time, return_inverse=True)
    days = parse_days([f"{day:.0f}" for day in distinct])[which]
    return days if (~np.isnat(days)).sum() > 0.9 * is_near.sum() else None


def _from_texts(column: Column, order: str | None) -> Days:
    cells = column.cells.cast(pa.large_string()).fill_null("")
    encoded = None if column.is_varied else cells.combine_chunks().dictionary_encode()
    if encoded is None or len(encoded.dictionary) > _MOST_SPELLINGS:
        timeless = pc.replace_substring_regex(cells, TIME, WITHOUT_TIME)
        encoded = timeless.combine_chunks().dictionary_encode()
    if len(encoded.dictionary) > _MOST_SPELLINGS:
        return np.full(len(cells), "NaT", "datetime64[D]")
    written = narrowed_forms(pa.chunked_array([encoded.dictionary])).to_pylist()
    return np.asarray(parse_days(written, column.name, order)[encoded.indices.to_numpy()])
