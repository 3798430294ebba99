"""Which columns hold predicted classes and which hold scores, once the truth is known."""

from collections.abc import Sequence

import numpy as np

from cutline.metrics.core.labels import is_number
from cutline.metrics.errors import Answer, InputError, quote, quote_all

from .. import vocabulary as known
from ..column import Column
from ..table import Table
from ..vocabulary import says, subject, words
from .class_names import named_class
from .evidence import (
    agreement,
    chance,
    decides,
    go_together,
    is_output,
    is_top_label,
    may_be_predicted,
    shares_classes,
)
from .score_columns import named_alike

_MOST_UNNAMED_MODELS = 10
_MOST_WEIGHED = 40
# Probabilities are often saved with two decimals.
_ROUNDING = 0.006


def infer_predictions(table: Table, free: Sequence[Column], label: Column) -> list[Column]:
    """The columns of predicted classes."""
    stems = {split[0] for c in free if (split := named_class(c.name, label.classes.keys))}

    def is_named(column: Column) -> bool:
        if is_output(column):
            return may_be_predicted(column)
        name = words(column.name)
        # Beside "gold", a plain "label" is the model's; Orange names it after the model.
        plain = set(name) <= known.LABEL and says(label.name, known.TRUTH)
        after_model = says(column.name, known.MODEL) or " ".join(name) in stems
        return plain or after_model or is_top_label(column, table)

    def could_be(column: Column) -> bool:
        return not column.is_identifier and column.holds_classes and shares_classes(label, column)

    named = [column for column in free if is_named(column) and could_be(column)]
    if not named and any(c.never_doubts and says(c.name, known.CONFIDENCE) for c in free):
        # A confidence is in some predicted class, whatever its column is called.
        alike = [c for c in free if could_be(c) and go_together(label, c)]
        named = alike if len(alike) == 1 else []
    free = [column for column in free if not says(column.name, known.COUNT)]
    if named or len(free) > 2:
        return [column for column in named if not _is_copy(column, label)]
    others = [column for column in free if not column.is_identifier]
    lone = len(others) == 1 and not says(others[0].name, known.SCORE) and could_be(others[0])
    return others if lone else []


def infer_scores(
    table: Table, free: Sequence[Column], label: Column, predictions: Sequence[Column]
) -> list[Column]:
    """The columns of scores; none if the file holds predicted classes only."""
    numeric = [column for column in free if _could_be_scores(column)]
    fractions = [column for column in numeric if column.is_probability]
    per_class = {c for each in named_alike(fractions, label.classes.keys) for c in each.values()}
    named = [c for c in numeric if c in per_class or _is_named_as_score(c, label)]
    if any(column.is_fractional for column in named):
        # Beside real scores, whole numbers are a credit score or a class's index.
        named = [c for c in named if c.is_fractional or _is_zero_or_one_score(c)]
    if any(column.is_probability for column in named):
        # Spark writes each model twice: as margins and as probabilities.
        named = [column for column in named if not _is_raw_output(column)]
    probabilities = [column for column in numeric if column.is_probability]
    if probabilities and named and all(subject(c.name) and not c.is_fractional for c in named):
        # A "credit_score" may be the model's, or a feature of the model that gave the rest.
        raise _ambiguous_scores(table, [*named, *probabilities], label)
    like_features = any(says(column.name, known.FEATURE) for column in probabilities)
    nothing_else = len(probabilities) == len(numeric) <= _MOST_UNNAMED_MODELS
    if named and nothing_else and not like_features and not any(map(is_output, named)):
        # Beside a column called just "xgb", one called "ours" is a model too.
        named = probabilities if all(says(c.name, known.MODEL) for c in named) else named
    if named:
        return [column for column in named if not _restates(column, named[:_MOST_WEIGHED], label)]

    if predictions:
        return [c for c in probabilities if any(decides(c, p) for p in predictions[:5])][:1]
    # A "decile_score" or a "rank" restates a model's score, and may be all that there is of it.
    derived = [c for c in free if says(c.name, known.RANKED) and c.is_numeric]
    if not probabilities and (as_score := [c for c in derived if says(c.name, known.SCORE)]):
        return as_score
    if not probabilities and derived:
        raise _ambiguous_scores(table, [*derived, *numeric], label)
    if len(numeric) == 1:
        return numeric
    if probabilities and not like_features and (len(probabilities) == 1 or nothing_else):
        return probabilities
    if numeric:
        raise _ambiguous_scores(table, numeric, label)
    raise table.refusal(
        f"No column holds scores, or predictions in the classes of {quote(label.name)}. "
        "Choose one, or add one to the file.",
        "score",
    )


def _ambiguous_scores(table: Table, candidates: Sequence[Column], label: Column) -> InputError:
    """The question lists first those that are named as scores, and those that know the truth."""
    weighed = sorted(candidates, key=lambda column: not is_output(column))[:_MOST_WEIGHED]
    weighed.sort(key=lambda column: (not is_output(column), chance(label, column)))
    names = [column.name for column in dict.fromkeys([*weighed, *candidates])]
    answers = (Answer(f"The scores are {quote(name)}", scores=(name,)) for name in names[:12])
    question = f"Any of {quote_all(names, 12)} could be a model's scores. Choose which."
    return table.refusal(question, "score", answers)


def _restates(column: Column, scores: Sequence[Column], label: Column) -> bool:
    """Whether this copies a class's probability, or is that of the likelier or the true class."""
    if not column.is_probability or named_class(column.name, label.classes.keys):
        return False
    values = column.sampled_numbers
    folded = column.never_doubts or says(column.name, known.TRUTH)
    for other in scores:
        theirs = other.sampled_numbers
        is_copy = values.tobytes() == theirs.tobytes()
        if is_copy and named_class(other.name, label.classes.keys):
            return True
        if folded and not other.never_doubts and not says(other.name, known.TRUTH):
            same = np.isclose(values, theirs, atol=_ROUNDING)
            opposite = np.isclose(values, 1 - theirs, atol=_ROUNDING)
            if np.all(same | opposite | np.isnan(values)):
                return bool((same & ~opposite).any() and (opposite & ~same).any())
    return False


def of_another_truth(label: Column, free: Sequence[Column]) -> list[Column]:
    """Beside true_5c and true_3c, pred_3c_forest is judged against the second alone."""

    def has(column: Column, truth: Column) -> bool:
        return f" {' '.join(subject(truth.name))} " in f" {' '.join(words(column.name))} "

    truths = [c for c in (label, *free) if says(c.name, known.TRUTH) and subject(c.name)]
    outputs = list(filter(is_output, free)) if label in truths[:1] else []
    if not any(has(column, label) for column in outputs):
        return []
    others = truths[1:_MOST_WEIGHED]
    return [c for c in outputs if not has(c, label) and any(has(c, other) for other in others)]


def _is_copy(column: Column, label: Column) -> bool:
    return not is_output(column) and agreement(label.classes, column.classes) == 1


def _could_be_scores(column: Column) -> bool:
    if says(column.name, known.DERIVED) or not column.is_numeric:
        return False
    if says(column.name, known.SPENT) and not says(column.name, known.SCORE | known.MODEL):
        return False
    return is_output(column) or not (column.is_identifier or says(column.name, known.BOOKKEEPING))


def _is_raw_output(column: Column) -> bool:
    """Margins or logits that carry no model's name."""
    rest = [word for word in subject(column.name) if word not in known.RAW and not word.isdigit()]
    return says(column.name, known.RAW) and not rest and not column.is_probability


def _is_zero_or_one_score(column: Column) -> bool:
    values = column.sampled_numbers
    return says(column.name, known.SCORE | known.MODEL) and not np.any((values < 0) | (values > 1))


def _is_named_as_score(column: Column, label: Column) -> bool:
    if says(column.name, known.SCORE | known.PREDICTED):
        return True
    if not column.is_fractional:
        return False
    named = named_class(column.name, label.classes.keys)
    after_class = named is not None and (not named[0] or not is_number(named[1]))
    return (after_class and column.is_probability) or says(column.name, known.MODEL)
