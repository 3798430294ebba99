"""The data of the view of several labels."""

from typing import Any

import numpy as np

from cutline.analysis.label_result import LabelResult
from cutline.metrics.catalogue import AVERAGE_PRECISION, PRECISION, RECALL, ROC_AUC
from cutline.metrics.core.arrays import Floats, evenly_spaced
from cutline.metrics.formatting import format_interval, format_threshold, format_value
from cutline.metrics.metric import Metric
from cutline.metrics.model import Model
from cutline.metrics.multilabel.catalogue import EXACT_MATCH, FOLLOWED
from cutline.present.text.labels import headline, headline_parts

from .base import base

_MOST_LISTED, _CURVE_POINTS = 100, 30


def labels(result: LabelResult) -> dict[str, Any]:
    """Return the weakest labels' counts at each stop, and the averages of all the labels."""
    model, sweep, axis = result.model, result.sweep, result.labels.axis
    truth, place = model.truth, {label: at for at, label in enumerate(model.labels)}

    def row(label: str) -> dict[str, Any]:
        at, own, found = place[label], model.each[label], result.by_label[label]
        return {
            "name": label,
            "positives": own.ranking.positives.total,
            "isJudged": bool(truth.is_judged[at]),
            "thresholds": sweep.thresholds[:, at].tolist(),
            "tp": _short(sweep.counts.tp[:, at]),
            "fp": _short(sweep.counts.fp[:, at]),
            "areas": [format_value(k, found[k.key].value) for k in (ROC_AUC, AVERAGE_PRECISION)],
            "whyNone": found["recall"].reason or "",
            "curve": _curve(own) if found[ROC_AUC.key].value is not None else [],
        }

    tiles = [
        {
            "key": metric.key,
            "name": metric.name,
            "meaning": metric.meaning,
            "values": [_written(metric, value) for value in sweep.averages[metric.key].tolist()],
            "interval": format_interval(metric, result.metrics[metric.key]),
        }
        for metric in FOLLOWED
    ]
    totals = (cell[:, truth.is_judged].sum(axis=1) for cell in (sweep.counts.tp, sweep.counts.fp))
    ticks = axis.ticks()
    return base() | {
        "model": result.name,
        "threshold": result.threshold,
        "intervals": None,
        "hasScores": model.has_scores,
        "isOne": result.has_one_threshold,
        "stops": sweep.stops.tolist(),
        "positions": axis.position(sweep.stops).round(5).tolist(),
        "ticks": [[float(axis.position(tick)), format_threshold(tick)] for tick in ticks],
        "headline": [headline(result)] if truth.why_none else headline_parts(result),
        "totals": [*map(_short, totals)],
        "exact": [tile["key"] for tile in tiles].index(EXACT_MATCH.key),
        "averages": tiles,
        "labels": [row(label) for label in list(result.by_label)[:_MOST_LISTED]],
        "unlisted": max(len(model.labels) - _MOST_LISTED, 0),
    }


def _written(metric: Metric, value: float) -> str:
    return format_value(metric, None if np.isnan(value) else value)


def _short(counts: Floats) -> list[float]:
    return [int(each) if each.is_integer() else each for each in counts.round(6).tolist()]


def _curve(model: Model) -> list[list[float]]:
    """Return a few points of the precision-recall curve."""
    scores = model.ranking.positive_scores
    counts = model.ranking.from_each(scores[evenly_spaced(len(scores), _CURVE_POINTS)][::-1])
    return list(np.transpose([RECALL.of(counts), PRECISION.of(counts)]).round(3).tolist())
