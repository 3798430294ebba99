"""Charts side by side, under a sentence, for each position of a slider: lessons/panels.js."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from cutline.live.base import base
from cutline.live.drawing import drawing
from cutline.metrics.core.arrays import Floats
from cutline.metrics.plots import style

from .blocks import View

Frame = tuple[str, Sequence[dict[str, Any]]]


def panel(title: str, figure: go.Figure, *facts: tuple[str, str]) -> dict[str, Any]:
    """Return a chart's payload, with a legend entry for each named line."""
    named = [trace for trace in figure.data if trace.name]
    keys = [{"name": t.name, "colour": t.line.color, "dash": t.line.dash} for t in named]
    return {"title": title, "figure": drawing(figure), "facts": facts, "keys": keys}


def panels(frames: Mapping[str, Frame], dial: str = "", start: str = "") -> View:
    """Return a view of `frames`, keyed by their labels on a slider that is called `dial`."""
    shown = [{"sentence": sentence, "panels": parts} for sentence, parts in frames.values()]
    slider = {"name": dial, "labels": list(frames), "start": list(frames).index(start)}
    return View("lessons/panels", base() | {"frames": shown, "dial": slider if dial else None})


def axis(title: str, low: float, high: float, **more: object) -> dict[str, object]:
    return {"title": {"text": title}, "range": [low, high], **more}


def add_line(figure: go.Figure, name: str, x: ArrayLike, y: ArrayLike, index: int) -> None:
    figure.add_scatter(x=x, y=y, name=name, mode="lines", line=style.line(index))


def add_bars(figure: go.Figure, name: str, edges: Floats, heights: ArrayLike, colour: str) -> None:
    """Add a histogram, drawn as its outline."""
    figure.add_scatter(
        x=np.repeat(edges, 2),
        y=[0, *np.repeat(heights, 2), 0],
        name=name,
        mode="lines",
        line={"color": colour, "width": 1.5, "dash": "solid"},
        fill="toself",
        fillcolor=style.tint(colour, 0.27),
    )


def histograms(
    values: Mapping[str, ArrayLike], across: str, up: str, span: tuple[float, float] | None = None
) -> go.Figure:
    if span is None:
        every = np.concatenate([np.asarray(each) for each in values.values()])
        span = max(every.min() - 0.005, 0), min(every.max() + 0.005, 1)
    edges = np.linspace(*span, 41)
    counts = {name: np.histogram(np.clip(each, *span), edges)[0] for name, each in values.items()}
    tallest, margin = max(each.max() for each in counts.values()), (span[1] - span[0]) / 50
    figure = style.figure(
        axis(across, span[0] - margin, span[1] + margin), axis(up, 0, 1.05 * float(tallest))
    )
    for colour, (name, heights) in zip(style.LINE_COLOURS, counts.items(), strict=False):
        add_bars(figure, name, edges, heights, colour)
    return figure
