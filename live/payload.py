"""Everything that the live view needs, in a size that does not grow with the rows.

assets/types.js describes the same structure for the browser.
"""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any

import numpy as np
import plotly.graph_objects as go

from cutline.analysis.model_rows import BinaryRows, ClassRows
from cutline.analysis.parameters import TILES
from cutline.analysis.words import PLAIN_WORDS, Words, class_phrase
from cutline.metrics import plots
from cutline.metrics.axis import Axis
from cutline.metrics.catalogue import AVERAGE_PRECISION, CATALOGUE, ROC_AUC
from cutline.metrics.core.arrays import Floats
from cutline.metrics.core.cache import cached
from cutline.metrics.curves import CurveOptions
from cutline.metrics.decision.decision import Decision
from cutline.metrics.formatting import (
    format_interval,
    format_percent,
    format_threshold,
    format_value,
)
from cutline.metrics.metric import Area, Composite, CountMetric, Metric
from cutline.metrics.model import Model
from cutline.metrics.plots.curves import PLAIN
from cutline.metrics.plots.distribution import distribution
from cutline.metrics.plots.thresholds import TRADE_OFF
from cutline.metrics.uncertainty.independent import Independent
from cutline.present.figures.decision import cost_figure
from cutline.present.text.headlines import headline_template

from .base import base, with_metrics
from .drawing import drawing
from .stops import stops

_TILES = tuple(CATALOGUE[key] for key in TILES)


class LiveData:
    """One model's payload. The costly parts are made once and serve every threshold."""

    def __init__(self, model: Model, label: str | None, implied: float | None = None) -> None:
        self.model, self._label, self._implied = model, label, implied
        self._axis = Axis.for_scores(model.ranking)
        self._stops = stops(model.ranking, self._axis)
        self.words = PLAIN_WORDS
        self._decision: Decision | None = None
        # Shared with the variants, for as long as they are about the same ranking.
        self._drawn: dict[str, Any] = {}

    def variant(self, model: Model, words: Words, decision: Decision | None = None) -> "LiveData":
        """Return a copy for the same scores with costs or in a what-if, in the user's words."""
        other = copy(self)
        other.model, other.words, other._decision = model, words, decision
        other._drawn = self._drawn if model.ranking is self.model.ranking else {}
        return other

    def _once(self, name: str, make: Callable[[], Any]) -> Any:
        if name not in self._drawn:
            self._drawn[name] = make()
        return self._drawn[name]

    def at(self, threshold: float, *others: float) -> dict[str, Any]:
        """Return the payload of a view that opens at `threshold`, with stops at `others` too."""
        model, label = self.model, self._label
        presets = self._once("presets", lambda: _presets(model, self._implied))
        if self._decision is not None:
            why = "The best threshold for your goal"
            presets = [
                {"label": "Recommended", "threshold": self._decision.threshold, "help": why},
                *presets,
            ]
        extra = [threshold, *others, *(preset["threshold"] for preset in presets)]
        return _base(model) | {
            "threshold": threshold,
            "positives": model.ranking.positives.total,
            "negatives": model.ranking.negatives.total,
            "positive": class_phrase(model.positive, label, after_actually=True),
            "negative": class_phrase(model.negative, label, after_actually=True),
            "cases": self.words.cases.many,
            "currency": self.words.currency,
            "headline": headline_template(model, label, self.words),
            "model": model.name,
            "tiles": [] if model.defined_at else list(TILES),
            "isSelective": model.defined_at is not None,
            "intervals": None,
            "presets": presets,
            "scale": self._once("scale", lambda: _scale(model, self._axis))
            if model.has_scores
            else None,
            "stops": self._counts(self._axis.along(self._stops.thresholds, extra)),
        }

    def _counts(self, thresholds: Floats) -> dict[str, Any]:
        ranking, cost_model, scores = self.model.ranking, self.model.cost_model, self._stops.scores
        counts, amount = ranking.at_each(thresholds), float if ranking.sample.weighted else int
        money = {} if cost_model is None else vars(cost_model.by_cell(thresholds))
        return {
            "thresholds": thresholds.tolist(),
            "positions": self._axis.position(thresholds).round(6).tolist(),
            "tp": counts.tp.astype(amount).tolist(),
            "fp": counts.fp.astype(amount).tolist(),
            "money": {cell: _in_cents(costs) for cell, costs in money.items()} or None,
            "grid": np.flatnonzero(np.isin(thresholds, self._stops.grid)).tolist(),
            "sign": self._axis.sign,
            "scores": None if scores is None else scores.tolist(),
        }

    def with_charts(
        self, threshold: float, tiles: Sequence[Metric] = _TILES, options: CurveOptions = PLAIN
    ) -> dict[str, Any]:
        """Return the Explore view's payload."""
        model = self.model
        # Visitors share this, so only the plain curves are kept.
        curves = (
            self._once("curves", lambda: _curves(model, PLAIN))
            if options == PLAIN
            else _curves(model, options)
        )
        tiles = () if model.defined_at else tiles
        payload = with_metrics(self.at(threshold), tiles)
        for metric in (each for each in tiles if not isinstance(each, CountMetric)):
            payload["measures"][metric.key]["fixed"] = _reading(model, metric)
        return payload | {
            "curves": curves,
            "tiles": [metric.key for metric in tiles],
            "intervals": {"known": self._known_intervals(threshold, tiles)},
            "tradeOff": self._once("tradeOff", lambda: _trade_off(model)),
            "cost": self._cost(),
        }

    def _known_intervals(self, threshold: float, tiles: Sequence[Metric]) -> dict[str, Any] | None:
        """Return the intervals at one cut that the browser has no formula for, if there are any."""
        kind = Composite if isinstance(self.model.uncertainty, Independent) else CountMetric
        if not (wanted := [metric for metric in tiles if isinstance(metric, kind)]):
            return None
        found, counts = self.model.metrics(threshold, wanted), self.model.at(threshold)
        ends = {key: (each.low, each.high) for key, each in found.items()}
        return {"tp": counts.tp, "fp": counts.fp, "ends": ends}

    def _cost(self) -> dict[str, Any] | None:
        cost_model, decision = self.model.cost_model, self._decision
        if cost_model is None or not self.model.has_scores:
            return None
        recommended = None
        if decision is not None:
            cells = vars(cost_model.by_cell(decision.threshold)).values()
            recommended = sum(_in_cents(np.array(list(cells))))
        return {"figure": drawing(cost_figure(self.model, decision)), "recommended": recommended}


@cached
def live_data(rows: BinaryRows | ClassRows) -> LiveData:
    """Return the cached payload of a model's rows, which every page and report shares."""
    return LiveData(rows.thresholded, rows.label, rows.implied_threshold)


def _reading(model: Model, metric: Metric) -> dict[str, str]:
    estimate = model.metric(metric)
    interval = format_interval(metric, estimate)
    return {
        "value": format_value(metric, estimate.value),
        "interval": interval and f"95% interval {interval}",
        "why": estimate.reason or "",
    }


def _in_cents(costs: Floats) -> list[float]:
    return [int(cost) if cost.is_integer() else cost for cost in costs.round(2).tolist()]


def _curves(model: Model, options: CurveOptions) -> list[dict[str, Any]]:
    roc, pr = plots.roc_figure(model, options=options), plots.pr_figure(model, options=options)
    return [
        _curve(model, ROC_AUC, roc)
        | {"name": "roc", "title": "ROC curve", "x": "fpr", "y": "recall"},
        _curve(model, AVERAGE_PRECISION, pr)
        | {"name": "pr", "title": "Precision-recall curve", "x": "recall", "y": "precision"},
    ]


def _presets(model: Model, implied: float | None) -> list[dict[str, Any]]:
    presets = []
    if model.roc_auc.value is not None:
        presets += [
            ("Best F1", model.best_threshold("f1"), "The best balance of precision and recall"),
            ("Best Youden", model.best_threshold("youden"), "The highest recall plus specificity"),
        ]
    if implied is not None:
        presets.append(("As in the file", implied, "Closest to the file's own predicted classes"))
    default = model.default_threshold
    why = "The usual threshold" if model.ranking.is_probability else "Flags as many as are positive"
    presets.append((f"Reset to {format_threshold(default)}", default, why))
    return [{"label": label, "threshold": at, "help": text} for label, at, text in presets]


def _base(model: Model) -> dict[str, Any]:
    payload = base()
    answer = "no" if model.prevalence <= 0.5 else "yes"
    share = format_percent(max(model.prevalence, 1 - model.prevalence))
    payload["ratios"]["accuracy"]["aside"] = f"always “{answer}” gets {share}"
    return payload


def _scale(model: Model, axis: Axis) -> dict[str, Any]:
    bars, ticks = distribution(model.ranking, axis), axis.ticks()
    return {
        "bars": {name: values.tolist() for name, values in vars(bars).items()},
        "ticks": [
            {"position": position, "label": format_threshold(tick)}
            for tick, position in zip(ticks, axis.position(ticks).tolist(), strict=True)
        ],
        "name": "expected gain" if model.ranking.is_gain else "score",
        "isProbability": model.ranking.is_probability,
        "stretched": axis.width is not None,
    }


def _curve(model: Model, area: Area, figure: go.Figure) -> dict[str, Any]:
    reading = _reading(model, area)
    return {
        "area": None if reading["why"] else f"{area.name} {reading['value']}",
        "interval": reading["interval"] or "no interval can be estimated",
        "meaning": area.meaning,
        "whyNone": reading["why"] or None,
        "figure": drawing(figure),
    }


def _trade_off(model: Model) -> dict[str, Any] | None:
    if not model.has_scores or model.defined_at is not None:
        return None
    figure = plots.threshold_figure(model)
    lines = [
        {"key": ratio.key, "colour": trace.line.color, "dash": trace.line.dash}
        for ratio, trace in zip(TRADE_OFF, figure.data, strict=True)
    ]
    return {"lines": lines, "figure": drawing(figure)}
