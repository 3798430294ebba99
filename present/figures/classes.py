"""Figures of a model with more than two classes."""

import plotly.graph_objects as go

from cutline.metrics.catalogue import PRECISION, SHARE_FLAGGED
from cutline.metrics.core.arrays import evenly_spaced
from cutline.metrics.model import Model
from cutline.metrics.plots import style


def coverage_figure(rightness: Model) -> go.Figure:
    """Accuracy on the cases kept, against the share kept, as the confidence threshold falls."""
    scores = rightness.ranking.distinct_scores
    counts = rightness.ranking.at_each(scores[evenly_spaced(len(scores), 800)][::-1])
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
