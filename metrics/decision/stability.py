"""How a tuned threshold would fare on cases that it was not tuned on.

Each bootstrap resample tunes the threshold afresh and scores it on the cases left out. The
cases are first dealt into random groups, and the groups are what is resampled: they are
independent samples too, and the work no longer grows with the rows.
"""

from dataclasses import dataclass

import numpy as np

from cutline.metrics.catalogue import PRECISION, RECALL, SPECIFICITY
from cutline.metrics.confusion import Confusion
from cutline.metrics.core.arrays import Floats, Ints, divide, evenly_spaced
from cutline.metrics.core.display import Displayed
from cutline.metrics.intervals import LEVEL, SEED, Z
from cutline.metrics.model import Model
from cutline.metrics.thresholds import cut_at
from cutline.metrics.uncertainty.folds import random_folds

from .goal import Goal, best_of

RESAMPLES = 500
_GROUPS = 400
_CUTS = 300
_LEAST_CASES = 10


@dataclass(frozen=True)
class Stability(Displayed):
    """The out-of-bag means of a tuned threshold's results. A cost is scaled to all the cases.

    `chosen` spans the middle 95% of the resamples' thresholds, and `as_good` the thresholds
    that this data cannot tell from the best.
    """

    value: float | None
    precision: float | None
    recall: float | None
    specificity: float | None
    chosen: tuple[float, float]
    as_good: tuple[float, float]


def stability(model: Model, goal: Goal, lowest_flagged: float) -> Stability | None:
    """Bootstrap the choice of the cut that, on all the cases, flags from this score up."""
    best = int(model.ranking.distinct_scores.searchsorted(lowest_flagged))
    rng, cuts = np.random.default_rng(SEED), _candidates(model, best)
    groups = _by_group(model, model.ranking.every_cut[cuts], rng)
    size = groups.shape[1]
    if size < _LEAST_CASES:
        return None

    def at_full_size(times: Floats, sums: Floats) -> tuple[Confusion[Floats], Floats]:
        """Return the counts and cost, given the `sums` of groups that are drawn so many `times`."""
        positives, negatives = times @ groups[:2, :, :1]
        scale = divide(model.ranking.total, positives + negatives)
        tp, fp, cost = sums
        # Weights that are added up in another order leave a hair where there should be nothing.
        fn, tn = (
            np.where(part < whole * (1 - 1e-12), whole - part, 0)
            for part, whole in ((tp, positives), (fp, negatives))
        )
        return Confusion(*(scale * cell for cell in (tp, fp, fn, tn))), scale * cost

    draws = rng.multinomial(size, np.full(size, 1 / size), RESAMPLES).astype(float)
    draws = draws[(draws == 0).any(axis=1)]
    in_bag = at_full_size(draws, draws @ groups)
    utility, allowed = goal.utility(*in_bag), goal.allows(in_bag[0])
    usable = np.flatnonzero(allowed.any(axis=1))
    if len(usable) == 0:
        return None
    picks = best_of(utility, allowed)[usable]
    left_out = (draws[usable] == 0) * 1.0
    at_picks = np.einsum("rg,kgr->kr", left_out, groups.take(picks, axis=2))
    out_of_bag = at_full_size(left_out, at_picks[..., None])

    def mean_of_picks(picked: Floats) -> float | None:
        return None if np.isnan(picked).all() else float(np.nanmean(picked))

    whole = at_full_size(np.ones((1, size)), groups.sum(axis=1, keepdims=True))
    place = int(np.searchsorted(cuts, best))
    overall = goal.utility(*whole)[0]
    noise = (utility - utility[:, [place]]).std(axis=0)
    as_good = goal.allows(whole[0])[0] & (overall[place] - overall <= Z * noise)
    close = np.union1d(np.flatnonzero(as_good), place)
    middle = np.quantile(picks, [(1 - LEVEL) / 2, (1 + LEVEL) / 2], method="nearest")

    def ends(places: Ints) -> tuple[float, float]:
        low, high = sorted(cut_at(model.ranking, cuts[place]) for place in places[[0, -1]])
        return low, high

    return Stability(
        mean_of_picks(goal.value(*out_of_bag)),
        mean_of_picks(PRECISION.of(out_of_bag[0])),
        mean_of_picks(RECALL.of(out_of_bag[0])),
        mean_of_picks(SPECIFICITY.of(out_of_bag[0])),
        ends(np.asarray(middle, np.intp)),
        ends(close),
    )


def _candidates(model: Model, best: int) -> Ints:
    """Return indices of cuts, spread over all scores and the positives', and dense near `best`."""
    scores, positive = model.ranking.distinct_scores, model.ranking.positive_scores
    offsets = np.geomspace(1, len(scores) + 1, _CUTS // 3).astype(np.intp)
    near = np.clip(best + np.concatenate([[0], offsets, -offsets]), 0, len(scores))
    at_positives = np.searchsorted(scores, positive[evenly_spaced(len(positive), _CUTS)])
    return np.unique(np.concatenate([evenly_spaced(len(scores) + 1, _CUTS), at_positives, near]))


def _by_group(model: Model, thresholds: Floats, rng: np.random.Generator) -> Floats:
    """Return TP, FP and cost by group and threshold. The first threshold flags everything."""
    ranking, cost_model = model.ranking, model.cost_model
    folds = random_folds(ranking.sample, _GROUPS, rng)
    rows, group, amounts = folds.rows, folds.fold, folds.sample.amounts
    shape = (int(group.max()) + 1, len(thresholds))
    # Counted from the strictest threshold, so that a running sum gives those flagged.
    passing = shape[1] - np.searchsorted(ranking.flipped(thresholds), ranking.scores[rows], "right")
    slot = group * shape[1] + passing

    def among_flagged(per_piece: Floats) -> Floats:
        sums = np.bincount(slot, per_piece, shape[0] * shape[1]).reshape(shape)
        return sums.cumsum(axis=1)[:, ::-1]

    truth, cost = ranking.truth[rows], np.zeros(shape)
    if cost_model is not None:
        if_passed, if_flagged = (amounts * cost_model.of_rows(way)[rows] for way in (False, True))
        cost = among_flagged(if_flagged - if_passed) + np.bincount(group, if_passed)[:, None]
    return np.stack([among_flagged(amounts * truth), among_flagged(amounts * ~truth), cost])
