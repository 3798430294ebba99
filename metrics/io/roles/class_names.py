"""Finding the classes in the names of score columns."""

import re
from collections.abc import Callable, Collection, Sequence

from ...core.labels import is_number
from .. import vocabulary as known
from ..column import Column
from ..vocabulary import spaced, words

# A pattern is looked for around this many classes, in case one of them has no column.
_ANCHORS = 3


def named_class(name: str, keys: Collection[str]) -> tuple[str, str] | None:
    """The rest of a column's name, and the class that it is named after.

    >>> named_class("P (Churn=yes)", ["no", "yes"]), named_class("p0", ["0", "1"])
    (('p churn', 'yes'), ('p', '0'))
    """
    text = spaced(name)
    for key in sorted(keys, key=len, reverse=True):
        spelled = re.escape(spaced(key)).replace(r"\ ", "[ .]")
        # R writes a class's spaces as dots, and SAS glues the class to the target's name.
        glued = name.startswith("P_") and (len(key) > 1 or name[-1].isupper())
        edge = r"(?<![\d.-])" if is_number(key) else "" if glued else r"(?<!\w)"
        if spelled and (at_end := re.search(rf"""{edge}{spelled}(?:\.0)?[)\]"']*$""", text)):
            return " ".join(words(text[: at_end.start()])), key
        rest = words(text.removeprefix(f"{spaced(key)} "))
        if text.startswith(f"{spaced(key)} ") and rest and set(rest) <= known.SCORE:
            return " ".join(rest), key
    return None


def by_shared_parts(
    columns: Sequence[Column], keys: Sequence[str], is_model: Callable[[dict[str, Column]], bool]
) -> list[dict[str, Column]]:
    """Sets of columns whose names differ only in a class, as prob_cat_v2 and prob_dog_v2 do.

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
    """Tools differ in what they make of spaces and hyphens, so those are set aside."""
    return re.sub(r"[\s_.]|-(?!\d)", "", name.casefold())
