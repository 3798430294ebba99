"""A decision rule as an expression tree, which `sql.py` and `python.py` write out.

A cut is turned back into one on the column itself, so that no engine's rounding can move it.
"""

import operator
import re
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Protocol

import numpy as np
from sqlglot import exp

from cutline.analysis.saved import Written
from cutline.metrics.calibration.recalibration import Mapping
from cutline.metrics.core.arrays import hundredths
from cutline.metrics.core.gain import ExpectedGain, Platt, Terms
from cutline.metrics.core.inputs import LARGEST_SCORE
from cutline.metrics.core.labels import class_key, is_number, opposites, polarity, twins
from cutline.metrics.core.levels import MISSING, range_named
from cutline.metrics.core.score import NOBODY, added
from cutline.metrics.decision.rule import DecisionRule
from cutline.metrics.errors import InputError, quote

from .deciding import classes_of

Node = exp.Expr
_PERIOD = re.compile(r"((?:19|20)\d\d)(?:(-\d\d(?:-\d\d)?)| Q([1-4]))?")
# PostgreSQL raises an error where a power of e would overflow or vanish.
_LARGEST_POWER = 700.0


class Language(Protocol):
    """An engine's way to read a cell as a number or as text."""

    def number(self, column: str) -> Node: ...

    def term(self, column: str) -> Node: ...

    def is_number(self, column: str) -> Node: ...

    def at_least(self, column: Node, edge: float, *, is_below: bool) -> Node: ...

    def text(self, column: str, *, keeps_case: bool) -> Node: ...


def number(value: float) -> Node:
    text = repr(abs(float(value))).removesuffix(".0")
    # Without an exponent, a long number is a DECIMAL, which some engines convert inexactly.
    literal = exp.Literal(this=f"{text}e0" if len(text) > 15 and "e" not in text else text)
    literal.set("is_string", False)
    return exp.Neg(this=literal) if value < 0 else literal


def _case(*branches: tuple[Node, Node], default: Node | None = None) -> Node:
    return exp.Case(
        ifs=[exp.If(this=test, true=value) for test, value in branches], default=default
    )


def _any(tests: Iterable[Node]) -> Node:
    return exp.or_(*(list(tests) or [exp.false()]))


def _clip(value: Node, low: float, high: float) -> Node:
    # A missing score is ruled out before this, so the code need not test for one again.
    least = exp.Least(this=value, expressions=[number(high)], ignore_nulls=True)
    return exp.Greatest(this=least, expressions=[number(low)], ignore_nulls=True)


def _exp(exponent: Node) -> Node:
    return exp.Exp(this=_clip(exponent, -_LARGEST_POWER, _LARGEST_POWER))


def _divide(top: Node, bottom: Node) -> Node:
    return exp.Div(this=top, expression=exp.paren(bottom), typed=True)


class Expression:
    """A builder of expression trees for a rule of one class against the rest."""

    def __init__(self, rule: DecisionRule, written: Written, language: Language) -> None:
        if rule.score.positive is None:
            raise InputError(
                "A rule for many classes together cannot be written as code. Save the analysis "
                "for one class against the rest, or use cutline apply."
            )
        self._rule, self._score, self._written, self._language = rule, rule.score, written, language
        self._in_percent = any(name in written.in_percent for name in rule.score.parts)

    def decision(self) -> Node:
        """Return 'flag', 'review' or 'pass', and NULL outside the filter or without a score."""
        rule, word = self._rule, exp.Literal.string
        cuts = [(rule.threshold, "flag"), (rule.review_from, "review")]
        tests = [(self._reaches(at), word(name)) for at, name in cuts if at not in (None, NOBODY)]
        filters = [self._passes(column, value) for column, value in rule.rows]
        decided = _case(*tests, default=word("pass")) if tests else word("pass")
        return _case((exp.and_(*filters, *self._has_score()), decided))

    def recalibrated(self, found: Mapping, *, of_logits: bool) -> Node:
        """Return Platt's probability, and NULL without a score."""
        platt = Platt(found.intercept, found.slope, 0 if of_logits else found.margin)
        return _case((exp.and_(*self._has_score()), self._chance(platt)))

    def _chance(self, platt: Platt) -> Node:
        score = self._value()
        if platt.margin:
            held = _clip(score, platt.margin, 1 - platt.margin)
            score = exp.Ln(this=_divide(held, number(1) - held))
        line = number(-platt.intercept) - exp.paren(number(platt.slope)) * exp.paren(score)
        return _divide(number(1), number(1) + _exp(line))

    def _gain(self, gain: ExpectedGain) -> Node:
        def total(terms: Terms) -> Node:
            parts: list[Node] = [
                exp.paren(number(factor))
                * exp.paren(self._language.term(each) if isinstance(each, str) else number(each))
                for factor, each in terms
            ]
            return exp.paren(reduce(lambda one, other: one + other, parts or [number(0)]))

        return total(gain.fixed) + exp.paren(self._chance(gain.platt)) * total(gain.stake)

    def _has_score(self) -> list[Node]:
        score, language, tests = self._score, self._language, []
        for column in (*score.parts, *score.amounts):
            value = language.number(column)
            tests += [language.is_number(column), exp.Abs(this=value) <= number(LARGEST_SCORE)]
            tests += [value.neq(number(mark)) for mark in score.missing if column in score.parts]
        answers = [] if score.answer is None else [self._says(range(len(score.classes)))]
        return [test for test in (*tests, *answers) if test != exp.true()]

    def _columns(self) -> list[Node]:
        score, language = self._score, self._language
        read = language.term if score.sums or score.kind == "difference" else language.number
        parts = ([*map(read, score.parts_of(name))] for name in score.columns)
        return [reduce(operator.add, each) for each in parts]

    def _value(self) -> Node:
        score, columns = self._score, self._columns()
        if score.scale == "percent" or self._in_percent:
            columns = [_divide(exp.paren(each), number(100)) for each in columns]
        first = columns[0]
        match score.kind:
            case "one_minus":
                return number(1) - first
            case "negative":
                return number(0) - first
            case "difference":
                return first - columns[1]
            case "confidence":
                return _case((self._says([score.place]), first), default=number(1) - first)
            case "share":
                own = columns.pop(score.place)
                powers = (_exp(each - own) for each in columns)
                return _divide(number(1), reduce(operator.add, powers, number(1)))
        return first

    def _reaches(self, cut: float | None) -> Node:
        score = self._score
        if not score.has_numbers:
            return self._says([score.place])
        if score.gain:
            return self._gain(score.gain) >= number(cut or 0)
        if score.kind in ("difference", "share"):
            value, edge = self._value(), number(cut or 0)
            return value <= edge if score.low_is_positive else value >= edge
        if score.kind != "confidence":
            return self._column_reaches(cut, None)
        own, other = (self._column_reaches(cut, at) for at in (score.place, 1 - score.place))
        says = self._says([score.place])
        return exp.or_(exp.and_(says, own), exp.and_(exp.not_(says), other))

    def _column_reaches(self, cut: float | None, answer: int | None) -> Node:
        score, answers = self._score, None if answer is None else np.array([answer])

        def reaches(value: float) -> bool:
            cell = hundredths(np.array([value])) if self._in_percent else np.array([value])
            parts = [cell, *[np.zeros(1)] * len(score.sums)]
            with np.errstate(over="ignore"):
                return bool(self._rule.reaches(score.of([added(parts)], answers), cut)[0])

        # Rounding a sum multiplies it, so the very largest would overflow.
        far = 1e6 if score.sums else LARGEST_SCORE
        if (is_below := reaches(-far)) == reaches(far):
            return exp.true() if is_below else exp.false()
        edge = _bisect_edge(reaches, *((-far, far) if is_below else (far, -far)))
        return self._language.at_least(self._columns()[0], edge, is_below=is_below)

    def _says(self, places: Iterable[int]) -> Node:
        """Return the test for every known way to write an answer that means one of some classes."""
        score, wanted = self._score, set(places)
        assert score.answer is not None
        olds = [old for pairs in score.renamings for old, _ in pairs]
        starts = [old[:-1] for old in olds if old.endswith("*") and old not in score.classes]
        names = [*score.classes, *(old for old in olds if old[:-1] not in starts)]
        spellings = self._spellings(score.answer, names, with_likes=True)
        keeps_case = bool(twins(score.classes))
        text = self._language.text(score.answer, keeps_case=keeps_case)
        meant = classes_of(score, [s.strip() for s in spellings])
        meaning = dict(zip(spellings, meant, strict=True))
        tests = [_is_among(text, [s for s in spellings if meaning[s] in wanted], keeps_case)]
        others = _is_among(text, [s for s in spellings if meaning[s] not in wanted], keeps_case)
        for start, place in zip(starts, classes_of(score, [f"{s} x" for s in starts]), strict=True):
            longer = [s for s in starts if s != start and s.casefold().startswith(start.casefold())]
            if place in wanted:
                any_case = self._language.text(score.answer, keeps_case=False)
                rather = _any([others, *(_starts(any_case, each.lower()) for each in longer)])
                tests.append(exp.and_(_starts(any_case, start.lower()), exp.not_(rather)))
        return _any(tests)

    def _spellings(self, column: str, names: Iterable[str], *, with_likes: bool) -> list[str]:
        found = [*names, *self._written.spellings.get(column, ())]
        for key in {*map(class_key, found)}:
            found += [key, f"{key}.0"] if is_number(key) and "." not in key else []
            if polarity(key) is not None and (with_likes or key in ("true", "false")):
                usual = (
                    ("1", "1.0", "true", "yes") if polarity(key) else ("0", "0.0", "false", "no")
                )
                # An engine without booleans keeps them as 1 and 0.
                found += usual if with_likes and opposites(key) else usual[:1]
        return sorted({*found})

    def _passes(self, column: str, value: str) -> Node:
        language = self._language
        if ends := range_named(value):
            cell, (low, high) = language.number(column), ends
            above = language.at_least(cell, max(low, -LARGEST_SCORE), is_below=False)
            beyond = language.at_least(cell, min(high, LARGEST_SCORE), is_below=False)
            return exp.and_(language.is_number(column), above, exp.not_(beyond))
        if re.fullmatch(r"\([\d,]+ rarer values\)", value):
            raise InputError(
                f"The filter on {quote(column)} is for its rarer values, which the generated code "
                "cannot list. Filter on one value, or use cutline apply.",
                option="only",
            )
        text = language.text(column, keeps_case=False)
        if value == MISSING:
            return _is_among(text, ["", "nan"], keeps_case=False)
        # As a code, 01234 is not 1234.
        is_code = is_number(class_key(value)) and bool(re.match(r"0\d|.*\.\d*[1-9]0+$", value))
        spellings = [value] if is_code else self._spellings(column, [value], with_likes=False)
        periods = [_starts(text, start) for start in _starts_of_dates(value)]
        return _any([_is_among(text, spellings, keeps_case=False), *periods])


def _is_among(text: Node, spellings: list[str], keeps_case: bool) -> Node:
    if not keeps_case:
        # SQLite's LOWER leaves all but the ASCII letters alone.
        cases = [form for s in spellings for form in (s, s.upper(), s.capitalize())]
        ascii_only = (each.encode(errors="replace").lower().decode() for each in cases)
        spellings = [*(each.lower() for each in spellings), *ascii_only]
    known = sorted({each.strip(" ") for each in spellings})
    return text.isin(*map(exp.Literal.string, known)) if known else exp.false()


def _starts(text: Node, start: str) -> Node:
    first = exp.Substring(this=text.copy(), start=number(1), length=number(len(start)))
    return first.eq(exp.Literal.string(start))


def _starts_of_dates(value: str) -> list[str]:
    """Return how ISO dates start, in the year, quarter, month or day that a filter may name."""
    if not (found := _PERIOD.fullmatch(value)):
        return []
    if found[3]:
        return [f"{found[1]}-{3 * int(found[3]) - back:02}-" for back in (2, 1, 0)]
    return [value] if len(value) == 10 else [f"{value}-"]


def _bisect_edge(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    """Return the very last number for which a test holds, on the way from inside to outside."""

    def rank(value: float) -> int:
        return int(np.sign(value)) * int(np.float64(abs(value)).view(np.int64))

    def value_at(place: int) -> float:
        return float(np.sign(place) * np.int64(abs(place)).view(np.float64))

    near, far = rank(inside), rank(outside)
    while abs(far - near) > 1:
        middle = (near + far) // 2
        near, far = (middle, far) if holds(value_at(middle)) else (near, middle)
    return value_at(near)


def source_of(column: str, written: Written, language: str) -> tuple[str, int | None]:
    """Return a column's header in the table, and its place if that holds a list of numbers."""
    header, part = written.origins.get(column, (column, ""))
    place = re.fullmatch(r"\[(\d+)\]", part)
    has_control = re.search(r"[\0-\x08\x0b-\x0c\x0e-\x1f]", header)
    if (part and not place) or not header.strip() or has_control:
        raise InputError(
            f"{language} cannot refer to {quote(column)}, which is not a separate column in the "
            "file. Save it as its own column with a plain name, or use cutline apply."
        )
    return header, int(place[1]) if place else None
