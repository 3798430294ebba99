from itertools import product

import numpy as np
import pytest
from made_cases import with_counts

from cutline.metrics import CATALOGUE, Estimate, InputError, Model, evaluate
from cutline.metrics.core.sample import Sample
from cutline.metrics.ranking import Ranking

AREAS = "roc_auc average_precision pr_auc_trapezoid"
RATIOS = "lr_positive lr_negative diagnostic_odds_ratio"


@pytest.mark.parametrize(
    ("counts", "keys", "reason"),
    [
        ((0, 0, 3, 5), "precision mcc lr_positive diagnostic_odds_ratio", "no case is flagged"),
        ((3, 5, 0, 0), "npv mcc lr_negative diagnostic_odds_ratio", "every case is flagged"),
        (
            (0, 3, 0, 5),
            f"recall fnr balanced_accuracy mcc {AREAS} {RATIOS}",
            "there are no positive cases",
        ),
        (
            (3, 0, 5, 0),
            f"specificity fpr balanced_accuracy mcc {AREAS} {RATIOS}",
            "there are no negative cases",
        ),
    ],
)
def test_an_empty_total_leaves_just_these_undefined(counts, keys, reason):
    found = with_counts(*counts).metrics()
    assert {key for key in found if found[key].reason == reason} == set(keys.split())
    for key in keys.split():
        assert found[key] == Estimate(None, reason=reason)


def test_only_true_negatives():
    found = with_counts(0, 0, 0, 5).metrics()
    assert found["f1"].reason == "no case is positive and none is flagged"
    assert found["kappa"].reason == "there are no positive cases"
    assert found["accuracy"].value == 1


@pytest.mark.parametrize("weights", [None, [0.5, 1, 2, 4]])
def test_every_small_table_gives_a_value_in_range_or_a_reason(weights):
    for counts in list(product([0, 1, 4], repeat=4))[1:]:
        model = evaluate([1, 0, 1, 0], [0.9, 0.8, 0.2, 0.1], counts=counts, weights=weights)
        for key, found in model.metrics().items():
            assert (found.value is None) == bool(found.reason), (key, counts)
            assert (found.low is None) == (found.high is None), (key, counts)
            rising = [CATALOGUE[key].lowest, found.low, found.value, found.high]
            rising = [x for x in (*rising, CATALOGUE[key].highest) if x is not None]
            assert (np.diff(rising) >= 0).all(), (key, counts)


def test_curves_and_searches_need_both_classes():
    model = evaluate([0, 0], [0.2, 0.7])
    for ask in (model.roc_curve, model.pr_curve, lambda: model.best_threshold("f1")):
        with pytest.raises(InputError, match="no positive cases"):
            ask()


def test_hard_predictions_have_no_areas_and_ignore_the_threshold():
    ranking = Ranking(Sample(np.array([True, True, False])), np.array([1.0, 0.0, 0.0]))
    model = Model(ranking, has_scores=False)
    assert model.at(0).tp == model.at(5).tp == 1
    for key in AREAS.split():
        assert "classes, not scores" in model.metrics()[key].reason
