"""Columns of counts and of sampling weights."""

import numpy as np
import pytest
from sample_files import cases, load, notes, refusal
from sklearn.metrics import roc_auc_score

from cutline.analysis.loaded import Loaded

SAMPLE = cases()
AMOUNTS = np.random.default_rng(3).integers(0, 5, len(SAMPLE.truth))


def roc_auc(predictions):
    return Loaded(predictions).models[0].model.roc_auc


def test_counts_equal_repeated_rows():
    table = SAMPLE.frame()
    counted = roc_auc(load(table.assign(n=AMOUNTS), count="n"))
    repeated = roc_auc(load(table.loc[table.index.repeat(AMOUNTS)]))
    assert (counted.value, counted.low) == pytest.approx((repeated.value, repeated.low))


def test_weights_match_scikit_learn():
    weighted = roc_auc(load(SAMPLE.frame().assign(w=AMOUNTS / 3), weight="w"))
    expected = roc_auc_score(SAMPLE.truth, SAMPLE.p1, sample_weight=AMOUNTS)
    assert weighted.value == pytest.approx(expected)


def test_counts_decide_which_class_is_rarer():
    assert load("y,p,n\ncat,0.2,90\ndog,0.7,2\ndog,0.6,3\n", count="n").positive == "dog"


def test_counts_with_thousands_separators():
    predictions = load("y;p;n\n0;0,25;12.500\n1;0,5;40\n", count="n")
    assert predictions.counts.tolist() == [12500, 40]


@pytest.mark.parametrize("role", ["count", "weight"])
def test_zero_or_nothing_removes_the_row(role):
    predictions = load("y,p,n\n0,0.2,0\n1,0.7,2\n0,0.6,\n0,0.1,1\n", **{role: "n"})
    assert predictions.positions.tolist() == [1, 3]
    assert f"the {role} is zero (row 2)" in notes(predictions)["rows_dropped"]


@pytest.mark.parametrize(("role", "amount"), [("count", "-1"), ("weight", "-1"), ("count", "1.5")])
def test_an_impossible_amount_is_refused_with_its_row(role, amount):
    error = refusal(f"y,p,n\n0,0.2,1\n1,0.7,{amount}\n", **{role: "n"})
    assert error.option == role
    assert f"{amount} in row 3" in str(error)


def test_amounts_are_never_assumed_but_are_pointed_out():
    predictions = load(SAMPLE.frame().assign(weight=AMOUNTS))
    assert predictions.weights is None
    assert "“weight”" in notes(predictions)["columns_unused"]
