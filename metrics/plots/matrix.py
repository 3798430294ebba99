"""The confusion matrix as a figure."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from cutline.metrics.confusion import OUTCOMES, Confusion
from cutline.metrics.core.arrays import Floats, divide
from cutline.metrics.formatting import format_count, format_percent, format_threshold
from cutline.metrics.model import Model

from . import style
from .style import Chart

_MOST_WRITTEN = 22


def confusion_figure(model: Model, threshold: float | None = None) -> Chart:
    """Return the four counts: true classes in rows, the model's answers in columns."""
    cut = model.threshold_in_force(threshold)
    rule = f"at {format_threshold(cut)}" if model.has_scores else ""
    return counts_figure(model, model.at(cut), rule)


def counts_figure(
    model: Model, counts: Confusion[float], rule: str, share_of: str = "row"
) -> Chart:
    """Return the counts of a model under any `rule`, each with its share of its row or column."""
    classes = [model.positive, model.negative]
    matrix = pd.DataFrame(counts.to_frame().to_numpy(), classes, classes)
    figure, shares = (
        _grid(matrix, f"Predicted class {rule}".strip(), 0.7),
        _shares(matrix, share_of),
    )
    for cell, outcome in OUTCOMES.items():
        x, y = int(not outcome.flagged), int(not outcome.positive)
        corners = {"x0": x - 0.49, "x1": x + 0.49, "y0": y - 0.49, "y1": y + 0.49}
        colour = style.OUTCOME_COLOURS[cell]
        figure.add_shape(type="rect", fillcolor=colour, opacity=0.35, line_width=0, **corners)
        share = (
            ""
            if np.isnan(shares[y, x])
            else f"<br>{style.plain(format_percent(shares[y, x]))} of {share_of}"
        )
        text = f"<b>{format_count(counts[cell])}</b><br>{outcome.name.capitalize()}{share}"
        figure.add_annotation(x=x, y=y, text=text, showarrow=False, font_size=16)
    return figure


def classes_figure(matrix: pd.DataFrame, share_of: str = "") -> Chart:
    """Return a matrix of many classes, shaded by each cell's share of its row or column.

    The cells are written as counts, unless `share_of` names one of those.
    """
    figure, shares = _grid(matrix, "Predicted class", 1), _shares(matrix, share_of or "row")
    written = format_percent if share_of else format_count
    texts = None
    if len(matrix) <= _MOST_WRITTEN:
        values = np.nan_to_num(shares) if share_of else matrix.to_numpy(float)
        texts = [[written(value) if value else "" for value in row] for row in values]
    # The root keeps a few mistakes visible beside a full diagonal.
    figure.add_heatmap(
        z=np.sqrt(np.nan_to_num(shares)),
        zmin=0,
        zmax=1,
        text=texts,
        texttemplate="%{text}",
        colorscale=[[0, "#ffffff"], [1, "#08519c"]],
        showscale=False,
        meta=f"Darker: a larger share of the {share_of or 'row'}",
    )
    return figure


def _shares(matrix: pd.DataFrame, of: str) -> Floats:
    cells = matrix.to_numpy(float)
    return divide(cells, cells.sum(axis=0 if of == "column" else 1, keepdims=True))


def _grid(matrix: pd.DataFrame, title: str, aspect: float) -> Chart:
    def axis(title: str, names: Iterable[str], **more: object) -> dict[str, object]:
        texts = [*map(style.plain, names)]
        ticks = {"tickvals": [*range(len(texts))], "ticktext": texts, "automargin": True}
        return {"title": {"text": title}, "showgrid": False, "showline": False, **ticks, **more}

    rows, columns = matrix.shape
    figure = style.figure(
        axis(title, matrix.columns, range=[-0.5, columns - 0.5], side="top"),
        axis("True class", matrix.index, range=[rows - 0.5, -0.5]),
        aspect,
    )
    figure.update_layout(margin={"t": 80, "b": 20})
    return figure.with_numbers(
        lambda: matrix.rename_axis("true \\ predicted").reset_index(allow_duplicates=True)
    )
