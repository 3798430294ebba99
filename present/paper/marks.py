"""Draws a Plotly figure's traces, shapes and labels with Matplotlib."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Patch, Rectangle

from cutline.metrics.errors import printable
from cutline.metrics.plots import style

from .lettering import unescaped

# Points on paper for each pixel on a screen.
_POINTS = 0.5
_DASHES: dict[str | None, Any] = {
    "dash": (0, (3.5, 1.8)),
    "dot": (0, (1, 1.3)),
    "dashdot": (0, (5, 1.3, 1, 1.3)),
    "longdash": (0, (8, 2)),
}
_MARKERS = dict(zip(style.SYMBOLS, "osD^v*PX", strict=True))
_ANCHORS = {"left": "left", "right": "right", "top": "top", "bottom": "bottom"}
_INK = "#222222"


@dataclass
class Key:
    """An entry of the legend. Those of one `group` share the first one's text."""

    handle: Artist
    text: str
    group: str | None = None
    is_aside: bool = False


def draw(chart: style.Chart, axes: list[Axes]) -> Iterator[Key]:
    """Draw on the main axes, and on any strip below them. Yield what the legend may list."""
    lines = [t for t in chart.data if t.type == "scatter" and t.mode == "lines" and t.name]
    lines = [trace for trace in lines if trace.fill != "toself"]
    for trace in chart.data:
        place = axes[trace.yaxis == "y2"]
        name = unescaped(trace.name) if trace.showlegend is not False else ""
        text = name if trace.meta is None else printable(trace.meta)
        if trace.type == "heatmap":
            yield Key(_heatmap(place, trace), text)
        elif trace.type == "bar":
            yield Key(_bars(place, trace), text)
        elif len(trace.x):
            # There are only so many dashes, so more lines than that get marks too.
            is_marked = len(lines) > len(style.LINE_DASHES) and trace in lines
            mark = next(at for at, each in enumerate(lines) if each is trace) if is_marked else None
            handle = _scatter(place, trace, chart.layout.xaxis.type == "date", mark)
            yield Key(handle, text, trace.legendgroup, is_aside=trace.hoverinfo == "skip")
    for shape in chart.layout.shapes:
        if shape.type == "line":
            dashes = _DASHES.get(shape.line.dash, "-")
            yield Key(axes[0].axvline(shape.x0, color=_INK, lw=0.9, ls=dashes), shape.name or "")
        else:
            box = (shape.x0, shape.y0), shape.x1 - shape.x0, shape.y1 - shape.y0
            axes[0].add_patch(Rectangle(*box, fc=shape.fillcolor, alpha=shape.opacity, lw=0))
    for label in chart.layout.annotations:
        if label.name != style.IN_LEGEND:
            across, up = (_ANCHORS.get(each, "center") for each in (label.xanchor, label.yanchor))
            axes[0].text(label.x, label.y, unescaped(label.text), ha=across, va=up, linespacing=1.4)


def _colour(css: str) -> Any:
    if not css.startswith("rgba"):
        return css
    *channels, opacity = map(float, re.findall(r"[\d.]+", css))
    return (*(channel / 255 for channel in channels), opacity)


def _scatter(axes: Axes, trace: Any, has_dates: bool, mark: int | None) -> Artist:
    x, y = np.array(trace.x, "datetime64[s]" if has_dates else float), np.array(trace.y, float)
    if trace.fill == "toself":
        hatched: dict[str, Any] = (
            {"hatch": "////", "ec": "#c8c8c8", "fc": "none"} if trace.fillpattern.shape else {}
        )
        return axes.fill(x, y, **{"fc": _colour(trace.fillcolor), "lw": 0, "zorder": 1} | hatched)[
            0
        ]
    colour = trace.line.color or trace.marker.color
    looks: dict[str, Any] = {"color": colour, "ls": "none"}
    if "lines" in trace.mode:
        looks |= {"ls": _DASHES.get(trace.line.dash, "-"), "lw": _POINTS * trace.line.width}
        # In grey, a dashed guide would pass for a model's line.
        looks |= {"ls": "-", "lw": 0.5} if trace.hoverinfo == "skip" else {}
        looks["drawstyle"] = "steps-pre" if trace.line.shape == "vh" else "default"
    if "markers" in trace.mode:
        symbol, is_open, _ = (trace.marker.symbol or "circle").partition("-open")
        looks |= {"marker": _MARKERS[symbol], "ms": _POINTS * (trace.marker.size or 7), "zorder": 4}
        looks |= {"mfc": "white" if is_open else colour, "mec": _INK, "mew": 0.5}
    if mark is not None:
        spacing = 0.02 * (mark % 10), 0.2
        looks |= {"marker": [*_MARKERS.values(), "<", ">"][mark % 10], "markevery": spacing}
        looks |= {"ms": 3.2, "mfc": "white", "mew": 0.7}
    for way, bars in (("xerr", trace.error_x), ("yerr", trace.error_y)):
        if bars.array is not None:
            reach: dict[str, Any] = {way: np.array([bars.arrayminus, bars.array], float).clip(0)}
            axes.errorbar(x, y, fmt="none", ecolor=colour, elinewidth=0.8, capsize=1.5, **reach)
    if "text" in trace.mode:
        is_above = trace.textposition.startswith("top")
        beside: dict[str, Any] = {"xytext": (0, 4 if is_above else -5), "fontsize": "small"}
        beside |= {"textcoords": "offset points", "va": "bottom" if is_above else "top"}
        for point in zip(x[~np.isnan(x)], y[~np.isnan(x)], strict=True):
            axes.annotate(f"{point[0]:.1%}", point, ha="center", **beside)
    return axes.plot(x, y, **looks)[0]


def _bars(axes: Axes, trace: Any) -> Artist:
    looks: dict[str, Any] = {"fc": trace.marker.color, "ec": "white", "lw": 0.2}
    looks["hatch"] = 6 * (trace.marker.pattern.shape or "") or None
    axes.bar(trace.x, trace.y, trace.width, align="edge", **looks)
    return Patch(**looks)


def _heatmap(axes: Axes, trace: Any) -> Artist:
    colours = [colour for _, colour in trace.colorscale]
    shades, scale = np.array(trace.z), LinearSegmentedColormap.from_list("shades", colours)
    looks: dict[str, Any] = {"cmap": scale, "vmin": trace.zmin, "vmax": trace.zmax}
    if trace.text is None:
        axes.imshow(shades, aspect="auto", interpolation="none", **looks)
        return Patch(fc=colours[-1])
    axes.pcolormesh(*(np.arange(n + 1) - 0.5 for n in shades.shape[::-1]), shades, **looks)
    for (row, column), text in np.ndenumerate(np.array(trace.text)):
        if text:
            ink = "white" if shades[row, column] > 0.65 else "black"
            axes.text(column, row, text, ha="center", va="center", color=ink)
    return Patch(fc=colours[-1])
