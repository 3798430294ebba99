"""Where the model ranks worse, and who bears its mistakes."""

from collections.abc import Iterator
from typing import Any

from cutline.metrics.errors import quote
from cutline.metrics.segmentation.gaps import Breakdown
from cutline.metrics.segmentation.segments import Segment
from cutline.present import figures
from cutline.present.blocks import Blocks, Caption, Columns, Details, Figure, Points, Section, Slot
from cutline.present.text import segment_tables
from cutline.present.text import segments as text

_MOST_DRAWN = 16
_WEAK = (
    "As observed, with 95% intervals. A segment is weak if its ROC AUC is clearly below the other "
    "segments' own. One with under 10 cases of either class is too small to judge."
)


def segments(breakdown: Breakdown) -> Iterator[Section]:
    verdict = text.verdict(breakdown)
    yield Section(f"Segments of {quote(breakdown.column)}", _blocks(breakdown, verdict), verdict)


def _blocks(breakdown: Breakdown, verdict: list[str]) -> Blocks:
    yield from _charts(breakdown)
    yield Points([gap for gap in text.clear_gaps(breakdown).values() if gap not in verdict])
    table = segment_tables.segments(breakdown)
    yield Details("Each segment in numbers", [Slot("actions"), table, Caption(_WEAK), Slot("scan")])
    if breakdown.gaps:
        notes = text.how_gaps_are_read(breakdown), text.base_rates(breakdown)
        yield Details("Who bears the mistakes", [segment_tables.gaps(breakdown), *notes])


def _charts(breakdown: Breakdown) -> Blocks:
    """Yield the ranking beside one rate at the threshold, which is one with a gap if any has."""
    found, whole = breakdown.segments, breakdown.whole

    def interest(segment: Segment) -> tuple[bool, bool, bool, int]:
        has_gap = any(gap.is_clear for gap in breakdown.gaps.get(segment.value, {}).values())
        return segment.weak, segment is breakdown.reference, has_gap, segment.rows

    kept = {segment.value for segment in sorted(found, key=interest)[-_MOST_DRAWN:]}
    drawn = [segment for segment in found if segment.value in kept]
    gaps = [{"fnr": "recall"}.get(key, key) for key in text.clear_gaps(breakdown)]
    rates = list(dict.fromkeys([*gaps, "fpr", "recall"]))

    def chart(key: str) -> Figure:
        metric = segment_tables.SEGMENT_METRICS[key]

        def draw() -> Any:
            each = [whole.on(segment.model).metric(metric) for segment in drawn]
            return figures.segments.segment_figure(drawn, each, metric, whole.metric(metric).value)

        return Figure(
            f"segment_{key}",
            f"{metric.name} in each segment",
            draw,
            max(300, 110 + 30 * len(drawn)),
            metric.meaning,
        )

    charts = [
        [chart(key)] for key in (["roc_auc", rates[0]] if whole.model.has_scores else rates[:2])
    ]
    yield Slot("split")
    yield Columns([1, 1], charts)
    if len(drawn) < len(found):
        yield Caption(
            f"{len(drawn)} of {len(found):,} segments: any that stand out, and the largest."
        )
    yield Slot("other_findings")
