"""Each model's answers, read from its columns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from cutline.metrics.core.arrays import Bools, Floats, Ints
from cutline.metrics.core.labels import is_yes_and_no
from cutline.metrics.core.score import Score
from cutline.metrics.errors import Note
from cutline.readers import vocabulary as known
from cutline.readers.column import Column
from cutline.readers.table import Table
from cutline.readers.vocabulary import subject, words

from .dropped import Dropped
from .evidence import codes_in, follows_from, is_output
from .orientation import Sides, orient
from .quantities import conversion_notes, drop_non_numbers
from .score_columns import ScoreGroup
from .unanswered import CLASSES_ALONE

_MOST_TRIED = 100


@dataclass(frozen=True)
class Output:
    """One model's answers. Predicted classes alone are held as scores of 0 and 1.

    `own_flags` is the file's own yes or no beside the scores: 1, 0 or NaN.
    `usual_threshold` is the cut that its name or its source implies, such as 0 for logits.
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
    usual_threshold: float | None = None
    formula: Score = field(kw_only=True)
    # Of every row of the table, also those without a truth.
    all_scores: Floats = field(kw_only=True)

    def of_rows(self, rows: Ints | slice) -> "Output":
        arrays = {"scores": self.scores, "own_flags": self.own_flags, "positions": self.positions}
        kept: dict[str, Any] = {name: a[rows] for name, a in arrays.items() if a is not None}
        return replace(self, **kept)


@dataclass(frozen=True)
class LabelOutput:
    """One model's answers for `each` of several labels, in every row of the table."""

    name: str
    each: tuple[Output, ...]
    positions: Ints | None = None

    def of_rows(self, rows: Ints | slice) -> "LabelOutput":
        return self if self.positions is None else replace(self, positions=self.positions[rows])


# Settles the answers that are in no class, and gives the rows in which they count as wrong.
Unanswered = Callable[[Column, Sequence[str]], Bools]


def from_classes(column: Column, sides: Sides, unanswered: Unanswered) -> Output:
    flags = np.where(unanswered(column, sides.keys), ~sides.truth, _flags(column, sides))
    formula = Score("answer", answer=column.name)
    return Output(column.name, flags, has_scores=False, formula=formula, all_scores=flags)


def from_scores(
    table: Table,
    group: ScoreGroup,
    own: Column | None,
    sides: Sides,
    unanswered: Unanswered,
    dropped: Dropped,
) -> Output:
    own_flags = None if own is None else _flags(own, sides)
    score = orient(group, sides, own_flags)
    first, values = score.sources[0], score.values
    answer = own if score.formula.kind == "confidence" else None
    if answer is not None and unanswered(answer, sides.keys).any():
        return replace(from_classes(answer, sides, unanswered), notes=(CLASSES_ALONE,))
    for source in score.sources:
        drop_non_numbers(table, source, dropped)
    is_signed = score.formula.kind == "difference" or _is_margin(first)
    return Output(
        first.name,
        values,
        converted=values is not first.numbers.values,
        own_column=None if own is None else own.name,
        own_flags=own_flags,
        usual_threshold=table.thresholds.get(first.name, 0.0 if is_signed else None),
        notes=(*(note for each in score.sources for note in conversion_notes(each)), *score.notes),
        all_scores=values,
        formula=replace(score.formula, answer=None if answer is None else answer.name),
    )


def _is_margin(column: Column) -> bool:
    """Return whether 0 parts the classes. A "logit" that holds probabilities is a model's name."""
    name, is_signed = set(words(column.name)), bool(np.any(column.sampled_numbers < 0))
    is_named = bool(name & known.MARGIN) or {"log", "odds"} <= name
    return (is_named and not column.is_probability) or (
        is_signed and bool(name & {"raw", "decision"})
    )


def own_prediction(group: ScoreGroup, models: int, predictions: Sequence[Column]) -> Column | None:
    """Return the predicted classes of these scores: the only ones, or their namesake."""
    if models == 1 and predictions:
        return predictions[0]
    name = subject(next(iter(group.columns.values())).name)
    own = [c for c in predictions if (start := subject(c.name)) == name[: len(start) or None]]
    return own[0] if len(own) == 1 else None


def _flags(column: Column, sides: Sides) -> Floats:
    """Return 1 where the positive class is predicted, 0 for another, and NaN for none."""
    codes = codes_in(column.classes, sides.keys)
    return np.where(codes < 0, np.nan, codes == [*sides.keys, sides.positive].index(sides.positive))


def own_decisions(output: Output, score: Column, spare: Sequence[Column], is_low: bool) -> Output:
    """Return the output with any spare yes or no that a cut of it gives, as the model's own."""
    for column in spare[:_MOST_TRIED] if output.own_flags is None else ():
        if column.variety != 2 or not column.holds_classes:
            continue
        is_decision = is_output(column) or is_yes_and_no(column.classes.keys)
        if is_decision and follows_from(column, [score]):
            codes = column.classes.codes
            rises = np.nanmean(output.scores[codes == 1]) > np.nanmean(output.scores[codes == 0])
            flags = np.where(codes < 0, np.nan, codes == (rises != is_low))
            return replace(output, own_column=column.name, own_flags=flags)
    return output
