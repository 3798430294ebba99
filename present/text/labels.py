"""Several labels in plain words, and as tables."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cutline.analysis.label_result import LabelResult
from cutline.metrics.catalogue import CATALOGUE, F1, PRECISION, RECALL
from cutline.metrics.confirming.confirmation import Confirmation
from cutline.metrics.confirming.label_folds import FOLDS
from cutline.metrics.core.selection import SELECTIVE
from cutline.metrics.errors import counted, quote, quote_all
from cutline.metrics.formatting import format_count, format_percent, format_value
from cutline.metrics.multilabel.catalogue import EXACT_MATCH, FOLLOWED, LABEL_CATALOGUE
from cutline.metrics.multilabel.tagging import Tagging

from .advice import Advice, limits_in_words
from .tables import Entry, TextTable, arrow, cuts_entry, entry

MOST_NAMED = 6
_VERDICTS = {True: "held", False: "did not hold", None: "cannot tell"}
_MAIN = "precision", "recall", "f1", "roc_auc", "average_precision"


def headline_parts(result: LabelResult) -> list[str]:
    """Return the sentence around its counts: found, false alarms, and the share all right."""
    truth = result.model.truth
    positives = format_count(truth.class_sizes[0][0, truth.is_judged].sum().round(6).item())
    labels = counted(int(truth.is_judged.sum()), "label")
    return [
        f"Over {labels}, the model finds ",
        f" of the {positives} that apply and wrongly adds ",
        "; it gets every label right in ",
        " of the cases.",
    ]


def headline(result: LabelResult) -> str:
    truth, counts = result.model.truth, result.tagging.counts
    if truth.why_none:
        return f"The labels cannot be judged together, because {truth.why_none}."
    tp, fp = (format_count(round(c[0, truth.is_judged].sum(), 6)) for c in (counts.tp, counts.fp))
    numbers = tp, fp, format_percent(result.metrics[EXACT_MATCH.key].value or 0), ""
    return "".join(f"{a}{b}" for a, b in zip(headline_parts(result), numbers, strict=True))


def coverage(result: LabelResult) -> str:
    """Say which labels the averages cover."""
    truth, model = result.model.truth, result.model
    if left_out := truth.named(~truth.is_covered):
        said = f"The macro and weighted averages leave out {quote_all(left_out, MOST_NAMED)}."
    else:
        said = f"The averages cover all {counted(len(truth.labels), 'label')}."
    always = [name for name in truth.named(truth.is_covered) if name not in model.ranked]
    if always and model.has_scores:
        said += f" Every case has {quote_all(always, MOST_NAMED)}, which leaves no area."
    return f"{said} Their intervals resample whole cases."


def _positives(result: LabelResult, label: str) -> Entry:
    return Entry(format_count(result.each[label].assessment.counts.positives))


def _briefly(cell: Entry) -> Entry:
    """Leave out a long reason that a note gives once."""
    return replace(cell, aside="see the notes") if cell.aside == SELECTIVE else cell


def each_label(result: LabelResult, most: int | None = None) -> TextTable:
    has_scores = result.model.has_scores
    kinds = [CATALOGUE[key] for key in _MAIN[: None if has_scores else 3]]
    rows = [
        [
            Entry(label),
            _positives(result, label),
            *([Entry(cuts_entry(result.each[label].assessment).text)] if has_scores else []),
            *(_briefly(entry(kind, found[kind.key])) for kind in kinds),
        ]
        for label, found in list(result.by_label.items())[:most]
    ]
    heads = ["Label", "Positives", *(["Threshold"] if has_scores else [])]
    return TextTable([*heads, *(kind.name for kind in kinds)], rows, key="labels")


def substitutions(result: LabelResult, most: int = 6) -> TextTable | None:
    rows = [
        [
            Entry(each.missed),
            Entry(each.given),
            Entry(format_count(round(each.cases, 6))),
            Entry(f"{each.by_chance:,.1f}"),
        ]
        for each in result.tagging.substitutions(most)
    ]
    heads = "Missed", "Given instead", "Cases", "Expected by chance"
    return TextTable(heads, rows, 2, "substitutions") if rows else None


def models(compared: Sequence[LabelResult]) -> TextTable:
    areas = [LABEL_CATALOGUE[f"macro_{key}"] for key in _MAIN[3:]]
    kinds = [*(areas if all(each.model.has_scores for each in compared) else []), *FOLLOWED]
    rows = [
        [Entry(each.name), *(entry(kind, each.metrics[kind.key]) for kind in kinds)]
        for each in compared
    ]
    return TextTable(["Model", *(kind.name for kind in kinds)], rows, key="models")


def aim(result: LabelResult) -> str:
    """Return what each label's threshold is for."""
    goal = result.parameters.goal
    limits = " and ".join(limits_in_words(goal, Advice(next(iter(result.each.values())))).values())
    best = "highest" if goal.objective.higher_is_better else "lowest"
    return f"its {best} {goal.objective.in_sentence}{limits and f', with {limits}'}"


def tuning(result: LabelResult) -> list[str]:
    """Say what the thresholds were tuned for, and what to expect of them on new cases."""
    tuned, labels = len(result.tuned), len(result.each)
    who = "Each label" if tuned == labels else f"Each of {tuned:,} labels in {labels:,}"
    who = f"One label in {labels:,}" if tuned == 1 else who
    said = [f"{who} has the threshold for {aim(result)}."]
    if (unseen := result.out_of_sample) is None:
        return said
    metric = FOLLOWED[0]
    here, there = (each[metric.key].value for each in (result.metrics, unseen.metrics))
    said.append(
        f"Macro F1 is {format_value(metric, here)} on these cases, which the thresholds were tuned "
        f"on. Out of sample it is {format_value(metric, there)}, so expect about that on new cases."
    )
    goal, at = result.parameters.goal, result.model.labels.index
    for rate, floor in goal.floors.items():
        found = {label: unseen.of_label(at(label), rate).value for label in result.tuned}
        if under := [k for k, value in found.items() if value is not None and value < floor - 1e-9]:
            remedy = "" if goal.guarantee else " A guarantee leaves room for that."
            named = quote_all(under, MOST_NAMED)
            said.append(f"Out of sample, the {rate.key} of {named} is under its minimum.{remedy}")
    return said


def about_folds() -> str:
    return (
        f"Out of sample, the cases are split into {FOLDS} folds, and each is judged at thresholds "
        "tuned on the others. A threshold that is tuned on few positives flatters itself most."
    )


def tuned_averages(result: LabelResult, unseen: Tagging) -> TextTable:
    keys = [*(each.key for each in FOLLOWED), "micro_precision", "micro_recall"]
    rows = [
        [
            Entry(kind.name),
            *(entry(kind, own[kind.key]) for own in (result.metrics, unseen.metrics)),
        ]
        for kind in map(LABEL_CATALOGUE.__getitem__, keys)
    ]
    return TextTable(["Average", "On these cases", "Out of sample"], rows, key="out_of_sample")


def tuned_labels(result: LabelResult) -> TextTable:
    unseen, rates, rows = result.out_of_sample, (PRECISION, RECALL, F1), []
    place = {label: at for at, label in enumerate(result.model.labels)}
    for label, found in result.by_label.items():
        own = result.each[label]
        cut = cuts_entry(own.assessment)
        cut = cut if label in result.tuned else Entry(cut.text, "not tuned")
        cells = [entry(rate, found[rate.key]) for rate in rates]
        for at, rate in enumerate(rates if unseen and label in result.tuned else ()):
            assert unseen is not None
            value = format_value(rate, unseen.of_label(place[label], rate).value)
            cells[at] = Entry(cells[at].text, f"{value} out of sample")
        rows.append([Entry(label), _positives(result, label), cut, *cells])
    heads = "Label", "Positives", "Threshold", *(rate.name for rate in rates)
    return TextTable(heads, rows, key="tuning")


def held(found: Mapping[str, Confirmation]) -> bool | None:
    """Return False if any label did not hold, True if all did, and else None."""
    verdicts = {each.held for each in found.values()}
    return False if False in verdicts else True if verdicts == {True} else None


def confirmation(found: Mapping[str, Confirmation]) -> list[str]:
    failed, open_, kept = (
        [k for k, each in found.items() if each.held is v] for v in (False, None, True)
    )
    if all(each.changes is None for each in found.values()):
        why = next(iter(found.values())).reason or ""
        return ["There are no earlier results to compare these with.", why]
    if len(kept) == len(found):
        return [f"The thresholds held for all {counted(len(found), 'label')}."]
    unsure = (
        f"These cases cannot tell whether the thresholds held for {quote_all(open_, MOST_NAMED)}."
        if open_
        else ""
    )
    return [
        *([f"The thresholds did not hold for {quote_all(failed, MOST_NAMED)}."] if failed else []),
        unsure,
        f"They held for {counted(len(kept), 'other label')}." if kept else "",
        *(f"For {quote(k)}: {found[k].reason}" for k in (failed or open_)[:1] if found[k].reason),
    ]


def confirmed_labels(found: Mapping[str, Confirmation]) -> TextTable:
    rows = []
    for label in sorted(found, key=lambda label: (False, None, True).index(found[label].held)):
        cells = []
        for rate in (RECALL, PRECISION):
            if (change := (found[label].changes or {}).get(rate.key)) is None:
                cells += [Entry("undefined")] * 2
                continue
            now = entry(rate, change.value)
            cells += [entry(rate, change.reference)]
            cells += [Entry(arrow(change) + now.text, now.aside, now.estimate)]
        rows.append([Entry(label), Entry(_VERDICTS[found[label].held]), *cells])
    heads = [
        f"{rate.name}, {when}" for rate in (RECALL, PRECISION) for when in ("expected", "observed")
    ]
    note = "Each verdict allows for the number of labels."
    return TextTable(["Label", "Verdict", *heads], rows, 2, "confirmation", note=note)
