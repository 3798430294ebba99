"""Segments in plain words. There are two questions: how well it ranks, and who bears mistakes."""

from collections.abc import Mapping, Sequence

from cutline.metrics.decision.wording import at_cuts, capitalised
from cutline.metrics.difference import Difference
from cutline.metrics.errors import counted, quote, quote_all
from cutline.metrics.formatting import format_decimal, format_percent
from cutline.metrics.segmentation.gaps import Breakdown
from cutline.metrics.segmentation.segments import Segment

# Mistakes first. Recall is left out, since it restates the share missed.
_RATES = {
    "fpr": "of the negatives are wrongly flagged",
    "fnr": "of the positives are missed",
    "precision": "of the flags are right",
    "share_flagged": "of the cases are flagged",
}
_ERRORS = {"fpr": ("false alarms", "negatives"), "fnr": ("misses", "positives")}
_MOST_NAMED, _FEWEST_FOR_A_SHARE = 8, 20
NOT_A_CLEARANCE = "These are measurements: no table can show that a model is fair."


def name_of(segment: Segment, longest: int = 40) -> str:
    """Return a segment as a clause: age is 36 to 39."""
    value = segment.shown or quote(segment.value, longest)
    return f"{quote(segment.column, longest)} is {value}"


def weakness(segment: Segment) -> str:
    own, others = segment.model.roc_auc.value or 0, segment.others_auc or 0
    return (
        f"The model is weaker where {name_of(segment)}: its ROC AUC there is "
        f"{format_decimal(own)}, against {format_decimal(others)} in the other segments."
    )


def verdict(breakdown: Breakdown) -> list[str]:
    """Return a headline, then the answer to each question that the headline does not give."""
    column, found = quote(breakdown.column, 40), breakdown.segments
    if len(found) == 1:
        return [f"Every case here has the same {column}, so there is nothing to compare."]
    weak = sorted((segment for segment in found if segment.weak), key=lambda s: s.p or 0)
    gaps, ranking = clear_gaps(breakdown), _of_ranking(found, weak)
    at = f"{capitalised(cuts)}, the" if (cuts := at_cuts(breakdown.whole.rule)) else "The"
    if uneven := [key for key in gaps if key != "share_flagged"]:
        mistakes = [f"{at} mistakes fall unevenly by {column}.", gaps[uneven[0]]]
    elif gaps:
        mistakes = [f"{at} share flagged differs by {column}.", gaps["share_flagged"]]
    else:
        mistakes = _without_gaps(breakdown, at)
    mistakes += _untested(breakdown)
    return [*ranking, *mistakes] if weak else [*mistakes, *ranking]


def _of_ranking(found: Sequence[Segment], weak: Sequence[Segment]) -> list[str]:
    if weak:
        first, *others = weak
        also = f"It is also weaker for {quote_all((s.value for s in others), _MOST_NAMED)}."
        same = (
            "These are mostly the same cases as in the weak segment of "
            f"{quote(first.restates, 40)}."
        )
        return [weakness(first), *([also] if others else []), *([same] if first.restates else [])]
    if tested := sum(segment.p is not None for segment in found):
        return [f"No segment has a clearly lower ROC AUC ({tested:,} tested)."]
    if not found[0].model.has_scores:
        return ["Without scores, there is no ROC AUC to compare."]
    return ["Too few segments have ten cases of each class to compare their ROC AUC."]


def _without_gaps(breakdown: Breakdown, at: str) -> list[str]:
    column = quote(breakdown.column, 40)
    errors = [own[key] for own in breakdown.gaps.values() for key in _ERRORS]
    ends = [
        abs(end)
        for gap in errors
        for end in (gap.low_adjusted, gap.high_adjusted)
        if end is not None
    ]
    if not ends:
        return [f"The segments of {column} are too small to compare their error rates."]
    return [
        f"{at} mistakes show no clear gap by {column}.",
        f"A gap of up to {100 * max(ends):.0f} points in an error rate could go undetected here.",
    ]


def _untested(breakdown: Breakdown) -> list[str]:
    """Return the segments that a verdict on mistakes does not cover, if it covers any."""
    small = {
        key: [name for name, own in breakdown.gaps.items() if own[key].p is None] for key in _ERRORS
    }
    if all(len(names) == len(breakdown.gaps) for names in small.values()):
        return []
    return [
        f"There are too few {cases} to compare the {mistakes}"
        + ("." if len(names) == len(breakdown.gaps) else f" of {quote_all(names, _MOST_NAMED)}.")
        for key, (mistakes, cases) in _ERRORS.items()
        if (names := small[key])
    ]


def clear_gaps(breakdown: Breakdown) -> dict[str, str]:
    """Return a sentence on the clearest gap, for each rate that has a clear one."""
    sentences = {}
    for key in _RATES:
        clear = {name: own[key] for name, own in breakdown.gaps.items() if own[key].is_clear}
        if clear:
            sentences[key] = _gap(key, clear, breakdown.reference.value)
    return sentences


def _gap(key: str, clear: Mapping[str, Difference], reference: str) -> str:
    name = min(clear, key=lambda name: (clear[name].p, -abs(clear[name].difference or 0)))
    gap, others = clear[name], [other for other in clear if other != name]
    times = f" ({gap.ratio.value:,.2f} times the rate)" if gap.ratio.value else ""
    also = f" The gap is also clear for {quote_all(others, _MOST_NAMED)}." if others else ""
    return (
        f"For {quote(name, 40)}, {format_percent(gap.value.value or 0)} {_RATES[key]}, against "
        f"{format_percent(gap.reference.value or 0)} for {quote(reference, 40)}{times}.{also}"
    )


def base_rates(breakdown: Breakdown) -> str:
    sizable = (s for s in breakdown.segments if s.positives + s.negatives >= _FEWEST_FOR_A_SHARE)
    shares = sorted(s.model.prevalence for s in sizable if s.model.defined_at is None)
    ends = " to ".join(map(format_percent, shares[:1] + shares[-1:]))
    seen = f"The share of positives runs from {ends}. " if len(set(shares)) > 1 else ""
    return (
        f"{seen}When groups have different base rates, an imperfect model cannot give them the "
        "same precision, false positive rate and false negative rate at once, so some gaps are "
        f"unavoidable. {NOT_A_CLEARANCE}"
    )


def how_gaps_are_read(breakdown: Breakdown) -> str:
    return (
        f"Each gap is against {quote(breakdown.reference.value, 40)}. ▲ and ▼ mark the clear "
        "ones. The 95% intervals are corrected for multiple comparisons."
    )


def extent_of_scan(scanned: Sequence[str], skipped: Mapping[str, str]) -> str:
    sentence = f"{counted(len(scanned), 'column')} scanned for weak segments."
    for why in dict.fromkeys(skipped.values()):
        names = (name for name in skipped if skipped[name] == why)
        sentence += f" Not scanned ({why}): {quote_all(names, _MOST_NAMED)}."
    return sentence
