"""Plotly figures of a Model, for the dashboard and for notebooks."""

from cutline.metrics.curves import CurveOptions

from .curves import pr_figure, roc_figure
from .matrix import confusion_figure
from .style import CONFIG
from .thresholds import distribution_figure, threshold_figure

__all__ = [
    "CONFIG",
    "CurveOptions",
    "confusion_figure",
    "distribution_figure",
    "pr_figure",
    "roc_figure",
    "threshold_figure",
]
