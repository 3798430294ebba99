"""SQL that reads a file's columns as the in-memory reader would."""

from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from ..errors import InputError, quote
from ..io.column import Column
from ..io.formats.header import usable_names

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def as_written(sample: "DuckDBPyRelation", column: Column) -> str:
    name = next((name for name in sample.columns if _as_read(name) == column.name), None)
    if name is None:
        raise InputError(
            f"{quote(column.name)} is not a plain column of the file, so it cannot be counted past "
            "the in-memory limits. Save it as a column of its own, under a name of its own."
        )
    return identifier(name)


def _as_read(name: str) -> str:
    return usable_names([name])[0]


def as_numbers(sample: "DuckDBPyRelation", column: Column) -> str:
    """The first way to read the column that agrees with the reader on all of the sample."""
    name = as_written(sample, column)
    kind = str(sample.select(name).types[0])
    if kind == "FLOAT":
        return name
    if kind == "VARCHAR":
        # DuckDB moves a bare TRY_CAST into its CSV reader, where a bad cell stops the query.
        name = f"trim({name})"
    for cells in (name, f"replace(CAST({name} AS VARCHAR), ',', '.')"):
        numbers = f"TRY_CAST({cells} AS DOUBLE)"
        read = pa.table(sample.select(numbers)).column(0).to_numpy()
        if np.allclose(read, column.numbers.values, rtol=1e-12, atol=0, equal_nan=True):
            return numbers
    raise InputError(
        f"The numbers in {quote(column.name)} cannot be read past the in-memory limits. "
        "Save them with no percent signs, brackets or thousands separators."
    )
