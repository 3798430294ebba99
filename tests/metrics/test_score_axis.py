"""The axis, and the stops and bars along it."""

import numpy as np
import pytest
from made_cases import ODD_SCORES, SCORES, TRUTH, WEIGHTS, binormal
from numpy.testing import assert_allclose, assert_array_equal

from cutline.live.stops import stops
from cutline.metrics import evaluate
from cutline.metrics.axis import Axis
from cutline.metrics.plots.distribution import distribution


def laid_out(truth, scores, **amounts):
    ranking = evaluate(truth, scores, **amounts).ranking
    return ranking, Axis.for_scores(ranking)


@pytest.mark.parametrize("kind", ODD_SCORES)
def test_the_axis_holds_every_score_in_order(kind):
    scores = np.sort(ODD_SCORES[kind])
    _, axis = laid_out(TRUTH, ODD_SCORES[kind])
    assert axis.low <= scores[0]
    assert axis.high >= scores[-1]
    assert (np.diff([0, *axis.position(scores), 1]) >= 0).all()
    assert 1 <= len(axis.ticks()) <= 13


@pytest.mark.parametrize("kind", ["probabilities", "negative", "huge", "tiny", "an outlier"])
def test_positions_turn_back_into_scores(kind):
    _, axis = laid_out(TRUTH, SCORES[kind])
    assert_allclose(axis._rising(axis.position(SCORES[kind])), SCORES[kind], rtol=1e-9)


def test_probabilities_get_the_plain_unit_axis():
    _, axis = laid_out(TRUTH, SCORES["probabilities"])
    assert axis.ticks().tolist() == [tenths / 10 for tenths in range(11)]


def test_an_outlier_does_not_squash_the_other_scores():
    _, axis = laid_out(TRUTH, SCORES["an outlier"])
    assert np.ptp(axis.position(SCORES["an outlier"][:-1])) > 0.1


@pytest.mark.parametrize("kind", ODD_SCORES)
def test_with_few_scores_every_cut_is_a_stop(kind):
    found, distinct = stops(*laid_out(TRUTH, ODD_SCORES[kind])), np.unique(ODD_SCORES[kind])
    assert_array_equal(found.scores, distinct)
    assert np.isfinite(found.thresholds).all()
    assert (found.thresholds[1:] > found.thresholds[:-1]).all()
    assert np.isin(found.grid, found.thresholds).all()
    assert set(np.searchsorted(distinct, found.thresholds)) == set(range(len(distinct) + 1))


@pytest.mark.parametrize("sharpness", [1, 8], ids=["spread", "crowded at both ends"])
def test_with_many_scores_the_stops_are_bounded_yet_dense(sharpness):
    truth, latent = binormal(50_000, share=0.05)
    ranking, axis = laid_out(truth, 1 / (1 + np.exp(-sharpness * (latent - 1))))
    found = stops(ranking, axis)
    assert found.scores is None
    assert len(found.thresholds) < 2000
    counts = ranking.at_each(found.thresholds)
    assert {*range(11), 50_000} <= set(counts.flagged)
    assert -np.diff(counts.tp / counts.positives).min() < 0.005
    assert -np.diff(counts.fp / counts.negatives).min() < 0.005


@pytest.mark.parametrize("kind", ODD_SCORES)
def test_the_bars_hold_every_case_once(kind):
    bars = distribution(*laid_out(TRUTH, ODD_SCORES[kind], weights=WEIGHTS))
    assert len(bars.left) == len(bars.positives) <= 50
    assert (bars.left < bars.right).all()
    assert (bars.right[:-1] <= bars.left[1:] + 1e-12).all()
    assert bars.positives.sum() == pytest.approx(WEIGHTS[TRUTH == 1].sum())
    assert bars.negatives.sum() == pytest.approx(WEIGHTS[TRUTH == 0].sum())


def test_a_score_on_an_edge_falls_in_the_bar_above_it():
    hundredths = np.arange(101)
    bars = distribution(*laid_out(hundredths % 2 == 0, hundredths / 100))
    assert bars.positives.tolist() == [1] * 49 + [2]
    assert bars.negatives.tolist() == [1] * 50


def test_a_few_scores_get_a_bar_each():
    bars = distribution(*laid_out([0, 1, 0, 1, 1], [0.2, 0.2, 0.2, 0.75, 0.75]))
    assert_allclose((bars.left + bars.right) / 2, [0.2, 0.75])
    assert (bars.positives.tolist(), bars.negatives.tolist()) == ([1, 2], [2, 0])
