"""Figures of a model with more than two classes."""

import pandas as pd

from cutline.metrics.catalogue import PRECISION, SHARE_FLAGGED
from cutline.metrics.core.arrays import evenly_spaced
from cutline.metrics.formatting import format_threshold
from cutline.metrics.model import Model
from cutline.metrics.plots import style


def coverage_figure(rightness: Model, threshold: float | None = None) -> style.Chart:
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
    if threshold is not None:
        kept, right = rightness.metrics(threshold, [SHARE_FLAGGED, PRECISION]).values()
        legend = f"Confidence of {format_threshold(threshold)} or more"
        style.add_point(figure, kept.value, right.value, legend)

    def numbers() -> pd.DataFrame:
        every = rightness.ranking.at_each(scores[::-1])
        shares = {"share_kept": SHARE_FLAGGED.of(every), "accuracy": PRECISION.of(every)}
        return pd.DataFrame({"threshold": scores[::-1]} | shares)

    return figure.with_numbers(numbers)
