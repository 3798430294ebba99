"""Tables as CSV that a spreadsheet opens safely."""

from collections.abc import Iterable
from typing import BinaryIO

import pandas as pd
import pyarrow as pa

_FORMULA = r"\s*[=+\-@\t\r]"
_NUMBER = r"\s*[+-]?[\d.,]+(?:[eE][+-]?\d+)?%?\s*"


def to_csv(frame: pd.DataFrame, *, with_header: bool = True) -> bytes:
    """UTF-8 with the mark that Excel needs; text that would run as a formula gets a leading '."""
    columns = {
        position: column if pd.api.types.is_numeric_dtype(column) else _defused(column)
        for position, (_, column) in enumerate(frame.items())
    }
    header = list(_defused(pd.Series(frame.columns)))
    return (
        pd.DataFrame(columns)
        .to_csv(index=False, header=with_header and header, lineterminator="\r\n")
        .encode("utf-8-sig" if with_header else "utf-8")
    )


def write_csv(tables: Iterable[pa.Table], file: BinaryIO) -> None:
    """As `to_csv`, for tables with the same columns, one after another."""
    for index, table in enumerate(tables):
        content = to_csv(table.to_pandas(types_mapper=pd.ArrowDtype), with_header=index == 0)
        file.write(content)


def _defused(column: "pd.Series[str]") -> "pd.Series[str]":
    text = column.astype("string").fillna("")
    runs = text.str.match(_FORMULA) & ~text.str.fullmatch(_NUMBER)
    return text.mask(runs, "'" + text)
