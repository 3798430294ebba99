"""A file of any size as a run of tables, each small enough to hold."""

import io
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO

import pyarrow as pa
from pyarrow import parquet

from cutline.metrics.errors import InputError, quote
from cutline.readers.original import Original
from cutline.readers.table import Table

from .archives import without_gzip
from .folder import is_parquet, tables_in
from .matrix import orient_matrix
from .nested import spread_nested
from .parquet import from_arrow, in_batches
from .read import NOT_TEXT, read_bytes, read_file
from .text import read_text

# A smaller file is read whole.
WHOLE_BYTES = 100_000_000
_PIECE_BYTES, _PIECE_ROWS = 2**24, 2**17


def pieces(
    source: Path | bytes, *, encoding: str | None = None, sheet: str | None = None
) -> Iterator[Table]:
    """Yield tables: Parquet, delimited text and JSON Lines in pieces, other formats whole."""

    def of_file(part: Path | bytes, headerless: bool = False) -> Iterator[Table]:
        if not _is_large(part):
            data = part if isinstance(part, bytes) else read_file(part)
            yield orient_matrix(read_bytes(data, encoding, sheet, headerless), None)
            return
        with _opened(part) as file:
            if is_parquet(part):
                for cells in in_batches(file, _PIECE_ROWS):
                    yield spread_nested(replace(from_arrow(cells), original=Original.of(cells)))
            else:
                blocks = _blocks(without_gzip(file))
                yield from map(spread_nested, read_text(blocks, encoding, headerless=headerless))

    try:
        if isinstance(source, Path) and source.is_dir():
            yield from tables_in(source, of_file)
        else:
            yield from of_file(source)
    except (OSError, EOFError, zlib.error, pa.ArrowException) as error:
        name = quote(source, 200) if isinstance(source, Path) else "the file"
        raise InputError(
            f"Cannot read {name}: {quote(error, 200)}. Export or copy it again."
        ) from error


def _opened(source: Path | bytes) -> IO[bytes]:
    return io.BytesIO(source) if isinstance(source, bytes) else source.open("rb")


def _is_large(source: Path | bytes) -> bool:
    if isinstance(source, Path) and not source.is_file():
        return False
    with _opened(source) as packed:
        if is_parquet(source):
            return bool(parquet.read_metadata(packed).num_rows > _PIECE_ROWS)
        is_text = not (file := without_gzip(packed)).read(8).startswith(NOT_TEXT)
        file.seek(WHOLE_BYTES)
        return is_text and bool(file.read(1))


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    """Yield whole lines. A short end joins the block before, so a footer has its table."""
    block = b""
    while following := file.read(_PIECE_BYTES) + file.readline(_PIECE_BYTES):
        if block and len(following) >= _PIECE_BYTES:
            yield block
            block = b""
        block += following
    yield block
