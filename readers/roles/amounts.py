"""Counts and weights: telling a table of counts from one of cases."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cutline.metrics.errors import Answer, InputError, Note, quote
from cutline.readers import vocabulary as known
from cutline.readers.column import Column
from cutline.readers.column_roles import Roles
from cutline.readers.table import Table
from cutline.readers.vocabulary import says, words

from .evidence import combine_codes
from .readings import Reading

_SAMPLING = frozenset({"sample", "sampling", "case", "survey", "weight", "weights"})


def ask_about_weights(spare: Sequence[Column], roles: Roles) -> None:
    for column in spare if roles.weight is None else ():
        said = set(words(column.name))
        if len(said) == 2 and said <= _SAMPLING and column.is_numeric and column.variety > 1:
            raise InputError(
                f"{quote(column.name)} looks like sampling weights, which change every result.",
                option="weight",
                answers=[Answer("Use them", weight=column.name), Answer("Use none", weight="")],
            )


def with_amounts(table: Table, reading: Reading, roles: Roles) -> Reading:
    """Return the reading with its counts and weights. Asks about a column that may be either."""
    count, weight = (table.get(name) if name else None for name in (roles.count, roles.weight))
    spare = [column for column in reading.spare if not column.is_row_number]
    ask_about_weights(spare, roles)
    if roles.count is not None or weight:
        return replace(reading, count=count, weight=weight)
    stacked_by = (table.find(name, "model_column") for name in roles.model_columns or ())
    judged = [reading.label, *reading.outputs, *stacked_by]
    if (count := _find_count_column(judged, spare)) is None:
        return reading
    name, one_each = quote(count.name), Answer("Each row is one case", count="")
    if count.is_fractional:
        raise InputError(
            f"{name} looks like the shares in a confusion matrix, from which the number of cases "
            "cannot be known. Give the counts instead, or say that there are none with --count ''.",
            option="count",
        )
    if reading.scores:
        answers = [Answer("Use it as counts", count=count.name), one_each]
        raise InputError(f"{name} looks like a count of cases.", option="count", answers=answers)
    note = Note("roles_inferred", f"Took {name} as the number of cases in each row.")
    return replace(reading, count=count, notes=[note], spare=[c for c in spare if c is not count])


def _find_count_column(judged: Sequence[Column], spare: Sequence[Column]) -> Column | None:
    """Find the amounts that a GROUP BY wrote: there is no id, and no row stands twice."""
    has_scores = any(column.is_fractional for column in judged)
    could_be = spare if len(spare) == 1 and not has_scores else list(filter(_is_count, spare))
    if len(could_be) != 1 or not could_be[0].is_numeric or any(c.is_identifier for c in spare):
        return None
    amounts, values = could_be[0], could_be[0].sampled_numbers
    is_grid = judged[0].variety * judged[-1].variety == len(values) > 3
    is_whole = not np.any((values < 0) | (np.floor(values) < values)) and np.nanmax(values) > 1
    groups = [c for c in spare if c is not amounts]
    if not (is_whole or (is_grid and amounts.is_fractional)):
        return None
    rows = combine_codes([column.codes for column in (*judged, *groups)])
    return amounts if all(c.holds_classes for c in groups) and rows.max() + 1 == len(rows) else None


def _is_count(column: Column) -> bool:
    rest = set(words(column.name)) - known.COUNT
    return says(column.name, known.COUNT) and rest <= {"of", "cases", "rows", "star"}
