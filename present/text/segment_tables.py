"""A column's segments and their gaps, as tables to read and as one to download."""

import pandas as pd

from cutline.metrics.catalogue import CATALOGUE, PREVALENCE, SHARE_FLAGGED
from cutline.metrics.difference import Difference
from cutline.metrics.formatting import format_count, format_percent
from cutline.metrics.segmentation.gaps import KEYS, Breakdown, as_record

from .tables import Entry, TextTable, arrow, entry, gap_entry, in_cell

SEGMENT_METRICS = {
    metric.key: metric
    for metric in (
        PREVALENCE,
        SHARE_FLAGGED,
        *(CATALOGUE[key] for key in ("precision", "recall", "fpr", "roc_auc")),
    )
}
_KINDS = CATALOGUE | SEGMENT_METRICS


def segments(breakdown: Breakdown) -> TextTable:
    """Return each segment's metrics. The average score should match the share positive."""
    found = breakdown.segments
    kinds = [k for k in SEGMENT_METRICS.values() if k.key != "roc_auc" or found[0].model.has_scores]
    has_means = all(segment.mean_score is not None for segment in found)
    rows = []
    for segment in found:
        mark = "weak" if segment.weak else "too small to judge" if segment.too_small else ""
        estimates = breakdown.whole.on(segment.model).estimates
        share, *cells = (entry(kind, estimates[kind.key]) for kind in kinds)
        mean = [Entry(format_percent(segment.mean_score or 0))] if has_means else []
        cases = Entry(format_count(segment.rows))
        rows.append([Entry(segment.value, mark), cases, share, *mean, *cells])
    first, *heads = (kind.name for kind in kinds)
    return TextTable(
        [breakdown.column, "Cases", first, *(["Average score"] if has_means else []), *heads],
        rows,
        key="segments",
    )


def gaps(breakdown: Breakdown) -> TextTable:
    rows = [
        [Entry(name, way), *(cell(key, own[key]) for key in KEYS)]
        for name, own in breakdown.gaps.items()
        for way, cell in (("difference", _difference), ("ratio", _ratio))
    ]
    heads = [f"Against {breakdown.reference.value}", *(_KINDS[key].name for key in KEYS)]
    return TextTable(heads, rows, key="gaps")


def _difference(key: str, gap: Difference) -> Entry:
    shown = gap_entry(_KINDS[key], gap.difference, gap.low_adjusted, gap.high_adjusted)
    mark = arrow(gap)
    return Entry(mark + shown.text, in_cell(gap.reason) or shown.aside, shown.estimate)


def _ratio(key: str, gap: Difference) -> Entry:
    if gap.ratio.value is None:
        return Entry("undefined", "" if gap.difference is None else "the reference has 0%")
    ends = (f"{end:,.2f}" for end in (gap.ratio.low, gap.ratio.high) if end is not None)
    return Entry(f"× {gap.ratio.value:,.2f}", " to ".join(ends), gap.ratio)


def to_frame(breakdown: Breakdown) -> pd.DataFrame:
    """Return one row for each segment, with every figure in full."""
    rows = []
    for segment in breakdown.segments:
        row: dict[str, object] = {"column": segment.column, "segment": segment.value}
        row |= {"reference": segment is breakdown.reference, "cases": segment.rows}
        row |= {"weak": segment.weak, "mean_score": segment.mean_score}
        row |= vars(breakdown.whole.on(segment.model).counts)
        estimates = breakdown.whole.on(segment.model).estimates
        for key in (*SEGMENT_METRICS, "fnr"):
            found = estimates[key]
            row |= {key: found.value, f"{key}_low": found.low, f"{key}_high": found.high}
        for key, gap in breakdown.gaps.get(segment.value, {}).items():
            parts = ("difference", "low", "high", "ratio", "ratio_low", "ratio_high", "p_adjusted")
            row |= {f"{key}_gap_{part}": as_record(gap)[part] for part in (*parts, "clear")}
        rows.append(row)
    return pd.DataFrame(rows)
