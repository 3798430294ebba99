"""Values that may be no data: labels that no model speaks of, and numbers that mark no score."""

import re
from collections.abc import Collection
from difflib import get_close_matches

import numpy as np

from cutline.metrics.core.labels import Classes, class_key, is_number, is_yes_and_no
from cutline.metrics.errors import Answer, InputError, counted, quote, quote_all
from cutline.readers.column import Column
from cutline.readers.column_roles import Roles
from cutline.readers.numbers import MISSING_WORDS
from cutline.readers.vocabulary import TOTAL

from .readings import Reading

_RARE, _ALIKE, _MOST_COMPARED = 0.1, 0.78, 50
# These can be real classes, so only rarity marks them as missing.
_OFTEN_CLASSES = {"none", "nil", "unknown"}
_MAYBE_CLASSES = _OFTEN_CLASSES | {"na", "n/a", "missing", "-"}
_UNDECIDED = re.compile(
    r"pending.*|tb[acd]|to ?do|undecided|undetermined|indeterminate|maybe|unsure|uncertain"
    r"|unclear|skip(ped)?|ignored?|(un|not |no )(label+ed|label|reviewed|checked|known|sure|yet.*)"
    r"|(in|under) (progress|review)|awaiting.*|pendiente|pendente|ausstehend|en attente|\?+"
)
_MARKER = re.compile(r"-?9{2,}8?|-[19]|-100|255")
_FEWEST_SCORES = 10
_NINES = (9, 98, 99, 997, 998, 999, 9998, 9999, 99999, 999999, 9.99, 99.9, 99.99, 999.9, 999.99)
_SCORE_MARKS = [*(sign * n for n in (*_NINES, 777, 888, 8888) for sign in (1, -1))]
_SCORE_MARKS += [-1, -2, -3, -100, 255]
# What tells "stage II" from "stage III", or "likely" from "unlikely".
_GRADE = re.compile(r"\d+|\b[ivx]+\b|\b\w\b|^(?:un|in|non|ab|dis|not)[ _-]?|[+-]$")


def strays_among(
    classes: Classes, spoken: Collection[str], reading: Reading, roles: Roles, *, is_closed: bool
) -> dict[str, str]:
    """Return each label that is no class, with the reason. Asks about one that may not be.

    `spoken` are the classes that the user or a model speaks of, and all there are if `is_closed`.
    """
    size_of, total = dict(zip(classes.keys, classes.sizes, strict=True)), sum(classes.sizes)
    real = sorted(size_of.keys() - MISSING_WORDS, key=lambda key: (-size_of[key], key))
    strays, suspects = {}, dict[str, str | None]()
    for key in (key for key in classes.keys if key not in spoken):
        is_rare = size_of[key] <= max(1, _RARE * total / max(len(real) - 1, 1))
        name = f"the label {quote(classes.name_of(key))}"
        if key in MISSING_WORDS:
            is_few = size_of[key] <= _RARE * total and key not in _OFTEN_CLASSES
            if real[1:] and (is_rare or is_few or key not in _MAYBE_CLASSES):
                strays[key] = f"{name} marks a missing value"
            continue
        larger = [other for other in real if size_of[other] * _RARE >= size_of[key] - 0.9]
        like = _misspelled(key, larger) if is_rare and len(size_of) <= _MOST_COMPARED else None
        is_third = key in real[2:] and is_yes_and_no(real[:2]) and roles.positive is None
        if like or _is_mark(key, real, spoken) or (is_third and key != "neutral" and key != "2"):
            if is_closed:
                strays[key] = f"{name} is not one of the model's classes"
            else:
                suspects[classes.name_of(key)] = like and classes.name_of(like)
    if suspects:
        raise _ask_about_labels(suspects, reading, roles)
    return strays


def _is_mark(key: str, keys: list[str], spoken: Collection[str]) -> bool:
    """Return whether a label is a usual mark for none, or a word or outlier among numbers."""
    others = [other for other in keys if other != key and not _MARKER.fullmatch(other)]
    if not (others[1:] and all(map(is_number, others))):
        return bool(_UNDECIDED.fullmatch(key) or TOTAL.fullmatch(key) or _MARKER.fullmatch(key))
    if not is_number(key):
        return True
    low, high = min(map(float, others)), max(map(float, others))
    is_beyond = float(key) < 0 <= low or float(key) > 3 * high > 0
    # With only a score to go by, -1, 0 and 1 are as likely three classes.
    return is_beyond and bool(_MARKER.fullmatch(key)) and bool(spoken or key != "-1" or others[2:])


def _misspelled(key: str, larger: list[str]) -> str | None:
    others = [other for other in larger if _GRADE.sub("", other) != _GRADE.sub("", key)]
    near = [other for other in others if 0 < len(key) < 200 and abs(len(other) - len(key)) <= 2]
    return next(iter(get_close_matches(key, near, 1, _ALIKE)), None)


def _ask_about_labels(
    suspects: dict[str, str | None], reading: Reading, roles: Roles
) -> InputError:
    names = tuple(suspects)
    answers = [
        Answer("Those cases have no label", missing=roles.missing + names),
        Answer("It is a class", map=roles.map + tuple((name, name) for name in names)),
    ]
    if slips := tuple((name, meant) for name, meant in suspects.items() if meant):
        marks = tuple(name for name in names if not suspects[name])
        changes = {"map": roles.map + slips} | ({"missing": roles.missing + marks} if marks else {})
        answers.insert(0, Answer(f"{quote(slips[0][0])} is {quote(slips[0][1])}", **changes))
        # Among many classes, the same slip is seldom made three times.
        classes = reading.label.classes
        sizes = dict(zip(classes.names, classes.sizes, strict=True))
        if not marks and len(sizes) - len(slips) > 2 and all(sizes[n] > 2 for n in names):
            answers.insert(0, answers.pop())
    return InputError(
        f"{quote(reading.label.name)} holds {quote_all(names, 5)}, which no model predicts. Is "
        f"that a class, {'a typo, ' if slips else ''}or a placeholder for a missing label?",
        option="missing",
        answers=answers,
    )


def check_score_marks(column: Column, roles: Roles) -> None:
    """Ask about numbers such as 999 or -1 that stand apart at an end of the scores."""
    values = column.numbers.values
    ends = np.fmin.reduce(values), np.fmax.reduce(values)
    if "" in roles.missing or not np.isin(ends, _SCORE_MARKS).any():
        return
    could_be = np.isin(values, _SCORE_MARKS)
    rest = values[~could_be & np.isfinite(values)]
    if not len(rest) or (low := rest.min()) == (high := rest.max()):
        return
    found, rows = np.unique(values[could_be], return_counts=True)
    gap, span = np.maximum(low - found, found - high), high - low
    # A short scale of whole numbers may well start below zero.
    is_scale = not np.any(rest % 1) and low == 0 and (high < 5 or np.sum(found < 0) > 1)
    is_apart = (gap > span) | ((found < 0) & (low >= 0))
    is_apart &= (abs(found) > 3) | (not is_scale and len(rest) >= _FEWEST_SCORES)
    is_apart |= (rows > 1) & (gap > span / 10) & (abs(found) > 99)
    if marks := [class_key(float(mark)) for mark in found[is_apart]]:
        named = " or ".join(marks)
        raise InputError(
            f"In {counted(int(rows[is_apart].sum()), 'row')} {quote(column.name)} is {named}, "
            f"while its other values run from {low:.4g} to {high:.4g}. Is that a score, or a "
            "placeholder for a missing one?",
            option="missing",
            answers=[
                Answer(f"{named} marks a missing score", missing=(*roles.missing, *marks)),
                Answer(f"{named} is a score", missing=(*roles.missing, "")),
            ],
        )
