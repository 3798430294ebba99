"""Which classes a file is about, and which of them is the positive one."""

from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np

from cutline.metrics.core.arrays import Floats
from cutline.metrics.core.labels import (
    Classes,
    class_key,
    class_keys,
    find_class,
    in_sklearn_order,
    opposites,
    polarity,
    same_class,
)
from cutline.metrics.errors import Answer, InputError, quote, quote_all
from cutline.readers.column_roles import Roles

from .class_names import named_class
from .dropped import Dropped
from .quantities import not_a_number
from .readings import Reading
from .score_columns import differing_words, named_alike, sum_to_whole
from .strays import strays_among


def listed_classes(roles: Roles, truth: Classes) -> dict[str, str]:
    """Return the classes that the user listed, by the keys that the truth knows them under."""
    names = roles.classes or ()
    keys = [find_class(n, truth.keys) or k for n, k in zip(names, class_keys(names), strict=True)]
    if names and len(set(keys) - {""}) < max(len(keys), 2):
        raise InputError(
            "List two classes or more, each once, with commas between them.", option="classes"
        )
    return dict(zip(keys, names, strict=True))


def true_classes(
    reading: Reading, roles: Roles, dropped: Dropped, counts: Floats | None
) -> Classes:
    """Return the classes of the rows that can be judged, and drop the other rows."""
    classes, scores = reading.label.classes, reading.scores
    dropped.add(classes.codes < 0, f"{quote(reading.label.name)} is missing")
    # A remark in the label column is not a class, and shows itself by having no score.
    if scores and not (reading.predictions and len(scores) <= len(reading.predictions)):
        unanswered = np.logical_and.reduce([np.isnan(c.numbers.values) for c in scores])
        dropped.add(unanswered, not_a_number(scores[0]))
    dropped.require_a_usable_row()

    def present() -> Classes:
        return classes.among(dropped.usable).counting(
            None if counts is None else counts[dropped.usable]
        )

    if len((found := present()).keys) <= 2:
        return found
    keys, listed = found.keys, listed_classes(roles, classes)
    scored = {named[1] for column in scores if (named := named_class(column.name, keys))}
    scored |= {key for members in named_alike(scores, keys) for key in members}
    scored |= (
        set(keys) if len(scores) == len(keys) and not listed and sum_to_whole(scores) else set()
    )
    spoken = {*scored, *listed, *(find_class(new, keys) or "" for _, new in roles.map)}
    spoken |= {same_class(k, keys) or "" for c in reading.predictions for k in c.classes.keys}
    is_closed = bool(listed) or (len(scored) > 1 and len(scores) > 2)
    strays = strays_among(found, spoken - {""}, reading, roles, is_closed=is_closed)
    for key, reason in strays.items():
        dropped.add(classes.rows_of(key), reason)
    return present() if strays else found


def possible_classes(classes: Classes, reading: Reading, roles: Roles) -> list[str]:
    """Return the true and listed classes and, if there is only one, the other that is implied.

    They are in the order that a vector of scores is assumed to have.
    """
    names = listed_classes(roles, classes) | dict(zip(classes.keys, classes.names, strict=True))
    keys = list(names)
    if len(keys) == 1:
        opposed = opposites(keys[0])
        sizes = (zip(c.classes.sizes, c.classes.keys, strict=True) for c in reading.predictions)
        predicted = sorted((key not in opposed, -size, key) for each in sizes for size, key in each)
        pairs = (differing_words(*pair) for pair in pairwise(reading.scores) if sum_to_whole(pair))
        scored = (word for pair in pairs if keys[0] in pair for word in pair)
        chosen = class_key(roles.positive or "")
        implied = [*(key for *_, key in predicted), *scored, *opposed, chosen]
        keys += [key for key in implied if key and not same_class(key, keys)][:1]
    return in_sklearn_order({key: names.get(key, key) for key in keys})


def ask_for_two_classes(
    classes: Classes, reading: Reading, roles: Roles, scored: Collection[str | None]
) -> InputError:
    """Build the question of which class to judge, where only those `scored` have a column."""
    size_of = dict(zip(classes.names, classes.sizes, strict=True))
    rarest: Sequence[str] = sorted(size_of, key=size_of.__getitem__)
    named = [classes.name_of(key) for key in scored if key]
    likeliest = named or sorted(rarest, key=lambda name: not polarity(class_key(name)))
    answers = [Answer(f"Judge {quote(n)} against the rest", positive=n) for n in likeliest]
    others = tuple(n for n in rarest if n not in named) if named[1:] else tuple(rarest[:-2])
    none = Answer(
        f"{quote_all(others, 3)} marks a case with no label", missing=roles.missing + others
    )
    is_few = 10 * sum(size_of[name] for name in others) <= sum(classes.sizes)
    answers.insert(0 if is_few else len(answers), none)
    if names := tuple(column.name for column in reading.predictions):
        answers.insert(0, Answer("Judge the predicted classes alone", predictions=names, scores=()))
    return InputError(
        f"There are {len(rarest):,} classes, {quote_all(classes.names, 12)}, and not a score for "
        "each. Choose one to judge against the rest, or correct the labels.",
        option="positive",
        answers=answers,
    )
