"""What acting on the top of the ranking achieves: gains, lift, KS and net benefit."""

import numpy as np
import pandas as pd

from cutline.metrics.catalogue import CATALOGUE, PRECISION, RECALL
from cutline.metrics.core.arrays import Floats, divide
from cutline.metrics.errors import InputError
from cutline.metrics.metric import NOT_PROBABILITIES, CountMetric
from cutline.metrics.model import Model
from cutline.metrics.thresholds import flagging_from


def gains_table(model: Model) -> pd.DataFrame:
    """Return the gains by tenths from the top.

    Ties stay together, so parts may be uneven or gone.
    """
    ranking = model.ranking
    sizes = ranking.total * np.arange(1, 11) / 10
    thresholds = np.array([*dict.fromkeys(map(model.threshold_for_top, sizes))])
    thresholds = thresholds[ranking.at_each(thresholds).flagged > 0]
    counts = ranking.at_each(thresholds)
    cases, positives = np.diff(counts.flagged, prepend=0), np.diff(counts.tp, prepend=0)
    return pd.DataFrame(
        {
            "share_flagged": counts.flagged / ranking.total,
            "threshold": thresholds,
            "cases": cases,
            "positives": positives,
            "lift": divide(positives / cases, model.prevalence),
            "recall": RECALL.of(counts),
            "cumulative_lift": divide(PRECISION.of(counts), model.prevalence),
        }
    )


def ks_statistic(model: Model) -> tuple[float, float]:
    """Return the widest gap between the classes' score distributions, and the threshold there."""
    ranking = model.ranking
    if reason := model.roc_auc.reason:
        raise InputError(f"There is no KS statistic, because {reason}.")
    # The gap peaks at a positive's score, or just above one if the negatives lead.
    steps, scores = ranking.steps, ranking.positive_scores[::-1]
    pairs = ((steps.tp_before, steps.fp_before), (steps.tp, steps.fp))
    gaps = np.abs([tp / steps.positives - fp / steps.negatives for tp, fp in pairs]).T
    step, is_flagged = np.unravel_index(gaps.argmax(), gaps.shape)
    lowest = scores[step] if is_flagged else np.nextafter(scores[step], np.inf)
    return float(gaps.max()), flagging_from(ranking, lowest)


def net_benefit(model: Model) -> pd.DataFrame:
    """Return the decision curve (Vickers and Elkin, 2006): (TP − FP × t / (1 − t)) / cases."""
    if not (model.has_scores and model.ranking.is_probability):
        raise InputError(f"There is no decision curve, because {NOT_PROBABILITIES}.")
    thresholds = np.arange(200) / 200
    counts, odds = model.ranking.at_each(thresholds), thresholds / (1 - thresholds)
    return pd.DataFrame(
        {
            "threshold": thresholds,
            "model": (counts.tp - counts.fp * odds) / model.ranking.total,
            "everybody": model.prevalence - (1 - model.prevalence) * odds,
            "nobody": 0.0,
        }
    )


def threshold_table(model: Model, thresholds: Floats | None = None) -> pd.DataFrame:
    """Return the counts and their metrics at each threshold, by default each distinct score."""
    cuts = model.ranking.every_cut[-2::-1] if thresholds is None else thresholds
    counts = model.ranking.at_each(cuts)
    amounts = {"flagged": counts.flagged, **vars(counts)}
    dtype = float if model.ranking.sample.weighted else np.int64
    table = pd.DataFrame({"threshold": cuts} | {k: v.astype(dtype) for k, v in amounts.items()})
    for key, metric in CATALOGUE.items():
        if isinstance(metric, CountMetric):
            table[key] = metric.of(counts)
    if model.cost_model is not None:
        table["cost"] = model.cost_model.by_cell(cuts).total
    return table
