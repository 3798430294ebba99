"""Figures along the score axis."""

import plotly.graph_objects as go

from cutline.metrics.catalogue import F1, PRECISION, RECALL
from cutline.metrics.formatting import format_threshold
from cutline.metrics.model import Model

from . import style
from .axis import Axis
from .distribution import distribution

TRADE_OFF = (PRECISION, RECALL, F1)
_POINTS = 500


def threshold_figure(model: Model, threshold: float | None = None) -> go.Figure:
    """Return precision, recall and F1 against the threshold."""
    axis = Axis.for_scores(model.ranking)
    thresholds = axis.round_scores(_POINTS)
    counts = model.ranking.at_each(thresholds)
    figure = style.figure(score_axis(axis, "Threshold"), style.share_axis(""))
    for index, metric in enumerate(TRADE_OFF):
        figure.add_scatter(
            x=axis.position(thresholds).round(5).tolist(),
            y=metric.of(counts).round(4).tolist(),
            text=[format_threshold(value) for value in thresholds],
            name=metric.name,
            mode="lines",
            line=style.line(index),
            hovertemplate="%{y:.1%} at %{text}",
        )
    return _with_line(figure, axis, threshold)


def distribution_figure(model: Model, threshold: float | None = None) -> go.Figure:
    """Return the scores of the positives above the axis, and of the negatives below it."""
    axis = Axis.for_scores(model.ranking)
    bars = distribution(model.ranking, axis)
    figure = style.figure(
        score_axis(axis, "Score"), {"title": {"text": "Cases"}, "showticklabels": False}
    )
    for name, cases, sign, colour in (
        (model.positive, bars.positives, 1, style.OUTCOME_COLOURS["tp"]),
        (model.negative, bars.negatives, -1, style.OUTCOME_COLOURS["tn"]),
    ):
        figure.add_bar(
            x=bars.left,
            y=sign * cases,
            offset=0,
            width=bars.right - bars.left,
            customdata=cases,
            name=style.plain(name),
            marker_color=colour,
            hovertemplate="%{customdata:,} cases",
        )
    return _with_line(figure.update_layout(barmode="overlay"), axis, threshold)


def score_axis(axis: Axis, title: str) -> dict[str, object]:
    ticks = axis.ticks()
    return {
        "title": {
            "text": title if axis.width is None else f"{title} (stretched where scores crowd)"
        },
        "range": [-0.01, 1.01],
        "tickvals": axis.position(ticks).tolist(),
        "ticktext": [format_threshold(tick) for tick in ticks],
    }


def _with_line(figure: go.Figure, axis: Axis, threshold: float | None) -> go.Figure:
    if threshold is not None:
        figure.add_vline(float(axis.position(threshold)), line_color=style.GUIDE_COLOUR)
    return figure
