"""Expected beside observed, a metric over time, and each fold's curve."""

from collections.abc import Mapping, Sequence
from typing import Any

from cutline.metrics.confirming.folds import Fold
from cutline.metrics.confirming.performance import METRICS
from cutline.metrics.confirming.periods import Timeline
from cutline.metrics.curves import CurveOptions
from cutline.metrics.difference import Difference
from cutline.metrics.formatting import format_interval, format_value
from cutline.metrics.intervals import Estimate, rows_of
from cutline.metrics.plots import style
from cutline.metrics.plots.curves import roc_figure
from cutline.metrics.plots.style import Chart

_WORSE = style.OUTCOME_COLOURS["fn"]
_SHARES = ("recall", "precision", "share_flagged", "prevalence")


def _bars(estimates: Sequence[Estimate]) -> dict[str, Any]:
    above = [0 if e.high is None else e.high - (e.value or 0) for e in estimates]
    below = [0 if e.low is None else (e.value or 0) - e.low for e in estimates]
    return {"array": above, "arrayminus": below, "thickness": 1.5, "width": 3}


def _told(key: str, estimate: Estimate, currency: str = "") -> str:
    value = format_value(METRICS[key], estimate.value, currency)
    return style.plain(f"{value} ({format_interval(METRICS[key], estimate, currency)})")


def confirmation_figure(changes: Mapping[str, Difference]) -> Chart:
    names = {"ticktext": [METRICS[key].name for key in _SHARES], "tickvals": [*range(len(_SHARES))]}
    figure = style.figure(
        style.share_axis("With 95% intervals"),
        names | {"range": [len(_SHARES) - 0.5, -0.5], "showgrid": False, "automargin": True},
        aspect=1,
    )
    marks = {
        "Expected": ("diamond", style.GUIDE_COLOUR, -0.1),
        "Observed": ("circle", style.LINE_COLOURS[0], 0.1),
        "Clearly worse": ("x", _WORSE, 0.1),
    }
    for name, (symbol, colour, offset) in marks.items():
        dots = [
            (row, key, change.reference if name == "Expected" else change.value)
            for row, key in enumerate(_SHARES)
            if (change := changes[key]).is_clear == (symbol == "x") or name == "Expected"
        ]
        figure.add_scatter(
            x=[estimate.value for *_, estimate in dots],
            y=[row + offset for row, *_ in dots],
            error_x=_bars([estimate for *_, estimate in dots]),
            text=[_told(key, estimate) for _, key, estimate in dots],
            hoverinfo="text",
            texttemplate="%{x:.1%}",
            textposition="top center" if offset < 0 else "bottom center",
            name=name,
            mode="markers+text",
            marker={"size": 11, "symbol": symbol, "color": colour},
        )
    found = {
        (key, side): estimate
        for key in _SHARES
        for side, estimate in (
            ("expected", changes[key].reference),
            ("observed", changes[key].value),
        )
    }
    return figure.with_numbers(lambda: rows_of(found, "metric", "cases"))


def timeline_figure(timeline: Timeline, key: str, currency: str = "") -> Chart:
    """Draw one metric by period, over the band of the reference's own interval."""
    kind, periods = METRICS[key], timeline.periods
    figure = style.figure(
        {"type": "date", "showgrid": False},
        {"title": {"text": kind.name}, "tickformat": "~%" if kind.as_percent else ""},
    )
    reference, days = timeline.reference.estimate(key), [periods[0].start, periods[-1].start]
    if reference.low is not None:
        heights = [reference.low] * 2 + [reference.high or 0] * 2
        outline: list[Any] = [*days, *days[::-1]]
        style.add_area(figure, outline, heights, style.BAND_COLOUR, name="Reference")
    estimates = [period.metrics[key].value for period in periods]
    figure.add_scatter(
        x=[period.start for period in periods],
        y=[estimate.value for estimate in estimates],
        error_y=_bars(estimates),
        text=[f"{p.name}: {_told(key, p.metrics[key].value, currency)}" for p in periods],
        hoverinfo="text",
        name=f"Each {timeline.every}",
        mode="lines+markers",
        line=style.line(0),
    )
    changed = [period for period in periods if key in period.changes]
    figure.add_scatter(
        x=[period.start for period in changed],
        y=[period.metrics[key].value.value for period in changed],
        name="Clearly changed",
        mode="markers",
        marker={"size": 12, "symbol": "x", "color": _WORSE},
        hoverinfo="skip",
    )
    found = {("reference",): reference} | {(p.start,): p.metrics[key].value for p in periods}
    return figure.with_numbers(lambda: rows_of(found, timeline.every))


def folds_figure(folds: Sequence[Fold], options: CurveOptions) -> Chart:
    """Draw each fold's ROC curve, with its point at its own threshold."""
    figure = roc_figure(*(fold.model for fold in folds), options=options)
    for trace in figure.data:
        trace.showlegend = bool(trace.name) and len(folds) <= len(style.LINE_COLOURS)
    judged = {fold.value: fold.assessment for fold in folds if fold.assessment}
    figure.add_scatter(
        x=[each.metric("fpr").value for each in judged.values()],
        y=[each.metric("recall").value for each in judged.values()],
        text=[*map(style.plain, judged)],
        hoverinfo="text",
        name="At its threshold",
        mode="markers",
        marker={"size": 10, "color": style.GUIDE_COLOUR, "line": {"width": 1.5}},
    )
    return figure
