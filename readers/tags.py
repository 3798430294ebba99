"""Cells that hold a set of tags: as a list, or with a separator."""

import re
from collections.abc import Sequence

from cutline.metrics.core.labels import tidy

from .numbers import MISSING_MARKS, looks_numeric

LISTS, SURE = "lists", "|;,"
_DOUBTFUL = "+&/ "
_LIST = re.compile(r"[\[{(](.*)[\]})]|set\(\)|frozenset\(\{?(.*?)\}?\)", re.DOTALL)
_ITEM = re.compile(r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|([^,\s'"][^,]*)""")
_NUMPY = re.compile(r"np\.\w+\(([^()]*)\)")
_ESCAPE = re.compile(r"""\\(['"\\/])|(?:\\u[0-9a-f]{4})+""")


def tags_in(text: str, separator: str) -> list[str]:
    """Return a cell's tags.

    >>> tags_in("['a b', 'c']", LISTS), tags_in("[0 3]", LISTS), tags_in("a| b", "|")
    (['a b', 'c'], ['0', '3'], ['a', 'b'])
    """
    if separator == LISTS and (listed := _LIST.fullmatch(text := text.strip())):
        inner = _NUMPY.sub(r"\1", listed[1] or listed[2] or "")
        if re.fullmatch(r"[\d.\s,]*", inner):
            return inner.replace(",", " ").split()
        parts = [_ESCAPE.sub(_unescaped, "".join(item)) for item in _ITEM.findall(inner)]
    else:
        parts = text.split(separator) if separator not in ("", LISTS) else [text]
    return [tag for part in parts if (tag := tidy(part)).casefold() not in MISSING_MARKS]


def _unescaped(found: re.Match[str]) -> str:
    units = bytes.fromhex(found[0].replace("\\u", "")) if found[1] is None else b""
    return found[1] or units.decode("utf-16-be", errors="replace")


def separator_of(values: Sequence[str]) -> str:
    """Return what evidently parts the tags in these different cells, or nothing."""
    if sum(bool(_LIST.fullmatch(value.strip())) for value in values) > 0.9 * len(values):
        return LISTS if _are_sets([tags_in(value, LISTS) for value in values], values) else ""
    alone = {value.strip().casefold() for value in values}
    if all(map(looks_numeric, alone)) and not _are_ids(alone):
        return ""
    for separator in SURE + _DOUBTFUL:
        parts = ({*tags_in(value.casefold(), separator)} for value in values if separator in value)
        joined = sum(len(tags) > 1 and tags <= alone for tags in parts)
        # One "black/white" beside "black" and "white" may be a class.
        if joined > (separator != "|"):
            return separator
    return ""


def _are_ids(values: set[str]) -> bool:
    """Return whether 3,17 lists two ids. Unlike a decimal comma's digits, those always rise."""
    pairs = [
        found.groups() for each in values if (found := re.fullmatch(r"(\d{1,4}),(\d{1,4})", each))
    ]
    return len({last for _, last in pairs}) > 1 and all(
        int(a) < int(b) and b in values for a, b in pairs
    )


def _are_sets(lists: Sequence[list[str]], values: Sequence[str]) -> bool:
    """Return whether lists are sets, and not vectors, ranges such as (0, 5], or sequences."""
    has_fractions = any(
        looks_numeric(tag) and re.search(r"\.\d*[1-9]", tag) for each in lists for tag in each
    )
    repeats = sum(len({*each}) < len(each) for each in lists)
    is_range = any(value.strip()[:1] + value.strip()[-1:] in ("(]", "[)") for value in values)
    sizes = {*map(len, lists)}
    are_pairs = sizes == {2} and all(looks_numeric(tag) for each in lists for tag in each)
    return sizes != {1} and not (
        has_fractions or is_range or are_pairs or 10 * repeats > len(lists)
    )


def are_all_tags(columns: Sequence[Sequence[str]]) -> bool:
    """Return whether columns hold nothing but tags, so that a blank row is a case with none."""
    found = [separator_of(values) for values in columns]
    if not (separator := next((each for each in found if each and each in SURE), "")):
        return False
    tags = [{tag for value in values for tag in tags_in(value, separator)} for values in columns]
    known = set().union(*(own for own, each in zip(tags, found, strict=True) if each))
    return all(2 * len(own & known) >= len(own) for own in tags)
