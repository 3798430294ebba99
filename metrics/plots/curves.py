"""The ROC and precision-recall figures."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from cutline.metrics.bands import pr_band, roc_band
from cutline.metrics.catalogue import AVERAGE_PRECISION, FPR, PRECISION, RECALL, ROC_AUC
from cutline.metrics.core.arrays import Floats
from cutline.metrics.curves import Curve, CurveOptions
from cutline.metrics.formatting import (
    format_confidence,
    format_decimal,
    format_interval,
    format_percent,
    format_threshold,
    format_value,
)
from cutline.metrics.metric import Area, Ratio
from cutline.metrics.model import Model
from cutline.metrics.parametric import partial_auc

from . import style
from .style import Chart

Thresholds = float | Sequence[float | None] | None
PLAIN = CurveOptions()
_TITLES = {
    FPR: ("False positive rate (negatives flagged)", "1 − specificity"),
    RECALL: ("Recall (positives caught)", "Sensitivity"),
    PRECISION: ("Precision (flags that are right)", "Positive predictive value"),
}
_COLUMNS, _BAND_POINTS = 400, 200


@dataclass(frozen=True)
class _Scale:
    """An axis on which a rate runs from `low` to `high`."""

    rate: Ratio
    title: str
    low: float
    high: float
    is_log: bool = False

    @classmethod
    def of(cls, rate: Ratio, options: CurveOptions) -> "_Scale":
        return cls(rate, _TITLES[rate][options.clinical_axes], *options.zoom.get(rate.key, (0, 1)))

    def in_logs(self, models: Sequence[Model]) -> "_Scale":
        """Return the axis from the power of ten under one negative's share, unless it is zoomed."""
        rows = max([10, *(m.ranking.sample.among(~m.ranking.truth).cases for m in models)])
        least = 10.0 ** math.floor(math.log10(min(1 / rows, self.high / 10)))
        return replace(self, low=self.low or least, is_log=True)

    def points(self, count: int, margin: float = 0) -> Floats:
        places = np.linspace(self.at(-margin), self.at(1 + margin), count)
        return 10**places if self.is_log else places

    def shown(self, values: Floats) -> list[float]:
        """Return short numbers. A log scale has no place for 0, which goes past its edge."""
        inside = np.maximum(values, self.low / 10) if self.is_log else values
        digits = 5 - math.floor(math.log10(self.low if self.is_log else self.high - self.low))
        return list(np.round(inside, digits).tolist())

    def at(self, share: float) -> float:
        """Return a place along the axis, as Plotly wants it for a range or a label."""
        low, high = map(math.log10 if self.is_log else float, (self.low, self.high))
        return low + share * (high - low)

    def layout(self) -> dict[str, object]:
        if (self.low, self.high) == (0, 1):
            return style.share_axis(self.title)
        axis = {"title": {"text": self.title}, "range": [self.at(-0.02), self.at(1.02)]}
        if not self.is_log:
            return axis | {"tickformat": "~%"}
        powers = range(math.ceil(self.at(0) - 1e-9), math.floor(self.at(1) + 1e-9) + 1)
        ticks = [10.0**power for power in powers[:: -math.ceil(len(powers) / 5) or 1]]
        ticks = sorted(ticks) if ticks[1:] else sorted({self.low, *ticks, self.high})
        texts = [np.format_float_positional(100 * t, 6, fractional=False, trim="-") for t in ticks]
        return axis | {"type": "log", "tickvals": ticks, "ticktext": [f"{t}%" for t in texts]}


def roc_figure(
    *models: Model, threshold: Thresholds = None, options: CurveOptions = PLAIN
) -> Chart:
    """Return the models' ROC curves, with their points at one `threshold`, or at one each."""
    x, y = _Scale.of(FPR, options), _Scale.of(RECALL, options)
    x = x.in_logs(models) if options.log_fpr else x
    figure = style.figure(x.layout(), y.layout(), aspect=1)
    diagonal = x.points(60).tolist() if x.is_log else [0, 1]
    along = 84 if x.is_log else 60
    where = {
        "x": x.at((along + 2) / 100),
        "y": x.points(101)[along - 2],
        "xanchor": "left",
        "yanchor": "top",
    }
    style.add_guide(figure, diagonal, diagonal, "guessing", where)
    areas = {"AUC": ROC_AUC}
    if (least := options.partial_auc) is not None:
        areas["partial AUC"] = partial_auc(least)
        ends = x.shown(np.array([0, 0, 1 - least, 1 - least]))
        name = f"Specificity from {format_confidence(least)}"
        style.add_area(figure, ends, [0, 1, 1, 0], style.GRID_COLOUR, meta=name, showlegend=False)
        figure.data[-1].fillpattern = {"shape": "/", "fgcolor": style.BAND_COLOUR}
    return _with_models(figure, models, threshold, x, y, areas, has_bands=options.band)


def pr_figure(
    *models: Model,
    threshold: Thresholds = None,
    baseline: bool = True,
    options: CurveOptions = PLAIN,
) -> Chart:
    """Return the models' precision-recall curves, as steps, over the first model's prevalence."""
    x, y = _Scale.of(RECALL, options), _Scale.of(PRECISION, options)
    figure = style.figure(x.layout(), y.layout(), aspect=1)
    if baseline and models:
        share = models[0].prevalence
        side = "top" if share > y.at(0.5) else "bottom"
        where = {"x": x.at(0.02), "y": share, "xanchor": "left", "yanchor": side}
        style.add_guide(figure, [0, 1], [share, share], f"guessing: {format_percent(share)}", where)
    areas = {"AP": AVERAGE_PRECISION}
    return _with_models(figure, models, threshold, x, y, areas, has_bands=options.band)


def _with_models(
    figure: Chart,
    models: Sequence[Model],
    threshold: Thresholds,
    x: _Scale,
    y: _Scale,
    areas: dict[str, Area],
    *,
    has_bands: bool,
) -> Chart:
    curve_of, band_of = (Model.roc_curve, roc_band) if x.rate is FPR else (Model.pr_curve, pr_band)
    cuts = threshold if isinstance(threshold, Sequence) else [threshold] * len(models)
    drawn = {at: model for at, model in enumerate(models) if model.roc_auc.value is not None}
    bands = {at: band_of(m, x.points(_BAND_POINTS + 1)) for at, m in drawn.items() if has_bands}
    for index, band in bands.items():
        across, low, high = (band[column].to_numpy() for column in band)
        outline = x.shown(np.append(across, across[::-1])), y.shown(np.append(low, high[::-1]))
        legend = "Pointwise 95% confidence band" if index == min(bands) else None
        colour = style.tint(str(style.line(index)["color"]), 0.2 if len(bands) == 1 else 0.13)
        style.add_area(figure, *outline, colour, meta=legend, showlegend=False)
    for index, model in drawn.items():
        short, area = next(iter(areas.items()))
        value = format_decimal(model.metric(area).value or 0)
        figure.add_scatter(
            **_line(curve_of(model), x, y, index),
            name=f"{style.plain(model.name)} ({short} {value})",
            meta=_legend(model, areas, cuts[index] if models[1:] else None),
            legendgroup=str(index),
            fill="tozeroy" if len(models) == 1 and not has_bands else None,
            fillcolor=style.AREA_COLOUR,
        )
    points = {}
    for index, (model, cut) in enumerate(zip(models, cuts, strict=True)):
        if cut is not None or not model.has_scores:
            rates = model.metrics(cut, [x.rate, y.rate]).values()
            points[index] = [rate.value for rate in rates]
            _add_point(figure, model, cut, (x, y), points[index], index, is_alone=not models[1:])

    def numbers() -> pd.DataFrame:
        parts = {at: [curve_of(model).to_frame()] for at, model in drawn.items()}
        parts = {at: [*own, bands[at]] if has_bands else own for at, own in parts.items()}
        columns = ["threshold", x.rate.key, y.rate.key]
        parts |= {
            at: [pd.DataFrame([[np.nan, *point]], columns=columns, dtype=float)]
            for at, point in points.items()
            if at not in drawn
        }
        named = [part.assign(model=models[at].name) for at, own in parts.items() for part in own]
        table = pd.concat(named, ignore_index=True) if named else pd.DataFrame()
        return table.reindex(columns=["model", *columns, *(["low", "high"] if bands else [])])

    return figure.with_numbers(numbers)


def _legend(model: Model, areas: dict[str, Area], cut: float | None) -> str:
    def told(short: str, area: Area) -> str:
        estimate = model.metric(area)
        interval = format_interval(area, estimate)
        return f"{short} {format_value(area, estimate.value)}{interval and f' (95% CI {interval})'}"

    marked = [] if cut is None else [f"threshold {format_threshold(cut)}"]
    return f"{model.name}: {', '.join([*(told(*each) for each in areas.items()), *marked])}"


def _line(curve: Curve, x: _Scale, y: _Scale, index: int) -> dict[str, Any]:
    edges = x.points(_COLUMNS + 1, margin=0.03).clip(0, 1)
    curve = curve.thinned(edges=edges)
    across, up, texts = curve.x, curve.y, np.array([*map(format_threshold, curve.thresholds)])
    if across[0] > 0:
        # The first step's precision holds back to a recall of zero.
        across, up, texts = np.append(0, across), np.append(up[0], up), np.append(texts[0], texts)
    if x.is_log:
        # The straight line through tied scores is a curve on this scale.
        places = np.searchsorted(across, more := edges[::4], "right")
        up, texts = np.insert(up, places, np.interp(more, across, up)), np.insert(texts, places, "")
        across = np.insert(across, places, more)
    return {
        "x": x.shown(across),
        "y": y.shown(up),
        "text": texts,
        "showlegend": True,
        "mode": "lines",
        "line": style.line(index)
        | {"shape": "linear" if x.rate is FPR else "vh", "simplify": False},
        "hovertemplate": "threshold %{text}<br>%{x:.1%}, %{y:.1%}<extra></extra>",
    }


def _add_point(
    figure: Chart,
    model: Model,
    cut: float | None,
    scales: Sequence[_Scale],
    point: Sequence[float | None],
    index: int,
    *,
    is_alone: bool,
) -> None:
    rates = ", ".join(
        f"{scale.title.split(' (')[0].lower()} {format_value(scale.rate, value)}"
        for scale, value in zip(scales[::-1], point[::-1], strict=True)
    )
    has_cut = model.has_scores and cut is not None
    subject = f"Threshold {format_threshold(cut or 0)}" if has_cut else model.name
    # Among several, the curve's own entry names the threshold.
    is_listed = is_alone or not has_cut
    style.add_point(
        figure,
        # A log scale has no place for 0, so the point stands at its edge.
        scales[0].low if scales[0].is_log and point[0] == 0 else point[0],
        point[1],
        f"{subject}: {rates}" if is_listed else "",
        index,
        name=style.plain(model.name),
        showlegend=not model.has_scores,
        legendgroup=None if is_listed else str(index),
    )
