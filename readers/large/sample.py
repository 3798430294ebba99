"""What a sample of a large file says about its columns."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
from pyarrow import parquet

from cutline.metrics.errors import Answer, InputError, Note, quote, quote_all
from cutline.readers import Predictions, Roles, Table, read_table
from cutline.readers.roles.choice import choose
from cutline.readers.roles.label_layout import find_layout
from cutline.readers.roles.predictions import prepare_all_rows
from cutline.readers.roles.stacked import ask_about_pooling, says_which_model

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

_SAMPLE_ROWS = 10_000
_FIRST_ROWS = 200


def sample_of(rows: "DuckDBPyRelation") -> pa.Table:
    """Sample rows from all over, as a file may be sorted, plus the first, where ids count up."""
    query = f"FROM source USING SAMPLE reservoir({_SAMPLE_ROWS} ROWS) REPEATABLE (0)"
    drawn = pa.table(rows.query("source", query))
    if len(drawn) < _SAMPLE_ROWS:
        return drawn
    return pa.concat_tables([pa.table(rows.limit(_FIRST_ROWS)), drawn])


def as_table(cells: pa.Table) -> Table:
    """Read Arrow's cells as those of a Parquet file are read."""
    sink = pa.BufferOutputStream()
    parquet.write_table(cells, sink)
    return read_table(sink.getvalue().to_pybytes())


def infer_roles(
    sample: Table, roles: Roles, only: Sequence[tuple[str, str]]
) -> tuple[Roles, list[Note]]:
    """Return every column's role, with at most one score, and notes on what was guessed.

    The positive class is left for the full counts to decide, unless the score depends on it.
    """
    if find_layout(sample, roles):
        raise InputError(
            "Past the in-memory limits, several labels cannot be judged together. Name one label's "
            "column of yes and no, and its scores, or give a sample of the rows.",
            option="label",
        )
    reading = choose(sample, roles)
    if roles.cutoff is not None:
        raise InputError(
            "For a file past the in-memory limits, the true labels must be a column of the file. "
            "Add one.",
            option="label",
        )
    filtered = [sample.get(name) for name, _ in only]
    for column in reading.spare if roles.model_columns is None else ():
        if says_which_model(column) and column.variety > 1 and column not in filtered:
            raise ask_about_pooling(column.name, column.classes.names)
    found, notes = reading.filled_into(roles), list(reading.notes)
    if len(reading.scores) <= 1:
        return found, notes

    only_one = (
        "Past the in-memory limits only one column of scores is counted, but there are "
        f"{quote_all(column.name for column in reading.scores)}."
    )
    read = prepare_all_rows(sample, found)
    if not isinstance(read, Predictions):
        raise InputError(
            f"{only_one} Choose a class to judge against the rest, or the predicted classes alone.",
            option="positive",
        )
    output, *others = read.outputs
    as_written = tuple(
        column.name
        for column in reading.scores
        if np.array_equal(column.numbers.values[read.positions], output.scores)
    )
    if others or not as_written:
        raise InputError(f"{only_one} Choose one.", option="score")
    notes += [note for note in read.notes if note.code in {"positive_chosen", "score_matched"}]
    found = replace(found, positive=read.positive, scores_for=read.positive)
    return replace(found, scores=as_written[:1], predictions=()), notes


def refuse_repeated_ids(source: "DuckDBPyRelation", ids: dict[str, str]) -> None:
    """Refuse ids that repeat, as counting loses groups. `ids` maps names to their SQL."""
    for name, sql in ids.items():
        # A hash picks about one id in 256 with all its rows, which a sample of rows would not.
        some = source.filter(f"hash({sql}) % 256 = 0")
        rows, distinct = some.aggregate(f"count({sql}), count(DISTINCT {sql})").fetchall()[0]
        if rows > 1.1 * distinct:
            raise InputError(
                f"The ids in {quote(name)} repeat, and past the in-memory limits rows cannot be "
                "grouped, so the intervals would be too narrow. Give a sample of the ids with all "
                "their rows, or say that the rows are independent.",
                option="group",
                answers=[Answer("The rows are independent", group="")],
            )
