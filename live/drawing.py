"""A Plotly figure of lines, as the paths, ticks and labels that assets/chart.js puts on the page.

plotly.js weighs 4.7 MB, and each view in a notebook must carry all that it needs.
"""

import html
import math
from typing import Any

import numpy as np
import plotly.graph_objects as go

_SIDE = 10_000
_DASHES = {"dash": "9 7", "dot": "3 4", "dashdot": "9 4 3 4", "longdash": "15 12"}
_PREFIXES = ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k"))


def drawing(figure: go.Figure) -> dict[str, Any]:
    """Return a figure's axes, lines and labels.

    Both axes need a range. Points and hover texts are left out: the view draws its own.
    """
    x, y = figure.layout.xaxis, figure.layout.yaxis
    return {
        "x": _axis(x),
        "y": _axis(y),
        "lines": [_line(trace, x.range, y.range) for trace in figure.data if trace.mode == "lines"],
        "labels": [
            {"text": each.text, "x": each.x, "y": each.y, "anchor": [each.xanchor, each.yanchor]}
            for each in figure.layout.annotations
        ],
    }


def _axis(axis: Any) -> dict[str, Any]:
    values = axis.tickvals or round_values(axis.range[0], axis.range[1], axis.dtick)
    labels = axis.ticktext or [_tick_text(value, axis.tickformat or "") for value in values]
    return {
        "range": list(axis.range),
        "title": html.unescape(axis.title.text or ""),
        "ticks": [] if axis.showticklabels is False else list(zip(values, labels, strict=True)),
    }


def round_values(low: float, high: float, step: float | None = None) -> list[float]:
    """Return round tick values from `low` to `high`.

    >>> round_values(-40, 1240), round_values(0.93, 1.004)
    ([0.0, 500.0, 1000.0], [0.94, 0.96, 0.98, 1.0])
    """
    if step is None:
        power = 10 ** math.floor(math.log10(least := (high - low) / 5.5))
        step = next(power * size for size in (1, 2, 5, 10) if power * size >= least)
    places = range(math.ceil(low / step), math.floor(high / step) + 1)
    return [float(f"{place * step:.12g}") for place in places]


def _tick_text(value: float, style: str) -> str:
    size, unit = (0.01, "%") if style.endswith("%") else (1.0, "")
    if style.endswith("s"):
        size, unit = next((each for each in _PREFIXES if abs(value) >= each[0]), (size, unit))
    return f"{value / size:,.10g}{unit}".replace("-", "−")


def _line(trace: Any, across: tuple[float, float], up: tuple[float, float]) -> dict[str, Any]:
    def path_of(x: Any, y: Any) -> str:
        places = [
            _SIDE * (np.array(values, float) - start) / (end - start)
            for values, (start, end) in ((x, across), (y, up[::-1]))
        ]
        steps, last = [], None
        for point in np.column_stack(places).round().tolist():
            if math.isnan(sum(point)):
                last = None
            elif point != last:
                joint = "M{:.0f} {:.0f}" if last is None else joined
                steps.append(joint.format(*point))
                last = point
        return "".join(steps)

    joined = "V{1:.0f}H{0:.0f}" if trace.line.shape == "vh" else "L{:.0f} {:.0f}"
    floor = round(_SIDE * up[1] / (up[1] - up[0]))
    path = path_of(trace.x, trace.y)
    start = path[1:].partition(" ")[0]
    closings = {"tozeroy": f"V{floor}H{start}Z", "toself": "Z"}
    return {
        "path": path,
        "colour": trace.line.color or "none",
        "width": trace.line.width,
        "dashes": _DASHES.get(trace.line.dash, "none"),
        "fill": {"closing": closings[trace.fill], "colour": trace.fillcolor}
        if trace.fill and path
        else None,
    }
