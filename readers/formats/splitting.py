"""Splitting delimited text into cells, whichever way it treats quotation marks."""

import csv
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from cutline.metrics.errors import InputError
from cutline.readers import limits
from cutline.readers.dialect import BLOCK_BYTES, Dialect, is_well_quoted
from cutline.readers.table import TEXT

from .grid import text_grid


@dataclass(frozen=True)
class _Split:
    """The rows of the expected width, and the text of the others by row number."""

    dialect: Dialect
    even: pa.Table
    ragged: dict[int, str]

    def __len__(self) -> int:
        return int(self.even.num_rows) + len(self.ragged)


def split_cells(
    text: bytes, delimiter: str, width: int, lines: int, above: int = 0
) -> tuple[pa.Table, tuple[int, ...], Dialect]:
    """Return every row as `width` cells, the numbers of rows with more, and the dialect.

    `above` counts the rows of the file that came before this text.
    """
    try:
        split = _best_split(text, delimiter, width, lines)
    except (pa.ArrowException, ValueError) as error:
        _refuse_unclosed_quote(text, Dialect(delimiter), above)
        if "straddl" in str(error):
            raise InputError(
                f"A row is longer than the limit of {limits.MOST_ROW_BYTES // 10**6} MB. "
                "Shorten its longest cell, or remove that column."
            ) from error
        raise InputError(
            f"The file cannot be read as a table ({error}). Save it again as CSV."
        ) from error
    if len(split) < lines and not is_well_quoted(text, delimiter):
        _refuse_unclosed_quote(text, split.dialect, above)
    if not split.ragged:
        return split.even, (), split.dialect

    cells = list(split.dialect.rows("\n".join(split.ragged.values()).encode()))
    if len(cells) != len(split.ragged):
        cells = [next(split.dialect.rows(row.encode())) for row in split.ragged.values()]
    ragged = dict(zip(split.ragged, cells, strict=True))
    evened = text_grid([(row + [""] * width)[:width] for row in ragged.values()])
    was_ragged = np.zeros(len(split), bool)
    was_ragged[np.array(list(ragged)) - 1] = True
    after_even = split.even.num_rows + was_ragged.cumsum()
    source = np.where(was_ragged, after_even, (~was_ragged).cumsum()) - 1
    overlong = tuple(above + at for at, row in ragged.items() if any(map(str.strip, row[width:])))
    return pa.concat_tables([split.even, evened]).take(source), overlong, split.dialect


def _best_split(text: bytes, delimiter: str, width: int, lines: int) -> _Split:
    """Return the likeliest reading, unless another makes more rows fit and none fewer."""
    best = _split(text, Dialect.of(text, delimiter), width)
    others = []
    # Some escapes show only in how the rows fit, and plain TSV does not quote at all.
    if (best.ragged or len(best) < lines) and b'\\"' in text:
        others.append(Dialect(delimiter, escape=None if best.dialect.escape else "\\"))
    if len(best) < lines and width > 1:
        others.append(Dialect(delimiter, quoted=False))
    for dialect in others:
        # A trial on the start spares most files a second reading of the whole.
        start = text[: text.find(b"\n", BLOCK_BYTES) + 1] if not best.ragged else b""
        with suppress(pa.ArrowInvalid):
            if start:
                _split(start, dialect, width, most_ragged=1)
            other = _split(text, dialect, width, most_ragged=len(best.ragged))
            best = other if other.even.num_rows > best.even.num_rows else best
    return best


def _split(text: bytes, dialect: Dialect, width: int, most_ragged: float = np.inf) -> _Split:
    ragged: dict[int, str] = {}

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        ragged[row.number] = row.text
        return "skip" if len(ragged) <= most_ragged else "error"

    # Arrow numbers the ragged rows only when it reads on one thread, and most files have none.
    with suppress(pa.ArrowInvalid):
        return _Split(dialect, _parse(text, dialect, width, None), {})
    return _Split(dialect, _parse(text, dialect, width, set_aside), ragged)


def _parse(
    text: bytes,
    dialect: Dialect,
    width: int,
    on_ragged: Callable[[arrow_csv.InvalidRow], str] | None,
) -> pa.Table:
    names = [str(position) for position in range(width)]
    return arrow_csv.read_csv(
        pa.BufferReader(text),
        arrow_csv.ReadOptions(
            column_names=names,
            use_threads=on_ragged is None,
            block_size=BLOCK_BYTES if on_ragged is None else limits.MOST_ROW_BYTES,
        ),
        arrow_csv.ParseOptions(
            delimiter=dialect.delimiter,
            quote_char='"' if dialect.quoted else False,
            escape_char=dialect.escape or False,
            newlines_in_values=b'"' in text,
            ignore_empty_lines=False,
            invalid_row_handler=on_ragged,
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, TEXT), check_utf8=False),
    )


def _refuse_unclosed_quote(text: bytes, dialect: Dialect, above: int) -> None:
    """Refuse a stray quotation mark, which would swallow the rows below into one cell."""
    reader = dialect.rows(text, strict=True)
    while True:
        first_line = reader.line_num + 1
        with suppress(csv.Error):
            if next(reader, None) is None:
                return
            continue
        if reader.line_num > first_line:
            raise InputError(
                f"A quotation mark on line {above + first_line:,} is not closed, so the lines "
                "below it run into one cell. Remove the mark or close it."
            )
