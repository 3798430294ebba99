"""Calibration against scikit-learn, and its verdicts on scores that are right or wrong."""

import numpy as np
import pytest
from scipy.optimize import isotonic_regression
from scipy.special import expit, logit
from sklearn import metrics as sk
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression

from cutline.analysis.notes import on_ranking
from cutline.metrics import Costs, InputError, evaluate
from cutline.metrics.calibration import Calibration, fits
from cutline.metrics.calibration.recalibration import recalibrate
from cutline.metrics.calibration.wording import verdict
from cutline.present.text.calibration import example, recalibrating

_rng = np.random.default_rng(0)
LOGITS = _rng.normal(-1, 1.5, 3000)
TRUTH = _rng.random(3000) < expit(LOGITS)
SCORES = expit(2 * LOGITS + 1).round(3).clip(0.001, 0.999)
AMOUNTS = [{}, {"counts": _rng.integers(1, 4, 3000)}, {"weights": _rng.lognormal(size=3000)}]


@pytest.mark.parametrize("amounts", AMOUNTS)
def test_figures_match_scikit_learn(amounts):
    each = next(iter(amounts.values()), np.ones(3000))
    model = evaluate(TRUTH, SCORES, **amounts)
    found, brier = Calibration(model), sk.brier_score_loss(TRUTH, SCORES, sample_weight=each)
    assert model.metric("brier").value == pytest.approx(brier)
    assert model.metric("log_loss").value == pytest.approx(
        sk.log_loss(TRUTH, SCORES, sample_weight=each)
    )
    gaps = np.bincount(np.minimum(SCORES * 10, 9).astype(int), each * (SCORES - TRUTH))
    assert model.metric("ece").value == pytest.approx(np.abs(gaps).sum() / each.sum())

    isotonic = IsotonicRegression().fit(SCORES, TRUTH, sample_weight=each)
    curve, parts = found.curve(), found.decomposition
    assert list(curve["rate"]) == pytest.approx(isotonic.predict(curve["score"].round(9)))
    best = sk.brier_score_loss(TRUTH, isotonic.predict(SCORES).clip(0, 1), sample_weight=each)
    assert parts.miscalibration == pytest.approx(brier - best)
    assert parts.miscalibration - parts.discrimination + parts.uncertainty == pytest.approx(brier)

    fit = LogisticRegression(C=1e12, tol=1e-10).fit(
        logit(SCORES)[:, None], TRUTH, sample_weight=each
    )
    assert found.slope.value == pytest.approx(fit.coef_[0, 0], abs=1e-5)
    assert found.intercept.value == pytest.approx(fit.intercept_[0], abs=1e-5)
    assert found.slope.low < 0.5 < found.slope.high + 0.03


def test_scores_of_exactly_0_and_1():
    truth, scores = [1, 0, 1, 0], [1.0, 1.0, 0.0, 0.1]
    model = evaluate(truth, scores)
    assert model.metric("ece").value == pytest.approx((1 + 1 + 0.1) / 4)
    assert model.metric("log_loss").value == pytest.approx(sk.log_loss(truth, scores))


@pytest.mark.parametrize(
    ("logits", "said"),
    [
        (LOGITS, "can be read as probabilities"),
        (LOGITS + 1, "too high"),
        (LOGITS - 1, "too low"),
        (2.5 * LOGITS + 0.7, "too sure"),
        (0.4 * LOGITS - 0.4, "too cautious"),
    ],
)
def test_verdicts(logits, said):
    assert said in verdict(Calibration(evaluate(TRUTH, logits), logits=True))


def test_the_band_holds_a_true_models_curve():
    found = Calibration(evaluate(TRUTH, expit(LOGITS)))
    band, curve = found.band(), found.curve()
    rates = np.interp(band["score"], curve["score"], curve["rate"])
    assert np.mean((band["low"] <= rates) & (rates <= band["high"])) > 0.8
    assert (band["high"] - band["low"]).median() < 0.15


def test_the_example_is_counted_from_the_data():
    found = Calibration(evaluate([1, 0, 0], [0.8, 0.8, 0.1], counts=[55, 45, 100]))
    assert example(found) == "Of the 100 cases scored near 0.8, 55.0% were positive."


def test_trusting_the_scores_is_a_cut_at_the_costs_own_odds():
    model = evaluate(TRUTH, SCORES).with_costs(Costs(fp=15, fn=200))
    assert Calibration(model).cost_of_trusting == model.metric("cost", 15 / 215).value


def test_what_cannot_be_judged_says_why():
    with pytest.raises(InputError, match="not probabilities"):
        Calibration(evaluate(TRUTH, LOGITS))
    assert evaluate(TRUTH, LOGITS).metric("brier").reason == "the scores are not probabilities"
    assert "do not overlap" in Calibration(evaluate([0, 0, 1], [0.1, 0.2, 0.9])).slope.reason


@pytest.mark.parametrize("amounts", AMOUNTS)
def test_recalibration_recovers_the_true_probabilities(amounts):
    model = evaluate(TRUTH, SCORES, **amounts)
    for new in recalibrate(model).values():
        assert new.model.metric("brier").value < model.metric("brier").value
        assert np.abs(new.scores - expit(LOGITS)).mean() < 0.04


def test_recalibration_is_judged_on_cases_that_it_has_not_seen():
    noise = evaluate(TRUTH[:200], np.random.default_rng(1).random(200))
    after = recalibrate(noise)["Isotonic"].model.metric("brier").value
    assert after > noise.prevalence * (1 - noise.prevalence)


def test_a_handful_of_cases_gives_no_example():
    assert example(Calibration(evaluate([1, 0, 1, 0], [0.9, 0.7, 0.5, 0.1]))) == ""


def test_scores_of_exactly_0_and_1_stay_out_of_the_fits():
    scores = expit(LOGITS)
    scores[:40], scores[40:80] = 0, 1
    found = Calibration(evaluate(TRUTH, scores))
    assert found.certain == 80
    assert found.slope == Calibration(evaluate(TRUTH[80:], scores[80:])).slope
    assert found.mapping.slope > 0.5
    assert Calibration(evaluate([0, 1, 1], [0.0, 1.0, 0.0])).slope.reason == "every score is 0 or 1"


def test_a_real_but_trifling_gap_is_told_from_one_that_matters():
    scores = np.linspace(0.01, 0.25, 25)

    def judged(times):
        counts = np.append(scores * times, 1 - scores * times) * 100_000
        return Calibration(evaluate(np.arange(50) < 25, np.tile(scores, 2), counts=counts.round()))

    assert "real but small" in verdict(judged(1.09))
    assert recalibrating(judged(1.09)).startswith("Only a little")
    assert "cannot be read" in verdict(judged(2))
    assert recalibrating(judged(2)).startswith("Yes")
    assert recalibrating(judged(1)).startswith("Not as far")


def test_guessing_is_not_called_worse_than_chance():
    truth, scores = np.arange(2000) % 2, np.arange(2000.0)[::-1]
    assert evaluate(truth, scores).roc_auc.value < 0.5
    assert on_ranking(evaluate(truth, scores)) == []
    assert "worse than chance" in on_ranking(evaluate(truth, scores - 200 * truth))[0].message


def test_few_cases_cannot_tell_and_the_number_asked_for_can():
    found = Calibration(evaluate(TRUTH[:300], expit(LOGITS[:300])))
    assert found.calibrated is None
    assert f"about {found.gap.needed:,.0f} cases" in verdict(found)
    size = int(found.gap.needed)
    assert Calibration(evaluate(TRUTH[:size], expit(LOGITS[:size]))).calibrated


def test_a_few_sure_scores_that_were_right_prove_nothing():
    assert Calibration(evaluate([0, 1] * 10, [0.0, 1.0] * 10)).calibrated is None
    assert Calibration(evaluate([0, 1] * 500, [0.0, 1.0] * 500)).calibrated


@pytest.mark.parametrize("groups", [1, 2, 3])
def test_a_few_groups_give_no_all_clear(groups):
    rows = np.arange(600)
    found = Calibration(evaluate(rows % 6 == 0, np.full(600, 0.9), groups=rows * groups // 600))
    assert not found.calibrated
    assert groups > 1 or "independent groups" in verdict(found)


def test_both_faults_are_named():
    rng = np.random.default_rng(2)
    logits = rng.normal(-3, 1.5, 20_000)
    truth = rng.random(20_000) < expit(logits)
    said = verdict(Calibration(evaluate(truth, expit(2 * logits))))
    assert "they run too low" in said
    assert "the high ones run too high" in said
    assert "Also" not in verdict(Calibration(evaluate(truth, expit(logits - 1))))


@pytest.mark.parametrize("seed", range(20))
def test_the_isotonic_fit_is_scipy_s_on_each_row(seed):
    rng = np.random.default_rng(seed)
    size = int(rng.integers(1, 400))
    rates, amounts = rng.random((4, size)).round(seed % 4), rng.lognormal(0, 3, size)
    if seed % 5 == 0:
        rates[0], amounts[-1] = np.append(np.linspace(0.1, 1, size - 1), 0), 1e9
    expected = [isotonic_regression(row, weights=amounts).x for row in rates]
    np.testing.assert_allclose(fits.isotonic(rates, amounts), expected, atol=1e-12)


@pytest.mark.parametrize(
    ("size", "slope", "shift"),
    [(30, 1, 0), (500, 8, 3), (40_000, 0.1, -7), *((30_000 + at, 0.5, -8) for at in range(6))],
)
def test_the_logistic_fit_is_scikit_learn_s(size, slope, shift):
    rng = np.random.default_rng(size)
    x, amounts = rng.normal(0, 3, size), rng.lognormal(size=size)
    truth = rng.random(size) < fits.probability_of(shift + slope * x)
    peer = LogisticRegression(C=1e12, solver="newton-cholesky", tol=1e-12)
    peer.fit(x[:, None], truth, amounts)
    line, _ = fits.logistic(x, truth * 1.0, amounts, np.ones(size))
    np.testing.assert_allclose(line, [peer.intercept_[0], peer.coef_[0, 0]], rtol=1e-6)
