"""Columns that would give plausible and wrong results, refused by the name of their fault."""

import re
from collections.abc import Iterable

from cutline.metrics.errors import Answer, InputError, quote
from cutline.readers.column import Column
from cutline.readers.table import Table

_FEW = 30
_FORMULA = re.compile(r"=\s*[-+]?[\d.]*\s*[-+*/]?\s*[A-Za-z($]")
_SEPARATORS = re.compile(r"\s*[|;,+&/]\s*"), re.compile(r"\s+")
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
    """Refuse multi-label cells, since each combination would pass for a class of its own."""
    values = column.sampled_values
    several = [value for value in values if _LISTED.match(value)]
    alone = {value.casefold() for value in values}
    for separator in _SEPARATORS if not column.is_numeric else ():
        parts = {value: separator.split(value.casefold()) for value in values}
        joined = [value for value, tags in parts.items() if len({*tags}) > 1 and {*tags} <= alone]
        # One "black/white" beside "black" and "white" may be a class.
        several += joined if len(joined) > 1 or any("|" in value for value in joined) else []
    if several:
        listed = Answer("Each is one class", classes=tuple(sorted(values)))
        raise InputError(
            f"{quote(column.name)} gives some cases several labels, such as {quote(several[0])}. "
            "Cutline does not judge multi-label data as a whole: give one label as a yes/no "
            "column, with its score. If each of these values is one class, list the classes.",
            option="classes",
            answers=[listed] if len(values) <= _FEW else [],
        )
