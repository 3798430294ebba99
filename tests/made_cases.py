"""Seeded inputs for the library's tests."""

import numpy as np

from cutline.metrics import evaluate

ROWS = 40
_rng = np.random.default_rng(7)
TRUTH = (_rng.random(ROWS) < 0.4).astype(int)
_latent = _rng.normal(size=ROWS) + 1.2 * TRUTH
_levels = np.round(2 * (_latent - _latent.min()))
_shares = 1 / (1 + np.exp(-_latent))
COUNTS = _rng.integers(1, 5, ROWS)
WEIGHTS = _rng.lognormal(size=ROWS)

SCORES = {
    "probabilities": _shares,
    "ties": _shares.round(1),
    "zeros and ones": _shares.round(),
    "constant": np.full(ROWS, 0.3),
    "negative": _latent - 50,
    "huge": _latent * 1e300,
    "tiny": _shares * 1e-300,
    "subnormal": (_levels - 4) * 5e-324,
    "adjacent floats": 3 + _levels * np.spacing(3.0),
    "just below one": 1 - (_levels.max() - _levels) * 2.0**-53,
    "an outlier": np.append(_latent[1:], 1e12),
}
# Scores that strain the axis rather than the counting.
ODD_SCORES = SCORES | {
    "all zero": np.zeros(ROWS),
    "all one": np.ones(ROWS),
    "constant and negative": np.full(ROWS, -7.0),
    "both extremes": np.append(_latent[2:], [-1e305, 1e305]),
    "around zero": np.resize([-5e-324, 0.0, 5e-324], ROWS),
    "tiny beside huge": np.resize([-1e-300, 1e100], ROWS),
    "an end that rounds inward": np.linspace(1.7, 2.6, ROWS),
}
AMOUNTS = {
    "plain": {},
    "counts": {"counts": COUNTS},
    "weights": {"weights": WEIGHTS},
    "both": {"counts": COUNTS, "weights": WEIGHTS},
}


def amount_of_each(amounts):
    return np.ones(ROWS) * amounts.get("counts", 1) * amounts.get("weights", 1)


def every_cut(scores):
    """One threshold for each way to split the scores, from flagging all to flagging none."""
    return np.append(np.unique(scores), np.inf)


def count_by_hand(truth, scores, threshold, amounts=1):
    """TP, FP, FN and TN."""
    truth, flagged = np.asarray(truth, bool), np.asarray(scores) >= threshold
    cells = (truth & flagged, ~truth & flagged, truth & ~flagged, ~truth & ~flagged)
    return tuple(np.sum(cell * amounts) for cell in cells)


def with_counts(tp, fp, fn, tn):
    """A model that has these counts at 0.5."""
    return evaluate([1, 0, 1, 0], [0.9, 0.8, 0.2, 0.1], counts=[tp, fp, fn, tn])


def binormal(rows, seed=0, share=0.3, gap=1.2):
    rng = np.random.default_rng(seed)
    truth = rng.random(rows) < share
    return truth, rng.normal(size=rows) + gap * truth
