"""The one description of an analysis. Flags, controls, links and the saved file are views of it."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from itertools import permutations
from typing import Any

from cutline.readers.options import ColumnRoles, Roles
from cutline.readers.vocabulary import spaced

from ..core.options import (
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
    read_review_from,
    read_switch,
    read_threshold,
    write_pin,
)
from ..errors import Answer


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
        Group.FOCUS, "COL=VALUE", "judge only these cases", (), read=read_filter, repeats=True
    )
    model: str | None = option(Group.FOCUS, "NAME", "the model in view (default: the first)")
    compare: tuple[str, ...] | None = option(
        Group.FOCUS, "NAME", "a model to compare (default: all)", repeats=True
    )
    compare_at: str = option(
        Group.FOCUS,
        "POINT",
        "own (the default), threshold, flagged or best",
        "own",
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
        "AIM", "search: cost, f1, youden, mcc, precision or recall", read=str.lower, searches=True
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
    same_scale: bool = option(
        Group.THRESHOLD,
        None,
        "the scores are on the saved analysis's scale, whatever their range",
        False,
        read=read_switch,
        searches=True,
    )
    aim: str | None = _search("AIM", "what a given threshold was chosen for", read=str.lower)
    max_flagged: float | None = _search(
        "N", "act on at most N, those found on review included", read=read_cases
    )
    min_recall: float | None = _search("R", "catch at least this share", read=read_number)
    min_precision: float | None = _search("P", "be right on at least this share", read=read_number)
    guarantee: float | None = _search(
        "C", "the floors must hold on new cases, with this confidence", read=read_number
    )

    tune_on: tuple[str, str] | None = _confirming(
        "COL=VALUE", "choose the threshold on these rows, and judge the others", read=read_filter
    )
    fold: str | None = _confirming("COL", "judge each fold at the threshold tuned on the others")
    time: str | None = _confirming("COL", "follow the threshold over these dates")
    every: str | None = _confirming("PERIOD", "day, week, month, quarter or year", read=str.lower)
    date_order: str | None = _confirming(
        "ORDER", "dmy, mdy or ymd, for 01/02/25; or unix", read=str.lower
    )

    max_fall: float | None = _confirming(
        "SHARE", "a fall in recall or precision that matters (default: 0.1)", read=read_number
    )
    new_reference: bool = option(
        Group.CONFIRMING,
        None,
        "save these cases as those that later ones are held against",
        False,
        read=read_switch,
        searches=True,
    )

    cost_tp: float | str | None = _cost("a catch")
    cost_fp: float | str | None = _cost("a false alarm")
    cost_fn: float | str | None = _cost("a miss")
    cost_tn: float | str | None = _cost("a right pass")
    action_cost: float | str | None = _stake("COST", "instead of those: of acting on one case")
    loss: float | str | None = _stake("COST", "of a positive, unless the action works")
    success_rate: float | None = _stake("R", "how often the action works (default: 1)", read_number)

    baseline: float | str | None = _choice(
        "T|COL", "today's rule: a threshold, or a column of yes and no", read=read_number_or_column
    )
    baseline_model: str | None = _choice("NAME", "the model that today's threshold cuts")
    cost_review: float | None = _choice(
        "COST", "of having a person decide a case; it makes two cuts", read=read_amount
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
        "COL", "its numbers are names, and each is a segment", (), repeats=True
    )
    as_amounts: tuple[str, ...] = _segments(
        "COL", "its numbers are amounts, to split into ranges", (), repeats=True
    )
    logits: bool = option(
        Group.QUESTIONS,
        None,
        "judge calibration with the scores as logits (log-odds)",
        False,
        read=read_switch,
    )

    case_word: str = option(Group.WORDS, "NOUN", "such as customer, or person/people", "case")
    positive_word: str = option(Group.WORDS, "NOUN", "such as churner", "")
    action_word: str = option(Group.WORDS, "VERB", "such as call", "flag")
    currency: str = option(Group.WORDS, "SIGN", "such as $ or CHF", "")
    title: str = option(Group.WORDS, "TEXT", "of the one-pager, the slide and the report", "")
    notes: str = option(Group.WORDS, "TEXT", "a few lines of your own on them", "")

    def but(self, **changes: Any) -> "Spec":
        """The same analysis, with some options changed."""
        return replace(self, **changes)

    def without(self, *names: str) -> "Spec":
        """The same analysis, with some options back at their defaults."""
        return self.but(**{name: getattr(DEFAULTS, name) for name in names})

    def overridden(self, **changes: Any) -> "Spec":
        """As `but`, except that a new way to set the threshold replaces every earlier one.

        One model's own threshold leaves the others theirs. Costs of one kind replace the other's.
        """
        replaces = not changes.keys().isdisjoint(WAYS_TO_A_THRESHOLD)
        cleared = self.without(*WAYS_TO_A_THRESHOLD, "model_thresholds") if replaces else self
        if own := changes.get("model_thresholds"):
            changes["model_thresholds"] = tuple(dict([*cleared.model_thresholds, *own]).items())
        if changes.get("cost_review", self.cost_review) is None and self.cost_review is not None:
            cleared = cleared.without("review_from")
        for kind, other in permutations((OUTCOME_COSTS, ACTION_COSTS)):
            if any(changes.get(name) is not None for name in kind):
                cleared = cleared.without(*other)
        return cleared.but(**changes)

    def answered(self, answer: Answer) -> "Spec":
        """With a question answered. A filter in the answer joins those in force."""
        changes = dict(answer.options)
        return self.but(
            **changes | {"only": (*dict.fromkeys(self.only + changes.get("only", ())),)}
        )

    def with_models_renamed(self, names: dict[str, str]) -> "Spec":
        """A model that is not among `names` is forgotten."""
        compared = tuple(names[name] for name in self.compare or () if name in names)
        named, today = names | {"": ""}, self.baseline_model
        return self.but(
            baseline_model=names.get(today or "", today),
            review_from=tuple((named[n], at) for n, at in self.review_from if n in named),
            pins=tuple((pin, named[n], at, low) for pin, n, at, low in self.pins if n in named),
            model=names.get(self.model or ""),
            compare=compared if len(compared) > 1 or compared == self.compare else None,
            model_thresholds=tuple((names[n], at) for n, at in self.model_thresholds if n in names),
        )

    def values(self, *groups: Group) -> dict[str, Any]:
        """The options of some groups, by name."""
        return {name: getattr(self, name) for name in options_in(*groups)}

    def as_start_for(self, asked: "Spec") -> "Spec":
        """A demo's roles belong to its own truth and scores, and go where others are asked for."""
        return self if asked.label in (None, self.label) and not asked.predictions else DEFAULTS

    @property
    def case_filters(self) -> tuple[tuple[str, str], ...]:
        """Those that describe cases. One on the column that is tuned on picks a part of a file."""
        split = spaced(self.tune_on[0]) if self.tune_on else None
        return tuple(each for each in self.only if spaced(each[0]) != split)

    @property
    def cost_columns(self) -> tuple[str, ...]:
        return tuple(cost for cost in self.values(Group.COSTS).values() if isinstance(cost, str))

    @property
    def rule_columns(self) -> tuple[str, ...]:
        return (self.baseline,) if isinstance(self.baseline, str) else ()

    @property
    def other_columns(self) -> list[str]:
        """Those that are asked about, and have no role."""
        filters = (*self.only, *self.references, *filter(None, [self.tune_on]))
        named = (*self.segments, *self.cost_columns, *self.rule_columns, self.fold, self.time)
        return [*filter(None, (*named, self.cross)), *(column for column, _ in filters)]

    @property
    def roles(self) -> Roles:
        """Today's rule is no model's own answer, though it may have been read as one before."""
        reserved = self.cost_columns + self.rule_columns
        roles = Roles(**self.values(Group.ROLES, Group.ROWS), reserved=reserved)
        rule = [name.casefold() for name in self.rule_columns]
        others = tuple(name for name in self.predictions or () if name.casefold() not in rule)
        return replace(roles, predictions=others) if self.predictions and self.scores else roles


DEFAULTS = Spec()
OPTIONS: dict[str, Option] = {each.name: each.metadata["option"] for each in fields(Spec)}
WAYS_TO_A_THRESHOLD = ("threshold", "top", "optimize")
LIMITS = ("max_flagged", "min_recall", "min_precision", "guarantee")
JOINING = ("key", "labels_key", "by_order", "file_per_class")
OF_SECOND_FILE = (*JOINING, "labels_sheet", "labels_encoding")
WHAT_IF = ("prevalence", "volume")
CUTS = ("threshold", "model_thresholds", "review_from")
MOST_LETTERS = {"title": 100, "notes": 500}
OUTCOME_COSTS = ("cost_tp", "cost_fp", "cost_fn", "cost_tn")
ACTION_COSTS = ("action_cost", "loss", "success_rate")
MODEL_NAMES = ("model", "compare", "model_thresholds", "baseline_model", "review_from", "pins")


def options_in(*groups: Group) -> list[str]:
    return [name for name, each in OPTIONS.items() if each.group in groups]


# How the file is read, and what is then asked of the predictions.
READING = tuple(options_in(Group.ROLES, Group.ROWS, Group.TABLE))
SETTINGS = tuple(name for name in OPTIONS if name not in READING)


def option_named(flag: str | None) -> str | None:
    """The field for a flag without its dashes, as `InputError.option` gives it."""
    wanted = (flag or "").replace("-", "_")
    return next((name for name, each in OPTIONS.items() if (each.flag or name) == wanted), None)


def flag_of(name: str) -> str:
    return (OPTIONS[name].flag or name).replace("_", "-")
