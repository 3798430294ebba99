"""The ROC and precision-recall curves."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from .catalogue import FPR, PRECISION, RECALL
from .core.arrays import Floats, Ints
from .core.display import Displayed
from .errors import InputError, quote
from .ranking import Ranking


@dataclass(frozen=True, kw_only=True)
class CurveOptions:
    """How the curves are drawn.

    `zoom` gives the range of "fpr", "recall" or "precision". The range of a `partial_auc`, given
    by its least specificity, is shaded.
    """

    band: bool = False
    zoom: Mapping[str, tuple[float, float]] = field(default_factory=dict, hash=False)
    log_fpr: bool = False
    clinical_axes: bool = False
    partial_auc: float | None = None

    def __post_init__(self) -> None:
        for axis, (low, high) in self.zoom.items():
            if axis not in ("fpr", "recall", "precision"):
                message = f"There is no axis {quote(axis)}. Zoom on fpr, recall or precision."
                raise InputError(message, option="zoom")
            if not 0 <= low <= high - 1e-9 < high <= 1:
                message = "A range rises, and lies within 0 and 1. Give one such as 0:0.1 or 0:10%."
                raise InputError(message, option="zoom")


@dataclass(frozen=True)
class Curve(Displayed):
    """One point for each threshold, from the one that flags fewest."""

    x: Floats
    y: Floats
    thresholds: Floats
    x_name: str
    y_name: str

    def to_frame(self) -> pd.DataFrame:
        """Return one row for each point."""
        return pd.DataFrame(
            {"threshold": self.thresholds, self.x_name: self.x, self.y_name: self.y}
        )

    def thinned(self, columns: int = 400, edges: Floats | None = None) -> "Curve":
        """Return the points needed to draw the curve in equal `columns`, or between `edges`.

        Each column keeps its first, last, lowest and highest point, so no spike is lost.
        """
        if len(self.x) <= 4 * columns:
            return self
        edges = np.linspace(0, 1, columns + 1) if edges is None else edges
        starts = np.unique(np.searchsorted(self.x, edges))
        starts = np.union1d(0, starts[starts < len(self.x)])
        extremes = [
            (start, end - 1, start + self.y[start:end].argmin(), start + self.y[start:end].argmax())
            for start, end in zip(starts, np.append(starts[1:], len(self.x)), strict=True)
        ]
        kept: Ints = np.unique(extremes)
        return Curve(self.x[kept], self.y[kept], self.thresholds[kept], self.x_name, self.y_name)


def roc_curve(ranking: Ranking) -> Curve:
    """Return recall against the false positive rate, from (0, 0), where nothing is flagged."""
    thresholds = ranking.every_cut
    counts = ranking.at_each(thresholds)
    return Curve(FPR.of(counts)[::-1], RECALL.of(counts)[::-1], thresholds[::-1], "fpr", "recall")


def pr_curve(ranking: Ranking) -> Curve:
    """Return precision against recall.

    It has no point for flagging nothing, where precision is undefined.
    Each point's precision holds back to the previous point's recall; the area under
    those steps is the average precision.
    """
    thresholds = ranking.flipped(ranking.distinct_scores)
    counts = ranking.at_each(thresholds)
    return Curve(
        RECALL.of(counts)[::-1], PRECISION.of(counts)[::-1], thresholds[::-1], "recall", "precision"
    )
