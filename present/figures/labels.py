"""Figures of a model with several labels."""

import pandas as pd

from cutline.analysis.label_result import LabelResult
from cutline.metrics.multilabel.catalogue import FOLLOWED
from cutline.metrics.plots import style
from cutline.metrics.plots.thresholds import score_axis, with_line


def sweep_figure(result: LabelResult) -> style.Chart:
    """Draw the main averages as all the thresholds move together."""
    sweep, axis = result.sweep, result.labels.axis
    title = "Threshold" if result.has_one_threshold else "Middle threshold, the others following"
    figure = style.figure(score_axis(axis, title), style.share_axis("Value"))
    for index, metric in enumerate(FOLLOWED):
        figure.add_scatter(
            x=axis.position(sweep.stops).round(5).tolist(),
            y=sweep.averages[metric.key].round(4).tolist(),
            name=metric.name,
            mode="lines",
            line=style.line(index),
            hovertemplate="%{y:.3f}",
        )
    numbers = {"threshold": sweep.stops} | {each.key: sweep.averages[each.key] for each in FOLLOWED}
    return with_line(figure.with_numbers(lambda: pd.DataFrame(numbers)), axis, result.threshold)
