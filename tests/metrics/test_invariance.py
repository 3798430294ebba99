"""Changes to the input that must leave every metric in the catalogue as it was."""

from dataclasses import astuple

import numpy as np
import pytest
from made_cases import AMOUNTS, COUNTS, ROWS, SCORES, TRUTH, WEIGHTS

from cutline.metrics import CATALOGUE, evaluate
from cutline.metrics.metric import Area, CountMetric

TIED = SCORES["ties"]
CUT = 0.6


def assert_same(found, expected, keys=CATALOGUE):
    assert expected["mcc"].low is not None
    for key in keys:
        assert astuple(found[key]) == pytest.approx(astuple(expected[key]), abs=1e-10), key


@pytest.mark.parametrize("amounts", AMOUNTS)
def test_row_order(amounts):
    order = np.random.default_rng(1).permutation(ROWS)
    shuffled = {name: values[order] for name, values in AMOUNTS[amounts].items()}
    assert_same(
        evaluate(TRUTH[order], TIED[order], **shuffled).metrics(CUT),
        evaluate(TRUTH, TIED, **AMOUNTS[amounts]).metrics(CUT),
    )


@pytest.mark.parametrize("names", [("stay", "churn"), (1, 0), (False, True), (2.5, -3), ("a", "é")])
def test_relabelling(names):
    relabelled = evaluate([names[label] for label in TRUTH], TIED, positive=names[1])
    assert_same(relabelled.metrics(CUT), evaluate(TRUTH, TIED).metrics(CUT))


@pytest.mark.parametrize("amounts", ["plain", "both"])
@pytest.mark.parametrize(
    "rising",
    [np.exp, lambda s: s * s * s, lambda s: 1e300 * s, lambda s: 1e-300 * s, lambda s: s - 99],
)
def test_increasing_transforms(rising, amounts):
    between_scores = 0.55
    assert_same(
        evaluate(TRUTH, rising(TIED), **AMOUNTS[amounts]).metrics(rising(between_scores)),
        evaluate(TRUTH, TIED, **AMOUNTS[amounts]).metrics(between_scores),
        [key for key, metric in CATALOGUE.items() if isinstance(metric, CountMetric | Area)],
    )


@pytest.mark.parametrize("weighted", [False, True])
def test_counts_equal_repeated_rows(weighted):
    rows = np.repeat(np.arange(ROWS), COUNTS)
    assert_same(
        evaluate(TRUTH, TIED, counts=COUNTS, weights=WEIGHTS if weighted else None).metrics(CUT),
        evaluate(TRUTH[rows], TIED[rows], weights=WEIGHTS[rows] if weighted else None).metrics(CUT),
    )


@pytest.mark.parametrize("scale", [1e-250, 1e-90, 0.37, 1e12])
def test_scaled_weights(scale):
    assert_same(
        evaluate(TRUTH, TIED, weights=WEIGHTS * scale).metrics(CUT),
        evaluate(TRUTH, TIED, weights=WEIGHTS).metrics(CUT),
    )


@pytest.mark.parametrize("amount", ["counts", "weights"])
def test_a_row_with_an_amount_of_zero_is_absent(amount):
    padded = evaluate([*TRUTH, "other"], [*TIED, 99], **{amount: [*COUNTS, 0]})
    assert_same(padded.metrics(), evaluate(TRUTH, TIED, **{amount: COUNTS}).metrics())


def test_swapping_the_classes_and_the_direction_mirrors_the_metrics():
    forward = evaluate(TRUTH, TIED).metrics(0.55)
    mirrored = evaluate(TRUTH, -TIED, positive=0).metrics(-0.55)
    twins = {"recall": "specificity", "precision": "npv", "fpr": "fnr"}
    twins |= {key: key for key in ("accuracy", "balanced_accuracy", "mcc", "kappa", "roc_auc")}
    for key, twin in twins.items():
        assert forward[key].value == pytest.approx(mirrored[twin].value), key
