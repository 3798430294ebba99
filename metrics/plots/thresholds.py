"""Figures along the score axis."""

import pandas as pd

from cutline.metrics.axis import Axis, round_values
from cutline.metrics.catalogue import F1, PRECISION, RECALL
from cutline.metrics.formatting import format_count, format_threshold
from cutline.metrics.metric import CountMetric
from cutline.metrics.model import Model

from . import style
from .distribution import distribution
from .style import Chart

TRADE_OFF = (PRECISION, RECALL, F1)
_POINTS = 500


def threshold_figure(
    model: Model, threshold: float | None = None, *, f_score: CountMetric = F1
) -> Chart:
    """Return precision, recall and F1 against the threshold."""
    shown = (*TRADE_OFF[:-1], f_score)
    axis = Axis.for_scores(model.ranking)
    thresholds = axis.round_scores(_POINTS)
    counts = model.ranking.at_each(thresholds)
    figure = style.figure(
        score_axis(axis, "Threshold"), style.share_axis("" if threshold is None else "Value")
    )
    for index, metric in enumerate(shown):
        figure.add_scatter(
            x=axis.position(thresholds).round(5).tolist(),
            y=metric.of(counts).round(4).tolist(),
            text=[format_threshold(value) for value in thresholds],
            name=metric.name,
            mode="lines",
            line=style.line(index),
            hovertemplate="%{y:.1%} at %{text}",
        )

    def numbers() -> pd.DataFrame:
        every = model.ranking.at_each(cuts := model.ranking.every_cut[-2::-1])
        return pd.DataFrame({"threshold": cuts} | {each.key: each.of(every) for each in shown})

    return with_line(figure.with_numbers(numbers), axis, threshold)


def distribution_figure(
    model: Model,
    threshold: float | None = None,
    *,
    review_from: float | None = None,
    as_shares: bool = False,
) -> Chart:
    """Return the scores of the positives above the axis, and of the negatives below it.

    With `as_shares`, each bar is a share of its own class, so that a rare class shows.
    """
    axis = Axis.for_scores(model.ranking)
    bars = distribution(model.ranking, axis)
    heights = [
        sign * (cases / (cases.sum() or 1) if as_shares else cases)
        for sign, cases in ((1, bars.positives), (-1, bars.negatives))
    ]
    ticks = round_values(float(heights[1].min()), float(heights[0].max()))
    texts = [f"{100 * abs(at):g}%" if as_shares else f"{abs(at):,.10g}" for at in ticks]
    up = {"text": "Share of each class" if as_shares else "Cases"}
    across = score_axis(axis, "Expected gain" if model.ranking.is_gain else "Score")
    figure = style.figure(across, {"title": up, "tickvals": ticks, "ticktext": texts})
    sample = model.ranking.sample
    for name, is_positive, cases, height, colour, pattern in (
        (model.positive, True, bars.positives, heights[0], style.OUTCOME_COLOURS["tp"], ""),
        (model.negative, False, bars.negatives, heights[1], style.OUTCOME_COLOURS["tn"], "/"),
    ):
        figure.add_bar(
            x=bars.left,
            y=height,
            offset=0,
            width=bars.right - bars.left,
            customdata=cases,
            name=style.plain(name),
            meta=f"{name} (n = {format_count(sample.among(sample.truth == is_positive).cases)})",
            marker={"color": colour, "pattern": {"shape": pattern}},
            hovertemplate="%{customdata:,} cases",
        )
    figure.update_layout(barmode="overlay")
    with_line(figure, axis, review_from, "Reviews from")
    return with_line(figure.with_numbers(bars.to_frame), axis, threshold)


def score_axis(axis: Axis, title: str) -> dict[str, object]:
    ticks = axis.ticks()
    return {
        "title": {
            "text": title if axis.width is None else f"{title} (stretched where scores crowd)"
        },
        "range": [-0.01, 1.01],
        "tickvals": axis.position(ticks).tolist(),
        "ticktext": [format_threshold(tick) for tick in ticks],
    }


def with_line(figure: Chart, axis: Axis, cut: float | None, name: str = "Threshold") -> Chart:
    """Mark a cut. The threshold is solid, and any other dotted."""
    if cut is not None:
        line = {"color": style.GUIDE_COLOUR, "dash": "solid" if name == "Threshold" else "dot"}
        figure.add_vline(
            float(axis.position(cut)), line=line, name=f"{name} {format_threshold(cut)}"
        )
    return figure
