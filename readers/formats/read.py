"""From a file's bytes to a table. The format is told from the content, not the name."""

import re
from codecs import BOM_UTF8
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path

import charset_normalizer

from cutline.metrics.errors import InputError, Note, quote

from .. import limits
from ..table import Table
from .archives import unpacked
from .arff import looks_like_arff, read_arff
from .arrays import is_numpy, read_numpy
from .delimited import read_delimited
from .folder import read_folder
from .matrix import oriented, without_brackets
from .nested import spread_nested
from .parquet import read_parquet
from .records import looks_like_json, read_json
from .workbook import read_workbook

# Left to choose among all code pages, the detector garbles short Western European files.
_ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DOCUMENTS = (b"%PDF", b"<?xml", b"<!DOCTYPE", b"<html")
_FORMATS = "CSV, TSV, Excel, Parquet, JSON or JSON Lines"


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
    if not isinstance(source, bytes) and Path(source).is_dir():
        return read_folder(Path(source), partial(read_table, encoding=encoding))
    data = source if isinstance(source, bytes) else read_file(source)
    limits.check_bytes(len(data))
    data = unpacked(data)
    if data.startswith(b"PAR1"):
        table = read_parquet(data)
    elif is_numpy(data):
        table = read_numpy(data)
    elif re.match(rb"\x80[\x02-\x05]", data):
        raise InputError(
            f"The file is a pickle, and to open one could run code. Save it as {_FORMATS}."
        )
    elif data.startswith(_WORKBOOKS):
        table = read_workbook(data, sheet)
    else:
        table = _read_text(data, encoding)
    return oriented(spread_nested(table), matrix_rows)


def read_file(path: str | PathLike[str]) -> bytes:
    try:
        limits.check_bytes(Path(path).stat().st_size)
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(
            f"Cannot open {quote(path, 200)}: {error.strerror}. Give the path of a {_FORMATS} file."
        ) from error


def _read_text(data: bytes, named: str | None) -> Table:
    limits.reserve(len(data))
    text, encoding = _as_utf8(data, named)
    if not text or text.isspace():
        raise InputError(
            "The file is empty. Give one row for each case, with its true class and its score."
        )
    start = text[:4096]
    # One null character is dirt in a cell; many mean that the file is not text.
    if 100 * start.count(0) > len(start) or start.startswith(_DOCUMENTS):
        raise _not_a_table()
    if looks_like_arff(text):
        table = read_arff(text.decode())
    else:
        text = without_brackets(text)
        table = read_json(text.decode()) if looks_like_json(text[:4096]) else read_delimited(text)
    notes = () if encoding == "UTF-8" else (Note("encoding", f"Read the text as {encoding}."),)
    guessed = (("encoding", encoding),) if not named and encoding == _ENCODINGS["cp1252"] else ()
    return replace(table, notes=notes + table.notes, encoding=encoding, code_pages=guessed)


def _as_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text as the UTF-8 that Arrow parses, and the name of the encoding that it came in."""
    if encoding is None:
        match = charset_normalizer.from_bytes(
            data,
            cp_isolation=list(_ENCODINGS),
            # A table is not prose, so how language-like it reads must not count.
            threshold=10,
            language_threshold=2,
            steps=1,
            chunk_size=1,
            preemptive_behaviour=False,
        ).best()
        if match is None and b"\0" in data[:4096]:
            raise _not_a_table()
        if match is None:
            raise InputError(
                f"The text is not in {', '.join(_ENCODINGS.values())}. Name its encoding.",
                option="encoding",
            )
        text = data if match.encoding == "utf_8" else str(match).encode()
        return text.removeprefix(BOM_UTF8), _ENCODINGS.get(match.encoding, match.encoding)
    try:
        return data.decode(encoding).encode().removeprefix(BOM_UTF8), encoding
    except (LookupError, ValueError) as error:
        raise InputError(
            f"The file cannot be read as {quote(encoding)} ({error}). "
            "Name the encoding that it was saved in, such as utf-8, cp1250 or shift_jis.",
            option="encoding",
        ) from error


def _not_a_table() -> InputError:
    return InputError(
        f"The file is not in a format that Cutline reads. Save it as {_FORMATS}. "
        "If it is such text already, name its encoding, such as utf-16-le."
    )
