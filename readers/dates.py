"""A column as days, from text or from the numbers that stand for dates."""

from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cutline.metrics.core.arrays import Floats
from cutline.metrics.core.date_parsing import ORDERS, TIME, WITHOUT_TIME, parse_days
from cutline.metrics.core.dates import Days
from cutline.metrics.errors import Answer, InputError, quote

from .column import Column
from .numbers import normalize_width

_MOST_SPELLINGS = 50_000
_SHEET_EPOCH = date(1899, 12, 30)
_DAY = 86_400
_UNIX = "unix"


def read_days(column: Column, order: str | None = None) -> Days:
    """Return a day for each row of the table; NaT where the cell is no date."""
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
    """Read a spreadsheet's serial days, stamps like 2025030410, or Unix times."""
    values = column.numbers.values
    typical = np.median(values[np.isfinite(values)]) if np.isfinite(values).any() else 0
    unit = next((u for u in (1, 1e3, 1e6, 1e9) if 1e8 < typical / u < 5e9), None)
    is_serial = 20_000 < typical < 80_000
    stamps = {} if order == _UNIX else _from_stamps(values, typical, 8)
    has_century = bool(stamps)
    if not stamps and order != _UNIX and (is_serial or typical > 1e8):
        stamps = _from_stamps(values, typical, 6)
    if is_serial:
        # 060325 is a date only if that puts the rows closer together than counting days does.
        span = np.ptp(values[np.isfinite(values)])
        stamps = {k: d for k, d in stamps.items() if np.ptp(d[~np.isnat(d)].astype(int)) < span / 2}
    if order in stamps:
        return stamps[order]
    if stamps:
        first, *others = stamps.values()
        # Unix times seldom spell a day and an hour, and hardly ever on three different days.
        may_be_unix = unit and not (has_century and len(np.unique(first[~np.isnat(first)])) > 2)
        if not (others or may_be_unix):
            return first
        meant = {ORDERS[each]: each for each in stamps} | ({"Unix time": _UNIX} if unit else {})
        doubt = "and its hour, or a Unix time"
        if others:
            doubt = f"with its parts in more than one order{', or a Unix time' if unit else ''}"
        raise InputError(
            f"In {quote(column.name)}, {quote(column.sampled_values[0])} could be a date {doubt}. "
            "Which is it?",
            option="date_order",
            answers=(Answer(text, date_order=each) for text, each in meant.items()),
        )
    if is_serial:
        since = values + (_SHEET_EPOCH - date(1970, 1, 1)).days
    elif unit:
        since = values / unit / _DAY
    else:
        return None
    days = np.full(len(values), "NaT", "datetime64[D]")
    is_date = np.abs(since) < 100_000
    days[is_date] = np.floor(since[is_date]).astype(np.int64).astype("datetime64[D]")
    return days


def _from_stamps(values: Floats, typical: float, width: int) -> dict[str, Days]:
    """Return the days in each order that fits best, if most values are a date run together.

    The date has `width` digits, and any hours, minutes and seconds follow it.
    """
    if typical >= 1e14:
        # Thousandths of a second.
        values, typical = values // 1000, typical / 1000
    # A leading zero is lost in a number.
    digits = next((n for n in (6, 8, 10, 12, 14) if 10 ** (n - 2) <= typical < 10**n), 0)
    if not 0 <= digits - width <= 6:
        return {}
    scale = 10.0 ** (digits - width)
    is_near = (values >= 10 ** (digits - 2)) & (values < 10**digits)
    written, clock = np.divmod(np.where(is_near, values, 0), scale)
    clock *= 1e6 / scale
    is_time = (clock < 24e4) & (clock % 1e4 < 6e3) & (clock % 100 < 60)
    distinct, which = np.unique(written * is_time, return_inverse=True)
    if np.sum(is_time & is_near) <= 0.9 * is_near.sum() or len(distinct) > _MOST_SPELLINGS:
        return {}
    texts, found = [f"{day:0{width}.0f}" for day in distinct], {}
    for order in ORDERS:
        a, b = (width - 4, width - 2) if order == "ymd" else (2, 4)
        days = parse_days([f"{t[:a]}/{t[a:b]}/{t[b:]}" for t in texts], order=order)
        is_likely = (days > np.datetime64("1900")) & (days < np.datetime64("2100"))
        found[order] = np.where(is_likely, days, np.datetime64("NaT", "D"))[which]
    read = {order: int((~np.isnat(days)).sum()) for order, days in found.items()}
    most = max(read.values())
    return {order: found[order] for order in ORDERS if read[order] == most > 0.9 * is_near.sum()}


def _from_texts(column: Column, order: str | None) -> Days:
    cells = column.cells.cast(pa.large_string()).fill_null("")
    encoded = None if column.is_varied else cells.combine_chunks().dictionary_encode()
    if encoded is None or len(encoded.dictionary) > _MOST_SPELLINGS:
        timeless = pc.replace_substring_regex(cells, TIME, WITHOUT_TIME)
        encoded = timeless.combine_chunks().dictionary_encode()
    if len(encoded.dictionary) > _MOST_SPELLINGS:
        return np.full(len(cells), "NaT", "datetime64[D]")
    written = normalize_width(pa.chunked_array([encoded.dictionary])).to_pylist()
    return np.asarray(parse_days(written, column.name, order)[encoded.indices.to_numpy()])
