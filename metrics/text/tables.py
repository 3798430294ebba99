"""Results as tables of text. The pages, the terminal and the report only lay these out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ..catalogue import CATALOGUE
from ..core.definitions import NO_COSTS, NO_SCORES, Metric
from ..core.options import NOBODY
from ..decision import gains_table
from ..decision.assessment import Assessment
from ..model import Model
from ..multiclass import ClassModel
from ..multiclass.confusions import ordered
from ..production.requirements import Outcome
from ..trust import Calibration, Difference
from ..uncertainty.intervals import Estimate
from .comparison import KINDS, judgement
from .number_formats import (
    format_count,
    format_decimal,
    format_interval,
    format_p,
    format_percent,
    format_threshold,
    format_uncertainty,
    format_value,
)

MOST_CLASS_DIFFERENCES = 30
_COMPARED = (
    "roc_auc",
    "average_precision",
    "precision",
    "recall",
    "f1",
    "accuracy",
    "brier",
    "cost",
)


@dataclass(frozen=True)
class Entry:
    """A cell, with a smaller line such as its interval."""

    text: str
    aside: str = ""


@dataclass(frozen=True)
class TextTable:
    """The first `names` columns hold words, and the others numbers."""

    heads: Sequence[str]
    rows: Sequence[Sequence[Entry]]
    names: int = 1


def entry(metric: Metric, estimate: Estimate, currency: str = "") -> Entry:
    value = format_value(metric, estimate.value, currency)
    return Entry(value, estimate.reason or format_interval(metric, estimate, currency))


def worth_showing(estimates: Mapping[str, Estimate]) -> dict[str, Estimate]:
    return {key: estimate for key, estimate in estimates.items() if estimate.reason != NO_COSTS}


def metrics(
    estimates: Mapping[str, Estimate], kinds: Mapping[str, Metric] = CATALOGUE, currency: str = ""
) -> TextTable:
    rows = [
        [
            Entry(kinds[key].name, kinds[key].meaning),
            Entry(format_value(kinds[key], estimate.value, currency)),
            Entry(format_uncertainty(kinds[key], estimate, currency)),
        ]
        for key, estimate in worth_showing(estimates).items()
    ]
    return TextTable(["Metric", "Value", "95% interval"], rows)


def models(compared: Sequence[Assessment], currency: str = "") -> TextTable:
    found = [worth_showing(each.metrics) for each in compared]
    # A column that no model could ever fill says nothing.
    known = {key for each in found for key, e in each.items() if e.reason != NO_SCORES}
    keys = [key for key in _COMPARED if key in known]
    rows = [
        [
            Entry(each.model.name),
            cuts_entry(each),
            *(entry(CATALOGUE[key], estimates[key], currency) for key in keys),
        ]
        for each, estimates in zip(compared, found, strict=True)
    ]
    return TextTable(["Model", "Threshold", *(CATALOGUE[key].name for key in keys)], rows)


def cuts_entry(assessed: Assessment) -> Entry:
    """Return a rule's cuts, over the cases that it flags and sends to review."""
    rule, work = assessed.rule, f"{format_count(assessed.before_reviews.flagged)} flagged"
    has_cut = assessed.model.has_scores and rule.threshold != NOBODY
    cuts = format_threshold(rule.threshold) if has_cut else "none"
    if rule.review_from is None:
        return Entry(cuts, work)
    lower = format_threshold(rule.review_from)
    return Entry(cuts, f"{work}; {format_count(assessed.reviews)} reviewed, from {lower}")


def gap_entry(
    metric: Metric, gap: float | None, low: float | None, high: float | None, currency: str = ""
) -> Entry:
    """A difference, over its interval."""

    known = [end for end in (low, high) if end is not None]

    def signed(value: float) -> str:
        size = format_value(metric, abs(value), currency, known).replace("%", " points")
        # A sign before "<0.1" would read as a slip.
        return f"{'+' if value > 0 else '−'}{size.replace('<0.1', '0.0')}" if value else "0"

    ends = " to ".join(map(signed, known))
    return Entry("undefined" if gap is None else signed(gap), ends.replace(" points to", " to"))


def differences(found: Sequence[Difference], currency: str = "") -> TextTable:
    rows = []
    for each in (each for each in found if each.reason != NO_SCORES):
        metric, ends = KINDS[each.metric], (each.low_adjusted, each.high_adjusted)
        rows.append(
            [
                Entry(each.a, f"against {each.b}"),
                Entry(metric.name, "" if each.of_class is None else f"of {each.of_class}"),
                Entry(judgement(each)),
                gap_entry(metric, each.difference, *ends, currency),
                Entry(format_p(each.p_adjusted)),
            ]
        )
    return TextTable(["Model", "Metric", "Verdict", "Difference", "p-value"], rows, names=3)


def class_models(compared: Sequence[ClassModel]) -> TextTable:
    kinds = [KINDS[key] for key in ("accuracy", "balanced_accuracy", "macro_f1", "mcc")]
    rows = [
        [Entry(model.name), *(entry(kind, model.matrix_metrics[kind.key]) for kind in kinds)]
        for model in compared
    ]
    return TextTable(["Model", *(kind.name for kind in kinds)], rows)


def class_differences(found: Sequence[Difference]) -> TextTable:
    """Those over all the cases, then those of the classes, the clearest first."""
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
    return TextTable([head for head, _ in columns.values()], rows)


def calibration(found: Calibration) -> TextTable:
    table = metrics({key: found.model.metric(key) for key in ("brier", "log_loss", "ece")})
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
            Entry("undefined" if e.value is None else format_decimal(e.value)),
            Entry(e.reason or format_interval(CATALOGUE["brier"], e)),
        ]
        for name, meaning, e in more
    ]
    brier, *others = table.rows
    return TextTable(table.heads, [brier, *rows[:3], *others, *rows[3:]])


def recalibration(versions: Mapping[str, Model]) -> TextTable:
    kinds = [CATALOGUE[key] for key in ("brier", "log_loss", "ece")]
    rows = [
        [Entry(name), *(entry(kind, model.metric(kind.key)) for kind in kinds)]
        for name, model in versions.items()
    ]
    return TextTable(["Scores", *(kind.name for kind in kinds)], rows)


def classes(model: ClassModel) -> TextTable:
    keys = ["precision", "recall", "f1"]
    keys += ["roc_auc", "average_precision"] * (model.probabilities is not None)
    rows = [
        [
            Entry(str(name)),
            Entry(format_count(cases)),
            *(entry(CATALOGUE[k], found[k]) for k in keys),
        ]
        for name, cases in ordered(model.matrix, "name").sum(axis=1).items()
        for found in [model.per_class[str(name)]]
    ]
    return TextTable(["Class", "Cases", *(CATALOGUE[key].name for key in keys)], rows)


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
