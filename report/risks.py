"""What if we are wrong: where a plan only breaks even, and the doubt that could matter most."""

from collections.abc import Iterator
from math import inf

from cutline.analysis.results import Results
from cutline.metrics.costs import ActionCosts
from cutline.metrics.decision.assessment import Assessment
from cutline.metrics.decision.break_even import BreakEven
from cutline.metrics.errors import quote
from cutline.metrics.formatting import format_cases, format_confidence
from cutline.metrics.segmentation.segments import Segment
from cutline.present.sections.confirmation import confirmation
from cutline.present.text import segments as segment_text
from cutline.present.text.advice import Advice

_FEW_POSITIVES, _LONGEST = 50, 320
# A price that must be this many times as high to matter does not.
_FAR = 100


def break_even(advice: Advice) -> list[str]:
    """Say at which success rate and costs the plan saves nothing."""
    if advice.model.cost_model is None:
        return []
    name, reference = advice.reference
    found = BreakEven(advice.assessment, reference)
    said = []
    if points := ", or if ".join(_points(advice, reference)):
        opening = "The saving is gone" if found.saving > 0 else "The plan would break even"
        said.append(f"{opening} if {points}.")
    if advice.assessment.today is None or not found.saving:
        return said
    side = "ahead of" if found.saving > 0 else "behind"
    said = said or [f"The plan stays {side} {name} if any one cost or rate is off."]
    if points := ", or if ".join(_points(advice, advice.assessment.alternatives["nobody"])):
        said.append(f"It is no better than doing nothing if {points}.")
    return said


def better_plans(results: Results, advice: Advice) -> Iterator[str]:
    """Say what another ranking or another model would clearly add to a recommendation."""
    if advice.result.decision is None or advice.model.cost_model is None:
        return
    others = {}
    if other := advice.result.other_ranking:
        way = "expected gain, not by score alone," if other.gain else "score alone"
        others[f"Picking by {way}"] = other.assessment
    if best := results.cheapest:
        others[f"Using {quote(in_words(best.model.name))}"] = best
    yield from filter(None, (advice.what_would_add(*each) for each in others.items()))


def _points(advice: Advice, other: Assessment) -> Iterator[str]:
    found, costs, words = (
        BreakEven(advice.assessment, other),
        advice.result.parameters.costs,
        advice.words,
    )

    def price(what: str, assumed: object, slope: float) -> Iterator[str]:
        if isinstance(assumed, int | float) and (
            even := found.at(assumed, slope, _FAR * assumed or inf)
        ):
            shown = words.money(float(f"{even:.2g}"))
            yield f"the cost of {what} {_moves(words.money(assumed), shown, even > assumed)}"

    if isinstance(costs, ActionCosts):
        data, loss, rate = advice.result.rows.predictions, costs.loss, costs.success_rate
        losses = data.numbers(loss, "loss", data.truth) if isinstance(loss, str) else loss
        if even := found.at(rate, found.more(True, losses), most=1):
            often, assumed = (format_confidence(float(f"{r:.2g}")) for r in (even, rate))
            yield f"the success rate {_moves(assumed, often, even > rate)}"
        yield from price("one action", costs.action_cost, -found.more())
    elif costs is not None:
        yield from price(f"a missed {advice.positives.one}", costs.fn, found.more(True))
        yield from price("a false alarm", costs.fp, -found.more(False))


def _moves(assumed: str, even: str, is_higher: bool) -> str:
    return f"{'rises' if is_higher else 'falls'} from {assumed} to {even}"


def caveat(results: Results, advice: Advice) -> str:
    """Return the doubt that could change the decision most."""
    return quote(max(_doubts(results, advice), key=lambda each: each[0])[1], _LONGEST)[1:-1]


def _doubts(results: Results, advice: Advice) -> Iterator[tuple[float, str]]:
    """Yield each doubt, after the share of the plan's gain that it puts in question."""
    result, cases = advice.result, results.words.cases
    confirming = results.confirming[result.name]
    found, timeline = confirming.confirmation, confirming.timeline
    verdicts = {section.key: section.answer[0] for section in confirmation(results)}
    if found and found.held is False:
        yield inf, verdicts["confirmation"]
    if found and found.held is None and found.changes:
        yield 2, f"{verdicts['confirmation']} {found.reason}"
    if timeline and timeline.changed:
        yield 2, verdicts["timeline"]
    notes = [*results.unchecked_notes, *results.overlap_notes, *results.saved_notes]
    notes += [*result.ranking_notes, *results.loaded.notes]
    notes += results.split_notes if result.decision else []
    if warnings := [note.message for note in notes if note.warning]:
        more = f" The full report has {len(warnings) - 1} more." if warnings[1:] else ""
        yield 1.5, warnings[0] + more
    if (positives := results.positives or 0) < _FEW_POSITIVES:
        yield (
            1,
            f"The data has only {advice.positives.counted(positives)}, so every figure is rough.",
        )
    for breakdown in result.breakdowns:
        gaps = segment_text.clear_gaps(breakdown)
        if gap := gaps.get("fpr") or gaps.get("fnr"):
            yield 0.5, f"The mistakes fall unevenly by {in_words(breakdown.column)}. {gap}"
    yield from (_where_weak(results, advice, segment) for segment in result.weak_segments[:5])
    if found and found.held and not advice.breach():
        yield 0.1, f"It held on other {cases.many}, but only while new ones stay like these."
    yield (
        0.1,
        (
            f"These figures are of past {cases.many}, and hold only while new ones are like them. "
            "Test the plan on later ones."
        ),
    )


def _where_weak(results: Results, advice: Advice, segment: Segment) -> tuple[float, str]:
    """Weigh a weak segment by the catches that it lacks, as a share of all the plan's."""
    whole = advice.result.as_observed
    counts, own = whole.counts, whole.on(segment.model).counts
    if not (own.flagged and counts.tp and counts.flagged > own.flagged):
        return 0, ""
    usual = (counts.tp - own.tp) / (counts.flagged - own.flagged)
    shares = (format_confidence(round(share, 2)) for share in (own.tp / own.flagged, usual))
    return (usual * own.flagged - own.tp) / counts.tp, (
        f"Where {in_words(segment.column)} is {segment.shown or segment.value}, only "
        f"{next(shares)} of the {format_cases(own.flagged)} {results.words.cases.many} that we "
        f"pick are {advice.positives.many}, against {next(shares)} elsewhere."
    )


def in_words(column: str) -> str:
    return quote(column, 40)[1:-1].replace("_", " ")
