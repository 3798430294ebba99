"""A column's values as segments: categories as they are, and numbers and dates in bins."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from cutline.metrics.errors import InputError

from .arrays import Floats, Ints
from .date_parsing import CLOCK, MONTH, WEEKDAY, parse_days
from .decimals import shortest_decimal
from .labels import Classes, tidy

MOST_LEVELS = 200
MISSING = "(missing)"
_FEW_NUMBERS = 12
_FEW_CODES = 30
_BINS = 5
_SAYS_NAMES = re.compile(
    r"\b(id|code|no|nr|store|shop|branch|outlet|site|region|area|zone|district|state|county|"
    r"country|city|zip|postcode|hospital|clinic|ward|school|team|department|dept|office|centre|"
    r"center|plant|warehouse|vendor|supplier|agent|product|category|type|group|segment|cluster)\b"
)
_SAYS_AMOUNTS = re.compile(
    r"\b(age|tenure|count|counts|num|n|amount|total|size|length|price|income|score|points|"
    r"years?|months?|weeks?|days?|hours?|minutes?|visits|calls|orders|priors|number of)\b"
)
# A quick test of whether a text starts with a date. `parse_days` says which day it is.
DATE = re.compile(
    rf"\[?(?:{WEEKDAY},?\s+)?(?:\d{{4}}-\d\d-\d\d|\d{{4}}/\d\d?/\d\d?"
    rf"|(?:\d\d?[./-]\d\d?[./-]|\d\d?[ /-]{MONTH}[ /-]|{MONTH} +\d\d?,? (?:{CLOCK} )?)\d{{4}})"
)
_EDGE = r"(-?\d{1,3}(?:,\d{3})*(?:\.\d+)?(?:e[+-]\d+)?)"
_RANGE = re.compile(f"(?:{_EDGE} to )?under {_EDGE}|{_EDGE} or more")
# Each of these gives more names than the one after it.
_PERIODS = {"D": "%Y-%m-%d", "M": "%Y-%m", "Q": "%Y Q%q", "Y": "%Y"}


@dataclass(frozen=True, eq=False)
class Levels:
    """A column's segments: each row's code into `names`. `are_ranges` if numbers were binned."""

    codes: Ints
    names: tuple[str, ...]
    are_ranges: bool = False
    are_whole: bool = False

    def crossed(self, other: "Levels") -> "Levels":
        """Return a level for each pair of levels that occurs."""
        pairs, codes = np.unique(self.codes * len(other.names) + other.codes, return_inverse=True)
        firsts, seconds = np.divmod(pairs, len(other.names))
        names = [
            crossed(self.names[a], other.names[b]) for a, b in zip(firsts, seconds, strict=True)
        ]
        return _commonest(codes, names, np.bincount(codes))


def crossed(first: str, second: str) -> str:
    return f"{first} × {second}"


def _are_names(column: str, distinct: Floats) -> bool:
    """Return whether numbers are codes, as for regions, rather than amounts."""
    if len(distinct) <= _FEW_NUMBERS:
        return True
    if len(distinct) > MOST_LEVELS or np.any(distinct % 1):
        return False
    words = re.sub(r"[\W_\d]+|(?<=[a-z])(?=[A-Z])", " ", column).casefold()
    if _SAYS_AMOUNTS.search(words):
        return False
    return len(distinct) <= _FEW_CODES or bool(_SAYS_NAMES.search(words))


def levels_of(
    values: ArrayLike,
    numbers: Floats | None = None,
    *,
    column: str = "",
    as_names: bool | None = None,
) -> Levels:
    """Split a column into segments. `numbers` are its values as numbers, if it holds them as text.

    Unless `as_names` says whether numbers are names, that is guessed from them and the `column`.
    """
    series = pd.Series(values)
    if numbers is None and series.dtype.kind in "iuf":
        numbers = np.asarray(series.astype(float), float)
    if numbers is not None and not as_names:
        distinct = np.unique(numbers[np.isfinite(numbers)])
        if len(distinct) > 1 and (as_names is False or not _are_names(column, distinct)):
            return replace(
                _with_missing(*_number_bins(numbers, distinct)),
                are_ranges=True,
                are_whole=not np.any(distinct % 1),
            )
    codes, spellings = pd.factorize(series)
    texts = [tidy(spelling) for spelling in spellings]
    classes = Classes.from_spellings(codes, _periods(texts) or texts)
    return _commonest(classes.codes, classes.names, classes.sizes)


def _commonest(codes: Ints, names: Sequence[str], sizes: ArrayLike) -> Levels:
    largest = np.sort(np.argsort(sizes, kind="stable")[::-1][:MOST_LEVELS])
    kept = [names[index] for index in largest]
    recode = np.full(len(names) + 1, len(largest))
    recode[largest], recode[-1] = np.arange(len(largest)), -1
    if rest := len(names) - len(largest):
        kept.append(f"({rest:,} rarer values)")
    return _with_missing(recode[codes], kept)


def _with_missing(codes: Ints, names: list[str]) -> Levels:
    if (codes >= 0).all():
        return Levels(codes, tuple(names))
    return Levels(np.where(codes < 0, len(names), codes), (*names, MISSING))


def _number_bins(numbers: Floats, distinct: Floats) -> tuple[Ints, list[str]]:
    """Return bins of about equal size, with round edges."""
    finite, leeway = numbers[np.isfinite(numbers)], 0.15 / _BINS
    shares = np.arange(1, _BINS) / _BINS
    lows, highs = np.quantile(finite, [shares - leeway, shares + leeway], method="lower")
    # Where many rows share a value, the edge goes just above it.
    above = distinct[np.minimum(np.searchsorted(distinct, lows, "right"), len(distinct) - 1)]
    gaps = zip(np.minimum(lows, distinct[-2]), np.maximum(highs, above), strict=True)
    edges = np.unique([shortest_decimal(low, high) for low, high in gaps])
    shown = [f"{edge:,.12g}" for edge in edges]
    between = (f"{low} to under {high}" for low, high in pairwise(shown))
    names = [f"under {shown[0]}", *between, f"{shown[-1]} or more"]
    codes = np.searchsorted(edges, numbers, "right")
    used, codes[~np.isnan(numbers)] = np.unique(codes[~np.isnan(numbers)], return_inverse=True)
    return np.where(np.isnan(numbers), -1, codes), [names[index] for index in used]


def range_named(name: str) -> tuple[float, float] | None:
    """Return the ends of the bin that has this name.

    >>> range_named("1,000 to under 2,500"), range_named("under 5"), range_named("North")
    ((1000.0, 2500.0), (-inf, 5.0), None)
    """
    if not (found := _RANGE.fullmatch(name)):
        return None
    low, high = found[1] or found[3] or "-inf", found[2] or "inf"
    return float(low.replace(",", "")), float(high.replace(",", ""))


def looks_like_dates(texts: list[str]) -> bool:
    real = [text for text in texts[:200] if any(map(str.isdigit, text))]
    return bool(real) and sum(bool(DATE.match(text)) for text in real) >= 0.9 * len(real)


def _periods(texts: list[str]) -> list[str] | None:
    """Return each date's day, month, quarter or year: the finest that gives few enough segments."""
    if not looks_like_dates(texts):
        return None
    which, written = pd.factorize(pd.Series(texts).str.extract(f"({DATE.pattern}|$)")[0])
    try:
        days, is_unsure = parse_days(list(written)), False
    except InputError:
        # If day and month could be either way round, only the year is sure.
        either = [parse_days(list(written), order=order) for order in ("dmy", "mdy")]
        days, is_unsure = np.fmin(*either), True
    for unit, pattern in _PERIODS.items():
        periods = pd.Series(days).dt.to_period(unit)
        if unit == "Y" or (not is_unsure and periods.nunique() <= _FEW_NUMBERS + 1):
            codes, distinct = pd.factorize(periods)
            return [*np.append(pd.PeriodIndex(distinct).strftime(pattern), "")[codes[which]]]
    return None


def range_in_words(name: str, *, is_whole: bool) -> str:
    """Return a bin's name as people say it, or nothing if the name is no bin's.

    >>> range_in_words("36 to under 40", is_whole=True), range_in_words("North", is_whole=True)
    ('36 to 39', '')
    """
    if (ends := range_named(name)) is None:
        return ""
    if not (is_whole and np.isfinite(ends).all()):
        return name
    first, last = math.ceil(ends[0]), math.ceil(ends[1]) - 1
    return f"{first:,}" if first == last else f"{first:,} to {last:,}"
