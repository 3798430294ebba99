"""A file of any size as a run of tables, each small enough to hold."""

import gzip
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO, cast

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv
from pyarrow import parquet

from cutline.metrics.errors import InputError, quote

from .. import limits
from ..table import TEXT, Table
from .delimited import first_rows_of
from .folder import parts_of, with_partitions
from .header import find_layout, usable_names
from .nested import spread_nested
from .parquet import from_arrow
from .read import read_table
from .records import looks_like_json

# A smaller file is read whole, with all that the reader can make of its layout.
WHOLE_BYTES = 100_000_000
_START_BYTES, _PIECE_BYTES, _PIECE_ROWS = 2**22, 2**24, 2**17


def pieces(path: Path, *, encoding: str | None = None, sheet: str | None = None) -> Iterator[Table]:
    """Parquet, delimited text and JSON Lines are streamed, and any other format is read whole."""
    try:
        if path.is_dir():
            for part in parts_of(path, with_rows=True):
                for table in pieces(part, encoding=encoding):
                    yield replace(table, cells=with_partitions(table.cells, part, path))
        elif path.is_file() and (streamed := _streamed(path, encoding)) is not None:
            yield from streamed
        else:
            yield read_table(path, encoding=encoding, sheet=sheet)
    except (OSError, EOFError, ValueError, pa.ArrowException) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(
            f"Cannot read {quote(path, 200)}: {quote(error, 200)}. A large file must have the same "
            "cells in every row, and be in UTF-8 unless its encoding is named."
        ) from error


def _opened(path: Path) -> IO[bytes]:
    with path.open("rb") as file:
        is_packed = file.read(2) == b"\x1f\x8b"
    return cast("IO[bytes]", gzip.open(path)) if is_packed else path.open("rb")


def _streamed(path: Path, encoding: str | None) -> Iterator[Table] | None:
    with _opened(path) as file:
        start = file.read(_START_BYTES)
        if start.startswith(b"PAR1") and not isinstance(file, gzip.GzipFile):
            is_large = parquet.read_metadata(path).num_rows > _PIECE_ROWS
            return _of_parquet(path) if is_large else None
        file.seek(WHOLE_BYTES)
        if not file.read(1) or b"\0" in start[:4096]:
            return None
    lines = start[: start.rfind(b"\n") + 1]
    if looks_like_json(start[:4096]):
        return _of_lines(path, encoding) if lines.split(b"\n")[0].strip().endswith(b"}") else None
    return _of_delimited(path, lines, encoding)


def _of_parquet(path: Path) -> Iterator[Table]:
    with parquet.ParquetFile(path) as file:
        for batch in file.iter_batches(_PIECE_ROWS):
            yield spread_nested(from_arrow(pa.Table.from_batches([batch])))


def _of_lines(path: Path, encoding: str | None) -> Iterator[Table]:
    with _opened(path) as file:
        while lines := file.readlines(_PIECE_BYTES):
            records = b",".join(line for line in lines if line.strip())
            yield read_table(b"[%s]" % records, encoding=encoding)


def _of_delimited(path: Path, start: bytes, encoding: str | None) -> Iterator[Table]:
    delimiter, head = first_rows_of(start.decode(encoding or "utf-8-sig").encode())
    layout = find_layout(head)
    written = [""] * len(head[layout.first_data]) if layout.header is None else head[layout.header]
    names = usable_names(written)
    reading = arrow_csv.ReadOptions(
        column_names=names,
        skip_rows=layout.first_data,
        block_size=limits.MOST_ROW_BYTES,
        encoding=encoding or "utf8",
        use_threads=False,
    )
    parsing = arrow_csv.ParseOptions(delimiter=delimiter, newlines_in_values=True)
    converting = arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, TEXT))
    with _opened(path) as file:
        for batch in arrow_csv.open_csv(file, reading, parsing, converting):
            cells = pa.Table.from_batches([batch])
            yield spread_nested(Table(cells, np.arange(len(cells))))
