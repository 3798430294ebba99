"""A metric in each segment."""

from collections.abc import Sequence

from cutline.metrics.formatting import format_interval, format_value
from cutline.metrics.intervals import Estimate, rows_of
from cutline.metrics.metric import Metric
from cutline.metrics.plots import style
from cutline.metrics.segmentation.segments import Segment


def segment_figure(
    segments: Sequence[Segment],
    estimates: Sequence[Estimate],
    metric: Metric,
    overall: float | None,
) -> style.Chart:
    """Draw a dot and an interval for each segment. Weak and small ones have their own marks."""
    rows = {"tickvals": list(range(len(segments))), "range": [len(segments) - 0.5, -0.7]}
    figure = style.figure(
        {"title": {"text": metric.name}, "tickformat": "~%" if metric.as_percent else ""},
        rows | {"ticktext": [style.plain(s.value) for s in segments], "automargin": True},
        aspect=0.15 + 0.08 * len(segments),
    )
    marks = {
        "Weak": ("x", style.OUTCOME_COLOURS["fn"]),
        "Too small to judge": ("circle-open", style.GUIDE_COLOUR),
        "With its 95% interval": ("circle", style.LINE_COLOURS[0]),
    }
    kinds = [list(marks)[0 if s.weak else 1 if s.too_small else 2] for s in segments]
    for kind, (symbol, colour) in marks.items():
        dots = [
            (y, e, e.value)
            for y, e in enumerate(estimates)
            if kinds[y] == kind and e.value is not None
        ]
        if dots:
            figure.add_scatter(
                x=[value for _, _, value in dots],
                y=[y for y, _, _ in dots],
                error_x={
                    "array": [0 if e.high is None else e.high - value for _, e, value in dots],
                    "arrayminus": [0 if e.low is None else value - e.low for _, e, value in dots],
                },
                text=[
                    style.plain(f"{format_value(metric, v)} ({format_interval(metric, e)})")
                    for _, e, v in dots
                ],
                hoverinfo="text",
                name=kind,
                showlegend=True,
                mode="markers",
                marker={"size": 11, "symbol": symbol, "color": colour},
            )
    if overall is not None:
        where = {"x": overall, "y": -0.7, "xanchor": "left", "yanchor": "top"}
        style.add_guide(figure, [overall, overall], [-0.7, len(segments)], " all cases", where)
    found = {(each.value,): estimate for each, estimate in zip(segments, estimates, strict=True)}
    return figure.with_numbers(lambda: rows_of(found, "segment"))
