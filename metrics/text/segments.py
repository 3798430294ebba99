"""Segments in plain words. There are two questions: how well it ranks, and who bears mistakes."""

from collections.abc import Mapping, Sequence

from ..errors import counted, quote, quote_all
from ..trust.gaps import Breakdown, Gap
from ..trust.segments import Segment
from .number_formats import format_decimal, format_percent
from .rules import at_cuts, capitalised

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


def name_of(segment: Segment) -> str:
    return f"{quote(segment.column, 40)} is {quote(segment.value, 40)}"


def weakest_first(found: Sequence[Segment]) -> list[Segment]:
    """Each finding once, though several columns may show it."""
    return sorted((s for s in found if s.weak and not s.restates), key=lambda s: s.p or 0)


def weakness(segment: Segment) -> str:
    own, others = segment.model.roc_auc.value or 0, segment.others_auc or 0
    return (
        f"The model is weaker where {name_of(segment)}: its ROC AUC there is "
        f"{format_decimal(own)}, against {format_decimal(others)} in the other segments."
    )


def verdict(breakdown: Breakdown) -> list[str]:
    """A headline, then the answer to each question that the headline does not give."""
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
        same = f"These are much the same cases as in the weak part of {quote(first.restates, 40)}."
        return [weakness(first), *[also] * bool(others), *[same] * bool(first.restates)]
    if tested := sum(segment.p is not None for segment in found):
        return [f"As for ranking the cases (ROC AUC), none of {tested:,} tested is clearly weaker."]
    if not found[0].model.has_scores:
        return ["Without scores, the ranking cannot be judged."]
    return ["Too few segments have ten cases of each class for the ranking to be judged."]


def _without_gaps(breakdown: Breakdown, at: str) -> list[str]:
    column = quote(breakdown.column, 40)
    errors = [own[key] for own in breakdown.gaps.values() for key in _ERRORS]
    ends = [abs(end) for gap in errors for end in (gap.low, gap.high) if end is not None]
    if not ends:
        return [f"The segments of {column} are too small to compare their mistakes."]
    return [
        f"{at} mistakes show no clear gap by {column}.",
        f"A gap of up to {100 * max(ends):.0f} points in an error rate could go unseen here.",
    ]


def _untested(breakdown: Breakdown) -> list[str]:
    """The segments that a verdict on mistakes does not cover, if it covers any."""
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
    """For each rate that has a clear gap, a sentence on the clearest."""
    sentences = {}
    for key in _RATES:
        clear = {name: own[key] for name, own in breakdown.gaps.items() if own[key].clear}
        if clear:
            sentences[key] = _gap(key, clear, breakdown.reference.value)
    return sentences


def _gap(key: str, clear: Mapping[str, Gap], reference: str) -> str:
    name = min(clear, key=lambda name: (clear[name].p, -abs(clear[name].difference or 0)))
    gap, others = clear[name], [other for other in clear if other != name]
    times = f" ({gap.ratio:,.2f} times the rate)" if gap.ratio else ""
    also = f" The gap is also clear for {quote_all(others, _MOST_NAMED)}." * bool(others)
    return (
        f"For {quote(name, 40)}, {format_percent(gap.value or 0)} {_RATES[key]}, against "
        f"{format_percent(gap.reference or 0)} for {quote(reference, 40)}{times}.{also}"
    )


def base_rates(breakdown: Breakdown) -> str:
    sizable = (s for s in breakdown.segments if s.positives + s.negatives >= _FEWEST_FOR_A_SHARE)
    shares = sorted(s.model.prevalence for s in sizable if s.model.defined_at is None)
    ends = " to ".join(map(format_percent, shares[:1] + shares[-1:]))
    seen = f"The share of positives runs from {ends}. " * (len(set(shares)) > 1)
    return (
        f"{seen}Where groups differ in it, an imperfect model cannot give them the same precision "
        f"and the same two error rates at once, so some gaps are unavoidable. {NOT_A_CLEARANCE}"
    )


def how_gaps_are_read(breakdown: Breakdown) -> str:
    return (
        f"Each gap is against {quote(breakdown.reference.value, 40)}. ▲ and ▼ mark the clear "
        "ones. The 95% intervals allow for the number of gaps."
    )


def extent_of_scan(scanned: Sequence[str], skipped: Mapping[str, str]) -> str:
    sentence = f"{counted(len(scanned), 'column')} scanned for weak segments."
    for why in dict.fromkeys(skipped.values()):
        names = (name for name in skipped if skipped[name] == why)
        sentence += f" Not scanned ({why}): {quote_all(names, _MOST_NAMED)}."
    return sentence
