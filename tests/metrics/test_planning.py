import numpy as np
import pytest
from scipy import stats

from cutline.metrics import CATALOGUE, InputError, cases_needed, compare, evaluate
from cutline.metrics.planning import times_to_settle, to_narrow


def model_of(rng, rows, gap=1.2, copies=1):
    truth = rng.random(rows) < 0.2
    scores = gap * truth + rng.normal(size=rows)
    groups = np.repeat(np.arange(rows), copies) if copies > 1 else None
    return evaluate(np.repeat(truth, copies), np.repeat(scores, copies), groups=groups)


def needed_by(model, key, width):
    return to_narrow(model, model.at(0.6), CATALOGUE[key], model.metric(key, 0.6), width)


def test_assumed_rates_give_about_buderers_numbers():
    recall, specificity, *_ = cases_needed(recall=0.9, specificity=0.85, prevalence=0.2)
    assert recall.positives == pytest.approx(1.96**2 * 0.9 * 0.1 / 0.05**2, rel=0.09)
    assert specificity.negatives == pytest.approx(1.96**2 * 0.85 * 0.15 / 0.05**2, rel=0.06)
    assert recall.negatives == pytest.approx(4 * recall.positives, rel=0.09)


def test_an_assumed_auc_gives_the_width_in_a_sample_of_that_size():
    [needed] = cases_needed(roc_auc=stats.norm.cdf(1.2 / 2**0.5), prevalence=0.2, width=0.02)
    found = model_of(np.random.default_rng(0), needed.cases).roc_auc
    assert found.high - found.low == pytest.approx(0.02, rel=0.07)


@pytest.mark.parametrize("key", ["recall", "precision", "roc_auc", "average_precision"])
def test_a_sample_of_the_size_that_a_pilot_asks_for_has_the_width(key):
    rng = np.random.default_rng(1)
    sizes = (needed_by(model_of(rng, 250), key, 0.05).cases for _ in range(15))
    found = [model_of(rng, size).metric(key, 0.6) for size in sizes]
    assert np.median([each.high - each.low for each in found]) == pytest.approx(0.05, rel=0.1)


def test_copies_of_a_case_in_a_group_count_for_no_more_than_it():
    alone, copied = (model_of(np.random.default_rng(2), 400, copies=n) for n in (1, 5))
    ratio = needed_by(copied, "recall", 0.05).cases / needed_by(alone, "recall", 0.05).cases
    assert ratio == pytest.approx(5, rel=0.15)


def test_a_narrow_interval_needs_nothing():
    assert needed_by(model_of(np.random.default_rng(0), 5000), "recall", 0.1) is None


def test_the_size_that_should_settle_a_comparison_does_so_four_times_in_five():
    rng = np.random.default_rng(3)

    def difference(rows):
        truth = rng.random(rows) < 0.3
        return compare(*(evaluate(truth, g * truth + rng.normal(size=rows)) for g in (1.2, 0.9)))[0]

    pilot, gap = difference(500), np.diff(stats.norm.cdf(np.array([0.9, 1.2]) / 2**0.5))[0]
    rows = round(500 * times_to_settle(gap, pilot.high - pilot.difference))
    assert 0.7 <= np.mean([difference(rows).is_clear for _ in range(150)]) <= 0.9


@pytest.mark.parametrize("given", [{}, {"recall": 90}, {"recall": 0.9, "width": 10}])
def test_what_cannot_be_planned_is_refused(given):
    with pytest.raises(InputError):
        cases_needed(prevalence=0.1, **given)
