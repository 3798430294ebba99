"""A decision rule on the rows of a table, which need no truth."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from cutline.metrics.core.arrays import Bools, Floats, Ints
from cutline.metrics.core.labels import class_keys, same_class, twins
from cutline.metrics.core.score import Score, added
from cutline.metrics.decision.rule import DECISIONS, FLAG, UNDECIDED, DecisionRule
from cutline.metrics.errors import InputError, quote
from cutline.readers import Table
from cutline.readers.column import label_keys
from cutline.readers.roles.coding import SIGNS, renamed
from cutline.readers.roles.evidence import codes_in
from cutline.readers.roles.filters import filter_on, passes_filters
from cutline.readers.table import TEXT


@dataclass(frozen=True)
class Decided:
    """The score and the decision of each row of a table.

    `codes` are the rule's, and UNDECIDED too for the rows that are `outside` its filters.

    With many classes, a row that is flagged keeps its answer, and any other goes to review.
    """

    scores: Floats
    codes: Ints
    outside: Bools
    words: pa.Array


def decide_rows(rule: DecisionRule, table: Table) -> Decided:
    score, answers = rule.score, _answers(rule.score, table)
    columns = [added([_numbers(table, p, score) for p in score.parts_of(c)]) for c in score.columns]
    scores, inside = score.of(columns, answers), np.ones(len(table), bool)
    if gain := score.gain:
        gain.platt.check_scale(scores, rule.model)
        scores = gain.of(gain.platt.of(scores), lambda name: _amounts(table, name, score))
    for name, value in rule.rows:
        inside &= _rows_where(table, name, value)
    # A row with more cells than the header has them under the wrong names.
    scores = np.where(inside & ~np.isin(table.row_numbers, table.overlong), scores, np.nan)
    codes = which = rule.decide(scores).astype(np.intp)
    words: Sequence[str] = DECISIONS
    if score.positive is None:
        words = (*score.classes, "review")
        own = np.argmax(columns, axis=0) if answers is None else answers
        which = np.where(codes == FLAG, own, len(score.classes))
    chosen = pa.array(words, TEXT).take(pa.array(which, mask=codes == UNDECIDED))
    return Decided(scores, codes, ~inside, chosen)


def has_columns_of(rule: DecisionRule, table: Table) -> bool:
    return all(map(table.get, (*rule.score.parts, *filter(None, [rule.score.answer]))))


def classes_of(score: Score, answers: Sequence[str]) -> list[int]:
    """Return the index of the class that each of these answers means, or -1."""
    keys, (names, apart) = class_keys(score.classes), _renamed(score, answers)
    found = (same_class(label_keys([name], apart)[0], keys) for name in names)
    return [-1 if key is None else keys.index(key) for key in found]


def _renamed(score: Score, names: Sequence[str]) -> tuple[Sequence[str], set[str]]:
    apart = twins(score.classes) | {*score.classes} & SIGNS
    for pairs in score.renamings:
        names = renamed(names, pairs, apart)
    return names, apart


def _answers(score: Score, table: Table) -> Ints | None:
    if score.answer is None:
        return None
    column = table.find(score.answer, "prediction")
    answers = column.relabelled(*_renamed(score, column.spellings)).classes
    return codes_in(answers, class_keys(score.classes))


def _numbers(table: Table, name: str, score: Score) -> Floats:
    column = table.find(name, "score")
    if (at := column.numbers.unsure) is not None:
        raise InputError(
            f"The comma in {quote(column.text(at))}, in {quote(name)}, could be a decimal mark or "
            "a thousands separator. Save the numbers with a decimal point."
        )
    return (column.without(score.missing) if score.missing else column).numbers.values


def _rows_where(table: Table, name: str, value: str) -> Bools:
    try:
        name, value = filter_on(table, name, value)
    except InputError as error:
        raise table.refusal(
            f"The rule is for the rows where {quote(name)} is {quote(value)}, and there is no such "
            "column. Add it, or drop the filter if all these rows are of that kind.",
            "only",
        ) from error
    return passes_filters(table, np.arange(len(table)), [(name, value)])


def _amounts(table: Table, name: str, score: Score) -> Floats:
    if table.get(name) is None:
        raise InputError(
            f"The rule ranks by value, from the amounts in {quote(name)}, and there is no such "
            "column. Add it."
        )
    return _numbers(table, name, replace(score, missing=()))
