"""A file of any size as a run of tables, each small enough to hold."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import pyarrow as pa
from pyarrow import parquet

from cutline.metrics.errors import InputError, quote

from ..table import Table
from .archives import without_gzip
from .folder import is_parquet, tables_in
from .matrix import oriented
from .nested import spread_nested
from .parquet import from_arrow
from .read import NOT_TEXT, read_bytes, read_file
from .text import read_text

# A smaller file is read whole.
WHOLE_BYTES = 100_000_000
_PIECE_BYTES, _PIECE_ROWS = 2**24, 2**17


def pieces(path: Path, *, encoding: str | None = None, sheet: str | None = None) -> Iterator[Table]:
    """Parquet, delimited text and JSON Lines are streamed, and any other format is read whole."""

    def of_file(part: Path, headerless: bool = False) -> Iterator[Table]:
        if not (part.is_file() and _is_large(part)):
            yield oriented(read_bytes(read_file(part), encoding, sheet, headerless), None)
        elif is_parquet(part):
            with parquet.ParquetFile(part) as batches:
                for batch in batches.iter_batches(_PIECE_ROWS):
                    yield spread_nested(from_arrow(pa.Table.from_batches([batch])))
        else:
            with part.open("rb") as file:
                blocks = _blocks(without_gzip(file))
                yield from map(spread_nested, read_text(blocks, encoding, headerless=headerless))

    try:
        yield from tables_in(path, of_file) if path.is_dir() else of_file(path)
    except (OSError, EOFError, zlib.error, pa.ArrowException) as error:
        raise InputError(
            f"Cannot read {quote(path, 200)}: {quote(error, 200)}. Export or copy it again."
        ) from error


def _is_large(path: Path) -> bool:
    if is_parquet(path):
        return bool(parquet.read_metadata(path).num_rows > _PIECE_ROWS)
    with path.open("rb") as packed:
        is_text = not (file := without_gzip(packed)).read(8).startswith(NOT_TEXT)
        file.seek(WHOLE_BYTES)
        return is_text and bool(file.read(1))


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    """Whole lines. A short end joins the block before it, so that a footer has its table."""
    block = b""
    while following := file.read(_PIECE_BYTES) + file.readline(_PIECE_BYTES):
        if block and len(following) >= _PIECE_BYTES:
            yield block
            block = b""
        block += following
    yield block
