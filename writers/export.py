"""Tables as CSV that a spreadsheet opens safely."""

import codecs
import io
from collections.abc import Sequence
from contextlib import suppress
from typing import BinaryIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from cutline.metrics.core.arrays import Ints
from cutline.readers.original import as_text
from cutline.readers.table import TEXT

_FORMULA = r"^\s*[=+\-@\t\r]"
# A sign alone stands for no value, and digits may be grouped by spaces or apostrophes.
_NUMBER = r"(?i)^\s*[+-]?(?:[\d.,][\d.,' \x{a0}\x{202f}]*(?:e[+-]?\d+)?%?|inf|infinity)?\s*$"
_MAY_START = np.isin(np.arange(256), list(b"=+-@ \t\r\n\f"))
_CELLS_AT_ONCE, _ROWS_AT_LEAST = 2**20, 2**13


def to_csv(frame: pd.DataFrame) -> bytes:
    """Return UTF-8 with the mark that Excel needs, and a ' before any formula."""
    columns = [
        pa.array(column.astype("string") if column.dtype == object else column)
        for _, column in frame.items()
    ]
    write_header([*map(str, frame.columns)], file := io.BytesIO())
    write_rows(pa.table(columns, names=[""] * len(columns)), file)
    return file.getvalue()


def write_header(names: Sequence[str], file: BinaryIO, delimiter: str = ",") -> int:
    """Start a file as `to_csv` does, and return the number of names that were made safe."""
    file.write(codecs.BOM_UTF8)
    row = pa.table([pa.array([name], TEXT) for name in names], names=list(names))
    return write_rows(row, file, delimiter)


def write_rows(table: pa.Table, file: BinaryIO, delimiter: str = ",") -> int:
    """Write the rows, and return the number of cells that were made safe."""
    changed, step = 0, max(_CELLS_AT_ONCE // max(table.num_columns, 1), _ROWS_AT_LEAST)
    options = csv.WriteOptions(include_header=False, delimiter=delimiter)
    for start in range(0, len(table), step):
        part = table.slice(start, step)
        columns, counts = zip(*map(_writable, part.columns), strict=True)
        csv.write_csv(pa.table(list(columns), names=part.column_names), file, options)
        changed += sum(counts)
    return changed


def _writable(cells: pa.ChunkedArray) -> tuple[pa.ChunkedArray | pa.Array, int]:
    if pa.types.is_primitive(cells.type) or pa.types.is_decimal(cells.type):
        return cells, 0
    return escape_formulas(_as_texts(cells).combine_chunks())


def _as_texts(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    kind = cells.type
    with suppress(pa.ArrowInvalid, pa.ArrowNotImplementedError):
        if not pa.types.is_nested(kind):
            return cells.cast(TEXT)
        # Vectors are common and long, and Arrow writes them many times as fast as Python does.
        is_vector = kind.num_fields == 1 and pa.types.is_floating(kind.field(0).type)
        if is_vector and not pc.list_flatten(cells).null_count:
            opening, comma, closing, nothing = pa.array(["[", ", ", "]", ""], TEXT)
            items = pc.binary_join(cells.cast(pa.large_list(TEXT)), comma)
            return pc.binary_join_element_wise(opening, items, closing, nothing)
    return pa.chunked_array([[*map(as_text, cells.to_pylist())]], TEXT)


def escape_formulas(texts: pa.LargeStringArray) -> tuple[pa.Array, int]:
    """Return the texts with a ' before each formula, and how many of those there were."""
    _, offsets, data = texts.buffers()
    bounds = np.frombuffer(offsets, np.int64, len(texts) + 1, 8 * texts.offset)
    found = formulas_in(data or b"", bounds[:-1], bounds[1:])
    if not len(found):
        return texts, 0
    is_formula = np.zeros(len(texts), bool)
    is_formula[found] = True
    return pc.if_else(is_formula, pc.binary_replace_slice(texts, 0, 0, "'"), texts), len(found)


def formulas_in(data: bytes | pa.Buffer, starts: Ints, ends: Ints) -> Ints:
    """Return which of these stretches of UTF-8, in rising order, a spreadsheet would run."""
    if not len(codes := np.frombuffer(data, np.uint8)):
        return starts[:0]
    # A pattern is slow, so it sees only cells that start as a formula does and go on past digits.
    found = np.flatnonzero(_MAY_START.take(codes.take(starts, mode="clip")) & (starts < ends))
    if not len(found):
        return found
    bounds = np.column_stack([starts[found], ends[found]]).ravel()
    cells = slice_between(data, bounds).take(np.arange(0, len(bounds), 2))
    is_more = pc.not_equal(pc.ascii_rtrim(cells, "0123456789.,"), "-")
    found, cells = found[np.asarray(is_more)], cells.filter(is_more)
    runs, is_number = (pc.match_substring_regex(cells, each) for each in (_FORMULA, _NUMBER))
    return np.compress(np.asarray(pc.and_not(runs, is_number)), found)


def slice_between(data: bytes | pa.Buffer, bounds: Ints) -> pa.Array:
    """Return the text between each bound and the next, without a copy."""
    offsets = pa.py_buffer(bounds.astype(np.int64, copy=False))
    return pa.Array.from_buffers(TEXT, len(bounds) - 1, [None, offsets, pa.py_buffer(data)])
