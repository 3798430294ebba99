"""All the labels' thresholds moved together, as one slider moves them."""

from dataclasses import dataclass

import numpy as np
import scipy

from cutline.metrics.confusion import Confusion
from cutline.metrics.core.arrays import Floats, divide
from cutline.metrics.core.score import NOBODY

from .catalogue import EXACT_MATCH
from .model import LabelModel

_DIGITS = 4


def _moves(model: LabelModel, cuts: Floats) -> tuple[bool, np.typing.NDArray[np.bool_]]:
    """Return whether the scores are probabilities, and which thresholds can keep a distance."""
    is_share = all(each.ranking.is_probability for each in model.each.values())
    return is_share, (cuts > 0) & (cuts < 1) if is_share else cuts != NOBODY


def middle(model: LabelModel, cuts: tuple[float, ...]) -> int:
    """Return the label whose threshold the slider stands at."""
    order = np.argsort(cuts, kind="stable")
    free = order[_moves(model, np.array(cuts))[1][order]]
    some = free if len(free) else order
    return int(some[(len(some) - 1) // 2])


def moved(model: LabelModel, cuts: tuple[float, ...], to: float) -> tuple[float, ...]:
    """Return the thresholds with the middle one moved. Probabilities move by their log-odds."""
    own, start = np.array(cuts), cuts[middle(model, cuts)]
    is_share, is_free = _moves(model, own)
    if to == start:
        return cuts
    if not is_free.any() or len({*cuts}) == 1 or to == NOBODY or (is_share and not 0 < to < 1):
        return (to,) * len(cuts)
    with np.errstate(all="ignore"):
        new = (
            scipy.special.expit(
                scipy.special.logit(own) + scipy.special.logit(to) - scipy.special.logit(start)
            )
            if is_share
            else own + (to - start)
        )
    # Short decimals, but with room near 1, and none that has moved the wrong way.
    short = np.array([_short(each, is_share) for each in np.where(is_free, new, own)])
    short = np.maximum(short, own) if to > start else np.minimum(short, own)
    return tuple(np.where(own == start, to, np.where(is_free, short, own)).tolist())


def _short(value: float, is_share: bool) -> float:
    if is_share and 0.9 < value < 1:
        return round(1 - float(f"{1 - value:.{_DIGITS - 1}g}"), 15)
    return float(f"{value:.{_DIGITS}g}")


@dataclass(frozen=True)
class Sweep:
    """A row for each of the slider's `stops`, and a column for each label."""

    stops: Floats
    thresholds: Floats
    counts: Confusion[Floats]
    averages: dict[str, Floats]

    @classmethod
    def of(cls, model: LabelModel, cuts: tuple[float, ...], stops: Floats) -> "Sweep":
        """`stops` run from flagging everything to flagging nothing."""
        truth, models = model.truth, list(model.each.values())
        thresholds = np.array([moved(model, cuts, stop) for stop in stops.tolist()])
        for at, each in enumerate(models):
            thresholds[thresholds[:, at] == NOBODY, at] = each.threshold_in_force(NOBODY)
        found = [each.ranking.at_each(thresholds[:, at]) for at, each in enumerate(models)]
        counts = Confusion(*np.transpose([[*vars(own).values()] for own in found], (1, 2, 0)))
        # A case is right from the stop where its last false label goes, until a true one does.
        first, end = np.zeros(len(truth.sample), int), np.full(len(truth.sample), len(stops))
        for at in np.flatnonzero(truth.is_judged).tolist():
            ranking, own = models[at].ranking, np.empty(len(first), int)
            rising = np.maximum.accumulate(ranking.flipped(thresholds[:, at]))
            own[truth.has[at] | truth.lacks[at]] = rising.searchsorted(ranking.scores, "right")
            np.maximum(first, own, out=first, where=truth.lacks[at])
            np.minimum(end, own, out=end, where=truth.has[at])
        amounts = truth.sample.amounts * truth.is_labelled
        joins, leaves = (
            np.bincount(each, amounts * (first < end), len(stops) + 1) for each in (first, end)
        )
        right = divide((joins - leaves).cumsum()[:-1].clip(0), np.asarray(amounts.sum()))
        return cls(stops, thresholds, counts, truth.averages(counts) | {EXACT_MATCH.key: right})
