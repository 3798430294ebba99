"""SQL that reads a file's columns as the in-memory reader would."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from cutline.metrics.errors import InputError, quote
from cutline.readers.column import Column
from cutline.readers.formats.header import usable_names

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def distinct_names(names: Iterable[str]) -> list[str]:
    """Tell `Score` from `score` for SQL, by an invisible mark that the reader drops."""
    seen, distinct = Counter[str](), []
    for name in names:
        distinct.append(name + "\u200b" * seen[name.lower()])
        seen[name.lower()] += 1
    return distinct


def as_written(sample: "DuckDBPyRelation", column: Column) -> str:
    kinds = {
        usable_names([name])[0]: (name, kind.id)
        for name, kind in zip(sample.columns, sample.types, strict=True)
    }
    if column.name not in kinds and (item := re.fullmatch(r"(.+)\[(\d+)\]", column.name)):
        vector, kind = kinds.get(item[1], ("", ""))
        # Spark stores a vector as a record that has the list.
        if (values := {"struct": '."values"', "list": "", "array": ""}.get(kind)) is not None:
            return f"{identifier(vector)}{values}[{int(item[2]) + 1}]"
    if column.name not in kinds:
        raise InputError(
            f"{quote(column.name)} is not a plain column of the file, so it cannot be counted past "
            "the in-memory limits. Save it as a column of its own, under a name of its own."
        )
    return identifier(kinds[column.name][0])


def as_numbers(sample: "DuckDBPyRelation", column: Column) -> str:
    """Return the first way to read the column that agrees with the reader on all of the sample."""
    name = as_written(sample, column)
    if str(sample.select(name).types[0]) == "FLOAT":
        return name
    for cells in (name, f"replace(CAST({name} AS VARCHAR), ',', '.')"):
        numbers = f"TRY_CAST({cells} AS DOUBLE)"
        read = pa.table(sample.select(numbers)).column(0).to_numpy()
        if np.allclose(read, column.numbers.values, rtol=1e-12, atol=0, equal_nan=True):
            return numbers
    raise InputError(
        f"The numbers in {quote(column.name)} cannot be read past the in-memory limits. "
        "Save them with no percent signs, brackets or thousands separators."
    )
