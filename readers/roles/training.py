"""Rows that a column marks as those that the model learned from, which would flatter it."""

from dataclasses import replace
from typing import cast

import numpy as np

from cutline.metrics.core.arrays import Bools
from cutline.metrics.core.labels import class_key, polarity
from cutline.metrics.errors import Answer, InputError, Note, counted, quote, quote_all
from cutline.readers import vocabulary as known
from cutline.readers.column import Column
from cutline.readers.table import Table
from cutline.readers.vocabulary import says, words

from .cases import Data

_MOST_PARTS = 12
_FLAG_WORDS = {"is", "in", "set", "flag", "data", "row", "sample", "split", "used", "for", "out"}
# These name a split as often as something else.
_MAYBE_SPLIT = frozenset({"set", "dataset", "sample", "phase", "stage", "mask"})
_SPLIT_NAMES = [{word} for word in known.SPLIT]
_NEW = known.HELD_OUT | known.TUNING


def _names_part(value: str, part: frozenset[str]) -> bool:
    return says(value, part) or "".join(words(value)) in part


def _training_values(column: Column) -> list[str]:
    """Return the values by which a column marks training rows beyond doubt."""
    name = set(words(column.name)) - _FLAG_WORDS
    is_flag = len(name) == 1 and (name <= known.TRAINING or name <= known.HELD_OUT)
    if column.variety > _MOST_PARTS or (column.is_numeric and not is_flag):
        return []
    values = column.spellings
    if is_flag and all(polarity(class_key(value)) is not None for value in column.sampled_values):
        # A medical "test" is positive or negative, but "is_test" is a flag.
        means = name <= known.TRAINING
        is_plain = name <= {"train", "training", "holdout"} or (
            len(words(column.name)) > 1 and name.isdisjoint({"tr", "te", "external"})
        )
        return [value for value in values if is_plain and polarity(class_key(value)) is means]
    trained = [value for value in values if _names_part(value, known.TRAINING)]
    # A train is also a way to travel, and training a department.
    are_new = {_names_part(value, _NEW) for value in column.sampled_values if value not in trained}
    return trained if are_new == {True} or says(column.name, known.SPLIT) else []


def _is_doubtful(column: Column) -> bool:
    """Return whether a column looks like a split, but does not say which part is training."""
    values, name = column.sampled_values, set(words(column.name)) - {"is", "flag", "data"}
    if not 1 < len(values) <= _MOST_PARTS:
        return False
    if all(polarity(class_key(value)) is not None or value == "2" for value in values):
        is_both = bool(name & known.TRAINING and name & _NEW)
        # Three numbered splits are folds, except in SAS.
        is_split = name == {"part", "ind"} or (len(values) == 2 and {*name} in _SPLIT_NAMES)
        return is_both or is_split or words(column.name) in (["is", "valid"], ["is", "val"])
    new = [
        value
        for value in values
        if _names_part(value, _NEW) and not _names_part(value, known.DEVELOPMENT)
    ]
    if any(_names_part(value, known.TRAINING) for value in values):
        return 2 * len(new) >= len(values) - 1 or (bool(name) and name <= _MAYBE_SPLIT)
    # Beside "test" a development set is for tuning. Beside "validation" the model is built on it.
    is_built_on = any(_names_part(value, known.DEVELOPMENT) for value in values)
    return is_built_on and bool(new) and not any(says(v, frozenset({"test"})) for v in new)


def training_rows(table: Table) -> Bools:
    """Return the rows that any column marks as training rows."""
    trained = np.zeros(len(table), bool)
    for column in table.columns.values():
        if values := _training_values(column):
            trained |= np.array([*(each in values for each in column.spellings), False])[
                column.codes
            ]
    return trained


def may_mark_training(column: Column) -> bool:
    return bool(_training_values(column)) or _is_doubtful(column)


def without_training_rows(data: Data) -> Data:
    columns = [] if data.roles.all_rows else [data.table.columns[n] for n in data.other_columns]
    for column in columns:
        if not (values := _training_values(column)):
            continue
        is_trained = np.array([*(each in values for each in column.spellings), False])
        trained = is_trained[column.codes[data.positions]]
        where = f"{quote(column.name)} is {quote_all(values, 3)}"
        if trained.all():
            message = (
                f"These are all training rows ({where}), so the results are likely to be "
                "optimistic."
            )
            return replace(data, notes=(*data.notes, Note("training_rows", message, warning=True)))
        if trained.any():
            message = f"Left out {counted(int(trained.sum()), 'training row')}, where {where}."
            every = Answer("Include them", all_rows=True)
            note = Note("training_rows_left_out", message, warning=True, answers=(every,))
            rest = data.of_rows(np.flatnonzero(~trained))
            blank = data.unlabelled[~is_trained[column.codes[data.unlabelled]]]
            return cast("Data", replace(rest, notes=(*data.notes, note), unlabelled=blank))
    for column in columns:
        if _is_doubtful(column) and not _training_values(column):
            _check_parts(data, column)
    return data


def _check_parts(data: Data, column: Column) -> None:
    sizes = np.bincount(column.codes[data.positions] + 1)[1:]
    # The part that is held out is usually the smaller.
    parts = [column.spellings[at] for at in np.argsort(sizes, kind="stable") if sizes[at]]
    parts = sorted(
        filter(None, parts), key=lambda part: not _names_part(part, _NEW - known.DEVELOPMENT)
    )
    new = [part for part in parts if not _names_part(part, known.TRAINING | known.DEVELOPMENT)]
    if parts[1:] and new:
        answers = [Answer(f"Only {quote(p, 20)}", only=((column.name, p),)) for p in new[:3]]
        raise InputError(
            f"{quote(column.name)} has rows of {quote_all(parts, 4)}. If the model was trained on "
            "some of them, the results would be optimistic. Which rows should be evaluated?",
            option="only",
            answers=[*answers, Answer("All the rows", all_rows=True)],
        )
