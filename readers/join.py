"""Predictions in one table and the truth in another, put side by side."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from cutline.metrics.core.arrays import Ints
from cutline.metrics.errors import Answer, InputError, Note, counted, quote, quote_all

from . import vocabulary as known
from .column import Column
from .formats.header import usable_names
from .ids import Ids, Pair, candidates, likeliest_pairs, shared_columns
from .roles.evidence import is_output
from .table import TEXT, TRUTH_SUFFIX, Join, Table
from .vocabulary import normalize_name, says

BY_ORDER = Answer("Match them by the order of the rows", by_order=True)


def join_truth(
    table: Table,
    truth: Table,
    key: str | None = None,
    *,
    labels_key: str | None = None,
    by_order: bool = False,
) -> Table:
    """Match the rows on ids, which are found by their contents unless named, or else by order.

    `key` is the first table's id and `labels_key` the second's. If the first turns out to hold the
    truth and the second the predictions, they change places.
    """
    table, truth = _without_numbered_header(table, truth), _without_numbered_header(truth, table)
    own = None if key is None or by_order else _key_column(table, truth, key, labels_key)
    if own is None and key is not None and not by_order:
        labels_key = key
    other = None if labels_key is None or by_order else truth.find(labels_key, "labels_key")
    sides = [
        [Ids(each, (column,))] if column else [] if by_order else candidates(each)
        for each, column in ((table, own), (truth, other))
    ]
    step = -1 if _are_swapped(table, truth) else 1
    joining = _Joiner(*(table, truth)[::step], swapped=step < 0)
    pair = None if by_order else joining.pair(*sides[::step], is_named=bool(own or other))
    joined = joining.by_row_order(*sides) if pair is None else joining.by_ids(pair)
    guessed = not (by_order or own or other)
    keys = (pair.own.name, pair.other.name)[::step] if pair else ()
    answers = joining.alternatives(pair) if guessed else ()
    return replace(
        joined,
        join=Join(keys, answers, truth.sheet if len(truth.sheets) > 1 else None),
        encoding=table.encoding,
        sheet=table.sheet,
        sheets=table.sheets,
    )


def _without_numbered_header(table: Table, other: Table) -> Table:
    """Drop the 0 that pandas heads a lone array with, if the other's length shows it."""
    [column, *more] = table.columns.values()
    if more or len(table) != len(other) + 1 or (column.name, column.text(0)) != ("column 1", "0"):
        return table
    note = Note("numbered_header", "Took the 0 in row 1 as the column's name.")
    notes = tuple(note if each.code == "no_header" else each for each in table.notes)
    return replace(table, cells=table.cells[1:], row_numbers=table.row_numbers[1:], notes=notes)


def _key_column(table: Table, truth: Table, key: str, labels_key: str | None) -> Column | None:
    """Return the first table's column `key`; None if that is the name of the second's alone."""
    is_theirs = labels_key is None and table.get(key) is None and truth.get(key) is not None
    return None if is_theirs else table.find(key, "key")


def _are_swapped(first: Table, second: Table) -> bool:
    def contents(table: Table) -> tuple[bool, bool, bool, bool]:
        free = [column for column in table.columns.values() if not column.is_identifier]
        classed = [c for c in free if not is_output(c) and c.holds_classes]
        named = any(says(c.name, known.TRUTH | known.LABEL | known.OUTCOME) for c in classed)
        return any(map(is_output, free)), any(c.is_fractional for c in free), bool(classed), named

    outputs, fractions, classes, named = zip(contents(first), contents(second), strict=True)
    if not classes[0] or outputs[0] > outputs[1] or not (outputs[1] or fractions[1]):
        return False
    return (not classes[1] and (outputs[1] or not fractions[0])) or (
        outputs[1] > outputs[0] and named[0] > named[1]
    )


class _Joiner:
    """A join of two tables. If `swapped`, the predictions came second, under `labels_key`."""

    def __init__(self, table: Table, truth: Table, *, swapped: bool) -> None:
        self._table, self._truth, self._swapped = table, truth, swapped

    def pair(self, own: list[Ids], other: list[Ids], *, is_named: bool) -> Pair | None:
        pairs = likeliest_pairs(own, other)
        if is_named and not pairs:
            every = [Pair(mine, theirs).loosened_if_better() for mine in own for theirs in other]
            pairs = sorted(every, key=lambda pair: (not pair.is_namesake, -pair.share))[:1]
        if is_named and not pairs:
            raise InputError(
                "The other file has no column of ids. Choose one.", option="labels_key"
            )
        is_sure = len(pairs) == 1 and pairs[0].other.is_unique and not pairs[0].numbers_rows
        if not (is_named or is_sure) and (shared := shared_columns(self._table, self._truth)):
            return shared
        if not is_named and len(pairs) == 1 and pairs[0].numbers_rows and not self._by_order():
            raise InputError(
                "Only row numbers match the two files, which differ in length and may not line up.",
                option="key",
                answers=[self._as_answer(pairs[0])],
            )
        if len(pairs) > 1:
            names = quote_all(dict.fromkeys(pair.own.name for pair in pairs))
            question = f"Any of {names} could match the two files' rows. Choose one."
            raise InputError(question, option="key", answers=map(self._as_answer, pairs))
        return pairs[0] if pairs else None

    def _as_answer(self, pair: Pair) -> Answer:
        first, second = (pair.own.name, pair.other.name)[:: -1 if self._swapped else 1]
        return Answer(f"Match them {Join((first, second)).how}", key=first, labels_key=second)

    def alternatives(self, pair: Pair | None) -> tuple[Answer, ...]:
        """Return the answers to give if the data contradicts this guess; none if it is no guess."""
        if pair is None:
            return (BY_ORDER,)
        # Two runs of whole numbers match whether or not they mean the same.
        is_shifted = pair.both_count_up and pair.share < 1
        if not pair.own.is_dense or (pair.is_namesake and not (pair.numbers_rows or is_shifted)):
            return ()
        return (*self._by_order(), self._as_answer(pair))

    def _by_order(self) -> list[Answer]:
        return [BY_ORDER] if len(self._table) == len(self._truth) else []

    def by_row_order(self, own: list[Ids], other: list[Ids]) -> Table:
        if len(self._table) != len(self._truth):
            raise InputError(
                f"The predictions have {counted(len(self._table), 'row')} but the true labels "
                f"have {len(self._truth):,}, and no id column is shared. Give both files the same "
                "rows, or name the id column.",
                option="key",
            )
        # Files that are partly out of step still give a fair result, which no test would doubt.
        for pair in (Pair(mine, theirs) for mine in own for theirs in other):
            if pair.is_namesake and _looks_like_ids(pair.own) and pair.share <= 0.5:
                raise _no_id_matches(pair, [BY_ORDER])
        note = Note("joined", f"Matched the two files {Join().how}.")
        return self._append_truth(self._truth.cells, [note], np.empty(0, np.intp))

    def by_ids(self, pair: Pair) -> Table:
        # Stacked models repeat every id, and the reader sees to that later.
        if 2 * len(pair.own.distinct) > len(pair.own.values):
            _refuse_repeats(pair.own, "predictions")
        _refuse_repeats(pair.other, "true labels")
        unmatched = np.flatnonzero(pair.rows.is_null().to_numpy())
        if len(unmatched) == len(self._table):
            raise _no_id_matches(pair, self._by_order())
        notes = _match_notes(pair, unmatched)
        added = self._truth.cells.drop_columns([column.name for column in pair.other.columns])
        return self._append_truth(added.take(pair.rows), notes, unmatched)

    def _append_truth(self, added: pa.Table, notes: list[Note], unmatched: Ints) -> Table:
        table, truth = self._table, self._truth
        if added.num_columns == 0:
            raise InputError(
                "The file of true labels holds only ids. Add the labels.", option="key"
            )
        taken = {normalize_name(name) for name in table.names}
        names = [n + TRUTH_SUFFIX if normalize_name(n) in taken else n for n in added.column_names]
        names = usable_names([*table.names, *names])
        columns = [cells.fill_null("") if cells.type == TEXT else cells for cells in added.columns]
        about_truth = [replace(n, message=f"True labels: {n.message}") for n in truth.notes]
        if self._swapped:
            message = "The first file holds the true labels, and the second the predictions."
            about_truth.append(Note("files_swapped", message))
        brought = dict(zip(added.column_names, names[len(table.names) :], strict=True))
        return replace(
            table,
            cells=pa.table([*table.cells.columns, *columns], names=names),
            notes=(*table.notes, *about_truth, *notes),
            index_columns=table.index_columns | {brought.get(n, "") for n in truth.index_columns},
            truth_columns=tuple(brought.values()),
            unmatched=unmatched,
            full_texts={**table.full_texts, **truth.full_texts},
        )


def _looks_like_ids(ids: Ids) -> bool:
    first = ids.columns[0]
    return not ids.numbers_rows and first.is_varied and (ids.is_named or not first.is_numeric)


def _no_id_matches(pair: Pair, answers: list[Answer]) -> InputError:
    first, second = (quote(ids.values[0].as_py()) for ids in (pair.own, pair.other))
    return InputError(
        f"The ids in {quote(pair.own.name)} differ between the files: one has {first} and the "
        f"other {second}. Use the same format in both, or choose another column.",
        option="key",
        answers=answers,
    )


def _refuse_repeats(ids: Ids, side: str) -> None:
    if ids.is_unique:
        return
    series = pd.Series(ids.values.to_pandas()).dropna()
    repeated = series[series.duplicated()].iloc[0]
    rows = ids.table.row_numbers[series.index[series == repeated][:2]]
    raise InputError(
        f"The id {quote(repeated)} appears more than once in {quote(ids.name)} of the {side} "
        f"(rows {rows[0]} and {rows[1]}). Keep one row for each id, or choose another column.",
        option="key",
    )


def _match_notes(pair: Pair, unmatched: Ints) -> list[Note]:
    own, other = pair.own.values, pair.other.values
    aside = ", ignoring case and leading zeros" if pair.own.loosely else ""
    how = Join((pair.own.name, pair.other.name)).how
    notes = [Note("joined", f"Matched the two files {how}{aside}.")]
    unused = other.filter(pc.invert(pc.is_in(other, pair.own.distinct, skip_nulls=True)))
    for ids, lack in ((own.take(unmatched), "no true label"), (unused, "no prediction")):
        if len(ids):
            examples = quote_all(each or "" for each in ids[:3].to_pylist())
            message = f"There is {lack} for {counted(len(ids), 'id')}, such as {examples}."
            notes.append(Note("ids_unmatched", message, warning=True))
    return notes
