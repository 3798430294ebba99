"""Each model's answers, read from its columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.labels import same_class
from ...errors import Note, quote
from ..column import Column
from ..table import Table
from ..vocabulary import subject
from .dropped import Dropped
from .orientation import Sides, orient
from .quantities import conversion_notes, drop_non_numbers
from .score_columns import ScoreGroup
from .truth import predicted_classes


@dataclass(frozen=True)
class Output:
    """One model's answers. Predicted classes alone are held as scores of 0 and 1.

    `own_flags` is the file's own yes or no beside the scores: 1, 0 or NaN.
    `converted` says that the scores differ from the numbers in the file.
    """

    name: str
    scores: Floats
    has_scores: bool = True
    converted: bool = False
    own_column: str | None = None
    own_flags: Floats | None = None
    notes: tuple[Note, ...] = ()

    def of_rows(self, rows: Ints | slice) -> "Output":
        own_flags = None if self.own_flags is None else self.own_flags[rows]
        return replace(self, scores=self.scores[rows], own_flags=own_flags)


def from_classes(column: Column, sides: Sides, dropped: Dropped) -> Output:
    flags = _flags(column, sides)
    dropped.add(np.isnan(flags), _not_a_class(column))
    return Output(column.name, flags, has_scores=False)


def from_scores(
    table: Table, group: ScoreGroup, own: Column | None, sides: Sides, dropped: Dropped
) -> Output:
    own_flags = None if own is None else _flags(own, sides)
    score = orient(group, sides, own_flags)
    notes: list[Note] = []
    for source in score.sources:
        drop_non_numbers(table, source, dropped)
        notes += conversion_notes(source)
    if own is not None:
        dropped.add(np.isnan(score.values), _not_a_class(own))
    first = score.sources[0]
    return Output(
        first.name,
        score.values,
        converted=score.values is not first.numbers.values,
        own_column=None if own is None else own.name,
        own_flags=own_flags,
        notes=(*notes, *score.notes),
    )


def own_prediction(group: ScoreGroup, models: int, predictions: Sequence[Column]) -> Column | None:
    """The predicted classes that belong to these scores: the only ones, or their namesake."""
    if models == 1 and predictions:
        return predictions[0]
    name = subject(next(iter(group.columns.values())).name)
    own = [c for c in predictions if (start := subject(c.name)) == name[: len(start) or None]]
    return own[0] if len(own) == 1 else None


def _not_a_class(column: Column) -> str:
    return f"{quote(column.name)} is missing or misspelled"


def _flags(column: Column, sides: Sides) -> Floats:
    """1 where the positive class is predicted, 0 where another is, and NaN where none is."""
    classes, real = column.classes, predicted_classes(column)
    meant = [same_class(key, sides.keys) or (key if key in real else None) for key in classes.keys]
    flags = [np.nan if key is None else key == sides.positive for key in meant]
    return np.array([*flags, np.nan])[classes.codes]
