"""A policy as a line of SQL and one of Python. Names and classes are quoted, and stay text."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from cutline.readers.numbers import complement

from ..core.labels import is_number
from ..text.number_formats import format_threshold
from ..trust.recalibration import Mapping
from .policy import Policy


@dataclass(frozen=True)
class _Language:
    column: Callable[[str], str]
    text: Callable[[str], str]
    equals: str
    either: str
    exp: str
    unless: str
    starts: str
    any_of: str


def _quoted(mark: str) -> Callable[[str], str]:
    return lambda text: mark + "".join(filter(str.isprintable, text)).replace(mark, mark * 2) + mark


_SQL = _Language(
    *(_quoted('"'), _quoted("'"), "=", "CASE WHEN {} THEN {} ELSE {} END", "EXP"),
    *("NULLIF({0}, {1})", "SUBSTR({0}, 1, {2}) = {1}", " OR "),
)
_PYTHON = _Language(
    *("rows[{!r}]".format, repr, "==", "np.where({}, {}, {})", "np.exp"),
    *("{0}.replace({1}, np.nan)", "{0}.str[:{2}] == {1}", " | "),
)


def as_sql(policy: Policy) -> str:
    """For one class against the rest. A row without a score gives NULL."""
    flagged = f"({_condition(policy, _SQL)}) AS flagged"
    if policy.review_from is None:
        return flagged
    between = f"({_reaches_review(policy, _SQL)}) AND NOT ({_condition(policy, _SQL)})"
    return f"{flagged},\n({between}) AS reviewed"


def as_python(policy: Policy) -> str:
    """For a pandas table called `rows`."""
    flagged = f'rows["flagged"] = {_condition(policy, _PYTHON)}'
    if policy.review_from is None:
        return flagged
    return f'{flagged}\nrows["reviewed"] = ({_reaches_review(policy, _PYTHON)}) & ~rows["flagged"]'


def _reaches_review(policy: Policy, language: _Language) -> str:
    return _condition(replace(policy, threshold=policy.review_from), language)


def _score(policy: Policy, name: str, language: _Language) -> str:
    parts = [*map(language.column, policy.parts_of(name))]
    score = f"({' + '.join(parts)})" if parts[1:] else parts[0]
    for mark in policy.missing:
        score = language.unless.format(score, format_threshold(mark))
    return score


def _says_positive(policy: Policy, language: _Language) -> str:
    """Return the test for every answer that is the positive class once it has been renamed."""
    column, answers = language.column(policy.rule.answer or ""), [policy.positive or ""]
    for pairs in reversed(policy.renamings):
        kept = [answer for answer in answers if answer not in dict(pairs)]
        answers = [*kept, *(old for old, new in pairs if new in answers)]
    tests = [
        language.starts.format(column, language.text(each[:-1]), len(each) - 1)
        if each.endswith("*") and each != policy.positive
        else f"{column} {language.equals} {each if is_number(each) else language.text(each)}"
        for each in answers
    ]
    return language.any_of.join(f"({test})" for test in tests) if tests[1:] else "".join(tests)


def _condition(policy: Policy, language: _Language) -> str:
    rule, positive = policy.rule, policy.positive or ""
    scaled = " / 100.0" * (rule.scale == "percent")
    columns = [_score(policy, name, language) + scaled for name in rule.columns]
    says_positive = _says_positive(policy, language)
    if policy.threshold is None:
        return says_positive
    sign, cut = "<=" if policy.low_is_positive else ">=", format_threshold(policy.threshold)
    opposite = ">=" if policy.low_is_positive else "<="
    # 1 - 0.9 is not quite 0.1, so the threshold is turned instead of the score.
    turned = format_threshold(float(complement(np.array(policy.threshold))))
    match rule.kind:
        case "one_minus":
            return f"{columns[0]} {opposite} {turned}"
        case "confidence":
            both = f"{columns[0]} {sign} {cut}", f"{columns[0]} {opposite} {turned}"
            return language.either.format(says_positive, *both)
        case "negative":
            score = f"-{columns[0]}"
        case "difference":
            score = " - ".join(columns)
        case "share":
            own = columns[rule.classes.index(positive)]
            others = (f"{language.exp}({each} - {own})" for each in columns if each != own)
            score = f"1 / (1 + {' + '.join(others)})"
        case _:
            score = columns[0]
    return f"{score} {sign} {cut}"


def platt_as_code(found: Mapping, *, of_logits: bool) -> tuple[str, str]:
    """In SQL and in Python, for a probability or else log-odds called `score`."""
    line = f"{found.intercept:.10g} {'-' if found.slope < 0 else '+'} {abs(found.slope):.10g}"
    margin = f"{found.margin:.2g}"
    within = f"LEAST(GREATEST(score, {margin}), 1 - {margin})"
    sql = "score" if of_logits else f"LN({within} / (1 - {within}))"
    python = (
        "score" if of_logits else f"scipy.special.logit(np.clip(score, {margin}, 1 - {margin}))"
    )
    return f"1 / (1 + EXP(-({line} * {sql})))", f"scipy.special.expit({line} * {python})"
