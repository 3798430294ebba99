"""What the words on a confusion matrix say: which side is the truth, and which classes match."""

import re

from cutline.metrics.core.labels import class_key
from cutline.readers import vocabulary as known
from cutline.readers.vocabulary import says, words

SIDES = ("true", "predicted")
_NAMING = dict(zip(SIDES, (known.TRUTH, known.PREDICTED), strict=True))
# These count only against each other: alone, "test" may be the test set's labels.
_CLINICAL = ({"disease", "condition", "cancer", "biopsy"}, {"test", "screen", "screening"})
_DIRECTION = re.compile(r"(?i)([↓⬇▼]|\brows?\b|\bdown\b)|[→➡▶►>]|\bcol(?:umn)?s?\b|\bacross\b")
_POSITIVE = re.compile(r"(?i)\b(yes|pos|positive|present|true|1)\b|\+")
_NEGATIVE = re.compile(
    r"(?i)\b(no|not|non|neg|negative|absent|false|without|healthy|normal|0)\b|[-−]\)?$|^-1$"
)


def side_of_rows(corner: str, about_rows: str, about_columns: str) -> str:
    """Return the classes in the rows, "true" or "predicted". It is empty unless all agree."""
    said = {*_in_corner(corner)}
    for text, are_rows in ((about_rows, True), (about_columns, False)):
        if len(sides := _sides(text)) == 1:
            said.add(sides[0] if are_rows else _other(sides[0]))
    texts = f"{corner} {about_rows}", about_columns
    for side, (down, across) in zip(SIDES, (_CLINICAL, _CLINICAL[::-1]), strict=True):
        if not said and down & {*words(texts[0])} and across & {*words(texts[1])}:
            return side if not across & {*words(texts[0])} else ""
    return said.pop() if len(said) == 1 else ""


def _sides(text: str) -> list[str]:
    named = (side for word in words(text) for side in SIDES if word in _NAMING[side])
    return list(dict.fromkeys(named))


def _other(side: str) -> str:
    return SIDES[1] if side == SIDES[0] else SIDES[0]


def _in_corner(corner: str) -> list[str]:
    """Return the rows' side by each name's arrow, or else by a backslash after the rows."""
    parts = [(_sides(part), _DIRECTION.findall(part)) for part in re.split(r"[/\\|,;]", corner)]
    if not _DIRECTION.search(corner):
        if "\\" in corner:
            parts = [(sides, ["↓" if at == 0 else ""]) for at, (sides, _) in enumerate(parts)]
        else:
            parts = [(_sides(corner), ["↓"])]
    return [
        side if is_down else _other(side)
        for sides, arrows in parts
        if len(sides) == len(arrows)
        for side, is_down in zip(sides, arrows, strict=True)
    ]


def without_affix(names: list[str]) -> tuple[str, list[str]]:
    """Return the affix shared by names like "Predicted: no", and the rest of each."""
    first, shared = names[0], range(len(names[0]))
    starts = [first[:at] for at in shared if re.search(r"[\s:_=.]$", first[:at])]
    ends = (first[at:] for at in shared if first[at] in " _")
    starts = [start for start in starts if all(name.startswith(start) for name in names)]
    # Of "Predicted stage 1", the class is "stage 1".
    roles = [start for start in starts if {*words(start)} <= known.ROLE]
    start = max(roles or starts, key=len, default="")
    end = max((e for e in ends if all(n.endswith(e) for n in names)), key=len, default="")
    end = end if says(end, known.TRUTH | known.PREDICTED) else ""
    return start + end, [name.removesuffix(end).removeprefix(start) or name for name in names]


def are_same_classes(down: list[str], across: list[str]) -> bool:
    """Return whether the sides match. One may lack a class, as if it is never predicted."""
    fewer, more = sorted(({*map(class_key, names)} for names in (down, across)), key=len)
    return len(fewer) + len(more) == len(down) + len(across) and fewer <= more and "" not in more


def as_signs(down: list[str], across: list[str]) -> list[list[str]] | None:
    """Rename each side's two classes, as "Cancer" and "No cancer", positive and negative."""
    signs = [
        ["negative" if _NEGATIVE.search(name) else "positive" for name in names if name]
        for names in (down, across)
    ]
    # "Died" and "Survived" each have a negation, so one side must give a plain yes.
    is_plain = any(map(_POSITIVE.search, down + across)) and len(down + across) == 4
    return signs if is_plain and all(len({*side}) == 2 for side in signs) else None
