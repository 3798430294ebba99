"""Dates as people write them. The time of day and its zone are set aside."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime

import numpy as np
from dateutil import parser

from cutline.metrics.errors import Answer, InputError, quote

from .dates import Days

ORDERS = {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}
WEEKDAY = r"(?i:(?:mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?)"
MONTH = r"(?i:(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?)"
CLOCK = r"\d\d?:\d\d[\d:.]*(?i:\s+(?:[a-z]*[+-][\d:]+|[a-z]+))*"
# Arrow runs this too, so it cannot look around. The groups are the parts of the date that touch
# the time: the year before it in a web server's log, the year after it in C and Java, and the day
# of a stamp such as 20250304T1000.
TIME = (
    rf"(?i)(?:([/a-z]\d{{4}}):|T|,?\s+(?:at\s+)?){CLOCK}(?:(\s+(?:19|20)\d\d)(?:[\s\]]|$))?.*$"
    r"|\b((?:19|20)\d{6})[T_ -]?(?:[01]\d|2[0-3])(?:[0-5]\d){0,2}(?:\D.*)?$"
)
WITHOUT_TIME = r"\1\2\3"
_WEEKDAY = re.compile(rf"\(?\b{WEEKDAY}(?![A-Za-z])\)?")
# Words beside a whole date in figures, such as a weekday in any language, add nothing to it.
_AMONG_WORDS = re.compile(r"(?:\D*[\s,])?(\d+[./年-]\d+[./月-]\d+)(?:[\s,.(日]\D*)?")
_NUMERIC = re.compile(r"(\d\d?)[./ -]+(\d\d?)[./ -]+(\d{4}|\d\d)\.?")
_YEAR_FIRST = re.compile(r"(\d{4})[./年 -]+(\d\d?)(?:[./月 -]+(\d\d?)[.日]?|月)?")
_MONTH_FIRST = re.compile(r"(\d\d?)[./-](\d{4})")
_QUARTER = re.compile(r"(?i)(\d{4})[ -]?Q([1-4])|Q([1-4])[ /-]?(\d{4})")
_WEEK = re.compile(r"(\d{4})-?W(\d\d)")


def parse_days(written: Sequence[str], name: str = "", order: str | None = None) -> Days:
    """Parse each text to a day or NaT.

    Ask for the `order` if the column `name` does not show it.
    """
    timeless = [re.sub(TIME, WITHOUT_TIME, text) for text in written]
    bare = {text: _bare(text) for text in set(timeless)}
    texts = [bare[text] for text in timeless]
    order = order or _order_in(texts, name)
    known = {text: _day(text, order) for text in set(texts)}
    return np.array([known[text] for text in texts], "datetime64[D]")


def _bare(text: str) -> str:
    text = _WEEKDAY.sub("", text).strip().strip(" ,-[]")
    return found[1] if (found := _AMONG_WORDS.fullmatch(text)) else text


def _order_in(texts: list[str], name: str) -> str:
    pairs = [(int(at[1]), int(at[2]), text) for text in texts if (at := _NUMERIC.fullmatch(text))]
    shown = Counter("dmy" if a > 12 else "mdy" for a, b, _ in pairs if (a > 12) != (b > 12))
    unsure = [text for a, b, text in pairs if a != b and max(a, b) <= 12]
    lasts = {text[-2:] for *_, text in pairs if not text[-3].isdigit()}
    # More short years than days would be odd, unless the year is the first of the three.
    if len(lasts) > len({first for first, *_ in pairs}) + 1:
        raise _ask(f"In {quote(name)}, {quote(pairs[0][2])} could have the year first.", ORDERS)
    if len(shown) == 1 or not (unsure or shown):
        return next(iter(shown), "dmy")
    doubt = (
        f"Some dates in {quote(name)} have the day first, and some the month."
        if shown
        else f"In {quote(name)}, {quote(unsure[0])} could have the day first, or the month."
    )
    raise _ask(doubt, ("dmy", "mdy"))


def _ask(doubt: str, orders: Iterable[str]) -> InputError:
    answers = (Answer(ORDERS[order], date_order=order) for order in orders)
    return InputError(f"{doubt} Which is it?", option="date_order", answers=answers)


def _day(text: str, order: str) -> date | None:
    with suppress(ValueError, OverflowError):
        if found := _NUMERIC.fullmatch(text):
            parts = dict(zip(order, map(int, found.groups()), strict=True))
            century = 0 if parts["y"] > 99 else 1900 if parts["y"] > 68 else 2000
            return date(century + parts["y"], parts["m"], parts["d"])
        if found := _YEAR_FIRST.fullmatch(text) or re.fullmatch(r"(\d{4})(\d\d)?(\d\d)?", text):
            is_year = 1800 < int(found[1]) < 2300
            return date(*(int(part or 1) for part in found.groups())) if is_year else None
        if found := _MONTH_FIRST.fullmatch(text):
            return date(int(found[2]), int(found[1]), 1)
        if found := _QUARTER.fullmatch(text):
            return date(int(found[1] or found[4]), 3 * int(found[2] or found[3]) - 2, 1)
        if found := _WEEK.fullmatch(text):
            return date.fromisocalendar(int(found[1]), int(found[2]), 1)
        if re.search(MONTH, text) and re.search(r"\d", text) and len(text) < 40:
            return _with_month_name(text)
    return None


def _with_month_name(text: str) -> date | None:
    # A spreadsheet writes a month as Mar-25.
    text = re.sub(r"^([A-Za-z]+)-(\d\d)$", r"\1 20\2", text)
    day = parser.parse(text, default=datetime.min, dayfirst=True, ignoretz=True).date()
    return day if day.year > 1800 else None
