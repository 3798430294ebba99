"""The pooled bootstrap behind sampling weights, against resampling the rows one by one."""

import numpy as np
import pytest
from made_cases import binormal

from cutline.metrics import evaluate
from cutline.metrics.ranking.areas import average_precision, roc_auc
from cutline.metrics.uncertainty.bootstrap import resample_steps

CUT = 0.6


def row_bootstrap(truth, scores, weights, resamples=1500):
    rng = np.random.default_rng(5)
    order = np.argsort(-scores)
    truth, scores, rows = truth[order], scores[order], len(truth)
    drawn = rng.multinomial(rows, np.full(rows, 1 / rows), resamples) * weights[order]
    last_of_tie = np.append(scores[1:] != scores[:-1], True)
    tp, fp = ((drawn * side).cumsum(axis=1)[:, last_of_tie] for side in (truth, ~truth))
    recall, fpr, precision = tp / tp[:, -1:], fp / fp[:, -1:], tp / np.maximum(tp + fp, 1e-12)
    rise, run = (np.diff(rate, prepend=0) for rate in (recall, fpr))
    at = np.sum(scores[last_of_tie] >= CUT) - 1
    return {
        "precision": precision[:, at],
        "recall": recall[:, at],
        "fpr": fpr[:, at],
        "f1": 2 / (1 / precision[:, at] + 1 / recall[:, at]),
        "roc_auc": np.sum(run * (recall - rise / 2), axis=1),
        "average_precision": np.sum(rise * precision, axis=1),
    }


@pytest.mark.parametrize("decimals", [0, 9], ids=["tied", "distinct"])
@pytest.mark.parametrize("design", ["uneven", "negatives undersampled"])
def test_intervals_match_a_plain_row_bootstrap(design, decimals):
    truth, scores = binormal(1000)
    scores = scores.round(decimals)
    uneven = np.random.default_rng(2).lognormal(0, 0.8, len(truth))
    weights = uneven if design == "uneven" else np.where(truth, 1.0, 10.0)
    found = evaluate(truth, scores, weights=weights).metrics(CUT)
    for key, draws in row_bootstrap(truth, scores, weights).items():
        if found[key].se is not None:
            assert found[key].se == pytest.approx(draws.std(), rel=0.12), key
        else:
            low, high = np.quantile(draws, [0.025, 0.975])
            ends = (found[key].low, found[key].high)
            assert ends == pytest.approx((low, high), abs=0.1 * (high - low)), key


def test_weights_do_not_add_certainty_as_counts_do():
    truth, scores = binormal(300)
    hundreds = np.full(300, 100)
    plain = evaluate(truth, scores).roc_auc.se
    assert evaluate(truth, scores, weights=hundreds).roc_auc.se == pytest.approx(plain, rel=0.1)
    assert evaluate(truth, scores, counts=hundreds).roc_auc.se == pytest.approx(plain / 10, rel=0.1)


def test_the_largest_counts_can_be_resampled():
    rows = 40_000
    truth, scores = np.resize([0, 1, 0, 1], rows), np.resize([0.1, 0.4, 0.6, 0.9], rows)
    model = evaluate(truth, scores, counts=np.full(rows, 1e15), weights=np.ones(rows))
    assert model.roc_auc.low == pytest.approx(0.75)


@pytest.mark.parametrize("decimals", [0, 9], ids=["tied", "distinct"])
@pytest.mark.parametrize("design", ["uneven", "negatives undersampled", "tiny, with counts"])
def test_the_formula_for_many_cases_gives_what_resamples_do(design, decimals):
    truth, scores = binormal(80_000)
    rng = np.random.default_rng(2)
    uneven = rng.lognormal(0, 0.6, len(truth))
    amounts = {
        "uneven": {"weights": uneven},
        "negatives undersampled": {"weights": np.where(truth, 1.0, 10.0)},
        "tiny, with counts": {"weights": uneven * 1e-9, "counts": rng.integers(1, 9, len(truth))},
    }[design]
    model = evaluate(truth, scores.round(decimals), **amounts)
    found = model.roc_auc.se, model.average_precision.se
    assert "_resampled_steps" not in vars(model.uncertainty)
    drawn = resample_steps(model.ranking)
    assert found == pytest.approx((roc_auc(drawn).std(), average_precision(drawn).std()), rel=0.07)
