"""The look that every figure shares."""

import html
from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from cutline.metrics.confusion import Cell

# From Okabe and Ito's colour-blind safe set: right answers are cool, mistakes warm.
OUTCOME_COLOURS: dict[Cell, str] = {
    "tp": "#1f83c3",
    "fn": "#d55e00",
    "fp": "#e69f00",
    "tn": "#8796a5",
}
# Lines stay clear of the outcomes' colours, and differ in their dashes too.
LINE_COLOURS = ("#7b61d9", "#009e73", "#cc79a7", "#56b4e9", "#8c6d31")
LINE_DASHES = ("solid", "dash", "dot", "dashdot", "longdash")
AREA_COLOUR = "rgba(123, 97, 217, 0.1)"
BAND_COLOUR = "rgba(139, 147, 156, 0.3)"
GUIDE_COLOUR = "#8b939c"
GRID_COLOUR = "rgba(139, 147, 156, 0.2)"
# The margins of a figure that has a frame and a title around it.
TIGHT = {"l": 50, "r": 20, "t": 8, "b": 45}

# plotly.js would otherwise offer a button that sends the chart to a cloud service.
CONFIG = {"showSendToCloud": False, "displaylogo": False}


def plain(text: str) -> str:
    """Return a user's text, safe from Plotly's HTML, templates and TeX."""
    return html.escape(text, quote=False).replace("%{", "&#37;{").replace("$", "&#36;")


def line(index: int) -> dict[str, object]:
    turn, colour = divmod(index, len(LINE_COLOURS))
    return {
        "color": LINE_COLOURS[colour],
        "dash": LINE_DASHES[(colour + turn) % len(LINE_DASHES)],
        "width": 2.5,
    }


def line_in_css(index: int) -> str:
    """Return the nearest border to `line`, for a key that stands outside the figure."""
    drawn = line(index)
    borders = {"solid": "solid", "dot": "dotted", "dashdot": "dotted"}
    return f"{borders.get(str(drawn['dash']), 'dashed')} {drawn['color']}"


def add_guide(
    figure: go.Figure,
    x: Sequence[float],
    y: Sequence[float],
    text: str,
    where: Mapping[str, object],
) -> go.Figure:
    """Add a dashed reference line, with its name at `where`."""
    dashed = {"color": GUIDE_COLOUR, "dash": "dash", "width": 1.2}
    figure.add_scatter(x=x, y=y, mode="lines", line=dashed, showlegend=False, hoverinfo="skip")
    return figure.add_annotation(text=text, showarrow=False, opacity=0.8, **where)


def share_axis(title: str) -> dict[str, object]:
    return {"title": {"text": title}, "range": [-0.02, 1.02], "tickformat": ".0%", "dtick": 0.25}


def figure(x: dict[str, object], y: dict[str, object]) -> go.Figure:
    quiet = {"gridcolor": GRID_COLOUR, "zeroline": False}
    return go.Figure(
        layout={
            "template": "none",
            "xaxis": quiet | x,
            "yaxis": quiet | y,
            "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom"},
            "margin": {"l": 70, "r": 20, "t": 40, "b": 60},
        }
    )
