"""Figures of a model with more than two classes."""

import pandas as pd
import plotly.graph_objects as go

from ..catalogue import PRECISION, SHARE_FLAGGED
from ..core.arrays import divide, spread
from ..model import Model
from ..text.number_formats import format_count
from . import style

_MOST_WRITTEN = 20


def class_matrix_figure(matrix: pd.DataFrame) -> go.Figure:
    """True classes in rows. The shade is each cell's share of its row."""
    cells = matrix.to_numpy(float)
    ticks = {
        "tickvals": list(range(len(cells))),
        "ticktext": [style.plain(n) for n in matrix.index],
    }
    axis = ticks | {"showgrid": False, "automargin": True}
    figure = style.figure(
        axis | {"title": {"text": "Predicted class"}},
        axis | {"title": {"text": "True class"}, "autorange": "reversed"},
    )
    figure.add_heatmap(
        # The root keeps a few mistakes visible beside a full diagonal.
        z=divide(cells, cells.sum(axis=1, keepdims=True), otherwise=0) ** 0.5,
        text=[[format_count(cell) if cell else "" for cell in row] for row in cells],
        texttemplate="%{text}" if len(cells) <= _MOST_WRITTEN else "",
        hoverinfo="text",
        colorscale=[[0, "rgba(123, 97, 217, 0.04)"], [1, style.LINE_COLOURS[0]]],
        zmin=0,
        zmax=1,
        showscale=False,
        xgap=1,
        ygap=1,
    )
    return figure.update_layout(margin={"t": 10})


def coverage_figure(rightness: Model) -> go.Figure:
    """Accuracy on the cases kept, against the share kept, as the confidence threshold falls."""
    scores = rightness.ranking.distinct_scores
    counts = rightness.ranking.at_each(scores[spread(len(scores), 800)][::-1])
    accuracy = PRECISION.of(counts)
    lowest = float(accuracy.min())
    margin = (1 - lowest) / 12 or 0.01
    figure = style.figure(
        style.share_axis("Share of the cases that the model keeps"),
        {
            "title": {"text": "Accuracy on those"},
            "range": [lowest - margin, 1 + margin],
            "tickformat": "~%",
        },
    )
    x = SHARE_FLAGGED.of(counts).round(5).tolist()
    figure.add_scatter(x=x, y=accuracy.round(6).tolist(), mode="lines", line=style.line(0))
    return figure
