"""Which classes a file is about."""

from itertools import pairwise

import numpy as np

from cutline.metrics.core.arrays import Floats
from cutline.metrics.core.labels import Classes, class_key, in_sklearn_order, opposites, same_class
from cutline.metrics.errors import Answer, InputError, quote

from ..column import Column
from .assignment import Assignment
from .class_names import named_class
from .dropped import Dropped
from .quantities import not_a_number
from .score_columns import add_up, differing_words, named_alike
from .strays import find_strays

_COMMON = 0.2


def true_classes(columns: Assignment, dropped: Dropped, counts: Floats | None) -> Classes:
    """The classes of the rows that have a label and some model's answer."""
    classes = columns.label.classes
    dropped.add(classes.codes < 0, f"{quote(columns.label.name)} is missing")
    # A remark in the label column is not a class, and shows itself by having no answer.
    if columns.scores:
        unanswered = np.logical_and.reduce([np.isnan(c.numbers.values) for c in columns.scores])
        dropped.add(unanswered, not_a_number(columns.scores[0]))
    else:
        for column in columns.predictions:
            dropped.add(column.classes.codes < 0, f"{quote(column.name)} is missing")
    dropped.require_a_usable_row()

    present = classes.among(dropped.usable)
    if len(present.keys) <= 2:
        return present
    present = present.counting(None if counts is None else counts[dropped.usable])
    vouched, all_are_scored = _spoken_of(present, columns)
    strays = find_strays(present, vouched, all_are_scored=all_are_scored)
    if present.keys == ("-1", "0", "1") and "-1" in strays and not columns.listed:
        _ask_about_minus_one(present, columns)
    for key, reason in sorted(strays.items()):
        dropped.add(classes.rows_of(key), reason)
    return classes.among(dropped.usable)


def _ask_about_minus_one(present: Classes, columns: Assignment) -> None:
    if not columns.scores and present.sizes[0] > _COMMON * sum(present.sizes):
        raise InputError(
            f"Many rows of {quote(columns.label.name)} are “-1”, which is never predicted. "
            "Is it a class, or the mark of a case without a label?",
            option="classes",
            answers=[
                Answer("It is a class", classes=present.keys),
                Answer("Those cases have no label", classes=present.keys[1:]),
            ],
        )


def _spoken_of(present: Classes, columns: Assignment) -> tuple[set[str], bool]:
    """The classes that the user or a model speaks of, and whether a model has a score for each."""
    scores, keys = columns.scores, present.keys
    if len(scores) == len(keys) and not columns.listed and add_up(scores):
        return set(keys), True
    scored = {named[1] for column in scores if (named := named_class(column.name, keys))}
    scored |= {key for members in named_alike(scores, keys) for key in members}
    scored |= columns.listed.keys() if len(scores) > 1 else set()
    predicted = {key for column in columns.predictions for key in predicted_classes(column)}
    return scored | predicted | columns.listed.keys(), len(scored) > 1 and len(scores) > 2


def predicted_classes(column: Column) -> list[str]:
    strays = find_strays(column.classes, ())
    return [key for key in column.classes.keys if key not in strays]


def _likeliest_first(column: Column, other_class: str) -> list[str]:
    size_of = dict(zip(column.classes.keys, column.classes.sizes, strict=True))
    opposed = opposites(other_class)
    return sorted(predicted_classes(column), key=lambda key: (key not in opposed, -size_of[key]))


def possible_classes(classes: Classes, columns: Assignment, positive: str | None) -> list[str]:
    """The true and listed classes and, if there is only one, the other that the file implies.

    They are in the order that a vector of scores is assumed to have.
    """
    names = columns.listed | dict(zip(classes.keys, classes.names, strict=True))
    keys = list(names)
    if len(keys) == 1:
        predicted = [key for c in columns.predictions for key in _likeliest_first(c, keys[0])]
        pairs = (differing_words(*pair) for pair in pairwise(columns.scores) if add_up(pair))
        scored = (word for pair in pairs if keys[0] in pair for word in pair)
        implied = [*predicted, *scored, *opposites(keys[0]), class_key(positive or "")]
        keys += [key for key in implied if key and not same_class(key, keys)][:1]
    return in_sklearn_order({key: names.get(key, key) for key in keys})
