"""The reliability diagram, and a metric in each segment."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from ..core.definitions import Metric
from ..text.number_formats import format_interval, format_value
from ..trust import Calibration, Segment
from ..uncertainty.intervals import Estimate
from . import style

_HOVER = "scored %{x:.3f}: %{y:.1%} positive<extra></extra>"


def reliability_figure(calibration: Calibration, bins: int | None = None) -> go.Figure:
    """The isotonic curve in its band, or equal `bins`, over a histogram of the scores."""
    figure = style.figure(
        {"title": {"text": "Score"}, "range": [-0.02, 1.02], "dtick": 0.2, "anchor": "y2"},
        style.share_axis("Share that were positive") | {"domain": [0.22, 1]},
    )
    figure.update_layout(
        yaxis2={
            "domain": [0, 0.17],
            "showticklabels": False,
            "showgrid": False,
            "title": {"text": "Cases"},
        }
    )
    if bins is None:
        _add_band(figure, calibration)
        _add_curve(figure, calibration, "This model", 0)
    else:
        table = calibration.bins(bins)
        figure.add_scatter(
            x=table["score"],
            y=table["rate"],
            error_y={
                "array": table["high"] - table["rate"],
                "arrayminus": table["rate"] - table["low"],
            },
            name="Each bin, with its 95% interval",
            mode="lines+markers",
            line=style.line(0),
            hovertemplate=_HOVER,
        )
    counted = calibration.bins(50)
    figure.add_bar(
        x=counted["start"],
        y=counted["cases"],
        offset=0,
        width=0.019,
        yaxis="y2",
        marker_color=style.GUIDE_COLOUR,
        showlegend=False,
        hovertemplate="%{y:,} cases<extra></extra>",
    )
    return _with_diagonal(figure)


def reliability_of_each(calibrations: Mapping[str, Calibration]) -> go.Figure:
    figure = style.figure(
        {"title": {"text": "Score"}, "range": [-0.02, 1.02], "dtick": 0.2},
        style.share_axis("Share that were positive"),
    )
    for index, (name, calibration) in enumerate(calibrations.items()):
        _add_curve(figure, calibration, style.plain(name), index)
    return _with_diagonal(figure)


def _with_diagonal(figure: go.Figure) -> go.Figure:
    where = {"x": 0.74, "y": 0.78, "xanchor": "right", "yanchor": "bottom"}
    return style.add_guide(figure, [0, 1], [0, 1], "perfect", where)


def _add_curve(figure: go.Figure, calibration: Calibration, name: str, index: int) -> None:
    curve = calibration.curve()
    figure.add_scatter(
        x=curve["score"].tolist(),
        y=curve["rate"].tolist(),
        name=name,
        mode="lines" if len(curve) > 10 else "lines+markers",
        line=style.line(index),
        hovertemplate=_HOVER,
    )


def _add_band(figure: go.Figure, calibration: Calibration) -> None:
    band = calibration.band().round(4)
    figure.add_scatter(
        x=[*band["score"], *band["score"][::-1]],
        y=[*band["low"], *band["high"][::-1]],
        name="Where perfect scores would fall",
        mode="lines",
        fill="toself",
        fillcolor=style.BAND_COLOUR,
        line={"width": 0},
        hoverinfo="skip",
    )


def segment_figure(
    segments: Sequence[Segment],
    estimates: Sequence[Estimate],
    metric: Metric,
    overall: float | None,
) -> go.Figure:
    """A dot and an interval for each segment. Weak ones and small ones have their own marks."""
    rows = {"tickvals": list(range(len(segments))), "range": [len(segments) - 0.5, -0.7]}
    figure = style.figure(
        {"title": {"text": metric.name}, "tickformat": "~%" if metric.as_percent else ""},
        rows | {"ticktext": [style.plain(s.value[:40]) for s in segments], "automargin": True},
    )
    marks = {
        "Weak": ("x", style.OUTCOME_COLOURS["fn"]),
        "Too small to judge": ("circle-open", style.GUIDE_COLOUR),
        "With its 95% interval": ("circle", style.LINE_COLOURS[0]),
    }
    kinds = [list(marks)[0 if s.weak else 1 if s.too_small else 2] for s in segments]
    for kind, (symbol, colour) in marks.items():
        dots = [
            (y, e, e.value)
            for y, e in enumerate(estimates)
            if kinds[y] == kind and e.value is not None
        ]
        if dots:
            figure.add_scatter(
                x=[value for _, _, value in dots],
                y=[y for y, _, _ in dots],
                error_x={
                    "array": [0 if e.high is None else e.high - value for _, e, value in dots],
                    "arrayminus": [0 if e.low is None else value - e.low for _, e, value in dots],
                },
                text=[
                    style.plain(f"{format_value(metric, v)} ({format_interval(metric, e)})")
                    for _, e, v in dots
                ],
                hoverinfo="text",
                name=kind,
                showlegend=True,
                mode="markers",
                marker={"size": 11, "symbol": symbol, "color": colour},
            )
    if overall is not None:
        where = {"x": overall, "y": -0.7, "xanchor": "left", "yanchor": "top"}
        style.add_guide(figure, [overall, overall], [-0.7, len(segments)], " all cases", where)
    return figure
