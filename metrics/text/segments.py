"""Segments in plain words."""

from collections.abc import Sequence

from ..errors import quote
from ..trust.segments import Segment
from .number_formats import format_decimal, format_percent

_GAPS = {
    "share_flagged": "The share flagged",
    "fnr": "The share of positives missed",
    "fpr": "The share of negatives flagged",
}


def name_of(segment: Segment) -> str:
    return f"{quote(segment.column, 30)} is {quote(segment.value, 40)}"


def weakest_first(found: Sequence[Segment]) -> list[Segment]:
    return sorted((segment for segment in found if segment.weak), key=lambda s: s.p or 0)


def weakness(segment: Segment) -> str:
    own, others = segment.model.roc_auc.value or 0, segment.others_auc or 0
    return (
        f"The model is weaker where {name_of(segment)}: its ROC AUC there is "
        f"{format_decimal(own)}, against {format_decimal(others)} in the other segments."
    )


def verdict(found: Sequence[Segment]) -> str:
    tested = sum(segment.p is not None for segment in found)
    if weak := weakest_first(found):
        return weakness(weak[0])
    if tested:
        return f"None of the {tested:,} segments tested is clearly weaker than the others."
    if found and not found[0].model.has_scores:
        return "Without scores no segment can be tested, but their error rates can be compared."
    return "No segment has enough cases of both classes to be tested against another."


def gaps(of_column: Sequence[Segment], threshold: float) -> list[str]:
    """The largest gap in each rate, among the segments that are large enough to judge."""
    judged = [(s, s.metrics(threshold)) for s in of_column if not s.too_small]
    sentences = []
    for key, subject in _GAPS.items() if len(judged) > 1 else ():
        ranked = sorted(
            ((found[key], s) for s, found in judged), key=lambda pair: pair[0].value or 0
        )
        (low, lowest), (high, highest) = ranked[0], ranked[-1]
        if low.value == high.value:
            continue
        apart = low.high is not None and high.low is not None and low.high < high.low
        sentences.append(
            f"{subject} runs from {format_percent(low.value or 0)} for {quote(lowest.value, 40)} "
            f"to {format_percent(high.value or 0)} for {quote(highest.value, 40)}"
            f"{'' if apart else ', though their intervals overlap'}."
        )
    return sentences
