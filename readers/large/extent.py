"""Whether a file is past the in-memory limits, found without reading it into memory."""

from functools import partial
from os import PathLike
from pathlib import Path

import pyarrow as pa
from pyarrow import parquet

from cutline.readers import limits
from cutline.readers.formats.delimited import width_of
from cutline.readers.formats.folder import is_parquet, parts_of

_TEXT_SUFFIXES = {".csv", ".tsv", ".txt"}
_PIECE_BYTES = 2**20


def is_beyond_memory(path: str | PathLike[str]) -> bool:
    """Return whether this is Parquet or delimited text, or a folder of it, past the limits."""
    path = Path(path)
    try:
        extents = [_extent(part) for part in (parts_of(path) if path.is_dir() else [path])]
    except (OSError, pa.ArrowException):
        # The reader says what is wrong with the file.
        return False
    rows, size = (sum(extent[index] for extent in extents) for index in (0, 2))
    width = max(extent[1] for extent in extents)
    return size > limits.MOST_BYTES or rows > limits.MOST_ROWS or rows * width > limits.MOST_CELLS


def _extent(path: Path) -> tuple[int, int, int]:
    """Return the rows, columns and bytes of a file that could be counted."""
    if not path.is_file():
        return 0, 0, 0
    if is_parquet(path):
        about = parquet.read_metadata(path)
        unpacked = sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups))
        return about.num_rows, about.num_columns, max(unpacked, path.stat().st_size)
    return _text_extent(path) if path.suffix.lower() in _TEXT_SUFFIXES else (0, 0, 0)


def _text_extent(path: Path) -> tuple[int, int, int]:
    size = path.stat().st_size
    # A row or a cell takes at least one byte, so only sizes in between need counting.
    if not min(limits.MOST_ROWS, limits.MOST_CELLS) < size <= limits.MOST_BYTES:
        return 0, 0, size
    with path.open("rb") as file:
        start = file.read(_PIECE_BYTES)
        file.seek(0)
        rows = sum(piece.count(b"\n") for piece in iter(partial(file.read, _PIECE_BYTES), b""))
    # Without its null bytes, UTF-16 shows its delimiters too.
    return rows - 1, width_of(start.replace(b"\0", b"")), size
