"""Finding the classes in the names of score columns."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache

from cutline.metrics.core.labels import is_number
from cutline.readers import vocabulary as known
from cutline.readers.column import Column
from cutline.readers.vocabulary import normalize_name, words

# A pattern is looked for around this many classes, in case one of them has no column.
_ANCHORS = 3


def named_class(name: str, keys: Collection[str]) -> tuple[str, str] | None:
    """Return the rest of a column's name, and the class that it is named after.

    >>> named_class("P (Churn=yes)", ["no", "yes"]), named_class("p0", ["0", "1"])
    (('p churn', 'yes'), ('p', '0'))
    """
    text, (by_spelling, lengths) = normalize_name(name), _spellings(tuple(keys))
    bare = len(text.rstrip(")]\"'"))
    ends = [bare - 2] if text[:bare].endswith(".0") else []
    ends += range(bare, min(len(text), bare + 4) + 1)
    for length in lengths:
        for start in (end - length for end in ends if end >= length):
            # R writes a class's spaces as dots.
            part = text[start : start + length]
            key = by_spelling.get(part) or by_spelling.get(part.replace(".", " "))
            if key and _stands_apart(name, key, text[start - 1] if start else " "):
                # Where "a" and "A" are two classes, the name's own case says which.
                exact = name.rstrip(")]\"'")[-len(key) :]
                return " ".join(words(text[:start])), exact if exact in keys else key
        if text[length : length + 1] == " " and (key := by_spelling.get(text[:length])):
            rest = words(text[length:])
            if rest and set(rest) <= known.SCORE:
                return " ".join(rest), key
    return None


@lru_cache(4)
def _spellings(keys: tuple[str, ...]) -> tuple[dict[str, str], list[int]]:
    """Return the classes as a name would hold them, and the lengths of those, the longest first."""
    by_spelling = {normalize_name(key): key for key in reversed(keys) if normalize_name(key)}
    return by_spelling, sorted({*map(len, by_spelling)}, reverse=True)


def _stands_apart(name: str, key: str, before: str) -> bool:
    if is_number(key):
        return not (before.isdecimal() or before in ".-")
    # SAS glues the class to the target's name.
    return not before.isalnum() or (name.startswith("P_") and (len(key) > 1 or name[-1].isupper()))


def by_shared_parts(
    columns: Sequence[Column], keys: Sequence[str], is_model: Callable[[dict[str, Column]], bool]
) -> list[dict[str, Column]]:
    """Find sets of columns whose names differ only in a class: prob_cat_v2, prob_dog_v2.

    Each set has most of the classes, by their keys, and no column is in two.
    """
    left = {_squashed(column.name): column for column in columns}
    middles = {key: _squashed(key) for key in keys}
    if len(left) < len(columns) or len({*middles.values()} - {""}) < len(keys):
        return []
    anchors = sorted(middles.values(), key=len, reverse=True)[:_ANCHORS]
    patterns = dict.fromkeys(
        (name[: at.start()], name[at.end() :])
        for anchor in anchors
        for name in left
        for at in re.finditer(re.escape(anchor), name)
    )
    found = []
    for start, end in patterns:
        names = {key: start + middle + end for key, middle in middles.items()}
        members = {key: left[name] for key, name in names.items() if name in left}
        if len(members) > max(1, len(keys) / 2) and is_model(members):
            found.append({key: left.pop(names[key]) for key in members})
    return found


def _squashed(name: str) -> str:
    """Drop case, spaces and hyphens, since tools differ in what they make of them."""
    return re.sub(r"[\s_.]|-(?!\d)", "", name.casefold())
