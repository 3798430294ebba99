"""Predictions in one table and the truth in another, put side by side."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..core.arrays import Ints
from ..errors import InputError, Note, counted, quote, quote_all
from .column import Column
from .formats.header import usable_names
from .table import TEXT, TRUTH_SUFFIX, Table
from .vocabulary import ROLE, says, spaced


def join_truth(table: Table, truth: Table, key: str | None = None) -> Table:
    """Match the rows on `key`, or else on an id column that both have, or else by their order."""
    pair = (
        _shared_id(table, truth)
        if key is None
        else (table.find(key, "key"), truth.find(key, "key"))
    )
    if pair is None:
        if len(table) != len(truth):
            raise InputError(
                f"The predictions have {counted(len(table), 'row')} but the true classes have "
                f"{len(truth):,}, and no id column is shared. Give both files the same rows, or "
                "name the id column.",
                option="key",
            )
        added, notes = (
            truth.cells,
            [Note("joined", "Matched the two files by the order of their rows.")],
        )
        unmatched = np.empty(0, np.intp)
    else:
        own, other = _ids(table, pair[0], "predictions"), _ids(truth, pair[1], "true classes")
        source = pc.index_in(own, other.combine_chunks(), skip_nulls=True)
        unmatched = np.flatnonzero(source.is_null().to_numpy())
        notes = _match_notes(pair[0].name, own, other, unmatched)
        added = truth.cells.drop_columns(pair[1].name).take(source)
    if added.num_columns == 0:
        raise InputError("The file of true classes holds ids only. Add the classes.", option="key")

    taken = {spaced(name) for name in table.names}
    names = [name + TRUTH_SUFFIX * (spaced(name) in taken) for name in added.column_names]
    names = usable_names([*table.names, *names])
    columns = [cells.fill_null("") if cells.type == TEXT else cells for cells in added.columns]
    about_truth = (replace(n, message=f"True classes: {n.message}") for n in truth.notes)
    return replace(
        table,
        cells=pa.table([*table.cells.columns, *columns], names=names),
        notes=(*table.notes, *about_truth, *notes),
        truth_columns=tuple(names[len(table.names) :]),
        unmatched=unmatched,
    )


def _shared_id(table: Table, truth: Table) -> tuple[Column, Column] | None:
    theirs = {spaced(name): column for name, column in truth.columns.items()}
    pairs = [
        (c, theirs[spaced(name)]) for name, c in table.columns.items() if spaced(name) in theirs
    ]
    pairs = [pair for pair in pairs if not any(column.is_fractional for column in pair)]
    ids = [pair for pair in pairs if any(column.is_identifier for column in pair)] or [
        pair for pair in pairs if not says(pair[0].name, ROLE) and _nearly_unique(pair[0])
    ]
    # A real id outranks the row numbers that pandas or R wrote beside it.
    named = [pair for pair in ids if pair[0].name not in table.index_columns] or ids
    unique = [pair for pair in named if _nearly_unique(pair[0])] or named
    if len(unique) > 1:
        names = quote_all(own.name for own, _ in unique)
        raise InputError(
            f"Any of {names} could match the two files' rows. Choose one.", option="key"
        )
    if unique:
        return unique[0]
    # Ids under two names must not be passed over for the rows' order.
    own, other = ([c for c in t.columns.values() if c.is_identifier] for t in (table, truth))
    if len(own) == len(other) == 1:
        found = pc.is_in(_as_text(own[0]), _as_text(other[0]).combine_chunks())
        is_counter = own[0].name in table.index_columns or other[0].name in truth.index_columns
        if not is_counter and pc.mean(found.cast(pa.int8())).as_py() > 0.5:
            return own[0], other[0]
    return None


def _nearly_unique(column: Column) -> bool:
    return len(column.cells) > 4 and pc.count_distinct(column.cells).as_py() > 0.9 * len(
        column.cells
    )


def _as_text(column: Column) -> pa.ChunkedArray:
    """Ids as written, but for spaces and the ".0" that a number can gain; null if empty."""
    text = pc.utf8_normalize(pc.utf8_trim_whitespace(column.cells.cast(TEXT)), "NFC")
    text = pc.replace_substring_regex(text, r"^(-?\d+)\.0+$", r"\1")
    return pc.if_else(pc.equal(text, ""), None, text)


def _ids(table: Table, column: Column, side: str) -> pa.ChunkedArray:
    ids = _as_text(column)
    if pc.count_distinct(ids).as_py() < len(ids) - ids.null_count:
        series = pd.Series(ids.to_pandas()).dropna()
        repeated = series[series.duplicated()].iloc[0]
        rows = table.row_numbers[series.index[series == repeated][:2]]
        raise InputError(
            f"The id {quote(repeated)} stands more than once in {quote(column.name)} of the {side} "
            f"(rows {rows[0]} and {rows[1]}). Keep one row for each id, or choose another column.",
            option="key",
        )
    return ids


def _match_notes(
    key: str, own: pa.ChunkedArray, other: pa.ChunkedArray, unmatched: Ints
) -> list[Note]:
    if len(unmatched) == len(own):
        raise InputError(
            f"No id in {quote(key)} occurs in both files: one has {quote(own[0].as_py())} and the "
            f"other {quote(other[0].as_py())}. Write them alike, or choose another column.",
            option="key",
        )
    notes = [Note("joined", f"Matched the two files on {quote(key)}.")]
    unused = other.filter(pc.invert(pc.is_in(other, own.combine_chunks(), skip_nulls=True)))
    for ids, lack in ((own.take(unmatched), "no true class"), (unused, "no prediction")):
        if len(ids):
            examples = quote_all(each or "" for each in ids[:3].to_pylist())
            message = f"There is {lack} for {counted(len(ids), 'id')}, such as {examples}."
            notes.append(Note("ids_unmatched", message, warning=True))
    return notes
