"""What `evaluate` accepts and what it refuses."""

import numpy as np
import pandas as pd
import pytest

from cutline.metrics import Confusion, InputError, evaluate

TRUTH, SCORES = [0, 1, 0, 1], [0.125, 0.25, 0.75, 0.875]


@pytest.mark.parametrize(
    "wrap",
    [
        tuple,
        np.array,
        np.ma.array,
        lambda values: np.array(values, np.float32),
        lambda values: np.array(values, ">f8"),
        lambda values: np.array(values)[:, None],
        lambda values: np.array(values).astype("S"),
        lambda values: [str(value) for value in values],
        lambda values: pd.Series(values, index=[3, 2, 1, 0]),
        lambda values: pd.Series(values).convert_dtypes(),
        lambda values: pd.Series(values, dtype="category"),
        pd.DataFrame,
    ],
)
def test_any_column_will_do_and_pairs_by_position(wrap):
    for model in (evaluate(wrap(TRUTH), SCORES), evaluate(TRUTH, wrap(SCORES))):
        assert (model.positive, model.at(0.25)) == ("1", Confusion(tp=2, fp=1, fn=0, tn=1))


def test_the_callers_arrays_are_neither_changed_nor_kept():
    scores = np.array(SCORES[::-1])
    model = evaluate(TRUTH, scores)
    assert scores.tolist() == SCORES[::-1]
    scores[:] = 0
    assert model.roc_auc.value == 0.25


@pytest.mark.parametrize(
    ("truth", "message"),
    [
        ([], "y_true is empty"),
        ([0, 1, 0], "y_true has 3 values but y_score has 4"),
        ([0, None, 1, None], "2 missing labels, the first at position 1"),
        (["a", "b", np.nan, "a"], "1 missing label, the first at position 2"),
        (["a", "b", "a", " "], "1 missing label, the first at position 3"),
        (np.ma.array(TRUTH, mask=[0, 1, 0, 0]), "1 missing label, the first at position 1"),
        ([[0], [1, 0], [0], [1]], "one value for each case"),
        ([np.zeros((2, 2)), np.zeros((2, 3))], "one value for each case"),
        (iter(TRUTH), "must be a list, an array or a Series, not list_iterator"),
        (["a", "b", "c", "a"], "3 classes: “a”, “b”, “c”"),
    ],
)
def test_bad_labels(truth, message):
    with pytest.raises(InputError, match=message):
        evaluate(truth, SCORES)


@pytest.mark.parametrize("argument", ["y_score", "counts", "weights"])
@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([1, np.nan, 1, np.inf], "2 missing or infinite values, the first at position 1"),
        ([1, 1, None, pd.NA], "2 missing or infinite values, the first at position 2"),
        (np.ma.array([1, 2, 3, 4], mask=[0, 0, 0, 1]), "1 missing or infinite value"),
        ([1, 1, "high", 1], "numbers only.*high"),
        ([1, 1, 10**400, 1], "numbers only"),
        ([1, 1, -1e306, 1], "Scale them down"),
        (np.array([1, 1j, 1, 1]), "real numbers"),
        (np.array(["2020", "NaT", "2021", "2022"], "datetime64[D]"), "real numbers"),
        (np.ones((4, 2)), r"shape is \(4, 2\)"),
        ([1, 1], "has 2"),
    ],
)
def test_bad_numbers(argument, values, message):
    with pytest.raises(InputError, match=f"{argument} .*{message}"):
        evaluate(TRUTH, **{"y_score": SCORES, argument: values})


@pytest.mark.parametrize(
    ("amounts", "message"),
    [
        ({"counts": [1, -1, 1, 1]}, "a negative count at position 1"),
        ({"counts": [1, 1, 0.5, 1]}, "not whole at position 2. Use fractions as weights"),
        ({"weights": [1, 1, 1, -0.1]}, "a negative weight at position 3"),
        ({"weights": [1e16, 1, 1, 1]}, "a weight above 1e"),
        ({"counts": [1, 1, 0, 0], "weights": [0, 0, 1, 1]}, "Every row has a count or weight"),
    ],
)
def test_bad_amounts(amounts, message):
    with pytest.raises(InputError, match=message):
        evaluate(TRUTH, SCORES, **amounts)
