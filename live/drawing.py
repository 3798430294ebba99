"""A Plotly figure of lines, as the paths, ticks and labels that assets/chart.js puts on the page.

plotly.js weighs 4.7 MB, and each view in a notebook must carry all that it needs.
"""

import html
import math
from typing import Any

import numpy as np
import plotly.graph_objects as go

from cutline.metrics.axis import round_values

_SIDE = 10_000
_DASHES = {"dash": "9 7", "dot": "3 4", "dashdot": "9 4 3 4", "longdash": "15 12"}
_PREFIXES = ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k"))


def drawing(figure: go.Figure) -> dict[str, Any]:
    """Return a figure's axes, lines and labels.

    Both axes need a range. On a log axis that is in powers of ten, as a label's place is.
    Points and hover texts are left out: the view draws its own.
    """
    x, y = figure.layout.xaxis, figure.layout.yaxis
    return {
        "x": _axis(x),
        "y": _axis(y),
        "lines": [_line(trace, x, y.range) for trace in figure.data if trace.mode == "lines"],
        "labels": [
            {"text": each.text, "x": each.x, "y": each.y, "anchor": [each.xanchor, each.yanchor]}
            for each in figure.layout.annotations
            if min(y.range) <= each.y <= max(y.range)
        ],
    }


def _axis(axis: Any) -> dict[str, Any]:
    values = axis.tickvals or round_values(axis.range[0], axis.range[1], axis.dtick)
    labels = axis.ticktext or [_tick_text(value, axis.tickformat or "") for value in values]
    return {
        "range": list(axis.range),
        "isLog": axis.type == "log",
        "title": html.unescape(axis.title.text or ""),
        "ticks": [] if axis.showticklabels is False else list(zip(values, labels, strict=True)),
    }


def _tick_text(value: float, style: str) -> str:
    size, unit = (0.01, "%") if style.endswith("%") else (1.0, "")
    if style.endswith("s"):
        size, unit = next((each for each in _PREFIXES if abs(value) >= each[0]), (size, unit))
    return f"{value / size:,.10g}{unit}".replace("-", "−")


def _line(trace: Any, across: Any, up: tuple[float, float]) -> dict[str, Any]:
    def path_of(x: Any, y: Any) -> str:
        places = [
            _SIDE * (np.array(values, float) - start) / (end - start)
            for values, (start, end) in ((x, across.range), (y, up[::-1]))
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
    path = path_of(np.log10(trace.x) if across.type == "log" else trace.x, trace.y)
    start = path[1:].partition(" ")[0]
    closings = {"tozeroy": f"V{floor}H{start}Z", "toself": "Z"}
    return {
        "name": html.unescape(trace.name or "") or trace.meta or "",
        "path": path,
        "colour": trace.line.color or "none",
        "width": trace.line.width,
        "dashes": _DASHES.get(trace.line.dash, "none"),
        "fill": {"closing": closings[trace.fill], "colour": trace.fillcolor}
        if trace.fill and path
        else None,
    }
