"""The one description of an analysis. Flags, controls, links and the saved file are views of it."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from itertools import permutations
from typing import Any

from cutline.metrics.errors import Answer
from cutline.readers.column_roles import ColumnRoles, Roles
from cutline.readers.options import (
    Group,
    Option,
    option,
    read_amount,
    read_cases,
    read_cost,
    read_filter,
    read_model_threshold,
    read_number,
    read_number_or_column,
    read_pin,
    read_recalibration,
    read_review_from,
    read_switch,
    read_threshold,
    read_zoom,
    write_pin,
)
from cutline.readers.vocabulary import normalize_name


def _search(metavar: str, help: str, **how: Any) -> Any:
    return option(Group.THRESHOLD, metavar, help, two_classes=True, **how)


def _cost(outcome: str) -> Any:
    return option(
        Group.COSTS, "COST", f"of {outcome} (default: 0)", read=read_cost, two_classes=True
    )


def _stake(metavar: str, help: str, read: Callable[[str], object] = read_cost) -> Any:
    return option(Group.COSTS, metavar, help, read=read, two_classes=True)


def _choice(metavar: str, help: str, default: Any = None, **how: Any) -> Any:
    return option(Group.CHOICES, metavar, help, default, two_classes=True, **how)


def _confirming(metavar: str, help: str, **how: Any) -> Any:
    return option(Group.CONFIRMING, metavar, help, two_classes=True, **how)


def _question(metavar: str, help: str, default: Any = None, **how: Any) -> Any:
    return option(Group.QUESTIONS, metavar, help, default, two_classes=True, **how)


def _segments(metavar: str, help: str, default: Any = None, **how: Any) -> Any:
    return option(Group.SEGMENTS, metavar, help, default, two_classes=True, **how)


def _measure(metavar: str, help: str, default: Any = None, **how: Any) -> Any:
    return option(Group.MEASURES, metavar, help, default, two_classes=True, **how)


@dataclass(frozen=True, kw_only=True)
class Spec(ColumnRoles):
    """Every choice, from how the file is read to the words of the answer. It holds no path.

    The fields' names are the keys of a saved analysis, so none is ever renamed.
    """

    encoding: str | None = option(
        Group.TABLE, "NAME", "for text that is not UTF-8, UTF-16 or Windows-1252"
    )
    sheet: str | None = option(Group.TABLE, "NAME", "the workbook's sheet")
    matrix_rows: str | None = option(
        Group.TABLE, "SIDE", "a confusion matrix's rows: true or predicted", read=str.lower
    )
    key: str | None = option(
        Group.TABLE, "COL", "the id that joins two files (default: a shared id, else row order)"
    )
    labels_key: str | None = option(Group.TABLE, "COL", "the second file's id")
    labels_sheet: str | None = option(Group.TABLE, "NAME", "the second file's sheet")
    labels_encoding: str | None = option(
        Group.TABLE, "NAME", "the second file's code page (default: as --encoding)"
    )
    file_per_class: bool = option(
        Group.TABLE, None, "each of two files holds one class's scores", False, read=read_switch
    )
    by_order: bool = option(
        Group.TABLE, None, "join two files by the order of their rows", False, read=read_switch
    )

    only: tuple[tuple[str, str], ...] = option(
        Group.FOCUS, "COL=VALUE", "evaluate only these cases", (), read=read_filter, repeats=True
    )
    model: str | None = option(Group.FOCUS, "NAME", "the model in view (default: the first)")
    compare: tuple[str, ...] | None = option(
        Group.FOCUS, "NAME", "a model to compare (default: the best ten)", repeats=True
    )
    compare_at: str | None = option(
        Group.FOCUS,
        "POINT",
        "best, flagged, own or threshold (default: best with a goal, else flagged)",
        read=str.lower,
        two_classes=True,
    )

    threshold: float | None = option(
        Group.THRESHOLD, "T", "flag the cases with score >= T, or none", read=read_threshold
    )
    top: float | None = _search(
        "N", "flag each model's N highest scores", read=read_cases, searches=True
    )
    optimize: str | None = _search(
        "AIM",
        "search: cost, f1, f_beta, youden, mcc, precision or recall",
        read=str.lower,
        searches=True,
    )
    model_thresholds: tuple[tuple[str, float], ...] = option(
        Group.THRESHOLD,
        "NAME=T",
        "one model's own threshold",
        (),
        read=read_model_threshold,
        flag="model_threshold",
        repeats=True,
    )
    label_thresholds: tuple[tuple[str, float], ...] = option(
        Group.THRESHOLD,
        "NAME=T",
        "one label's own threshold; MODEL/NAME for one model",
        (),
        read=read_model_threshold,
        flag="label_threshold",
        repeats=True,
    )
    same_scale: bool = option(
        Group.THRESHOLD,
        None,
        "the scores are on the saved analysis's scale, whatever their range",
        False,
        read=read_switch,
        searches=True,
    )
    rank_by: str = _search(
        "WHAT", "score (the default), or value: the gain of acting", default="score", read=str.lower
    )
    recalibrations: tuple[tuple[str, float, float, float], ...] = _search(
        "NAME,A,B,M",
        "the Platt scaling behind a ranking by value (default: fitted here)",
        default=(),
        read=read_recalibration,
        write=lambda each: ",".join(map(str, each)),
        flag="recalibration",
        repeats=True,
    )
    aim: str | None = _search("AIM", "what a given threshold was chosen for", read=str.lower)
    max_flagged: float | None = _search(
        "N", "act on at most N, those found on review included", read=read_cases
    )
    min_recall: float | None = _search(
        "R", "minimum recall: the share of positives caught", read=read_number
    )
    min_precision: float | None = _search(
        "P", "minimum precision: the share of flags that are right", read=read_number
    )
    min_specificity: float | None = _search(
        "S", "minimum specificity: the share of negatives not flagged", read=read_number
    )
    guarantee: float | None = _search(
        "C", "the minimums must hold on new data, with this confidence", read=read_number
    )

    tune_on: tuple[str, str] | None = _confirming(
        "COL=VALUE", "tune the threshold on these rows, and hold out the others", read=read_filter
    )
    fold: str | None = _confirming("COL", "evaluate each fold at the threshold tuned on the others")
    time: str | None = _confirming("COL", "track performance over these dates")
    every: str | None = _confirming("PERIOD", "day, week, month, quarter or year", read=str.lower)
    date_order: str | None = _confirming(
        "ORDER", "dmy, mdy or ymd, for 01/02/25; or unix", read=str.lower
    )

    max_fall: float | None = _confirming(
        "SHARE",
        "the largest acceptable fall in recall or precision (default: 0.1)",
        read=read_number,
    )
    new_reference: bool = option(
        Group.CONFIRMING,
        None,
        "save this data as the reference for later files",
        False,
        read=read_switch,
        searches=True,
    )

    cost_tp: float | str | None = _cost("a true positive")
    cost_fp: float | str | None = _cost("a false positive (a false alarm)")
    cost_fn: float | str | None = _cost("a false negative (a miss)")
    cost_tn: float | str | None = _cost("a true negative")
    action_cost: float | str | None = _stake("COST", "instead of those: of acting on one case")
    loss: float | str | None = _stake("COST", "of a positive, unless the action works")
    success_rate: float | None = _stake("R", "how often the action works (default: 1)", read_number)

    baseline: float | str | None = _choice(
        "T|COL", "today's rule: a threshold, or a column of yes and no", read=read_number_or_column
    )
    baseline_model: str | None = _choice("NAME", "the model that today's threshold applies to")
    cost_review: float | None = _choice(
        "COST", "of having a person decide a case; adds a review threshold", read=read_amount
    )
    max_reviewed: float | None = _choice("N", "review at most N", read=read_cases)
    review_from: tuple[tuple[str, float], ...] = _choice(
        "[NAME=]T", "review from here up to the threshold", (), read=read_review_from, repeats=True
    )
    pins: tuple[tuple[str, str, float, float | None], ...] = _choice(
        "NAME,[MODEL,]T",
        "an option to show side by side; up to four",
        (),
        read=read_pin,
        write=write_pin,
        flag="pin",
        repeats=True,
    )

    prevalence: float | None = _question(
        "P", "what if positives made up this share", read=read_number
    )
    volume: float | None = _question("N", "what if there were this many cases", read=read_cases)
    segments: tuple[str, ...] = _segments(
        "COL", "split by this column", (), flag="segment", repeats=True
    )
    cross: str | None = _segments("COL", "cross each --segment with this column")
    references: tuple[tuple[str, str], ...] = _segments(
        "COL=VALUE",
        "the segment that the gaps are measured from (default: the largest)",
        (),
        read=read_filter,
        flag="reference",
        repeats=True,
    )
    as_names: tuple[str, ...] = _segments(
        "COL", "treat its numbers as categories, one segment each", (), repeats=True
    )
    as_amounts: tuple[str, ...] = _segments(
        "COL", "treat its numbers as amounts, binned into ranges", (), repeats=True
    )
    logits: bool = option(
        Group.QUESTIONS,
        None,
        "judge calibration with the scores as logits (log-odds)",
        False,
        read=read_switch,
    )

    beta: float | None = _measure(
        "B", "adds F-beta, in which recall counts B times as much as precision", read=read_number
    )
    partial_auc: float | None = _measure(
        "S", "adds the partial AUC, over specificities from S to 1", read=read_number
    )
    tiles: tuple[str, ...] = _measure(
        "METRIC",
        "a metric for the live view's tiles",
        (),
        read=str.lower,
        flag="tile",
        repeats=True,
    )
    interval_width: float | None = _measure(
        "W",
        "say how many cases would make the intervals this narrow (default: 0.1)",
        read=read_number,
    )

    band: bool = option(
        Group.CURVES, None, "draw each curve's 95% confidence band", False, read=read_switch
    )
    zoom: tuple[tuple[str, float, float], ...] = option(
        Group.CURVES,
        "AXIS=LOW:HIGH",
        "show only this range of fpr, recall or precision",
        (),
        read=read_zoom,
        write=lambda each: "{}={}:{}".format(*each),
        repeats=True,
    )
    log_fpr: bool = option(
        Group.CURVES, None, "put the false positive rate on a log scale", False, read=read_switch
    )
    clinical_axes: bool = option(
        Group.CURVES, None, "name the axes sensitivity and 1 − specificity", False, read=read_switch
    )

    case_word: str = option(Group.WORDS, "NOUN", "such as customer, or person/people", "case")
    positive_word: str = option(Group.WORDS, "NOUN", "such as churner", "")
    action_word: str = option(Group.WORDS, "VERB", "such as call", "flag")
    currency: str = option(Group.WORDS, "SIGN", "such as $ or CHF", "")
    per: str | None = option(
        Group.WORDS,
        "PERIOD",
        "the cases are those of a week, month, quarter or year",
        read=str.lower,
    )
    title: str = option(Group.WORDS, "TEXT", "of the one-pager, the slide and the report", "")
    notes: str = option(Group.WORDS, "TEXT", "your own notes, shown on all three", "")

    def replace(self, **changes: Any) -> "Spec":
        """Return the same analysis, with some options changed."""
        return replace(self, **changes)

    def without(self, *names: str) -> "Spec":
        """Return the same analysis, with some options back at their defaults."""
        return self.replace(**{name: getattr(DEFAULTS, name) for name in names})

    def overridden(self, **changes: Any) -> "Spec":
        """Change options. A new way to set the threshold replaces every earlier one.

        One model's own threshold leaves the others theirs. Costs of one kind replace the other's.
        """
        replaces = not changes.keys().isdisjoint(WAYS_TO_A_THRESHOLD)
        cleared = self.without(*WAYS_TO_A_THRESHOLD, "model_thresholds") if replaces else self
        if replaces:
            # With one label open, the others keep theirs.
            label = changes.get("positive", self.positive)
            others = (each for each in self.label_thresholds if not _is_of(each[0], label))
            cleared = cleared.replace(label_thresholds=tuple(others) if label else ())
        if changes.get("label") is not None and "labels" not in changes:
            cleared = cleared.without("labels", "label_thresholds")
        if changes.get("optimize") or changes.get("top") is not None:
            cleared = cleared.without("recalibrations")
        if changes.get("rank_by", self.rank_by) != self.rank_by:
            # The cuts were on the other scale, so any aim is searched for again.
            cleared = cleared.without(*CUTS, "pins", "recalibrations")
            cleared = cleared.replace(label_thresholds=self.label_thresholds)
            cleared = (
                cleared if replaces or self.aim is None else cleared.replace(optimize=self.aim)
            )
        if own := changes.get("model_thresholds"):
            changes["model_thresholds"] = tuple(dict([*cleared.model_thresholds, *own]).items())
        if own := changes.get("label_thresholds"):
            older = cleared.label_thresholds
            kept = (each for each in older if not any(_is_of(each[0], name) for name, _ in own))
            changes["label_thresholds"] = tuple(dict([*kept, *own]).items())
        if changes.get("cost_review", self.cost_review) is None and self.cost_review is not None:
            cleared = cleared.without("review_from")
        for kind, other in permutations((OUTCOME_COSTS, ACTION_COSTS)):
            if any(changes.get(name) is not None for name in kind):
                cleared = cleared.without(*other)
        return cleared.replace(**changes)

    def answered(self, answer: Answer) -> "Spec":
        """Apply the answer to a question. A filter in it joins those in force."""
        changes = dict(answer.options)
        return self.replace(
            **changes | {"only": (*dict.fromkeys(self.only + changes.get("only", ())),)}
        )

    def with_models_renamed(self, names: dict[str, str]) -> "Spec":
        """Rename the models in every option, and forget any that is not among `names`."""
        compared = tuple(names[name] for name in self.compare or () if name in names)
        named, today = names | {"": ""}, self.baseline_model
        return self.replace(
            baseline_model=names.get(today or "", today),
            review_from=tuple((named[n], at) for n, at in self.review_from if n in named),
            pins=tuple((pin, named[n], at, low) for pin, n, at, low in self.pins if n in named),
            recalibrations=tuple(
                (names[r[0]], *r[1:]) for r in self.recalibrations if r[0] in names
            ),
            model=names.get(self.model or ""),
            compare=compared if len(compared) > 1 or compared == self.compare else None,
            model_thresholds=tuple((names[n], at) for n, at in self.model_thresholds if n in names),
        )

    def values(self, *groups: Group) -> dict[str, Any]:
        """Return the options of some groups, by name."""
        return {name: getattr(self, name) for name in options_in(*groups)}

    def as_start_for(self, asked: "Spec") -> "Spec":
        """Return a demo's Spec, or the defaults for another truth or other predictions."""
        is_own = asked.label in (None, self.label) and asked.labels in (None, self.labels)
        return self if is_own and not asked.predictions else DEFAULTS

    @property
    def case_filters(self) -> tuple[tuple[str, str], ...]:
        """The filters that describe cases. One on the tuning column picks a part of a file."""
        split = normalize_name(self.tune_on[0]) if self.tune_on else None
        return tuple(each for each in self.only if normalize_name(each[0]) != split)

    @property
    def cost_columns(self) -> tuple[str, ...]:
        return tuple(cost for cost in self.values(Group.COSTS).values() if isinstance(cost, str))

    @property
    def rule_columns(self) -> tuple[str, ...]:
        return (self.baseline,) if isinstance(self.baseline, str) else ()

    @property
    def other_columns(self) -> list[str]:
        """The columns that are asked about, and have no role."""
        filters = (*self.only, *self.references, *filter(None, [self.tune_on]))
        named = (*self.segments, *self.cost_columns, *self.rule_columns, self.fold, self.time)
        return [*filter(None, (*named, self.cross)), *(column for column, _ in filters)]

    @property
    def roles(self) -> Roles:
        """The columns' roles. Today's rule is no model's answer, though it may have been before."""
        reserved = self.cost_columns + self.rule_columns
        roles = Roles(**self.values(Group.ROLES, Group.ROWS), reserved=reserved)
        rule = [name.casefold() for name in self.rule_columns]
        others = tuple(name for name in self.predictions or () if name.casefold() not in rule)
        return replace(roles, predictions=others) if self.predictions and self.scores else roles


def _is_of(key: str, label: str | None) -> bool:
    return f"/{normalize_name(key)}".endswith(f"/{normalize_name(label or '')}")


DEFAULTS = Spec()
OPTIONS: dict[str, Option] = {each.name: each.metadata["option"] for each in fields(Spec)}
WAYS_TO_A_THRESHOLD = ("threshold", "top", "optimize")
LIMITS = ("max_flagged", "min_recall", "min_precision", "min_specificity", "guarantee")
JOINING = ("key", "labels_key", "by_order", "file_per_class")
OF_SECOND_FILE = (*JOINING, "labels_sheet", "labels_encoding")
WHAT_IF = ("prevalence", "volume")
CUTS = ("threshold", "model_thresholds", "label_thresholds", "review_from")
MOST_LETTERS = {"title": 100, "notes": 500}
OUTCOME_COSTS = ("cost_tp", "cost_fp", "cost_fn", "cost_tn")
ACTION_COSTS = ("action_cost", "loss", "success_rate")
MODEL_NAMES = ("model", "compare", "model_thresholds", "baseline_model", "review_from", "pins")
RANKINGS = ("score", "value")


def options_in(*groups: Group) -> list[str]:
    return [name for name, each in OPTIONS.items() if each.group in groups]


# What needs one class against the rest, and of that, what is not done for all labels together.
OF_TWO_CLASSES = tuple(name for name, each in OPTIONS.items() if each.two_classes)
_OF_EACH_LABEL = (
    *("top", "optimize", "aim", *LIMITS, *OUTCOME_COSTS, *ACTION_COSTS),
    *("tune_on", "max_fall", "new_reference", "beta", "partial_auc"),
)
OF_ONE_LABEL = tuple(name for name in OF_TWO_CLASSES if name not in _OF_EACH_LABEL)
# How the file is read, and what is then asked of the predictions.
READING = tuple(options_in(Group.ROLES, Group.ROWS, Group.TABLE))
SETTINGS = tuple(name for name in OPTIONS if name not in READING)


def option_named(flag: str | None) -> str | None:
    """Return the field for a flag without its dashes, as `InputError.option` gives it."""
    wanted = (flag or "").replace("-", "_")
    return next((name for name, each in OPTIONS.items() if (each.flag or name) == wanted), None)


def flag_of(name: str) -> str:
    return (OPTIONS[name].flag or name).replace("_", "-")
