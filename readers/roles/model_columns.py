"""The columns that hold a model's scores and its predicted classes, for one candidate truth."""

from collections.abc import Sequence

import numpy as np

from cutline.metrics.core.labels import is_number
from cutline.readers import vocabulary as known
from cutline.readers.column import Column
from cutline.readers.table import Table
from cutline.readers.vocabulary import says, subject, words

from .class_names import named_class
from .evidence import (
    agree_beyond_chance,
    is_output,
    is_top_label,
    separates_classes,
    shares_classes,
)
from .score_columns import named_alike

_MOST_UNNAMED_MODELS = 10
MOST_WEIGHED = 40
# Probabilities are often saved with two decimals.
_ROUNDING = 0.006


def mentions(output: Column, truth: Column) -> bool:
    """Return whether a name holds another's subject, as "Prediction (Churn)" and "pred_3c" can."""
    stem = " ".join(subject(truth.name))
    is_in_name = stem and f" {stem} " in f" {' '.join(words(output.name))} "
    if not (is_in_name and truth.holds_classes):
        return False
    # Orange names a model's predictions "kNN", and its scores "kNN (yes)".
    return is_output(output) or not named_class(output.name, truth.classes.keys)


def of_other_truths(label: Column, free: Sequence[Column]) -> list[Column]:
    """Return the outputs that are named after another column: spam_score, where abuse is judged."""
    truths = [c for c in free[: 5 * MOST_WEIGHED] if not (is_output(c) or c.is_fractional)]
    truths = sorted([label, *truths], key=lambda column: -len(subject(column.name)))
    owners = {
        column: next((t for t in truths if mentions(column, t)), None)
        for column in free[: 5 * MOST_WEIGHED]
        if is_output(column) or column.is_probability
    }
    # Beside a plain "label", a name such as age_score says what the model used.
    is_task = label in owners.values() or not says(label.name, known.TRUTH | known.LABEL)
    return [
        column
        for column, owner in owners.items()
        if owner and owner is not label and (is_task or says(owner.name, known.TRUTH | known.LABEL))
    ]


def find_predictions(table: Table, free: Sequence[Column], label: Column) -> list[Column]:
    """Return the columns of predicted classes, even those that code the classes in another way."""
    keys = label.classes.keys
    stems = {split[0] for c in free if (split := named_class(c.name, keys))}

    def is_named(column: Column) -> bool:
        if is_output(column):
            return not (says(column.name, known.SCORE) and column.is_numeric)
        name = words(column.name)
        # Beside "gold", a plain "label" is the model's; Orange names it after the model.
        plain = set(name) <= known.LABEL and says(label.name, known.TRUTH)
        after_model = says(column.name, known.MODEL) or " ".join(name) in stems
        return plain or after_model or is_top_label(column, table)

    named = [c for c in free if is_named(c) and not (c.is_identifier or c.is_fractional)]
    alike = [c for c in named if c.holds_classes and shares_classes(label, c)]
    alike = [c for c in alike if is_output(c) or not c.cells.equals(label.cells)]
    if alike:
        return alike
    fractions = [c for c in free if c.is_fractional and is_output(c)]
    if any(c.stays_above_half and says(c.name, known.CONFIDENCE) for c in fractions):
        # A confidence is in some predicted class, whatever its column is called.
        alike = [c for c in could_predict(free, label) if agree_beyond_chance(label, c)]
    # Scores can do without predictions that are coded otherwise, unless they are a confidence.
    if len(fractions) > 1 or (fractions and len(keys) <= 2 and not fractions[0].stays_above_half):
        return []
    # Against two classes, a prediction of 1 to 5 is a score.
    recoded = [c for c in named if not c.is_numeric or c.variety <= 2 or len(keys) > 2]
    return [c for c in recoded if is_output(c)] or (alike if len(alike) == 1 else [])


def could_predict(free: Sequence[Column], label: Column) -> list[Column]:
    """Return the columns that hold the truth's classes, whatever they are called."""
    classed = (c for c in free if not c.is_identifier and not says(c.name, known.COUNT))
    return [c for c in classed if c.holds_classes and shares_classes(label, c)]


def find_scores(
    free: Sequence[Column], label: Column, predictions: Sequence[Column]
) -> tuple[list[Column], list[Column]]:
    """Return the columns of scores or, where the names do not settle that, the candidates."""
    keys = label.classes.keys
    # A class may be called "error" or "loss", as bookkeeping is.
    worded = [key for key in keys if not is_number(key)]
    after_class = [c for c in free if c.is_fractional and named_class(c.name, worded)]
    of_class = set(after_class if after_class[1:] or any(map(is_output, after_class)) else ())
    numeric = [column for column in free if column in of_class or _could_be_scores(column)]
    probabilities = [column for column in numeric if column.is_probability]
    per_class = {c for each in named_alike(probabilities, keys) for c in each.values()}
    named = [c for c in numeric if c in per_class or _is_named_as_score(c, label)]
    if any(column.is_fractional for column in named):
        # Beside real scores, whole numbers are a credit score or a class's index.
        named = [c for c in named if c.is_fractional or _is_zero_or_one_score(c)]
    elif predictions and len(keys) > 2:
        # Another "prediction" in whole numbers is an index of the classes, and no confidence.
        named = [column for column in named if says(column.name, known.SCORE)]
    if any(column.is_probability for column in named):
        # Spark writes each model twice: as margins and as probabilities.
        named = [column for column in named if not _is_raw_output(column)]
    if probabilities and named and all(subject(c.name) and not c.is_fractional for c in named):
        # A "credit_score" may be the model's, or a feature of the model that gave the rest.
        return [], [*named, *probabilities]
    like_features = any(says(column.name, known.FEATURE) for column in probabilities)
    nothing_else = len(probabilities) == len(numeric) <= _MOST_UNNAMED_MODELS
    if named and nothing_else and not like_features and not any(map(is_output, named)):
        # Beside a column called just "xgb", one called "ours" is a model too.
        named = probabilities if all(says(c.name, known.MODEL) for c in named) else named
    if named:
        return [c for c in named if not _restates(c, named[:MOST_WEIGHED], label)], []
    if predictions:
        return [c for c in probabilities if any(separates_classes(c, p) for p in predictions[:5])][
            :1
        ], []
    # A "decile_score" or a "rank" restates a model's score, and may be all that there is of it.
    ranks = [c for c in free if says(c.name, known.RANKED) and c.is_numeric and not probabilities]
    if ranks:
        return [c for c in ranks if says(c.name, known.SCORE)], [*ranks, *numeric]
    if probabilities and not like_features and (len(probabilities) == 1 or nothing_else):
        return probabilities, []
    return numeric if len(numeric) == 1 and not is_as_few(numeric[0], label) else [], numeric


def is_as_few(column: Column, label: Column) -> bool:
    """Return whether a column has no more values than predictions of these classes would."""
    return column.holds_classes and column.variety <= len(label.classes.keys)


def _restates(column: Column, scores: Sequence[Column], label: Column) -> bool:
    """Return whether this copies the probability of a named, the likelier or the true class."""
    if not column.is_probability or named_class(column.name, label.classes.keys):
        return False
    values = column.sampled_numbers
    folded = column.stays_above_half or says(column.name, known.TRUTH)
    for other in scores:
        theirs = other.sampled_numbers
        is_copy = values.tobytes() == theirs.tobytes()
        if is_copy and named_class(other.name, label.classes.keys):
            return True
        if folded and not other.stays_above_half and not says(other.name, known.TRUTH):
            same = np.isclose(values, theirs, atol=_ROUNDING)
            opposite = np.isclose(values, 1 - theirs, atol=_ROUNDING)
            if np.all(same | opposite | np.isnan(values)):
                return bool((same & ~opposite).any() and (opposite & ~same).any())
    return False


def _could_be_scores(column: Column) -> bool:
    if says(column.name, known.DERIVED) or not column.is_numeric:
        return False
    if says(column.name, known.SPENT) and not says(column.name, known.SCORE | known.MODEL):
        return False
    return is_output(column) or not (column.is_identifier or says(column.name, known.BOOKKEEPING))


def _is_raw_output(column: Column) -> bool:
    """Return whether it holds margins or logits that carry no model's name."""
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
