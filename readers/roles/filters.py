"""Row filters, each a column and a value, which narrow predictions to a segment."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

import numpy as np

from cutline.metrics.core.arrays import Bools, Ints
from cutline.metrics.core.labels import class_key, is_number
from cutline.metrics.core.levels import range_named
from cutline.metrics.errors import InputError, Note, counted, quote, quote_all
from cutline.readers.table import Table
from cutline.readers.vocabulary import normalize_name

from .cases import Data
from .segment_columns import levels_in


def apply_filters(data: Data, filters: Sequence[tuple[str, str]]) -> Data:
    """Return only the rows that pass every filter."""
    passed = [matching(data.table, data.positions, *each) for each in filters]
    rows, where = np.flatnonzero(np.logical_and.reduce(passed)), describe_filters(filters)
    if len(rows) == 0:
        raise InputError(f"There is no row where {where}.", option="only", context="Drop a filter.")
    note = Note("narrowed", f"Only the rows where {where} are evaluated.")
    blank = data.unlabelled[passes_filters(data.table, data.unlabelled, filters)]
    return cast("Data", replace(data.of_rows(rows), notes=(*data.notes, note), unlabelled=blank))


def split(
    data: Data, tune_on: tuple[str, str], filters: Sequence[tuple[str, str]]
) -> tuple[Data, Data]:
    """Return the rows to tune on and to judge. A filter on that column narrows the latter."""
    own = [each for each in filters if normalize_name(each[0]) == normalize_name(tune_on[0])]
    if others := [each for each in filters if each not in own]:
        data = apply_filters(data, others)
    try:
        tuning = matching(data.table, data.positions, *tune_on)
    except InputError as error:
        raise InputError(str(error), option="tune_on") from error
    if tuning.all():
        raise InputError(
            f"In every labelled row, {describe_filters([tune_on])}, so there is no held-out data.",
            option="tune_on",
        )
    blank = passes_filters(data.table, data.unlabelled, [tune_on])
    chosen, judged = (
        cast("Data", replace(data.of_rows(np.flatnonzero(rows)), unlabelled=data.unlabelled[rest]))
        for rows, rest in ((tuning, blank), (~tuning, ~blank))
    )
    message = (
        f"The threshold is tuned on the {counted(chosen.total, 'case')} where "
        f"{describe_filters([tune_on])}. These results are on the held-out cases."
    )
    judged = apply_filters(judged, own) if own else judged
    return chosen, replace(judged, notes=(*judged.notes, Note("tuned_on", message)))


def passes_filters(table: Table, positions: Ints, filters: Sequence[tuple[str, str]]) -> Bools:
    """Return which of some rows pass every filter, as none may."""
    passed = np.ones(len(positions), bool)
    for each in filters if len(positions) else ():
        try:
            passed &= matching(table, positions, *each)
        except InputError:
            passed[:] = False
    return passed


def describe_filters(filters: Sequence[tuple[str, str]]) -> str:
    return " and ".join(f"{quote(column)} is {quote(value)}" for column, value in filters)


def filter_on(table: Table, name: str, value: str) -> tuple[str, str]:
    """Return a filter with its column named as the table names it."""
    # A filter is typed as one text, and a column's name may have an equals sign of its own.
    typed = f"{name}={value}"
    if name not in table.columns:
        name = next((each for each in table.names if typed.startswith(f"{each}=")), name)
    return table.find(name, "only").name, typed.removeprefix(f"{name}=")


def matching(table: Table, positions: Ints, name: str, value: str) -> Bools:
    """Return which of the rows at `positions` are in one segment of a column."""
    name, value = filter_on(table, name, value)
    column = table.columns[name]
    # As codes, 01234 is not 1234, nor is 1.10 the same as 1.1.
    if is_number(class_key(value)) and (exact := column.rows_spelled(value)[positions]).any():
        return exact
    levels = levels_in(column, positions)
    keys = [class_key(level) for level in levels.names]
    # Another file has other bins, in which a saved range must still mean the same.
    if column.is_numeric and (ends := range_named(value)):
        numbers = column.numbers.values[positions]
        if (inside := (numbers >= ends[0]) & (numbers < ends[1])).any():
            return inside
    if class_key(value) in keys:
        return np.asarray(levels.codes == keys.index(class_key(value)))
    # Segments hold only the commonest values, and numbers and dates in bins.
    if (rows := column.rows_reading(value)[positions]).any():
        return rows
    raise InputError(
        f"{quote(name)} has no value {quote(value)}.",
        option="only",
        context=f"Choose one of its values, or of its segments: {quote_all(levels.names)}.",
    )
