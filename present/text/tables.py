"""Results as tables of text. The pages, the terminal and the report only lay these out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import pandas as pd

from cutline.analysis.model_result import BinaryResult, ModelResult
from cutline.metrics.calibration import Calibration
from cutline.metrics.catalogue import (
    ACCURACY,
    AVERAGE_PRECISION,
    BRIER,
    CATALOGUE,
    COST,
    ECE,
    F1,
    LOG_LOSS,
    PRECISION,
    RECALL,
    ROC_AUC,
)
from cutline.metrics.core.score import NOBODY
from cutline.metrics.decision.assessment import Assessment
from cutline.metrics.decision.gains import gains_table
from cutline.metrics.difference import Difference
from cutline.metrics.formatting import (
    format_count,
    format_decimal,
    format_digits,
    format_interval,
    format_p,
    format_percent,
    format_threshold,
    format_uncertainty,
    format_value,
)
from cutline.metrics.intervals import Estimate
from cutline.metrics.metric import (
    NO_COSTS,
    NO_NEGATIVES,
    NO_POSITIVES,
    NO_SCORES,
    RANKED_BY_VALUE,
    Estimates,
    Metric,
)
from cutline.metrics.model import Model
from cutline.metrics.multiclass.catalogue import CLASS_CATALOGUE
from cutline.metrics.multiclass.confusions import ordered
from cutline.metrics.multiclass.model import ClassModel
from cutline.metrics.planning import Needed
from cutline.metrics.post_test import post_test as post_test_of
from cutline.metrics.rounding import round_counts
from cutline.production.requirements import Outcome

from .comparison import judgement

INTERVAL = "95% interval"
MOST_CLASS_DIFFERENCES, _MOST_WITH_INTERVALS = 30, 3
_IN_CELL = {NO_POSITIVES: "no positives here", NO_NEGATIVES: "no negatives here"}
_COMPARED = ROC_AUC, AVERAGE_PRECISION, PRECISION, RECALL, F1, ACCURACY, BRIER, COST


@dataclass(frozen=True)
class Entry:
    """A cell, with a smaller line such as its interval. `estimate` has its numbers in full."""

    text: str
    aside: str = ""
    estimate: Estimate | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class TextTable:
    """The first `names` columns hold words, and the others numbers.

    One with a `key` can be exported, under that name. Where the first column `is_explained`, its
    asides say what its names mean. Its `note` goes with it when it is exported.
    """

    heads: Sequence[str]
    rows: Sequence[Sequence[Entry]]
    names: int = 1
    key: str = ""
    is_explained: bool = False
    note: str = ""


def entry(metric: Metric, estimate: Estimate, currency: str = "") -> Entry:
    value = format_value(metric, estimate.value, currency)
    aside = in_cell(estimate.reason) or format_interval(metric, estimate, currency)
    return Entry(value, aside, estimate)


def in_cell(reason: str | None) -> str:
    """Return why a value is undefined, worded for a cell, which may be of a part of the cases."""
    return _IN_CELL.get(reason or "", reason or "")


def without_unpriced(estimates: Estimates) -> dict[Metric, Estimate]:
    return {kind: each for kind, each in estimates.by_metric.items() if each.reason != NO_COSTS}


def metrics(estimates: Estimates, currency: str = "") -> TextTable:
    rows = [
        [
            Entry(kind.name, kind.meaning),
            Entry(format_value(kind, estimate.value, currency), estimate=estimate),
            Entry(format_uncertainty(kind, estimate, currency)),
        ]
        for kind, estimate in without_unpriced(estimates).items()
    ]
    return TextTable(["Metric", "Value", INTERVAL], rows, key="metrics", is_explained=True)


def models(
    compared: Sequence[Assessment], currency: str = "", more: Sequence[Metric] = ()
) -> TextTable:
    found = [without_unpriced(each.measure([*_COMPARED, *more])) for each in compared]
    # A column that no model could ever fill says nothing.
    never = NO_SCORES, RANKED_BY_VALUE
    known = {kind for each in found for kind, e in each.items() if e.reason not in never}
    kinds = [kind for kind in (*_COMPARED, *more) if kind in known]
    rows = [
        [Entry(each.model.name), cuts_entry(each), *(entry(k, own[k], currency) for k in kinds)]
        for each, own in zip(compared, found, strict=True)
    ]
    return TextTable(["Model", "Threshold", *(kind.name for kind in kinds)], rows, key="models")


def metrics_of_each(
    compared: Sequence[Assessment], which: Sequence[Metric], currency: str = ""
) -> TextTable:
    """Return every metric in a row, and each model in a column."""
    found = [each.measure(which).by_metric for each in compared]
    is_priced = any(each.model.cost_model is not None for each in compared)
    rows = [
        [Entry(kind.name), *(entry(kind, own[kind], currency) for own in found)]
        for kind in which
        if kind is not COST or is_priced
    ]
    cuts = [Entry("Threshold"), *map(cuts_entry, compared)]
    heads = ["Metric", *(each.model.name for each in compared)]
    return TextTable(heads, [cuts, *rows], key="metrics")


def side_by_side(results: Sequence[ModelResult], metrics: Iterable[Metric]) -> TextTable:
    """Return a column for each model, at its threshold. Intervals stand where there is room."""
    has_room, currency = len(results) <= _MOST_WITH_INTERVALS, results[0].parameters.words.currency

    def cell(metric: Metric, estimate: Estimate) -> Entry:
        shown = entry(metric, estimate, currency)
        is_whole = shown.aside and (has_room or estimate.value is None)
        return Entry(f"{shown.text} ({shown.aside})" if is_whole else shown.text)

    rows = []
    if isinstance(results[0], BinaryResult):
        cuts = [cuts_entry(each.assessment) for each in results]
        rows.append(
            [
                Entry("Threshold"),
                *(
                    Entry(f"{c.text} ({c.aside.split(';')[0]})" if has_room else c.text)
                    for c in cuts
                ),
            ]
        )
    for metric in metrics:
        found = [each.metrics[metric.key] for each in results]
        if any(each.reason not in (NO_COSTS, NO_SCORES) for each in found):
            rows.append([Entry(metric.name), *(cell(metric, each) for each in found)])
    first = "With 95% intervals" if has_room else "Metric"
    return TextTable([first, *(each.name for each in results)], rows)


def cuts_entry(assessed: Assessment) -> Entry:
    """Return a rule's cuts, over the cases that it flags and sends to review."""
    rule, flagged = assessed.rule, round_counts(assessed.before_reviews).flagged
    work = f"{format_count(flagged)} flagged"
    has_cut = assessed.model.has_scores and rule.threshold != NOBODY
    cuts = format_threshold(rule.threshold) if has_cut else "none"
    if rule.review_from is None:
        return Entry(cuts, work)
    lower = format_threshold(rule.review_from)
    return Entry(cuts, f"{work}; {format_count(assessed.reviews)} reviewed, from {lower}")


def gap_entry(
    metric: Metric, gap: float | None, low: float | None, high: float | None, currency: str = ""
) -> Entry:
    """Return a difference, over its interval."""

    known = [end for end in (low, high) if end is not None]

    def signed(value: float) -> str:
        size = format_value(metric, abs(value), currency, known).replace("%", " points")
        # A sign before "<0.1" would read as a slip.
        return f"{'+' if value > 0 else '−'}{size.replace('<0.1', '0.0')}" if value else "0"

    ends = " to ".join(map(signed, known))
    shown = "undefined" if gap is None else signed(gap)
    return Entry(shown, ends.replace(" points to", " to"), Estimate(gap, low, high))


def arrow(change: Difference) -> str:
    """Return the mark of a clear rise or fall, or nothing."""
    return {1: "▲ ", -1: "▼ "}.get(change.sign, "") if change.is_clear else ""


def differences(found: Sequence[Difference], currency: str = "") -> TextTable:
    rows = []
    for each in (each for each in found if each.reason != NO_SCORES):
        assert each.kind is not None
        metric, ends = each.kind, (each.low_adjusted, each.high_adjusted)
        rows.append(
            [
                Entry(each.a, f"against {each.b}"),
                Entry(metric.name, "" if each.of_class is None else f"of {each.of_class}"),
                Entry(judgement(each)),
                gap_entry(metric, each.difference, *ends, currency),
                Entry(format_p(each.p_adjusted), estimate=Estimate(each.p_adjusted)),
            ]
        )
    is_adjusted = any(each.p != each.p_adjusted for each in found)
    note = "The p-values and intervals allow for the number of comparisons, by Holm's method."
    heads = "Model", "Metric", "Verdict", "Difference", "p-value"
    return TextTable(heads, rows, 3, "differences", note=note if is_adjusted else "")


def class_models(compared: Sequence[ClassModel]) -> TextTable:
    kinds = [CLASS_CATALOGUE[key] for key in ("accuracy", "balanced_accuracy", "macro_f1", "mcc")]
    rows = [
        [Entry(model.name), *(entry(kind, model.matrix_metrics[kind.key]) for kind in kinds)]
        for model in compared
    ]
    return TextTable(["Model", *(kind.name for kind in kinds)], rows, key="models")


def class_differences(found: Sequence[Difference]) -> TextTable:
    """Return the differences over all the cases, then those of the classes, the clearest first."""
    overall = [each for each in found if each.of_class is None]
    by_class = sorted(found[len(overall) :], key=lambda each: 2 if each.p is None else each.p)
    return differences([*overall, *by_class[:MOST_CLASS_DIFFERENCES]])


def deciles(model: Model) -> TextTable:
    columns: dict[str, tuple[str, Callable[[float], str]]] = {
        "share_flagged": ("Down to the top", format_percent),
        "threshold": ("Threshold", format_threshold),
        "cases": ("Cases added", format_count),
        "positives": ("Positives added", format_count),
        "lift": ("Lift there", "{:.2f}".format),
        "recall": ("Caught so far", format_percent),
        "cumulative_lift": ("Lift so far", "{:.2f}".format),
    }
    table = gains_table(model).to_dict("records")
    rows = [[Entry(written(row[key])) for key, (_, written) in columns.items()] for row in table]
    return TextTable([head for head, _ in columns.values()], rows, key="deciles")


def calibration(found: Calibration) -> TextTable:
    table = metrics(found.model.metrics(which=(BRIER, LOG_LOSS, ECE)))
    parts = found.decomposition
    more = [
        (
            "Miscalibration",
            "The part of the Brier score that recalibrating could remove.",
            Estimate(parts.miscalibration),
        ),
        (
            "Discrimination",
            "What ranking the cases takes off the Brier score.",
            Estimate(parts.discrimination),
        ),
        (
            "Uncertainty",
            "The Brier score of giving every case the same, average score.",
            Estimate(parts.uncertainty),
        ),
        ("Slope", "1 is right. Less means too sure, and more too cautious.", found.slope),
        ("Intercept", "0 is right. Below 0, a score of 0.5 is too high.", found.intercept),
    ]
    rows = [
        [
            Entry(name, meaning),
            Entry("undefined" if e.value is None else format_decimal(e.value), estimate=e),
            Entry(e.reason or format_interval(BRIER, e)),
        ]
        for name, meaning, e in more
    ]
    brier, *others = table.rows
    return replace(table, rows=[brier, *rows[:3], *others, *rows[3:]], key="calibration")


def recalibration(versions: Mapping[str, Model]) -> TextTable:
    kinds = BRIER, LOG_LOSS, ECE
    rows = [
        [Entry(name), *(entry(kind, model.metric(kind)) for kind in kinds)]
        for name, model in versions.items()
    ]
    return TextTable(["Scores", *(kind.name for kind in kinds)], rows, key="recalibration")


def classes(model: ClassModel) -> TextTable:
    keys = ["precision", "recall", "f1"]
    keys += ["roc_auc", "average_precision"] if model.probabilities is not None else []
    rows = [
        [
            Entry(str(name)),
            Entry(format_count(cases)),
            *(entry(CATALOGUE[k], found[k]) for k in keys),
        ]
        for name, cases in ordered(model.matrix, "name").sum(axis=1).items()
        for found in [model.per_class[str(name)]]
    ]
    return TextTable(
        ["Class", "Cases", *(CATALOGUE[key].name for key in keys)], rows, key="classes"
    )


def requirements(outcomes: Sequence[Outcome]) -> TextTable:
    rows = [
        [
            Entry(each.requirement),
            Entry("CANNOT TELL")
            if each.value is None
            else Entry(
                "met" if each.met else "NOT MET", "may be luck" if each.sure is None else ""
            ),
            Entry("undefined" if each.value is None else f"{each.value:,.6g}", each.reason or ""),
        ]
        for each in outcomes
    ]
    return TextTable(["Requirement", "Verdict", "Found"], rows, names=2)


def matrix(counts: pd.DataFrame) -> TextTable:
    rows = [
        [Entry(str(name)), *(Entry(format_count(n)) for n in row)]
        for name, row in counts.iterrows()
    ]
    return TextTable(["true \\ predicted", *counts.columns], rows, key="matrix")


def cases_needed(needed: Sequence[Needed]) -> TextTable:
    rows = [
        [
            Entry(CATALOGUE[each.metric].name),
            *(Entry(f"{n:,}") for n in (each.positives, each.negatives, each.cases)),
        ]
        for each in needed
    ]
    heads = "For the interval of", "Positives", "Negatives", "Cases in all"
    return TextTable(heads, rows, key="cases_needed")


def post_test(assessed: Assessment, prevalences: Mapping[float, str]) -> TextTable:
    """Return the chance of a positive after each answer. Each prevalence comes with its aside."""

    def chance(after: Estimate) -> Entry:
        shown = entry(PRECISION, after)
        if after.value is None or after.value >= 0.01:
            return shown
        # After a negative test, it matters how far under 1% the chance is.
        value, *ends = (
            f"{format_digits(100 * n)}%"
            for n in (after.value, after.low, after.high)
            if n is not None
        )
        return Entry(value, " to ".join(ends), after)

    rows = [
        [
            Entry(format_percent(before), aside),
            *(chance(after) for after in post_test_of(assessed, before).values()),
        ]
        for before, aside in sorted(prevalences.items())
    ]
    note = "The intervals take the prevalence as known, unlike those of precision and NPV."
    heads = "Before the test", "If flagged", "If not flagged"
    return TextTable(heads, rows, key="post_test", note=note)
