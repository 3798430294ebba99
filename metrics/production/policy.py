"""One model's rule and threshold, which decide on rows that have no truth."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from cutline.readers import Table
from cutline.readers.numbers import complement, hundredths
from cutline.readers.options import Pairs
from cutline.readers.roles.coding import SIGNS, renamed
from cutline.readers.roles.evidence import codes_in
from cutline.readers.roles.filters import matching
from cutline.readers.rule import PLUS, Rule
from cutline.readers.table import COUNT_COLUMN

from ..analysis.saved import Reference, SavedAnalysis
from ..analysis.spec import Spec
from ..core.arrays import Bools, Floats, Ints
from ..core.labels import class_key, class_keys, is_number, twins
from ..errors import Answer, InputError, quote, quote_all

FLAG, PASS, REVIEW = "flag", "pass", "review"


@dataclass(frozen=True)
class Decided:
    """`decisions` are empty for the rows that are `outside` the filters or have no score.

    With many classes, a decision is a class or REVIEW, and `flagged` are the answers that are kept.
    """

    decisions: NDArray[np.object_]
    flagged: Bools
    outside: Bools


@dataclass(frozen=True)
class Policy:
    """There is no `positive` for many classes together, and no `threshold` for bare answers.

    `amounts` are the columns of counts and weights, which the `reference` allowed for.
    Scores from `review_from` to the threshold go to a person. The `renamings` apply to the answers
    in turn, `missing` numbers are no scores, and `sums` are the rule's columns that add up others.
    """

    rule: Rule
    threshold: float | None
    positive: str | None
    low_is_positive: bool
    only: tuple[tuple[str, str], ...]
    reference: Reference
    amounts: tuple[str, ...] = ()
    review_from: float | None = None
    renamings: tuple[Pairs, ...] = ()
    missing: tuple[float, ...] = ()
    sums: tuple[str, ...] = ()

    @classmethod
    def of(cls, saved: SavedAnalysis, spec: Spec | None = None) -> "Policy":
        """`spec` is the saved one, with any other model, threshold, filter or names of columns."""
        spec, known = spec or saved.spec, {each.model: each for each in saved.reference}
        if (reference := known.get(spec.model or next(iter(known), ""))) is None:
            message = f"There is no model {quote(spec.model)}. Choose one of {quote_all(known)}."
            raise InputError(message, option="model")
        if not _is_whole(rule := reference.rule, saved.spec.positive) or rule is None:
            raise InputError("The analysis has no rule for new rows. Save it again.")
        for role, option in (("scores", "score"), ("predictions", "prediction")):
            old, new = getattr(saved.spec, role) or (), getattr(spec, role) or ()
            if new != old:
                rule = _renamed(rule, old, new, option)
        threshold = dict(spec.model_thresholds).get(reference.model, spec.threshold)
        threshold = reference.counted_at if None in (threshold, reference.counted_at) else threshold
        # The rows that it was judged on are a part of one file, and no kind of case.
        only = tuple(each for each in spec.only if each[0] != (spec.tune_on or ("",))[0])
        positive, is_low = saved.spec.positive, bool(saved.spec.low_is_positive)
        amounts = tuple(filter(None, (saved.spec.count or COUNT_COLUMN, saved.spec.weight)))
        lower = (
            dict(spec.review_from).get(reference.model) if spec.cost_review is not None else None
        )
        only = (*only, *rule.where)
        if reference.in_unit_range and threshold != reference.counted_at and (threshold or 0) >= 2:
            meant = [Answer("It is a percentage", threshold=(threshold or 0) / 100)]
            cause = f"The scores lie between 0 and 1, so {threshold:g} would flag nothing."
            raise InputError(cause, option="threshold", answers=meant)
        reading = (
            (spec.map_prediction, spec.map),
            tuple(float(key) for key in map(class_key, spec.missing) if is_number(key)),
            tuple(name for name in rule.columns if spec.map and name not in (spec.scores or ())),
        )
        return cls(rule, threshold, positive, is_low, only, reference, amounts, lower, *reading)

    def parts_of(self, column: str) -> list[str]:
        return column.split(PLUS) if column in self.sums else [column]

    def fits(self, table: Table) -> bool:
        parts = (part for name in self.rule.columns for part in self.parts_of(name))
        names = (*parts, *filter(None, [self.rule.answer]))
        return all(map(table.get, names))

    def decide(self, table: Table) -> Decided:
        answers = self._answers(table)
        scores, answers = self._scores(table, answers)
        inside = np.ones(len(table), bool)
        for name, value in self.only:
            inside &= _rows_where(table, name, value)
        cut, way = self.threshold, -1 if self.low_is_positive else 1
        flagged = (scores >= 0.5 if cut is None else way * scores >= way * cut) & inside
        if self.positive is None and answers is not None:
            chosen = np.where(flagged, np.array(self.rule.classes, object)[answers], REVIEW)
        else:
            chosen = np.array([PASS, FLAG], object)[flagged * 1]
        if self.review_from is not None and self.positive is not None:
            chosen[~flagged & (way * scores >= way * self.review_from)] = REVIEW
        is_scored = np.isfinite(scores)
        return Decided(np.where(is_scored & inside, chosen, ""), flagged & is_scored, ~inside)

    def _answers(self, table: Table) -> Ints | None:
        if self.rule.answer is None:
            return None
        column = table.find(self.rule.answer, "prediction")
        names, apart = column.spellings, twins(self.rule.classes) | {*self.rule.classes} & SIGNS
        for pairs in self.renamings:
            names = renamed(names, pairs, apart)
        return codes_in(column.relabelled(names, apart).classes, class_keys(self.rule.classes))

    def _numbers(self, table: Table, name: str) -> Floats:
        first, *more = (_numbers(table, part) for part in self.parts_of(name))
        values = np.sum([first, *more], axis=0).round(12) if more else first
        return np.where(np.isin(values, self.missing), np.nan, values)

    def _scores(self, table: Table, answers: Ints | None) -> tuple[Floats, Ints | None]:
        rule = self.rule
        columns = np.array([self._numbers(table, name) for name in rule.columns]).reshape(
            -1, len(table)
        )
        if rule.scale == "percent":
            columns = columns / 100 if rule.kind in ("highest", "score") else hundredths(columns)
        if rule.scale == "softmax":
            columns = softmax(np.where(np.isfinite(columns), columns, np.nan), axis=0)
        place = -1 if self.positive is None else rule.classes.index(self.positive)
        match rule.kind:
            case "one_minus":
                scores = complement(columns[0])
            case "negative":
                scores = -columns[0]
            case "difference":
                scores = columns[0] - columns[1]
            case "confidence":
                scores = np.where(answers == place, columns[0], complement(columns[0]))
            case "share":
                scores = columns[place]
            case "highest":
                answers = columns.argmax(axis=0) if answers is None else answers
                scores = columns[answers, np.arange(len(table))]
                scores[~np.isfinite(columns).all(axis=0)] = np.nan
            case "answer" if not rule.columns:
                scores = np.ones(len(table)) * (self.positive is None or answers == place)
            case _:
                scores = columns[0]
        return scores if answers is None else np.where(answers < 0, np.nan, scores), answers


def _is_whole(rule: Rule | None, positive: str | None) -> bool:
    """A saved file may have been edited."""
    if rule is None or positive not in (None, *rule.classes) or not rule.classes:
        return False
    each = len(rule.classes)
    sizes = {"difference": [2], "answer": [0, 1], "share": [each], "highest": [each]}
    has_answer = rule.answer is not None or rule.kind not in ("answer", "confidence")
    return has_answer and len(rule.columns) in sizes.get(rule.kind, [1])


def _renamed(rule: Rule, old: tuple[str, ...], new: tuple[str, ...], option: str) -> Rule:
    own = rule.columns if option == "score" else (rule.answer or "",)
    if len(new) not in (len(old), len(own)):
        raise InputError(f"Name a column in place of each of {quote_all(own)}.", option=option)
    names = dict(zip(old if len(new) == len(old) else own, new, strict=True))
    columns = tuple(names.get(name, name) for name in rule.columns)
    return replace(rule, columns=columns, answer=names.get(rule.answer or "", rule.answer))


def _numbers(table: Table, name: str) -> Floats:
    column = table.find(name, "score")
    if (at := column.numbers.unsure) is not None:
        raise InputError(
            f"The comma in {quote(column.text(at))}, in {quote(name)}, could be a decimal mark or "
            "a thousands separator. Save the numbers with a decimal point."
        )
    return column.numbers.values


def _rows_where(table: Table, name: str, value: str) -> Bools:
    try:
        return matching(table, np.arange(len(table)), name, value)
    except InputError:
        table.find(name, "only")
        return np.zeros(len(table), bool)
