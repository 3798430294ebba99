"""`evaluate_labels`: from indicator matrices in memory to a LabelModel."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import scipy
from numpy.typing import ArrayLike

from cutline.metrics.core.inputs import as_amounts, as_groups, as_numbers
from cutline.metrics.core.sample import Sample
from cutline.metrics.errors import InputError, quote
from cutline.metrics.model import Model
from cutline.metrics.ranking import Ranking

from .model import LabelModel, usual_threshold
from .truth import MOST_LABELS


def evaluate_labels(
    y_true: ArrayLike,
    y_score: ArrayLike | None = None,
    *,
    y_pred: ArrayLike | None = None,
    labels: Sequence[object] | None = None,
    counts: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    name: str = "model",
    groups: ArrayLike | None = None,
) -> LabelModel:
    """Judge a model that may give a case several labels, from a column for each label.

    `y_true` and `y_pred` hold 0 and 1, and a missing truth costs only its own label. `y_score`
    may also be the list that a multi-output estimator's `predict_proba` gives.

    >>> model = evaluate_labels([[1, 1], [0, 1], [1, 0]], [[0.9, 0.8], [0.2, 0.4], [0.7, 0.1]])
    >>> model.metrics()["micro_recall"].value, model.metrics({"1": 0.4})["subset_accuracy"].value
    (0.75, 1.0)
    """
    if (y_score is None) == (y_pred is None):
        raise InputError("Give either y_score or y_pred, with a column for each label.")
    what, given = ("y_score", y_score) if y_pred is None else ("y_pred", y_pred)
    truth = by_label(y_true, "y_true")
    outputs = aligned(by_label(given, what), truth, what)
    names = names_for(truth, labels)
    kept, repeats, sampling = as_amounts(counts, weights, len(truth))
    together = as_groups(groups, len(truth))
    groups = None if together is None else together[kept]
    sample = Sample(np.ones(len(truth), bool)[kept], repeats, sampling, groups=groups)
    each, known = {}, []
    columns = [as_numbers(outputs.iloc[:, at], what, len(truth)) for at in range(len(names))]
    usual = usual_threshold(columns)
    for at, label in enumerate(names):
        own = _indicator(truth.iloc[:, at], "y_true")[kept]
        if y_pred is not None:
            _indicator(outputs.iloc[:, at], what)
        if not (rows := ~np.isnan(own)).any():
            raise InputError(f"y_true has no value for {quote(label)}. Leave that label out.")
        ranking = Ranking(sample.with_truth(own == 1).among(rows), columns[at][kept][rows])
        sides: dict[str, Any] = {"positive": label, "negative": f"not {label}"}
        each[label] = Model(
            ranking, name=name, has_scores=y_pred is None, own_threshold=usual, **sides
        )
        known.append(rows)
    return LabelModel(each, known, sample, name)


def by_label(given: Any, what: str) -> pd.DataFrame:
    """Return a table, from a matrix or a list of each label's probabilities of no and yes."""
    if isinstance(given, list | tuple) and given and np.ndim(given[0]) == 2:
        if any(np.shape(each) != (len(given[0]), 2) for each in given):
            raise InputError(
                f"Each array in {what} must have a row for each case, and two columns."
            )
        given = np.column_stack([np.asarray(each)[:, 1] for each in given])
    try:
        shape = np.shape(given)
    except ValueError:
        shape = ()
    if len(shape) != 2 or shape[1] < 2:
        raise InputError(
            f"{what} must have a row for each case and a column for each of two labels or more. "
            "MultiLabelBinarizer makes that of lists of tags."
        )
    if shape[1] > MOST_LABELS:
        raise InputError(f"{what} has more than the limit of {MOST_LABELS:,} labels. Give fewer.")
    if isinstance(given, pd.DataFrame):
        return given
    names = getattr(given, "column_names", getattr(given, "columns", None))
    return pd.DataFrame(
        given.toarray() if scipy.sparse.issparse(given) else np.asarray(given), columns=names
    )


def aligned(outputs: pd.DataFrame, truth: pd.DataFrame, what: str) -> pd.DataFrame:
    """Return the outputs in the order of the labels: by name, if each is named after one."""
    if outputs.shape != truth.shape:
        raise InputError(
            f"The true labels have the shape {truth.shape}, but {what} has {outputs.shape}. Give "
            "both a row for each case and a column for each label."
        )
    is_default = isinstance(outputs.index, pd.RangeIndex) and outputs.index.step == 1
    if (
        not (is_default or outputs.index.equals(truth.index))
        and outputs.index.isin(truth.index).all()
    ):
        raise InputError(
            f"The true labels and {what} have the same index in different orders. To pair them by "
            "it, reindex one by the other; to pair them by position, give .to_numpy()."
        )
    names = [str(name).casefold() for name in truth.columns]
    # The longest that fits, since "p_severe_toxic" is not for "toxic".
    meant = [
        max(
            (at for at, name in enumerate(names) if name in str(own).casefold()),
            key=lambda at: len(names[at]),
            default=-1,
        )
        for own in outputs.columns
    ]
    is_named = sorted(meant) == list(range(len(names)))
    return outputs.iloc[:, np.argsort(meant)] if is_named else outputs


def names_for(truth: pd.DataFrame, labels: Sequence[object] | None) -> list[str]:
    names = [str(each) for each in (truth.columns if labels is None else labels)]
    if not len(names) == len({*names}) == truth.shape[1]:
        raise InputError(f"Give {truth.shape[1]:,} different names as labels, one for each column.")
    own = [*map(str, truth.columns)]
    return own if {*own} == {*names} else names


def _indicator(column: "pd.Series[Any]", what: str) -> np.typing.NDArray[np.float64]:
    if not column.dropna().isin([0, 1, False, True]).all():
        raise InputError(f"{what} must hold only 0 and 1, with one column for each label.")
    return column.astype(object).where(column.notna(), np.nan).to_numpy(float)
