"""Columns that would give plausible and wrong results, refused by the name of their fault."""

import re
from collections.abc import Iterable

from cutline.metrics.errors import Answer, InputError, quote
from cutline.readers.column import Column
from cutline.readers.table import Table
from cutline.readers.tags import separator_of, tags_in

_FEW = 30
_FORMULA = re.compile(r"=\s*[-+]?[\d.]*\s*[-+*/]?\s*[A-Za-z($]")
_LISTED = re.compile(
    r"[\[{(]\s*(?:'[^']*'|\"[^\"]*\")\s*[, ]\s*['\"]|\[\d+\.?0*(?:[, ]+\d+\.?0*)+\]$"
)


def refuse_formulas(table: Table, columns: Iterable[Column]) -> None:
    for column in columns:
        if column.name in table.uncalculated or column.mostly_matches(_FORMULA):
            raise InputError(
                f"{quote(column.name)} holds formulas that have not been calculated. Open the file "
                "in a spreadsheet program and save it again, or choose other columns.",
                option="score",
            )


def refuse_tag_sets(column: Column) -> None:
    """Ask about a truth that may hold several labels, as each set would pass for a class."""
    values = column.sampled_values
    separator = "" if column.is_numeric else separator_of(values)
    several = [v for v in values if _LISTED.match(v) or (separator and tags_in(v, separator)[1:])]
    if several:
        one_each = [Answer("Each is one class", classes=tuple(sorted(values)))]
        raise InputError(
            f"{quote(column.name)} may give some cases several labels, such as "
            f"{quote(several[0])}. If those are the labels of tokens, give each a row of its own.",
            option="labels",
            answers=[
                Answer("Each case has a set of labels", labels=(column.name,)),
                *(one_each if len(values) <= _FEW else []),
            ],
        )
