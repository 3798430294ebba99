"""Intervals where a sample shows no errors, or few positives."""

import numpy as np
import pytest
from scipy import stats

from cutline.metrics import Costs, evaluate, evaluate_classes

DESIGNS = ["independent", "counts", "weights", "groups"]


def keywords(design, rows):
    return {
        "independent": {},
        "counts": {"counts": np.full(rows, 2)},
        "weights": {"weights": np.random.default_rng(0).lognormal(0, 0.5, rows)},
        "groups": {"groups": np.arange(rows) // 2},
    }[design]


def ranked(positives, negatives, wrong_pairs=0):
    truth = np.repeat([0, 1], [negatives, positives])
    scores = np.arange(len(truth), dtype=float)
    scores[negatives] -= wrong_pairs + 0.5
    return truth, scores


def wilson(hits, cases):
    return tuple(stats.binomtest(hits, cases).proportion_ci(method="wilson"))


@pytest.mark.parametrize("key", ["roc_auc", "average_precision"])
@pytest.mark.parametrize("design", DESIGNS)
def test_one_wrong_pair_barely_moves_a_perfect_rankings_interval(design, key):
    perfect, nearly = (
        evaluate(*ranked(200, 1300, wrong), **keywords(design, 1500)).metric(key)
        for wrong in (0, 1)
    )
    assert 0.95 < perfect.low < perfect.high == 1
    assert perfect.low - 0.001 < nearly.low <= perfect.low
    assert nearly.value <= nearly.high <= 1


def test_roc_aucs_interval_is_the_same_whichever_class_is_positive():
    truth, scores = ranked(8, 300, 5)
    found, swapped = evaluate(truth, scores).roc_auc, evaluate(1 - truth, scores).roc_auc
    assert (found.low, found.high) == pytest.approx((1 - swapped.high, 1 - swapped.low))


def test_four_cases_in_order_may_be_luck():
    assert evaluate(*ranked(2, 2)).roc_auc.low < 0.5


@pytest.mark.parametrize("design", DESIGNS)
def test_many_classes_ranked_perfectly_have_an_interval(design):
    truth = np.repeat([0, 1, 2], 100)
    found = evaluate_classes(truth, np.eye(3)[truth], **keywords(design, 300)).metrics()
    for key in ("roc_auc_ovr", "balanced_accuracy", "accuracy", "top_2_accuracy"):
        assert 0.95 < found[key].low < found[key].high == 1, key


@pytest.mark.parametrize("design", DESIGNS)
def test_a_rare_class_without_errors_leaves_balanced_accuracy_unsure(design):
    truth = np.repeat([0, 1, 2], [500, 500, 4])
    answers = np.where(np.arange(1004) < 3, 1, truth)
    given = keywords(design, 1004)
    many = evaluate_classes(truth, y_pred=answers, **given).metrics()
    assert 0.7 < many["balanced_accuracy"].low == many["macro_recall"].low < 0.9
    two = evaluate(truth == 2, (truth == 2) | (answers != truth), **given)
    assert 0.4 < two.metric("balanced_accuracy").low < 0.85


@pytest.mark.parametrize("key", ["recall", "precision", "fnr"])
def test_a_rate_at_its_end_under_equal_weights_is_close_to_wilsons(key):
    truth, scores = ranked(12, 100)
    found = evaluate(truth, scores, weights=np.full(112, 7.0)).metric(key, 99.2)
    assert (found.low, found.high) == pytest.approx(wilson(12 * (key != "fnr"), 12), abs=0.02)


def test_a_perfect_precision_allows_for_the_weight_of_thinned_negatives():
    truth, scores = ranked(40, 100)
    weighted = evaluate(truth, scores, weights=np.where(truth, 1.0, 10.0))
    for model in (weighted, evaluate(truth, scores).what_if(prevalence=40 / 1040)):
        assert model.metric("precision", 99.2).low == pytest.approx(wilson(4, 4)[0], abs=0.03)


def test_average_precision_with_rare_positives_is_narrow():
    truth = np.repeat([1, 0], [20, 20_000])
    found = evaluate(truth, np.random.default_rng(0).normal(truth)).average_precision
    assert found.low < found.value < found.high < 0.08


@pytest.mark.parametrize("design", DESIGNS)
def test_a_cost_stays_above_the_least_possible_and_allows_for_a_dear_miss(design):
    model = evaluate(*ranked(50, 500), **keywords(design, 550)).with_costs(Costs(fp=1, fn=100))
    none, one_alarm, one_miss = (model.metric("cost", cut) for cut in (499.2, 499, 500))
    assert none.low == none.value == 0
    assert 0 < one_miss.low < one_miss.value
    assert min(none.high, one_alarm.high) > 300


def test_a_gain_can_be_greater_in_another_sample():
    found = evaluate(*ranked(50, 500)).with_costs(Costs(tp=-10, fp=1)).metric("cost", 499.2)
    assert found.low < found.value == -500


@pytest.mark.parametrize("weighted", [False, True])
def test_coverage_where_a_third_of_samples_miss_no_positive(weighted):
    rng, truth, held = np.random.default_rng(0), np.repeat([1, 0], [10, 100]), []
    gap, cut = 2.9, 1.645
    recall, specificity = stats.norm.cdf([gap - cut, cut])
    truths = {
        "recall": recall,
        "balanced_accuracy": (recall + specificity) / 2,
        "roc_auc": stats.norm.cdf(gap / np.sqrt(2)),
    }
    for _ in range(200):
        weights = rng.lognormal(0, 0.7, len(truth)) if weighted else None
        model = evaluate(truth, rng.normal(gap * truth), weights=weights)
        found = {key: model.metric(key, cut) for key in truths}
        held.append([found[key].low <= true <= found[key].high for key, true in truths.items()])
    assert np.mean(held, axis=0).min() >= 0.92


@pytest.mark.parametrize("key", ["macro_f1", "macro_precision", "weighted_f1", "mcc", "kappa"])
@pytest.mark.parametrize("design", DESIGNS)
def test_many_classes_with_no_errors_are_not_known_to_have_none(design, key):
    truth = np.repeat([0, 1, 2], [300, 300, 4])
    judged = evaluate_classes(truth, y_pred=truth, **keywords(design, len(truth)))
    found = judged.matrix_metrics[key]
    # With one more case, a false alarm for the rare class, the sample would be as likely.
    unlucky = evaluate_classes([*truth, 0], y_pred=[*truth, 2]).matrix_metrics[key].value
    assert found.low < unlucky < found.high == pytest.approx(1)
