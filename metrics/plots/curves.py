"""The ROC and precision-recall figures."""

from collections.abc import Sequence

import plotly.graph_objects as go

from cutline.metrics.curves import Curve
from cutline.metrics.formatting import format_decimal, format_percent, format_threshold
from cutline.metrics.intervals import Estimate
from cutline.metrics.model import Model

from . import style


def roc_figure(*models: Model, threshold: float | None = None) -> go.Figure:
    """Return the models' ROC curves, with their points at `threshold` if one is given."""
    figure = style.figure(
        style.share_axis("False positive rate (negatives flagged)"),
        style.share_axis("Recall (positives caught)"),
    )
    where = {"x": 0.62, "y": 0.58, "xanchor": "left", "yanchor": "top"}
    style.add_guide(figure, [0, 1], [0, 1], "guessing", where)
    for index, model in enumerate(models):
        if model.roc_auc.value is not None:
            name = _legend(model, "AUC", model.roc_auc)
            _add_curve(figure, model.roc_curve(), name, index, "linear", filled=len(models) == 1)
    _add_points(figure, models, threshold, "fpr", "recall")
    return figure


def pr_figure(*models: Model, threshold: float | None = None, baseline: bool = True) -> go.Figure:
    """Return the models' precision-recall curves, as steps, over the first model's prevalence."""
    figure = style.figure(
        style.share_axis("Recall (positives caught)"),
        style.share_axis("Precision (flags that are right)"),
    )
    if baseline and models:
        share = models[0].prevalence
        side = "top" if share > 0.5 else "bottom"
        where = {"x": 0.02, "y": share, "xanchor": "left", "yanchor": side}
        style.add_guide(figure, [0, 1], [share, share], f"guessing: {format_percent(share)}", where)
    for index, model in enumerate(models):
        if model.average_precision.value is not None:
            name = _legend(model, "AP", model.average_precision)
            _add_curve(figure, model.pr_curve(), name, index, "vh", filled=len(models) == 1)
    _add_points(figure, models, threshold, "recall", "precision")
    return figure


def _legend(model: Model, short: str, area: Estimate) -> str:
    return f"{style.plain(model.name)} ({short} {format_decimal(area.value or 0)})"


def _add_curve(
    figure: go.Figure, curve: Curve, name: str, index: int, shape: str, *, filled: bool
) -> None:
    curve = curve.thinned()
    x, y, thresholds = curve.x.tolist(), curve.y.tolist(), curve.thresholds.tolist()
    if x[0] > 0:
        # The first step's precision holds back to a recall of zero.
        x, y, thresholds = [0, *x], [y[0], *y], [thresholds[0], *thresholds]
    figure.add_scatter(
        x=[round(value, 5) for value in x],
        y=[round(value, 5) for value in y],
        text=[format_threshold(threshold) for threshold in thresholds],
        name=name,
        showlegend=True,
        mode="lines",
        line=style.line(index) | {"shape": shape, "simplify": False},
        fill="tozeroy" if filled else None,
        fillcolor=style.AREA_COLOUR,
        hovertemplate="threshold %{text}<br>%{x:.1%}, %{y:.1%}<extra></extra>",
    )


def _add_points(
    figure: go.Figure, models: Sequence[Model], threshold: float | None, x: str, y: str
) -> None:
    for index, model in enumerate(models):
        if threshold is None and model.has_scores:
            continue
        metrics = model.metrics(threshold)
        figure.add_scatter(
            x=[metrics[x].value],
            y=[metrics[y].value],
            name=style.plain(model.name),
            showlegend=not model.has_scores,
            mode="markers",
            marker={"size": 12, "color": style.line(index)["color"]},
        )
