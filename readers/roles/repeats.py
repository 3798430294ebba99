"""Several rows for one case: they are grouped, unless they look like padding or later epochs."""

from dataclasses import replace
from typing import cast

import numpy as np
import pandas as pd

from cutline.metrics.core.arrays import Bools, Floats, Ints
from cutline.metrics.errors import Answer, InputError, Note, counted, quote
from cutline.readers import vocabulary as known
from cutline.readers.column import Column
from cutline.readers.vocabulary import says, words

from .cases import Data, LabelPredictions, Predictions
from .evidence import combine_codes, is_output

WAYS = {
    "first": "Keep each case's first row",
    "last": "Keep each case's last row",
    "all": "Keep all rows",
}
FEWEST_CASES, _MANY, _MOST_IDS = 4, 20, 4
# A few ids that stand twice are slips, and narrow no interval.
_REPEATED = 1.1
# The truths of one case may differ this often, as a share of the cases outside the largest class.
SLIPS = 0.05


def spare_columns(data: Data) -> list[Column]:
    """Return the columns that have no role, or only group the rows."""
    names = [*data.other_columns, *filter(None, [data.roles.group])]
    return [column for name in names if not is_output(column := data.table.find(name, "group"))]


def id_columns(data: Data) -> list[Column]:
    """Return the few columns that may name the cases, the most varied first."""
    could_be = [
        column
        for column in spare_columns(data)
        if column.variety >= FEWEST_CASES
        and (column.is_identifier or not column.is_fractional)
        and not says(column.name, known.WHICH_MODEL | known.STEP)
    ]
    could_be.sort(key=lambda column: (not column.is_identifier, -column.variety))
    return sorted(could_be[:_MOST_IDS], key=lambda column: -column.variety)


def cases_by(data: Data, ids: Column) -> Ints:
    """Number each row's case. A row without an id is a case of its own."""
    codes = ids.codes[data.positions]
    if ids.has_gaps:
        is_blank = (codes < 0) | ids.rows_spelled("")[data.positions]
        codes = np.where(is_blank, len(data.table) + np.arange(len(codes)), codes)
    return np.asarray((np.bincount(codes + 1) > 0).cumsum()[codes + 1] - 1, np.intp)


def has_one_truth(data: Data, case: Ints) -> bool:
    one = np.zeros(case.max() + 1, data.truth.dtype)
    one[case] = data.truth
    mixed = np.count_nonzero(np.bincount(case, data.truth != one[case]))
    rarer = len(data.truth) - np.bincount(data.truth).max()
    return bool(mixed <= SLIPS * rarer * len(one) / len(case))


def is_irregular(truths: Ints) -> bool:
    """Return whether the classes are neither sorted nor in turn, which any rows would match."""
    changes = int(np.count_nonzero(np.diff(truths)))
    in_turn = any(np.array_equal(truths[step:], truths[:-step]) for step in range(1, 11))
    return changes > 2 * len(np.unique(truths)) + 8 and not in_turn


def is_named_as_ids(column: Column) -> bool:
    """Return whether a many-valued column is named after cases or people, not their traits."""
    name = set(words(column.name)) - {"no", "number", "nr"}
    is_named = says(column.name, known.IDENTIFIER) and not column.is_row_number
    is_named = is_named or (bool(name) and name <= known.PERSON)
    return is_named and column.variety >= _MANY and not says(column.name, known.ATTRIBUTE)


def _names_cases(data: Data, ids: Column, case: Ints, *, has_own_id: bool) -> bool:
    """Return whether the ids name cases, and are not traits or row numbers within folds."""
    rest = set(words(ids.name)) - known.IDENTIFIER - {"no", "number", "nr"}
    is_named, cases = says(ids.name, known.IDENTIFIER) and not ids.is_row_number, case.max() + 1
    if rest and rest <= known.PERSON and (is_named or cases >= _MANY):
        return True
    if ids.counts_rows:
        firsts = data.truth[np.unique(case, return_index=True)[1]].astype(np.intp)
        return (is_named or is_irregular(firsts)) and has_one_truth(data, case)
    if is_named_as_ids(ids) and not has_own_id:
        return True
    # Many values that each keep to one truth are the same cases again, whatever their name.
    rarer = len(data.truth) - np.bincount(data.truth).max()
    is_telling = is_named or min(rarer, cases) >= _MANY
    if not (is_telling and cases > 2 * len(data.classes) and has_one_truth(data, case)):
        return False
    if is_named or not ids.is_numeric:
        return True
    # An amount that decides the truth has its classes in a few runs.
    firsts = np.unique(ids.numbers.values[data.positions], return_index=True)[1]
    return len(case) >= 1.5 * cases and is_irregular(data.truth[firsts].astype(np.intp))


def by_case(data: Data, *, has_occasions: bool) -> Data:
    """Group the rows by an id that repeats. With `has_occasions`, a column says why it does."""
    roles, columns = data.roles, id_columns(data)
    has_own_id = any(c.is_identifier and not c.counts_rows and c.repetition == 1 for c in columns)
    for ids in (column for column in columns if column.repetition > 1 or _ends_twice(column)):
        case = cases_by(data, ids)
        if case.max() + 1 == len(case) or not _names_cases(data, ids, case, has_own_id=has_own_id):
            continue
        if roles.duplicates in ("first", "last"):
            return _once_each(data, case)
        if roles.duplicates is None and roles.group is None and not has_occasions:
            _check_appended(data, ids, case)
        sizes = np.bincount(case)
        if roles.group is not None or sizes @ sizes < _REPEATED * len(case):
            return data
        message = (
            f"Each value of {quote(ids.name)} has {len(case) / len(sizes):,.1f} rows on average, "
            "so the intervals take those rows as one group."
        )
        notes = (*data.notes, Note("ids_repeat", message))
        return replace(data, roles=replace(roles, group=ids.name), notes=notes)
    if roles.duplicates in ("first", "last") and roles.group:
        return _once_each(data, cases_by(data, data.table.find(roles.group, "group")))
    has_ids = any(column.is_identifier and not column.is_row_number for column in columns)
    kept = data if has_ids else _unpadded(data)
    if kept is data and roles.duplicates in ("first", "last"):
        note = Note("no_duplicates", "No id repeats, so every row is kept.")
        return replace(data, notes=(*data.notes, note))
    return kept


def _ends_twice(ids: Column) -> bool:
    return ids.is_identifier and ids.rows_spelled(str(ids.cells[-1].as_py())).sum() > 1


def first_output(data: Data) -> Floats:
    if isinstance(data, Predictions):
        return data.outputs[0].scores
    if isinstance(data, LabelPredictions):
        rows, some = data.positions_of(data.outputs[0]), data.outputs[0].each[:8]
        return np.asarray(sum((1 + at) * each.scores[rows] for at, each in enumerate(some)))
    own = data.outputs[0]
    first = own.confidence if own.probabilities is None else own.probabilities[0]
    return np.asarray(own.predicted if first is None else first, float)


def _tail(case: Ints) -> tuple[Bools, int]:
    """Return the rows that repeat an earlier case, and how many of them end the table."""
    again = np.asarray(pd.Series(case).duplicated())
    return again, int(again[::-1].argmin())


def _check_appended(data: Data, ids: Column, case: Ints) -> None:
    again, tail = _tail(case)
    if not has_one_truth(data, case):
        return
    is_copied = combine_codes([case, pd.factorize(first_output(data))[0]]).max() == case.max()
    if tail == again.sum() and 2 * tail < case.max() and (is_copied or tail > 1):
        cause = (
            f"The last {counted(tail, 'row')} repeat earlier ids, which looks like batch padding."
        )
        raise _ask(cause, "first")
    turn = pd.Series(case).groupby(case).cumcount()
    if turn.is_monotonic_increasing and 2 * tail >= case.max() and not is_copied:
        raise _ask(
            f"The ids in {quote(ids.name)} appear {turn.max() + 1:,} times with different "
            "outputs, as when epochs are appended to one file.",
            "last",
        )


def _unpadded(data: Data) -> Data:
    """Handle a batch's padding without ids, if scores are too varied to repeat by chance."""
    scores = first_output(data)
    is_sorted = len(np.unique(np.sign(np.diff(pd.unique(scores[-200:]))[-10:]))) < 2
    if data.counts is not None or is_sorted or np.sum(scores == scores[-1]) < 2:
        return data
    middle = len(scores) // 2
    if np.isin(scores[:middle], scores[middle : middle + 8]).sum() > 16:
        return data
    spare = [c.codes[data.positions] for c in spare_columns(data)[:10] if not c.is_row_number]
    case = combine_codes([pd.factorize(scores)[0], data.truth.astype(np.intp), *spare])
    again, tail = _tail(case)
    before = again[len(case) // 2 : len(case) - tail]
    luck = (before.sum() + 1) / (len(before) + 1)
    if tail and luck < 0.2 and luck**tail < 1e-4 and data.roles.duplicates != "all":
        if data.roles.duplicates is None:
            cause = (
                f"The last {counted(tail, 'row')} repeat earlier ones, which looks like batch "
                "padding."
            )
            raise _ask(cause, "first")
        case = np.r_[np.arange(len(case) - tail), np.zeros(tail, np.intp)]
        return _once_each(data, case, "first")
    return data


def _ask(cause: str, likeliest: str) -> InputError:
    answers = (Answer(WAYS[way], duplicates=way) for way in (likeliest, "all"))
    return InputError(f"{cause} Which rows count?", option="duplicates", answers=answers)


def _once_each(data: Data, case: Ints, which: str | None = None) -> Data:
    is_last = (which or data.roles.duplicates) == "last"
    again = np.asarray(pd.Series(case).duplicated("last" if is_last else "first"))
    dropped = data.dropped.copy()
    lost = np.isin(np.arange(len(data.table)), data.positions[again])
    dropped.add(lost, f"{'a later' if is_last else 'an earlier'} row is for the same case")
    return cast("Data", replace(data.of_rows(np.flatnonzero(~again)), dropped=dropped))
