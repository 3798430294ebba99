"""The look that every figure shares."""

import html
from collections.abc import Callable, Mapping, Sequence
from typing import Self

import pandas as pd
import plotly.graph_objects as go
from plotly.colors import hex_to_rgb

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
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down", "star", "cross", "x")
AREA_COLOUR = "rgba(123, 97, 217, 0.1)"
BAND_COLOUR = "rgba(139, 147, 156, 0.3)"
GUIDE_COLOUR = "#8b939c"
GRID_COLOUR = "rgba(139, 147, 156, 0.2)"
# The name of a label that a legend entry replaces on paper.
IN_LEGEND = "in legend"
# The margins of a figure that has a frame and a title around it.
TIGHT = {"l": 50, "r": 20, "t": 8, "b": 45}

# plotly.js would otherwise offer a button that sends the chart to a cloud service.
CONFIG = {"showSendToCloud": False, "displaylogo": False}


class Chart(go.Figure):  # type: ignore[misc]
    """A Plotly figure that knows its numbers, and its height over its width on paper.

    A trace's `meta` is its legend entry on paper, where no tile or hover text stands beside it.
    """

    _numbers: Callable[[], pd.DataFrame] = staticmethod(pd.DataFrame)
    _aspect, _note = 0.66, ""

    def with_note(self, note: str) -> Self:
        """Say what stands under the figure on paper, and return the figure."""
        self._note = note
        return self

    @property
    def note(self) -> str:
        """What stands under the figure on paper."""
        return self._note

    def with_numbers(self, numbers: Callable[[], pd.DataFrame]) -> Self:
        """Say how to make the figure's numbers, and return the figure."""
        self._numbers = numbers
        return self

    def to_frame(self) -> pd.DataFrame:
        """Return what is drawn, neither thinned nor rounded."""
        return self._numbers()

    @property
    def aspect(self) -> float:
        """The height of the plotting area over its width."""
        return self._aspect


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


def tint(colour: str, opacity: float) -> str:
    return "rgba({}, {}, {}, {})".format(*hex_to_rgb(colour), opacity)


def line_in_css(index: int) -> str:
    """Return the nearest border to `line`, for a key that stands outside the figure."""
    drawn = line(index)
    borders = {"solid": "solid", "dot": "dotted", "dashdot": "dotted"}
    return f"{borders.get(str(drawn['dash']), 'dashed')} {drawn['color']}"


def add_guide(
    figure: Chart,
    x: Sequence[float],
    y: Sequence[float],
    text: str,
    where: Mapping[str, object] | None = None,
) -> Chart:
    """Add a dashed reference line, with its name at `where`. Else, and on paper, in the legend."""
    dashed = {"color": GUIDE_COLOUR, "dash": "dash", "width": 1.2}
    name = text.strip().capitalize()
    listed = {"showlegend": False, "meta": name} if where else {"name": name}
    figure.add_scatter(x=x, y=y, mode="lines", line=dashed, hoverinfo="skip", **listed)
    if where:
        figure.add_annotation(text=text, name=IN_LEGEND, showarrow=False, opacity=0.8, **where)
    return figure


def add_area(
    figure: Chart, x: Sequence[float], y: Sequence[float], colour: str, **more: object
) -> None:
    """Add a shaded area with this outline."""
    shading = {"fill": "toself", "fillcolor": colour, "line": {"width": 0}, "hoverinfo": "skip"}
    figure.add_scatter(x=x, y=y, mode="lines", **shading, **more)


def add_point(
    figure: Chart, x: float | None, y: float | None, legend: str, index: int = 0, **more: object
) -> None:
    """Add the point of a threshold, in the colour of a line."""
    marker = {"size": 12, "color": line(index)["color"], "symbol": SYMBOLS[index % len(SYMBOLS)]}
    looks = {"mode": "markers", "marker": marker, "showlegend": False, "meta": legend} | more
    figure.add_scatter(x=[x], y=[y], **looks)


def share_axis(title: str) -> dict[str, object]:
    return {"title": {"text": title}, "range": [-0.02, 1.02], "tickformat": ".0%", "dtick": 0.25}


def figure(x: dict[str, object], y: dict[str, object], aspect: float = 0.66) -> Chart:
    quiet = {"gridcolor": GRID_COLOUR, "zeroline": False}
    chart = Chart(
        layout={
            "template": "none",
            "xaxis": quiet | x,
            "yaxis": quiet | y,
            "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom"},
            "margin": {"l": 70, "r": 20, "t": 40, "b": 60},
        }
    )
    chart._aspect = aspect
    return chart
