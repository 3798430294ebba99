"""Turning a model's columns into one score that rises with the positive class."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from cutline.metrics.core.arrays import Bools, Floats, hundredths
from cutline.metrics.core.score import Kind, Scale, Score
from cutline.metrics.errors import Answer, InputError, Note, quote, quote_all
from cutline.readers import vocabulary as known
from cutline.readers.column import Column
from cutline.readers.numbers import complement_in_order
from cutline.readers.vocabulary import says, subject, words

from .score_columns import Matched, ScoreGroup, sum_to_whole


@dataclass(frozen=True)
class Sides:
    """The classes in the column `label`, the positive one, and the rows that are of it."""

    label: str
    keys: Sequence[str]
    positive: str
    name_of: Callable[[str], str]
    truth: Bools
    low_is_positive: bool = False

    @property
    def negative(self) -> str | None:
        """The other class, if there is just one."""
        others = [key for key in self.keys if key != self.positive]
        return others[0] if len(others) == 1 else None


@dataclass(frozen=True)
class Oriented:
    """A score for every row of the table, NaN where the cells of `sources` give none."""

    sources: tuple[Column, ...]
    values: Floats
    notes: tuple[Note, ...]
    formula: Score

    @classmethod
    def of(cls, kind: Kind, sources: tuple[Column, ...], *notes: Note) -> "Oriented":
        formula = Score(kind, tuple(column.name for column in sources))
        return cls(sources, formula.of([c.numbers.values for c in sources]), notes, formula)


def orient(group: ScoreGroup, sides: Sides, predicted: Floats | None) -> Oriented:
    """Return the positive class's score. `predicted` is the file's own 1, 0 or NaN."""
    # What the user says of a lone column outranks its name and the file's own predictions.
    if sides.low_is_positive and len(group.columns) == 1 and group.matched is not Matched.AS_CHOSEN:
        return _as_written(next(iter(group.columns.values())))
    if None not in group.columns:
        return _by_class(group, sides)
    column = group.columns[None]
    if group.also is not None:
        return _one_of_pair(column, group.also, sides, predicted)
    if predicted is None:
        return _as_written(column)
    values = column.numbers.values
    # A confidence may be a percentage without its sign.
    in_percent = says(column.name, known.CONFIDENCE | known.PROBABILITY) and np.any(values > 50)
    shares = hundredths(values) if in_percent and not np.any(values < 1) else values
    if _is_confidence(column.name, shares, predicted, sides):
        if sides.negative is None:
            raise InputError(
                f"{quote(column.name)} is the confidence in the predicted class, which says "
                f"nothing of {quote(sides.name_of(sides.positive))} where another was predicted. "
                "Choose the predicted classes alone, with no score.",
                option="prediction",
            )
        message = (
            f"{quote(column.name)} is the confidence in the predicted class. Where that is "
            f"{quote(sides.name_of(sides.negative))}, the score is 1 minus the confidence."
        )
        converted = _own_class_to_positive(shares, predicted)
        note = Note("confidence_converted", message)
        scale: Scale | None = None if shares is values else "percent"
        formula = Score("confidence", (column.name,), scale=scale)
        return Oriented((column,), converted, (note,), formula)
    if sides.negative is not None and _separates(-values, predicted):
        return _reversed(column, sides, Matched.BY_PREDICTIONS)
    return _as_written(column)


def _as_written(column: Column, *notes: Note) -> Oriented:
    return Oriented.of("score", (column,), *notes)


def _by_class(group: ScoreGroup, sides: Sides) -> Oriented:
    own, other = group.columns.get(sides.positive), group.columns.get(sides.negative)
    positive = quote(sides.name_of(sides.positive))
    if own is None and other is not None:
        return _reversed(other, sides, group.matched)
    if own is None:
        names = quote_all(column.name for column in group.columns.values())
        raise InputError(
            f"None of {names} is a score for {positive}. Choose another class or column.",
            option="positive",
        )
    if (
        other is not None
        and not sum_to_whole([own, other])
        and not _within_unit(own.numbers.values)
    ):
        message = f"The score for {positive} is {quote(own.name)} minus {quote(other.name)}."
        return Oriented.of("difference", (own, other), Note("score_difference", message))
    if len(group.columns) == 1:
        return _as_written(own)
    message = f"{quote(own.name)} is the score for {positive}, matched {group.matched}."
    return _as_written(own, Note("score_matched", message))


def _one_of_pair(first: Column, second: Column, sides: Sides, predicted: Floats | None) -> Oriented:
    """Choose between two columns that add up to one, and whose names hold no class."""
    tests: list[Callable[[Column], bool]] = [
        lambda column: predicted is not None and _separates(column.numbers.values, predicted),
    ]
    # Under a column "churn" of 0 and 1, "p_churn" points to 1 and "p_no_churn" to 0.
    if sides.positive in {"1", "true", "yes"}:
        target = set(subject(sides.label))
        tests.append(lambda column: not says(column.name, known.NEGATION))
        tests.append(lambda column: bool(target & set(words(column.name))))
    positive = quote(sides.name_of(sides.positive))
    for test in tests:
        if test(first) != test(second):
            own, other = (first, second) if test(first) else (second, first)
            message = (
                f"{quote(own.name)} is taken as the score for {positive}, not {quote(other.name)}."
            )
            return _as_written(own, Note("score_matched", message))
    lead = np.nansum((sides.truth - sides.truth.mean()) * first.numbers.values)
    pair = (first, second) if lead > 0 else (second, first)
    raise InputError(
        f"{quote(first.name)} and {quote(second.name)} add up to one, but nothing says which "
        f"is the score for {positive}. Choose it.",
        option="score",
        answers=(Answer(f"It is {quote(c.name)}", scores=(c.name,)) for c in pair),
    )


def _reversed(column: Column, sides: Sides, evidence: str) -> Oriented:
    values = column.numbers.values
    is_probability = _within_unit(values)
    message = (
        f"{quote(column.name)} is the score for {quote(sides.name_of(sides.negative or ''))} "
        f"(matched {evidence}), so the score for {quote(sides.name_of(sides.positive))} is "
        f"{'1 minus it' if is_probability else 'its negative'}."
    )
    own_scale = Answer("Keep the file's own scale", low_is_positive=True, scores_for=None)
    # Nobody asked for thresholds that must be typed with the other sign.
    is_surprise = not is_probability and evidence != Matched.AS_CHOSEN
    note = Note("score_complemented", message, is_surprise, () if is_probability else (own_scale,))
    turned = Oriented.of("one_minus" if is_probability else "negative", (column,), note)
    return replace(turned, values=complement_in_order(values)) if is_probability else turned


def _within_unit(values: Floats) -> bool:
    return not np.any(np.isfinite(values) & ((values < 0) | (values > 1)))


def _own_class_to_positive(values: Floats, predicted: Floats) -> Floats:
    answers = np.nan_to_num(predicted, nan=-1).astype(np.intp)
    return Score("confidence", classes=("0", "1"), positive="1").of([values], answers)


def _by_prediction(values: Floats, predicted: Floats) -> tuple[Floats, Floats]:
    usable: Bools = np.isfinite(values)
    return values[usable & (predicted == 0)], values[usable & (predicted == 1)]


def _separates(values: Floats, predicted: Floats) -> bool:
    """Return whether some threshold puts just the predicted positives above it."""
    low, high = _by_prediction(values, predicted)
    return bool(len(low) and len(high) and low.max() <= high.min() and low.min() < high.max())


def _is_confidence(name: str, values: Floats, predicted: Floats, sides: Sides) -> bool:
    low, high = _by_prediction(values, predicted)
    if not _within_unit(values) or len(low) == 0:
        return False
    stays_above_half = min(low.min(), high.min(initial=1)) >= 0.5
    if stays_above_half and says(name, known.CONFIDENCE):
        return True
    if _separates(values, predicted):
        return False
    # With more classes, or with a threshold other than 0.5, a confidence can be under a half.
    if sides.negative is None:
        return True
    converted = _own_class_to_positive(values, predicted)
    return bool(stays_above_half) or (
        _separates(converted, predicted) and not _separates(-values, predicted)
    )
