"""Whether a threshold held, in words and tables: on other cases, over time, and in each fold."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cutline.analysis.confirming import Confirming
from cutline.analysis.model_result import BinaryResult
from cutline.analysis.words import Words
from cutline.metrics.catalogue import CATALOGUE
from cutline.metrics.confirming.confirmation import TESTED, Confirmation
from cutline.metrics.confirming.folds import Fold
from cutline.metrics.confirming.performance import METRICS
from cutline.metrics.confirming.periods import FOLLOWED, Timeline
from cutline.metrics.confirming.wording import listed, moved, said_of
from cutline.metrics.core.score import NOBODY
from cutline.metrics.core.selection import SELECTIVE
from cutline.metrics.decision.goal import Goal
from cutline.metrics.decision.wording import at_cuts, capitalised
from cutline.metrics.difference import Difference
from cutline.metrics.errors import counted, quote
from cutline.metrics.formatting import (
    format_confidence,
    format_count,
    format_percent,
    format_threshold,
    format_value,
)
from cutline.metrics.metric import NO_COSTS, NO_SCORES

from .planning import as_labels
from .tables import Entry, TextTable, arrow, cuts_entry, entry, gap_entry

_CAUSES = {
    "late_labels": "The latest outcomes may not be in yet, which would make positives look rarer.",
    "ranking": "The ranking got worse, which no threshold can fix: the model needs retraining.",
    "ranking_better": "The ranking got better.",
    "scores_down": "The scores shifted down in both classes: choose the threshold again.",
    "scores_up": "The scores shifted up in both classes: choose the threshold again.",
    "rarer": "The share of positives fell, which lowers precision even if the model is unchanged.",
    "commoner": "The share of positives rose, which raises the workload and the number of misses.",
}
_AGAINST = {
    "saved": "the saved analysis",
    "tuning": "the tuning data",
    "earliest": "the earliest ones",
}
_SHOWN = ("recall", "precision", "cost", "share_flagged", "prevalence", "roc_auc")
_OF_FOLDS = ("recall", "precision", "roc_auc", "cost")


def _why(causes: Sequence[str]) -> list[str]:
    return [_CAUSES[cause] for cause in causes] or ["The data does not show why."]


def of_confirmation(found: Confirmation, result: BinaryResult, words: Words) -> list[str]:
    rule, subject = result.rule, "The model"
    if result.observed.has_scores:
        is_one_cut = rule.review_from is None and rule.threshold != NOBODY
        at = format_threshold(result.threshold)
        subject = f"The threshold of {at}" if is_one_cut else f"The rule {at_cuts(rule)}"
    changes = found.changes
    if changes is None:
        return ["There are no earlier results to compare these with.", found.reason or ""]
    reason = _reason(found, result)
    if found.held is None:
        lowered = f"{subject[0].lower()}{subject[1:]}"
        return [f"These {words.cases.many} cannot tell whether {lowered} held.", reason]
    if not found.held:
        moves = [moved(key, changes[key], words.currency) for key in found.failed]
        first, *others = moves or [f"{reason[0].lower()}{reason[1:-1]}"]
        also = [f"Also, {listed(others)}." if others else "", reason if moves else ""]
        return [
            f"{subject} did not hold: {first}.",
            *also,
            *(_why(found.causes) if moves or found.causes else []),
        ]
    floors = [
        f"{rate.key} is over its minimum of {format_confidence(floor)}"
        for rate, floor in found.criteria.floors.items()
    ]
    return [
        f"{subject} held.",
        f"These {words.cases.many} rule out a fall of {100 * found.criteria.fall:g} points in "
        "recall or precision, and nothing is clearly worse.",
        f"{capitalised(listed(floors))}." if floors else "",
    ]


def _reason(found: Confirmation, result: BinaryResult) -> str:
    reason, own = found.reason or "", result.observed.prevalence
    earlier = "the tuning data" if result.tuned else _AGAINST["saved"]
    here = "the held-out data" if result.tuned else "this data"
    reason = said_of(earlier if 0 < own < 1 else here, reason)
    # Only a plan counts negatives.
    is_plan = re.search(r"\d negatives?\b", reason)
    return f"{reason} {as_labels(result.observed)}".strip() if is_plan else reason


def changes_table(found: Confirmation, words: Words) -> TextTable:
    rows = []
    for key in _SHOWN:
        kind, change = METRICS[key], (found.changes or {})[key]
        if change.value.reason in (NO_COSTS, NO_SCORES):
            continue
        verdict = "clearly worse" if change.is_clear else "not clearly worse"
        rows.append(
            [
                Entry(kind.name, "" if change.p_adjusted is None else verdict),
                *(entry(kind, each, words.currency) for each in (change.reference, change.value)),
                gap_entry(kind, change.difference, change.low, change.high, words.currency),
            ]
        )
    return TextTable(["Metric", "Expected", "Observed", "Difference"], rows, key="confirmation")


def models(everyone: Sequence[Confirming], words: Words) -> TextTable | None:
    """Return expected beside observed, where several models have both."""
    found = [(c.name, c.confirmation) for c in everyone if c.confirmation]
    known = [(name, each.held, each.changes) for name, each in found if each.changes]
    if len(known) < 2:
        return None
    keys = [key for key in (*TESTED, "roc_auc") if known[0][2][key].difference is not None]
    verdicts = {True: "held", False: "did not hold", None: "cannot tell"}

    def cell(key: str, change: Difference) -> Entry:
        was = format_value(METRICS[key], change.reference.value, words.currency)
        return Entry(entry(METRICS[key], change.value, words.currency).text, f"expected {was}")

    rows = [
        [Entry(name, verdicts[held]), *(cell(key, changes[key]) for key in keys)]
        for name, held, changes in known
    ]
    return TextTable(["Model", *(METRICS[key].name for key in keys)], rows, key="confirmed_models")


def reversal(everyone: Sequence[Confirming], words: Words) -> str:
    """Say that the models changed places, if the new leader is clearly ahead on the new cases."""
    found = {c.name: (c, c.confirmation.changes) for c in everyone if c.confirmation}
    for key, way in (("cost", -1), ("roc_auc", 1)):
        known = {name: (c, each[key]) for name, (c, each) in found.items() if each}
        known = {name: pair for name, pair in known.items() if pair[1].difference is not None}
        if len(known) < 2:
            continue
        was = max(known, key=lambda name: way * (known[name][1].reference.value or 0))
        now = max(known, key=lambda name: way * (known[name][1].value.value or 0))
        if was == now or not known[now][0].is_clearly_ahead(known[was][0], key, len(known) - 1):
            return ""
        on = "cost" if key == "cost" else "ROC AUC"
        return (
            f"The models changed places: {quote(was)} was expected to do best on {on}, but on "
            f"these {words.cases.many} {quote(now)} clearly does better."
        )
    return ""


def of_timeline(timeline: Timeline) -> list[str]:
    unit, changed = timeline.every, timeline.changed
    tested = [period for period in timeline.periods if period.is_tested]
    if not tested:
        return [f"There are too few {unit}s, or too few cases in each, to tell."]
    basis = (
        f"Each {unit} is compared with {_AGAINST[timeline.against]}, with a correction for "
        "multiple tests."
    )
    if late := timeline.late:
        basis = f"Left out for having far fewer labels: {listed(late)}. {basis}"
    if not changed:
        only = "precision over " if followed(timeline) == ["precision"] else ""
        return [f"No clear change in {only}{counted(len(tested), unit)}.", basis]
    what = [METRICS[key].name.lower() for key in FOLLOWED if any(key in p.changes for p in changed)]
    return [
        f"{len(changed):,} of {counted(len(tested), unit)} changed: "
        f"{listed([period.name for period in changed])}.",
        f"What changed: {listed(what)}.",
        *_why(timeline.causes),
        basis,
    ]


def followed(timeline: Timeline) -> list[str]:
    first = timeline.periods[0].metrics
    known = [key for key in FOLLOWED if first[key].value.reason not in (NO_COSTS, SELECTIVE)]
    return known or ["precision"]


def periods(timeline: Timeline, words: Words) -> TextTable:
    keys, has_blanks = followed(timeline), any(p.labelled < 1 for p in timeline.periods)

    def cell(key: str, change: Difference) -> Entry:
        shown = entry(METRICS[key], change.value, words.currency)
        mark = arrow(change)
        return replace(shown, text=mark + shown.text)

    rows = [
        [
            Entry(
                p.name,
                "not judged"
                if p.is_incomplete
                else "reference"
                if p.is_reference
                else ("changed" if p.changes else ""),
            ),
            Entry(
                format_count(p.assessment.model.ranking.sample.cases),
                f"{format_percent(p.labelled)} labelled" if has_blanks else "",
            ),
            *(cell(key, p.metrics[key]) for key in keys),
        ]
        for p in timeline.periods
    ]
    return TextTable(
        [timeline.every.capitalize(), "Cases", *(METRICS[k].name for k in keys)],
        rows,
        key="periods",
    )


def of_folds(folds: Sequence[Fold], goal: Goal | None) -> list[str]:
    judged = [fold.assessment for fold in folds if fold.assessment]
    lacking = [fold for fold in folds if fold.reason]
    why = said_of("the other folds", lacking[0].reason or "") if lacking else ""
    if not judged:
        return ["No fold has a threshold.", why]

    def span(key: str) -> str:
        found = (each.metric(key).value for each in judged)
        values = sorted(value for value in found if value is not None)
        ends = [format_value(CATALOGUE[key], value) for value in values[:1] + values[-1:]]
        return f"{key} runs from {' to '.join(ends)}" if ends else f"{key} is undefined"

    low, *_, high = map(format_threshold, sorted([each.threshold for each in judged] * 2))
    how = (
        f"Each fold is evaluated at the threshold tuned on the others: from {low} to {high}."
        if goal
        else "Every fold is evaluated at the current threshold."
    )
    if goal and (goal.max_flagged or goal.max_reviewed):
        how += " The capacity is for all the rows, so those folds get their share of it."
    names = listed([quote(fold.value, 20) for fold in lacking])
    return [
        f"Over {counted(len(judged), 'fold')}, {span('recall')}, and {span('precision')}.",
        how,
        f"That leaves out {'folds' if lacking[1:] else 'fold'} {names}. {why}" if lacking else "",
    ]


def folds_table(folds: Sequence[Fold], words: Words) -> TextTable:
    first = folds[0].model
    keys = [key for key in _OF_FOLDS if first.metric(key).reason not in (NO_COSTS, NO_SCORES)]
    rows = []
    for fold in folds:
        own, cells = fold.assessment, [Entry("none"), *(Entry("") for _ in keys)]
        if own is not None:
            found = (entry(CATALOGUE[key], own.metric(key), words.currency) for key in keys)
            cells = [cuts_entry(own), *found]
        cases = Entry(format_count(fold.model.ranking.sample.cases))
        rows.append([Entry(fold.value, "left out" if fold.reason else ""), cases, *cells])
    return TextTable(
        ["Fold", "Cases", "Threshold", *(CATALOGUE[key].name for key in keys)], rows, key="folds"
    )
