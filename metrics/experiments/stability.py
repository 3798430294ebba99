"""How much each area moves when the ranking or the test set is disturbed."""

import numpy as np
import pandas as pd

from cutline.metrics.core.arrays import Bools, Floats
from cutline.metrics.errors import InputError
from cutline.metrics.intervals import SEED
from cutline.metrics.model import Model
from cutline.metrics.ranking import Steps, areas
from cutline.metrics.uncertainty.bootstrap import resample_steps

_AREAS = {"roc_auc": areas.roc_auc, "pr_auc_trapezoid": areas.pr_auc_trapezoid}


def shuffle_losses(
    ranked: Bools, window: int = 100, step: int = 5, repeats: int = 10, seed: int = SEED
) -> pd.DataFrame:
    """Return the share of each area lost when `window` ranks are shuffled, by the window's start.

    `ranked` is the truth from the top rank down. Each loss is the mean of `repeats` shuffles.
    """
    if not 1 <= window <= len(ranked) or min(step, repeats) < 1:
        raise InputError(f"Give a window of 1 to {len(ranked):,}, and a step and repeats above 0.")
    if ranked.all() or not ranked.any():
        raise InputError("The experiment needs cases of both classes.")
    rng = np.random.default_rng(seed)
    whole = _area_within(ranked, 0, ranked[None])
    losses = {}
    for start in range(0, len(ranked) - window + 1, step):
        block = ranked[None, start : start + window]
        shuffled = rng.permuted(np.repeat(block, repeats, axis=0), axis=1)
        # The cases outside the window keep their counts, and so their part of each area.
        before, after = (_area_within(ranked, start, order) for order in (block, shuffled))
        losses[start] = (before - after) / np.maximum(whole, np.finfo(float).tiny)
    return pd.DataFrame.from_dict(losses, orient="index", columns=list(_AREAS))


def _area_within(ranked: Bools, start: int, orders: Bools) -> Floats:
    """Return the mean part of each area that the positives in these orders of one window give."""
    inside, positives = int(orders[0].sum()), int(ranked.sum())
    if inside == 0:
        return np.zeros(len(_AREAS))
    flagged = start + 1.0 + np.nonzero(orders)[1].reshape(len(orders), inside)
    tp = np.broadcast_to(ranked[:start].sum() + np.arange(1.0, inside + 1), flagged.shape)
    sizes = np.asarray(float(positives)), np.asarray(float(len(ranked) - positives))
    steps = Steps(tp, flagged - tp, tp - 1, flagged - tp, *sizes)
    return np.array([area(steps).mean() * inside / positives for area in _AREAS.values()])


def resampled_areas(model: Model) -> pd.DataFrame:
    """Return both areas on 1,000 test sets drawn from the model's own cases."""
    steps = resample_steps(model.ranking)
    usable = (steps.positives > 0) & (steps.negatives > 0)
    return pd.DataFrame({key: area(steps)[usable] for key, area in _AREAS.items()})
