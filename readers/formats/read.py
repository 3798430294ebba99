"""From a file's bytes to a table. The format is told from the content, not the name."""

import re
from dataclasses import replace
from os import PathLike
from pathlib import Path

from cutline.metrics.errors import InputError, quote
from cutline.readers import limits
from cutline.readers.original import Original
from cutline.readers.table import Table

from .archives import unpacked
from .arrays import is_numpy, read_numpy
from .folder import read_folder
from .matrix import orient_matrix
from .nested import spread_nested
from .parquet import read_parquet
from .text import FORMATS, read_text
from .workbook import read_workbook

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
NOT_TEXT = (*_WORKBOOKS, b"PAR1", b"\x93NUMPY")


def read_table(
    source: bytes | str | PathLike[str],
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    matrix_rows: str | None = None,
) -> Table:
    """Read a file, given by its path or as its bytes, or a folder of a table's parts.

    `matrix_rows` says whether a confusion matrix has the "true" or "predicted" classes in its rows.
    """

    def read(data: bytes, sheet: str | None, headerless: bool = False) -> Table:
        return replace(read_bytes(data, encoding, sheet, headerless), original=None)

    if not isinstance(source, bytes) and Path(source).is_dir():
        return read_folder(Path(source), lambda part, bare: [read(read_file(part), None, bare)])
    data = source if isinstance(source, bytes) else read_file(source)
    return orient_matrix(read(data, sheet), matrix_rows)


def read_bytes(
    data: bytes, encoding: str | None, sheet: str | None, headerless: bool = False
) -> Table:
    limits.check_bytes(len(data))
    data = unpacked(data)
    if data.startswith(b"PAR1"):
        table = read_parquet(data)
    elif is_numpy(data):
        table = read_numpy(data)
    elif re.match(rb"\x80[\x02-\x05]", data):
        raise InputError(
            f"The file is a pickle, and opening one could run code. Save it as {FORMATS}."
        )
    elif data.startswith(_WORKBOOKS):
        table = read_workbook(data, sheet)
    else:
        limits.reserve(len(data))
        [table] = read_text([data], encoding, headerless=headerless)
    return spread_nested(replace(table, original=table.original or Original.of(table.cells)))


def read_file(path: str | PathLike[str]) -> bytes:
    try:
        limits.check_bytes(Path(path).stat().st_size)
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(
            f"Cannot open {quote(path, 200)}: {error.strerror}. Give the path of a {FORMATS} file."
        ) from error
