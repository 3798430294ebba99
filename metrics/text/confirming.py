"""Whether a threshold held, in words and tables: on other cases, over time, and in each fold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ..catalogue import CATALOGUE
from ..confirm.confirmation import TESTED, Confirmation
from ..confirm.folds import Fold
from ..confirm.performance import KINDS, Change
from ..confirm.periods import FOLLOWED, Period, Timeline
from ..core.definitions import NO_COSTS, NO_SCORES
from ..core.options import NOBODY
from ..core.selection import SELECTIVE
from ..decision import Goal
from ..errors import counted, quote
from .number_formats import (
    format_confidence,
    format_count,
    format_percent,
    format_threshold,
    format_value,
)
from .rules import after_reviews, at_cuts, capitalised
from .tables import Entry, TextTable, cuts_entry, entry, gap_entry
from .terms import PLAIN_WORDS, Words

if TYPE_CHECKING:
    from ..analysis.confirming import Confirming

_CAUSES = {
    "late_labels": "The latest outcomes may not be in yet, which would make positives look rarer.",
    "ranking": "The ranking got worse, which no threshold can mend: the model needs retraining.",
    "ranking_better": "The ranking got better.",
    "scores_down": "The scores shifted down in both classes: choose the threshold again.",
    "scores_up": "The scores shifted up in both classes: choose the threshold again.",
    "rarer": "The positives got rarer, which lowers precision even if the model is as good.",
    "commoner": "The positives got commoner, which raises the workload and the number of misses.",
}
_AGAINST = {
    "saved": "the saved analysis",
    "tuning": "the cases that the threshold was chosen on",
    "earliest": "the earliest ones",
}
_SHOWN = ("recall", "precision", "cost", "share_flagged", "prevalence", "roc_auc")
_OF_FOLDS = ("recall", "precision", "roc_auc", "cost")
_MOST_NAMED = 6


@dataclass(frozen=True)
class Part:
    """`kind` is "confirmation", "timeline" or "folds"."""

    kind: str
    verdict: str
    more: Sequence[str]
    table: TextTable | None


def parts(confirming: "Confirming", words: Words) -> Iterator[Part]:
    """Whichever were asked for, the weightiest first."""
    is_what_if = confirming.result.model.observed is not None
    aside = ["These figures are of the real cases, and not of the what-if."] * is_what_if
    aside += filter(None, [after_reviews(confirming.result.rule)])
    return (replace(part, more=[*part.more, *aside]) for part in _parts(confirming, words))


def _parts(confirming: "Confirming", words: Words) -> Iterator[Part]:
    result = confirming.result
    rule, subject = result.rule, "The model"
    if result.observed.has_scores:
        is_one_cut = rule.review_from is None and rule.threshold != NOBODY
        at = format_threshold(result.threshold)
        subject = f"The threshold of {at}" if is_one_cut else f"The rule {at_cuts(rule)}"
    if found := confirming.confirmation:
        verdict, *more = _of_confirmation(found, subject, words)
        yield Part("confirmation", verdict, more, _changes(found, words) if found.changes else None)
    if timeline := confirming.timeline:
        verdict, *more = _of_timeline(timeline)
        yield Part("timeline", verdict, more, _periods(timeline, words))
    if folds := confirming.folds:
        verdict, *more = _of_folds(folds, confirming.goal_of_folds)
        yield Part("folds", verdict, more, _folds(folds, words))


def _listed(items: Sequence[str]) -> str:
    if len(items) > _MOST_NAMED:
        items = [*items[: _MOST_NAMED - 1], f"{len(items) - _MOST_NAMED + 1} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _moved(key: str, change: Change, words: Words) -> str:
    values = change.expected.value, change.observed.value
    old, new = (format_value(KINDS[key], value, words.currency) for value in values)
    way = "rose" if (change.difference or 0) > 0 else "fell"
    return f"{KINDS[key].name.lower()} {way} from {old} to {new}"


def _why(causes: Sequence[str]) -> list[str]:
    return [_CAUSES[cause] for cause in causes] or ["These cases do not show why."]


def _of_confirmation(found: Confirmation, subject: str, words: Words) -> list[str]:
    changes = found.changes
    if changes is None:
        return ["There is nothing to hold these results against.", found.reason or ""]
    reason = found.reason or ""
    if found.held is None:
        lowered = f"{subject[0].lower()}{subject[1:]}"
        return [f"These {words.cases.many} cannot tell whether {lowered} held.", reason]
    if not found.held:
        moves = [_moved(key, changes[key], words) for key in found.failed]
        first, *others = moves or [f"{reason[0].lower()}{reason[1:-1]}"]
        also = [f"Also, {_listed(others)}." if others else "", reason if moves else ""]
        return [
            f"{subject} did not hold: {first}.",
            *also,
            *(_why(found.causes) if moves or found.causes else []),
        ]
    floors = [
        f"{key} is over its floor of {format_confidence(floor)}"
        for key, floor in found.standard.floors.items()
    ]
    return [
        f"{subject} held.",
        f"These {words.cases.many} rule out a fall of {100 * found.standard.fall:g} points in "
        "recall or precision, and nothing is clearly worse.",
        f"{capitalised(_listed(floors))}." if floors else "",
    ]


def latest_fall(period: Period) -> str:
    worse = (key for key in period.changes if key in ("recall", "precision"))
    falls = [
        _moved(k, period.metrics[k], PLAIN_WORDS)
        for k in worse
        if (period.metrics[k].difference or 0) < 0
    ]
    return f"In {period.name}, the latest, {_listed(falls)}."


def _changes(found: Confirmation, words: Words) -> TextTable:
    rows = []
    for key in _SHOWN:
        kind, change = KINDS[key], (found.changes or {})[key]
        if change.observed.reason in (NO_COSTS, NO_SCORES):
            continue
        verdict = "clearly worse" if change.is_clear else "not clearly worse"
        rows.append(
            [
                Entry(kind.name, verdict * (change.p_adjusted is not None)),
                *(entry(kind, each, words.currency) for each in (change.expected, change.observed)),
                gap_entry(kind, change.difference, change.low, change.high, words.currency),
            ]
        )
    return TextTable(["Metric", "Expected", "Observed", "Difference"], rows)


def models(everyone: Sequence["Confirming"], words: Words) -> TextTable | None:
    """Expected beside observed, where several models have both."""
    found = [(c.name, c.confirmation) for c in everyone if c.confirmation]
    known = [(name, each.held, each.changes) for name, each in found if each.changes]
    if len(known) < 2:
        return None
    keys = [key for key in (*TESTED, "roc_auc") if known[0][2][key].difference is not None]
    verdicts = {True: "held", False: "did not hold", None: "cannot tell"}

    def cell(key: str, change: Change) -> Entry:
        was = format_value(KINDS[key], change.expected.value, words.currency)
        return Entry(entry(KINDS[key], change.observed, words.currency).text, f"expected {was}")

    rows = [
        [Entry(name, verdicts[held]), *(cell(key, changes[key]) for key in keys)]
        for name, held, changes in known
    ]
    return TextTable(["Model", *(KINDS[key].name for key in keys)], rows)


def reversal(everyone: Sequence["Confirming"], words: Words) -> str:
    """Said only if the new leader is clearly ahead of the old one, on the new cases."""
    found = {c.name: (c, c.confirmation.changes) for c in everyone if c.confirmation}
    for key, way in (("cost", -1), ("roc_auc", 1)):
        known = {name: (c, each[key]) for name, (c, each) in found.items() if each}
        known = {name: pair for name, pair in known.items() if pair[1].difference is not None}
        if len(known) < 2:
            continue
        was = max(known, key=lambda name: way * (known[name][1].expected.value or 0))
        now = max(known, key=lambda name: way * (known[name][1].observed.value or 0))
        if was == now or not known[now][0].is_clearly_ahead(known[was][0], key, len(known) - 1):
            return ""
        on = "cost" if key == "cost" else "ROC AUC"
        return (
            f"The models changed places: {quote(was)} was expected to do best on {on}, but on "
            f"these {words.cases.many} {quote(now)} clearly does better."
        )
    return ""


def _of_timeline(timeline: Timeline) -> list[str]:
    unit, changed = timeline.every, timeline.changed
    tested = [period for period in timeline.periods if period.is_tested]
    if not tested:
        return [f"There are too few {unit}s, or too few cases in each, to tell."]
    basis = (
        f"Each {unit} is held against {_AGAINST[timeline.against]}, allowing for the number of "
        "tests."
    )
    if late := timeline.late:
        basis = f"Not judged, for having far fewer labels: {_listed(late)}. {basis}"
    if not changed:
        only = "precision over " if followed(timeline) == ["precision"] else ""
        return [f"No clear change in {only}{counted(len(tested), unit)}.", basis]
    what = [KINDS[key].name.lower() for key in FOLLOWED if any(key in p.changes for p in changed)]
    return [
        f"{len(changed):,} of {counted(len(tested), unit)} changed: "
        f"{_listed([period.name for period in changed])}.",
        f"What moved: {_listed(what)}.",
        *_why(timeline.causes),
        basis,
    ]


def followed(timeline: Timeline) -> list[str]:
    first = timeline.periods[0].metrics
    known = [key for key in FOLLOWED if first[key].observed.reason not in (NO_COSTS, SELECTIVE)]
    return known or ["precision"]


def _periods(timeline: Timeline, words: Words) -> TextTable:
    keys, has_blanks = followed(timeline), any(p.labelled < 1 for p in timeline.periods)

    def cell(key: str, change: Change) -> Entry:
        shown = entry(KINDS[key], change.observed, words.currency)
        mark = ("▲ " if (change.difference or 0) > 0 else "▼ ") * change.is_clear
        return Entry(mark + shown.text, shown.aside)

    rows = [
        [
            Entry(
                p.name,
                "not judged"
                if p.is_incomplete
                else "reference"
                if p.is_reference
                else "changed" * bool(p.changes),
            ),
            Entry(
                format_count(p.assessment.model.ranking.sample.cases),
                f"{format_percent(p.labelled)} labelled" if has_blanks else "",
            ),
            *(cell(key, p.metrics[key]) for key in keys),
        ]
        for p in timeline.periods
    ]
    return TextTable([timeline.every.capitalize(), "Cases", *(KINDS[k].name for k in keys)], rows)


def _of_folds(folds: Sequence[Fold], goal: Goal | None) -> list[str]:
    judged = [fold.assessment for fold in folds if fold.assessment]
    if not judged:
        return ["No fold has a threshold that keeps the limits.", folds[0].reason or ""]

    def span(key: str) -> str:
        found = (each.metric(key).value for each in judged)
        values = sorted(value for value in found if value is not None)
        ends = [format_value(CATALOGUE[key], value) for value in values[:1] + values[-1:]]
        return f"{key} runs from {' to '.join(ends)}" if ends else f"{key} is undefined"

    low, *_, high = map(format_threshold, sorted([each.threshold for each in judged] * 2))
    how = (
        f"Each fold is judged at the threshold tuned on the others: from {low} to {high}."
        if goal
        else "Every fold is judged at the threshold in force."
    )
    if goal and (goal.max_flagged or goal.max_reviewed):
        how += " The capacity is for all the rows, so those folds get their share of it."
    return [f"Over {counted(len(judged), 'fold')}, {span('recall')}, and {span('precision')}.", how]


def _folds(folds: Sequence[Fold], words: Words) -> TextTable:
    first = folds[0].model
    keys = [key for key in _OF_FOLDS if first.metric(key).reason not in (NO_COSTS, NO_SCORES)]
    rows = []
    for fold in folds:
        own, cells = fold.assessment, [Entry("none"), *(Entry("") for _ in keys)]
        if own is not None:
            found = (entry(CATALOGUE[key], own.metric(key), words.currency) for key in keys)
            cells = [cuts_entry(own), *found]
        cases = Entry(format_count(fold.model.ranking.sample.cases))
        rows.append([Entry(fold.value, fold.reason or ""), cases, *cells])
    return TextTable(["Fold", "Cases", "Threshold", *(CATALOGUE[key].name for key in keys)], rows)
