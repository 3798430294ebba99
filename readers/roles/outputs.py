"""Each model's answers, read from its columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from cutline.metrics.core.arrays import Floats, Ints
from cutline.metrics.core.labels import Classes, same_class
from cutline.metrics.errors import Note, quote, quote_all
from cutline.metrics.text.number_formats import format_percent

from ..column import Column
from ..rule import Rule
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
    A model that was stacked on others has the `positions` of its own rows in the table.
    """

    name: str
    scores: Floats
    has_scores: bool = True
    converted: bool = False
    own_column: str | None = None
    own_flags: Floats | None = None
    notes: tuple[Note, ...] = ()
    positions: Ints | None = None
    rule: Rule | None = None

    def of_rows(self, rows: Ints | slice) -> "Output":
        own_flags = None if self.own_flags is None else self.own_flags[rows]
        return replace(self, scores=self.scores[rows], own_flags=own_flags)


def from_classes(column: Column, sides: Sides, dropped: Dropped) -> Output:
    flags = _flags(column, sides)
    dropped.add(np.isnan(flags), _not_a_class(column, sides))
    return Output(column.name, flags, has_scores=False, rule=Rule("answer", answer=column.name))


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
        dropped.add(np.isnan(score.values), _not_a_class(own, sides))
    first = score.sources[0]
    return Output(
        first.name,
        score.values,
        converted=score.values is not first.numbers.values,
        own_column=None if own is None else own.name,
        own_flags=own_flags,
        notes=(*notes, *score.notes),
        rule=Rule(
            score.kind,
            tuple(source.name for source in score.sources),
            own.name if own and score.kind == "confidence" else None,
            "percent" if score.in_percent else None,
        ),
    )


def own_prediction(group: ScoreGroup, models: int, predictions: Sequence[Column]) -> Column | None:
    """The predicted classes that belong to these scores: the only ones, or their namesake."""
    if models == 1 and predictions:
        return predictions[0]
    name = subject(next(iter(group.columns.values())).name)
    own = [c for c in predictions if (start := subject(c.name)) == name[: len(start) or None]]
    return own[0] if len(own) == 1 else None


def stray_answers_note(column: Column, sides: Sides, truth: Classes, amounts: Floats) -> list[Note]:
    """Leaving out what a model failed to answer flatters it, so say by how much.

    `amounts` is what each row of the table counts for, and 0 where its truth is not known.
    """
    flags, strays = _flags(column, sides), _strays(column, sides)
    lost = amounts[np.isnan(flags) & (column.classes.codes >= 0)].sum()
    if not lost:
        return []
    right = amounts[flags == truth.rows_of(sides.positive)].sum()
    message = (
        f"{format_percent(lost / amounts.sum())} of the answers in {quote(column.name)} are "
        f"neither class, such as {quote_all(strays, 3)}, and are left out. If every case without "
        f"a valid answer counts as wrong, the accuracy is {format_percent(right / amounts.sum())}."
    )
    return [Note("answers_left_out", message, warning=True)]


def _not_a_class(column: Column, sides: Sides) -> str:
    return f"{quote(column.name)} is {'neither class' if _strays(column, sides) else 'missing'}"


def _meant(column: Column, sides: Sides) -> list[str | None]:
    """The class that each answer stands for. Only among many may that be one with no cases."""
    real = predicted_classes(column) if sides.negative is None else []
    keys = column.classes.keys
    return [same_class(key, sides.keys) or (key if key in real else None) for key in keys]


def _strays(column: Column, sides: Sides) -> list[str]:
    """The answers that are no class, the commonest first."""
    each = zip(column.classes.sizes, column.classes.names, _meant(column, sides), strict=True)
    return [name for _, name, key in sorted(each, key=lambda found: -found[0]) if key is None]


def _flags(column: Column, sides: Sides) -> Floats:
    """1 where the positive class is predicted, 0 where another is, and NaN where none is."""
    flags = [np.nan if key is None else key == sides.positive for key in _meant(column, sides)]
    return np.array([*flags, np.nan])[column.classes.codes]
