"""Rows that a column marks as those that the model learned from, which would flatter it."""

from dataclasses import replace
from typing import cast

import numpy as np

from cutline.metrics.core.labels import class_key, polarity
from cutline.metrics.errors import Answer, Note, counted, quote, quote_all

from .. import vocabulary as known
from ..column import Column
from ..vocabulary import says, words
from .cases import Data

_MOST_PARTS = 12
_FLAG_WORDS = {"is", "in", "set", "flag", "data", "row", "sample", "split", "used", "for", "out"}


def training_values(column: Column) -> list[str]:
    """Return the values by which a column marks training rows, if it does."""
    name = set(words(column.name)) - _FLAG_WORDS
    is_flag = len(name) == 1 and (name <= known.TRAINING or name <= known.HELD_OUT)
    if column.variety > _MOST_PARTS or (column.is_numeric and not is_flag):
        return []
    values = column.spellings
    if is_flag and all(polarity(class_key(value)) is not None for value in column.sampled_values):
        # A medical "test" is positive or negative, but "is_test" is a flag.
        means = name <= known.TRAINING
        is_plain = means or len(words(column.name)) > 1 or name != {"test"}
        return [value for value in values if is_plain and polarity(class_key(value)) is means]
    trained = [value for value in values if says(value, known.TRAINING)]
    # A train is also a way to travel.
    has_others = any(says(v, known.HELD_OUT | known.TUNING) for v in values if v not in trained)
    return trained if has_others or says(column.name, known.SPLIT) else []


def without_training_rows(data: Data) -> Data:
    for name in () if data.roles.all_rows else data.other_columns:
        column = data.table.columns[name]
        if not (values := training_values(column)):
            continue
        is_trained = np.array([*(each in values for each in column.spellings), False])
        trained, where = is_trained[column.codes[data.positions]], quote(name)
        where += f" is {quote_all(values, 3)}"
        if trained.all():
            message = f"These are all training rows ({where}), on which a model looks its best."
            return replace(data, notes=(*data.notes, Note("training_rows", message, warning=True)))
        if trained.any():
            message = f"Left out {counted(int(trained.sum()), 'training row')}, where {where}."
            every = Answer("Judge them too", all_rows=True)
            note = Note("training_rows_left_out", message, warning=True, answers=(every,))
            rest = data.of_rows(np.flatnonzero(~trained))
            return cast("Data", replace(rest, notes=(*data.notes, note)))
    return data
