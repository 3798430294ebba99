"""The data of the two views of a model with more than two classes."""

from dataclasses import replace
from typing import Any

import numpy as np

from cutline.metrics.catalogue import PRECISION, SHARE_FLAGGED
from cutline.metrics.formatting import format_threshold
from cutline.metrics.multiclass import confusions
from cutline.metrics.multiclass.model import ClassModel
from cutline.present.figures.classes import coverage_figure
from cutline.present.text.headlines import CONFIDENCE_TEMPLATE

from .base import base, ratio
from .drawing import drawing
from .payload import LiveData

_MOST_CELLS = 10_000
_OUTCOMES = {
    "tp": "Kept and right",
    "fp": "Kept and wrong",
    "fn": "To a person, though right",
    "tn": "To a person, and wrong",
}


def class_matrix(model: ClassModel) -> dict[str, Any]:
    matrix = model.matrix
    cells = matrix.to_numpy()
    filled = np.flatnonzero(cells)
    drawn = filled[np.argsort(-cells.flat[filled], kind="stable")[:_MOST_CELLS]]
    rows, columns = (index.tolist() for index in np.unravel_index(drawn, cells.shape))
    orders = {
        by.capitalize(): matrix.index.get_indexer(confusions.ordered(matrix, by).index).tolist()
        for by in confusions.ORDERS
    }
    remark = f"Only the {_MOST_CELLS:,} fullest are drawn."
    return base() | {
        "names": list(model.classes),
        "cells": list(zip(rows, columns, cells.flat[drawn].tolist(), strict=True)),
        "actual": cells.sum(axis=1).tolist(),
        "predicted": cells.sum(axis=0).tolist(),
        "orders": orders,
        "remark": remark if len(filled) > _MOST_CELLS else "",
    }


def confidence(live: LiveData, threshold: float) -> dict[str, Any]:
    """Return the confidence view's payload. `live` is that of the model's `rightness`."""
    payload, default = live.at(threshold), live.model.default_threshold
    metrics = (
        replace(
            PRECISION,
            name="Accuracy on those kept",
            meaning="Of the cases that the model keeps, the share that it gets right.",
            undefined_when="no case is kept",
        ),
        replace(
            SHARE_FLAGGED, name="Share kept", meaning="The cases that the model answers alone."
        ),
        replace(
            SHARE_FLAGGED,
            key="share_passed",
            name="Share sent to a person",
            meaning="The cases that it is too unsure of.",
            numerator={"fn": 1, "tn": 1},
        ),
    )
    curve = {
        "name": "threshold",
        "title": "Fewer cases kept, more of them right",
        "x": SHARE_FLAGGED.key,
        "y": PRECISION.key,
        "area": "Click the curve to choose",
        "interval": "",
        "meaning": "",
        "whyNone": None,
        "figure": drawing(coverage_figure(live.model)),
    }
    reset = {"label": f"Reset to {format_threshold(default)}", "threshold": default, "help": ""}
    return payload | {
        "headline": CONFIDENCE_TEMPLATE,
        "outcomes": {
            c: o | {"term": _OUTCOMES[c], "plain": ""} for c, o in payload["outcomes"].items()
        },
        "ratios": {metric.key: ratio(metric) for metric in metrics},
        "tiles": [metric.key for metric in metrics],
        "presets": [reset],
        "curves": [curve],
    }
