"""A decision rule as one SQL expression."""

from functools import partial

import numpy as np
from sqlglot import ErrorLevel, exp
from sqlglot.dialects.sqlite import SQLite

from cutline.analysis.saved import Written
from cutline.metrics.calibration.recalibration import Mapping
from cutline.metrics.core.arrays import float32_as_written
from cutline.metrics.decision.rule import DecisionRule
from cutline.metrics.errors import InputError, quote, quote_all

from .dialects import DIALECTS
from .expression import Expression, Node, number, source_of

# These print a 32-bit 0.7 as 0.7, which is how Cutline reads it.
_THROUGH_TEXT = ("duckdb", "postgres", "spark")
_WITHOUT_LISTS = ("sqlite", "mysql")


class _SQLite(SQLite):
    """SQLite with backticks, since it takes an unknown name in double quotes for a string."""

    class Tokenizer(SQLite.Tokenizer):
        IDENTIFIERS = ["`"]  # noqa: RUF012 - sqlglot's own form


def as_sql(rule: DecisionRule, written: Written, dialect: str) -> str:
    language = _Sql(dialect, written)
    return language.code(Expression(rule, written, language).decision())


def rules_as_sql(rules: dict[str, tuple[DecisionRule, Written]], dialect: str) -> str:
    """Return one rule's expression, or a named column for each of several."""
    if len(rules) == 1:
        return as_sql(*next(iter(rules.values())), dialect)
    columns = []
    for name, (rule, written) in rules.items():
        language = _Sql(dialect, written)
        tree = Expression(rule, written, language).decision()
        columns.append(language.code(exp.alias_(tree, name, quoted=True)))
    return ",\n".join(columns)


def platt_as_sql(
    rule: DecisionRule, written: Written, dialect: str, found: Mapping, *, of_logits: bool
) -> str:
    language = _Sql(dialect, written)
    tree = Expression(rule, written, language).recalibrated(found, of_logits=of_logits)
    return language.code(tree)


class _Sql:
    def __init__(self, dialect: str, written: Written) -> None:
        if dialect not in DIALECTS:
            message = f"There is no dialect {quote(dialect)}. Choose one of {quote_all(DIALECTS)}."
            raise InputError(message, option="sql")
        self._dialect, self._name, self._written = dialect, DIALECTS[dialect], written

    def code(self, tree: Node) -> str:
        dialect = _SQLite if self._dialect == "sqlite" else self._dialect
        write = partial(tree.sql, dialect, unsupported_level=ErrorLevel.RAISE)
        # Indenting could put spaces after a line break in a name.
        return line if "\n" in (line := write()) else write(pretty=True)

    def _cell(self, column: str) -> Node:
        header, place = source_of(column, self._written, self._name)
        cell: Node = exp.column(header, quoted=True)
        if place is None:
            return cell
        if self._dialect in _WITHOUT_LISTS:
            raise InputError(
                f"{self._name} has no lists, and {quote(header)} holds one in each row. Give each "
                "class's score a column of its own, or use cutline apply.",
                option="sql",
            )
        if self._dialect in _THROUGH_TEXT:
            # Text would otherwise give a letter, in silence.
            cell = exp.paren(exp.cast(cell, "ARRAY<TEXT>"))
        return exp.Bracket(this=cell, expressions=[exp.Literal.number(place)], offset=0, safe=True)

    def number(self, column: str) -> Node:
        cell = self._cell(column)
        cell = exp.cast(cell, "TEXT") if self._dialect in _THROUGH_TEXT else cell
        can_try = self._dialect in ("duckdb", "spark", "bigquery")
        return (exp.TryCast if can_try else exp.Cast)(this=cell, to=exp.DataType.build("DOUBLE"))

    def term(self, column: str) -> Node:
        """Return a number to add or subtract, with a 32-bit one put back on its short decimal."""
        value = self.number(column)
        if self._dialect in _THROUGH_TEXT or self._written.exact_singles:
            return value
        short = exp.Round(this=value.copy(), decimals=number(6))
        is_near = exp.Abs(this=value - short) < exp.Abs(this=value.copy()) * number(6e-8)
        return exp.Case(ifs=[exp.If(this=is_near, true=short)], default=value)

    def is_number(self, column: str) -> Node:
        """Return the test for a numeric cell. SQLite and MySQL read any text as 0."""
        if self._dialect == "mysql":
            text = exp.cast(self._cell(column), "TEXT")
            return exp.RegexpLike(this=text, expression=exp.Literal.string("^ *[-+]?[.]?[0-9]"))
        return (
            self.number(column).eq(self._cell(column)) if self._dialect == "sqlite" else exp.true()
        )

    def at_least(self, column: Node, edge: float, *, is_below: bool) -> Node:
        test = column <= number(edge) if is_below else column >= number(edge)
        if self._dialect in _THROUGH_TEXT or self._written.exact_singles or abs(edge) > 1e38:
            return test
        # A 32-bit 0.7 arrives here as 0.699999988…, on the other side of a cut at 0.7.
        single, way = float(np.float32(edge)), -1 if is_below else 1
        is_meant, is_found = (
            way * each >= way * edge for each in (float32_as_written(single), single)
        )
        if is_meant == is_found or not isinstance(column, exp.Cast):
            return test
        if is_meant:
            return exp.or_(test, column.eq(number(single)))
        return exp.and_(test, column.neq(number(single)))

    def text(self, column: str, *, keeps_case: bool) -> Node:
        if keeps_case and self._dialect == "mysql":
            raise InputError(
                f"MySQL cannot tell the classes in {quote(column)} apart, since they differ only "
                "in case. Rename them, or use cutline apply.",
                option="sql",
            )
        text: Node = exp.Trim(this=exp.cast(self._cell(column), "TEXT"))
        text = text if keeps_case else exp.Lower(this=text)
        return exp.Coalesce(this=text, expressions=[exp.Literal.string("")])
