"""Floors that hold on new cases, against SciPy's exact test at every cut."""

from contextlib import suppress

import numpy as np
import pytest
from scipy.stats import binomtest

from cutline.metrics import InputError, decide, evaluate


def sample(seed, rows=300):
    rng = np.random.default_rng(seed)
    truth = rng.random(rows) < 0.3
    return truth, rng.normal(2 * truth).round(1 + seed % 2 * 5)


def passes(hits, trials, floor):
    return trials > 0 and binomtest(int(hits), int(trials), floor, "greater").pvalue <= 0.05


@pytest.mark.parametrize("seed", range(4))
def test_the_longest_list_whose_precision_passes(seed):
    truth, scores = sample(seed)
    tallies = [(truth[scores >= cut].sum(), np.sum(scores >= cut)) for cut in np.unique(scores)]
    best = max(hits for hits, flagged in tallies if passes(hits, flagged, 0.6))
    found = decide(evaluate(truth, scores), "recall", min_precision=0.6, guarantee=0.95)
    assert found.counts.tp == best
    assert passes(best, found.counts.flagged, 0.6)


@pytest.mark.parametrize("seed", range(4))
def test_the_most_precise_cut_whose_recall_passes(seed):
    truth, scores = sample(seed)
    cuts = [c for c in np.unique(scores) if passes(truth[scores >= c].sum(), truth.sum(), 0.8)]
    plain = decide(evaluate(truth, scores), "precision", min_recall=0.8)
    counts = plain.guaranteed.counts
    assert counts.tp / counts.flagged == max(truth[scores >= cut].mean() for cut in cuts)
    assert counts.tp > plain.counts.tp


@pytest.mark.parametrize(
    ("limits", "said"),
    [
        ({"min_recall": 0.99}, "at least 299 positive cases"),
        ({"min_recall": 1}, "No number of cases"),
        ({"min_precision": 0.98}, "cases like these would be enough"),
        ({}, "needs a minimum"),
        ({"min_recall": 0.5, "guarantee": 95}, "such as 0.95"),
    ],
)
def test_what_cannot_be_guaranteed_says_what_would_do(limits, said):
    with pytest.raises(InputError, match=said):
        decide(evaluate(*sample(1)), "f1", **{"guarantee": 0.95, **limits})


def test_luck_at_one_cut_of_many_is_no_guarantee():
    def is_promised(seed):
        rng = np.random.default_rng(seed)
        useless = evaluate(rng.random(1000) < 0.58, rng.random(1000), positive=True)
        with suppress(InputError):
            return bool(decide(useless, "recall", min_precision=0.6, guarantee=0.95))

    assert sum(filter(None, map(is_promised, range(100)))) <= 5
