"""`evaluate_classes`: from labels and answers in memory to a ClassModel."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from cutline.metrics.core.arrays import Floats
from cutline.metrics.core.inputs import as_amounts, as_classes, as_groups, as_numbers
from cutline.metrics.core.labels import Classes, class_keys, tidy, twins
from cutline.metrics.core.probabilities import as_probabilities
from cutline.metrics.errors import InputError, quote_all

from .model import ClassModel


def evaluate_classes(
    y_true: ArrayLike,
    y_score: ArrayLike | None = None,
    *,
    y_pred: ArrayLike | None = None,
    confidence: ArrayLike | None = None,
    classes: Sequence[object] | None = None,
    counts: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    name: str = "model",
    groups: ArrayLike | None = None,
) -> ClassModel:
    """Judge a model from `y_score`, with a column for each class, or from `y_pred`.

    The columns hold probabilities or logits, in the order of `classes`, or else of
    scikit-learn's `classes_`. `confidence` goes with `y_pred`.

    >>> evaluate_classes(list("aabc"), y_pred=list("abbc")).metrics()["accuracy"].value
    0.75
    """
    if (y_score is None) == (y_pred is None):
        raise InputError("Give either y_score, with a column for each class, or y_pred.")
    labels = as_classes(y_true, "y_true", keep_twins=True)
    rows = len(labels.codes)
    kept, repeats, sampling = as_amounts(counts, weights, rows)
    together = as_groups(groups, rows)
    answers = None if y_pred is None else as_classes(y_pred, "y_pred", rows, keep_twins=True)
    listed = [tidy(each) for each in (() if classes is None else classes)]
    # As in a file, "a" and "A" are two classes if the model tells them apart too.
    width = 0 if y_score is None else np.shape(y_score)[-1:]
    spoken = labels.names if width == (len(labels.keys),) else ()
    apart = twins(listed) | twins({*labels.names} & {*(answers.names if answers else spoken)})
    labels, answers = _merged(labels, apart), answers and _merged(answers, apart)
    seen = [labels] if answers is None else [labels, answers]
    names = {key: n for each in seen for key, n in zip(each.keys, each.names, strict=True)}
    if classes is None:
        given_as = _first_labels(y_true, labels)
        given_as |= {} if y_pred is None or answers is None else _first_labels(y_pred, answers)
        order = sorted(names, key=lambda key: (isinstance(given_as[key], str), given_as[key]))
        names = {key: names[key] for key in order}
    else:
        given = dict(zip(class_keys(listed, apart), listed, strict=True))
        if unknown := [names[key] for key in names if key not in given]:
            raise InputError(f"classes lacks {quote_all(unknown)}. List every class.")
        names = given
    keys = list(names)
    truth, *predicted = (np.array([keys.index(k) for k in c.keys])[c.codes[kept]] for c in seen)
    probabilities = None if y_score is None else _probabilities(y_score, rows, len(keys))[:, kept]
    return ClassModel(
        list(names.values()),
        truth,
        predicted[0] if probabilities is None else probabilities.argmax(axis=0),
        probabilities=probabilities,
        confidence=None if confidence is None else as_numbers(confidence, "confidence", rows)[kept],
        counts=repeats,
        weights=sampling,
        name=name,
        groups=None if together is None else together[kept],
    )


def _merged(labels: Classes, apart: set[str]) -> Classes:
    keys = class_keys(labels.names, apart)
    is_same = tuple(keys) == labels.keys
    return labels if is_same else Classes.from_spellings(labels.codes, labels.names, keys)


def _first_labels(given: ArrayLike, classes: Classes) -> dict[str, Any]:
    """Return each class as given, since scikit-learn sorts "10" before "2" and "Z" before "a"."""
    firsts = pd.Series(classes.codes).drop_duplicates().sort_values().index
    labels = np.asarray(given, object if isinstance(given, list | tuple) else None).ravel()[firsts]
    sortable = (each if isinstance(each, Real) else tidy(each) for each in labels)
    return dict(zip(classes.keys, sortable, strict=True))


def _probabilities(y_score: ArrayLike, rows: int, classes: int) -> Floats:
    table = np.asarray(y_score)
    if table.shape != (rows, classes):
        raise InputError(
            f"y_score must have {rows:,} rows and {classes:,} columns, one for each class, but its "
            f"shape is {table.shape}. If a class has no cases, list them all in classes."
        )
    columns = np.stack([as_numbers(column, "y_score", rows) for column in table.T])
    return as_probabilities(columns)[0]
