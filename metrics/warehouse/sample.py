"""What a sample of a large file says about its columns."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
from pyarrow import parquet

from cutline.readers import Predictions, Roles, Table, prepare, read_table
from cutline.readers.roles.assignment import assign

from ..errors import InputError, Note, quote_all

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

_SAMPLE_ROWS = 10_000
_FIRST_ROWS = 200


def sample_of(rows: "DuckDBPyRelation") -> pa.Table:
    """Rows from all over, as a file may be sorted by class; and the first, where ids count up."""
    query = f"FROM source USING SAMPLE reservoir({_SAMPLE_ROWS} ROWS) REPEATABLE (0)"
    drawn = pa.table(rows.query("source", query))
    if len(drawn) < _SAMPLE_ROWS:
        return drawn
    return pa.concat_tables([pa.table(rows.limit(_FIRST_ROWS)), drawn])


def as_table(cells: pa.Table) -> Table:
    """Arrow's cells as the reader has those of a Parquet file."""
    sink = pa.BufferOutputStream()
    parquet.write_table(cells, sink)
    return read_table(sink.getvalue().to_pybytes())


def infer_roles(sample: Table, roles: Roles) -> tuple[Roles, list[Note]]:
    """Every column's role, with at most one score, and notes on what was guessed.

    The positive class is left for the full counts to decide, unless the score depends on it.
    """
    columns = assign(sample, roles)
    if roles.cutoff is not None or columns.label is not sample.columns.get(columns.label.name):
        raise InputError(
            "Past the in-memory limits the true classes must be a column of the file. Add one.",
            option="label",
        )
    found, notes = columns.filled_into(roles), list(columns.notes)
    if len(columns.scores) <= 1:
        return found, notes

    only_one = (
        "Past the in-memory limits only one column of scores is counted, but there are "
        f"{quote_all(column.name for column in columns.scores)}."
    )
    read = prepare(sample, replace(found, only=None))
    if not isinstance(read, Predictions):
        raise InputError(
            f"{only_one} Choose a class to judge against the rest, or the predicted classes alone.",
            option="positive",
        )
    output, *others = read.outputs
    as_written = tuple(
        column.name
        for column in columns.scores
        if np.array_equal(column.numbers.values[read.positions], output.scores)
    )
    if others or not as_written:
        raise InputError(f"{only_one} Choose one.", option="score")
    notes += [note for note in read.notes if note.code in {"positive_chosen", "score_matched"}]
    found = replace(found, positive=read.positive, scores_for=read.positive)
    return replace(found, scores=as_written[:1], predictions=()), notes
