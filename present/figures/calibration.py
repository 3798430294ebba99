"""The reliability diagram."""

from collections.abc import Mapping

import plotly.graph_objects as go

from cutline.metrics.calibration import Calibration
from cutline.metrics.plots import style

_HOVER = "scored %{x:.3f}: %{y:.1%} positive<extra></extra>"


def reliability_figure(calibration: Calibration, bins: int | None = None) -> go.Figure:
    """Draw the isotonic curve in its band, or equal `bins`, over a histogram of the scores."""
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
