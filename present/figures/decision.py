"""Figures for choosing a threshold: cost, gains, lift and net benefit."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from cutline.analysis.words import Words
from cutline.metrics.axis import Axis
from cutline.metrics.catalogue import PRECISION, RECALL, SHARE_FLAGGED
from cutline.metrics.confusion import Confusion
from cutline.metrics.core.arrays import Floats, evenly_spaced
from cutline.metrics.decision.assessment import Assessment
from cutline.metrics.decision.decision import Decision
from cutline.metrics.decision.gains import net_benefit, threshold_table
from cutline.metrics.decision.option import Option
from cutline.metrics.decision.wording import at_cuts
from cutline.metrics.errors import InputError
from cutline.metrics.formatting import format_threshold
from cutline.metrics.metric import NO_COSTS
from cutline.metrics.model import Model
from cutline.metrics.plots import style
from cutline.metrics.plots.style import Chart
from cutline.metrics.plots.thresholds import score_axis

_POINTS = 400


def cost_figure(
    model: Model, decision: Decision | None = None, threshold: float | None = None
) -> Chart:
    """Draw the total cost against the threshold, with a decision's threshold and its limits."""
    best = decision.threshold if decision else None
    if model.cost_model is None:
        raise InputError(f"There is no cost curve, because {NO_COSTS}. Use with_costs first.")
    axis = Axis.for_scores(model.ranking)
    thresholds = axis.along(axis.round_scores(_POINTS), [] if best is None else [best])
    costs = model.cost_model.by_cell(thresholds).total
    ends = np.append(model.cost_model.by_cell([-np.inf, np.inf]).total, [0, *costs])
    margin = float(np.ptp(ends)) / 20 or 1
    span = [float(ends.min()) - margin, float(ends.max()) + margin]
    figure = style.figure(
        score_axis(axis, "Threshold"),
        {"title": {"text": "Total cost"}, "range": span, "tickformat": "~s"},
    )
    x = axis.position(thresholds).round(5).tolist()
    figure.add_scatter(x=x, y=costs.tolist(), mode="lines", line=style.line(0), name="Total cost")
    if best is not None:
        at = float(axis.position(best))
        label = {"x": at, "y": span[0], "xanchor": "left" if at < 0.7 else "right"}
        style.add_guide(figure, [at, at], span, " recommended ", label | {"yanchor": "bottom"})
    if decision and not (allowed := decision.goal.allows(model.ranking.at_each(thresholds))).all():
        ruled_out = np.where(allowed, span[0], span[1]).tolist()
        outline = [x[0], *x, x[-1]], [span[0], *ruled_out, span[0]]
        style.add_area(figure, *outline, style.GRID_COLOUR, name="Outside the limits")
        where = {"x": x[int(allowed.argmin())], "y": span[1], "xanchor": "left", "yanchor": "top"}
        figure.add_annotation(
            text="outside your limits", name=style.IN_LEGEND, showarrow=False, opacity=0.8, **where
        )
    if threshold is not None:
        point = float(axis.position(threshold)), float(model.cost_model.by_cell(threshold).total)
        style.add_point(figure, *point, f"Threshold {format_threshold(threshold)}")
    figure.update_xaxes({key: figure.layout.xaxis[key][::2] for key in ("tickvals", "ticktext")})
    return figure.with_numbers(lambda: threshold_table(model)[["threshold", "cost"]])


def point_of(assessed: Assessment) -> tuple[float, float]:
    """Return a rule's place on the workload figure."""
    cost = assessed.cost.value
    return assessed.counts.flagged, assessed.counts.tp if cost is None else cost


def workload_figure(
    model: Model,
    words: Words,
    options: Sequence[Option],
    flagged: float,
    limit: float | None,
) -> Chart:
    """Draw the cost, or else the catches, against the cases acted on, with a point for each option.

    It ends well past them, the number now `flagged` and the limit, so that they stand apart.
    """
    ranking, points = model.ranking, [point_of(each.assessment) for each in options]
    reach = 2.5 * max([flagged, limit or 0, ranking.positives.total, *(x for x, _ in points)])
    widest = min(reach, ranking.total) or ranking.total
    cuts = ranking.every_cut[::-1]
    within = cuts[: np.searchsorted(ranking.at_each(cuts).flagged, widest) + 1]
    within = within[evenly_spaced(len(within), _POINTS)]
    counts, cost_model = ranking.at_each(within), model.cost_model
    heights = counts.tp if cost_model is None else cost_model.by_cell(within).total
    every = np.append(heights, [y for _, y in points])
    margin = float(np.ptp(every)) / 8 or 1
    span = [float(every.min()) - margin, float(every.max()) + margin]
    acted_on = style.plain(f"{words.cases.many} that you {words.action}")
    x = {"title": {"text": acted_on[:1].upper() + acted_on[1:]}, "tickformat": ",~r"}
    y = {"title": {"text": "Total cost" if cost_model else "Caught"}, "tickformat": "~s"}
    figure = style.figure(x | {"range": [-0.04 * widest, 1.04 * widest]}, y | {"range": span})
    shape = {"mode": "lines" if model.has_scores else "none", "line": style.line(0)}
    figure.add_scatter(x=counts.flagged.tolist(), y=heights.tolist(), **shape)
    if limit is not None and limit < widest:
        label = {"x": limit, "y": span[1], "xanchor": "left", "yanchor": "top"}
        style.add_guide(figure, [limit, limit], span, " limit", label)
    for index, (option, point) in enumerate(zip(options, points, strict=True), 1):
        style.add_point(figure, *point, f"{option.name} {at_cuts(option.rule)}".strip(), index)
    columns = ["threshold", "flagged", "cost" if cost_model else "tp"]
    return figure.with_numbers(lambda: threshold_table(model)[columns])


def _down_the_ranking(model: Model) -> Confusion[Floats]:
    cuts, positive = np.append(model.ranking.distinct_scores, np.inf), model.ranking.positive_scores
    some = np.union1d(
        cuts[evenly_spaced(len(cuts), _POINTS)], positive[evenly_spaced(len(positive), _POINTS)]
    )
    return model.ranking.from_each(some[::-1])


def _against_share_flagged(
    y: dict[str, object], x: Floats, values: Floats, name: str, text: str
) -> Chart:
    figure = style.figure(style.share_axis("Share of the cases flagged, from the top"), y)
    figure.add_scatter(
        x=x.round(5).tolist(),
        y=values.round(5).tolist(),
        mode="lines",
        line=style.line(0),
        showlegend=False,
        hovertemplate=f"top %{{x:.1%}}: {text}<extra></extra>",
    )
    return figure.with_numbers(lambda: pd.DataFrame({"share_flagged": x, name: values}))


def gains_figure(model: Model) -> Chart:
    counts = _down_the_ranking(model)
    y = style.share_axis("Share of the positives caught")
    figure = _against_share_flagged(
        y, SHARE_FLAGGED.of(counts), RECALL.of(counts), "recall", "%{y:.1%}"
    )
    where = {"x": 0.62, "y": 0.58, "xanchor": "left", "yanchor": "top"}
    return style.add_guide(figure, [0, 1], [0, 1], "guessing", where)


def lift_figure(model: Model) -> Chart:
    counts = _down_the_ranking(model)
    y: dict[str, object] = {
        "title": {"text": "Lift: times better than guessing"},
        "rangemode": "tozero",
    }
    lift = PRECISION.of(counts) / model.prevalence
    figure = _against_share_flagged(y, SHARE_FLAGGED.of(counts), lift, "lift", "%{y:.2f} times")
    where = {"x": 0.02, "y": 1, "xanchor": "left", "yanchor": "top"}
    return style.add_guide(figure, [0, 1], [1, 1], "guessing", where)


def net_benefit_figure(model: Model) -> Chart:
    curve, top = net_benefit(model), model.prevalence
    figure = style.figure(
        style.share_axis("Risk at which acting is just worth it"),
        {"title": {"text": "Net benefit per case"}, "range": [-0.25 * top, 1.05 * top]},
    )
    names = {
        "model": "Follow the model",
        "everybody": "Act on everybody",
        "nobody": "Act on nobody",
    }
    for index, (column, name) in enumerate(names.items()):
        figure.add_scatter(
            x=curve["threshold"],
            y=curve[column],
            name=name,
            mode="lines",
            line=style.line(index),
            hovertemplate="%{y:.4f}",
        )
    figure.update_layout(hovermode="x unified")
    return figure.with_numbers(curve.copy)
