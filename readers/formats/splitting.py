"""Splitting delimited text into cells, whichever way it treats quotation marks."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import csv as arrow_csv

from cutline.metrics.core.arrays import Ints
from cutline.metrics.errors import InputError

from .. import limits
from ..table import TEXT
from .grid import text_grid

_BLOCK_BYTES, _CACHED_BYTES = 2**21, 2**20
_CR, _LF = b"\r\n"

csv.field_size_limit(max(csv.field_size_limit(), 3 * limits.MOST_ROW_BYTES))


@dataclass(frozen=True)
class Dialect:
    """How cells are parted and quoted. Spark `escape`s a quotation mark with a backslash."""

    delimiter: str
    quoted: bool = True
    escape: str | None = None

    @classmethod
    def of(cls, text: bytes, delimiter: str) -> "Dialect":
        """The standard one, unless a quoted cell goes on after a backslash and a mark."""
        end = re.escape(delimiter) + "\r\n"
        escaped = rf'"(?<![^{end}]")[^"]*\\"[^"{end}]'.encode()
        is_spark = b"\\" in text and b'\\"' in text and re.search(escaped, text)
        return cls(delimiter, escape="\\" if is_spark else None)

    def rows(self, text: bytes, *, strict: bool = False) -> Any:
        return csv.reader(
            io.TextIOWrapper(io.BytesIO(text), "utf-8", "ignore", newline=""),
            delimiter=self.delimiter,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            escapechar=self.escape,
            strict=strict,
        )

    def in_whole_rows(self, blocks: Iterable[bytes]) -> Iterator[tuple[bytes, bool]]:
        """The blocks, cut again so that none ends inside a row; and whether each is the last."""
        rest = b""
        for block, following in pairwise(chain(blocks, [b""])):
            text = rest + block
            end = self._end_of_rows(text) if following else len(text)
            if end:
                yield text[:end], not following
            rest = text[end:]

    def places(self, text: bytes) -> Iterator["Places"]:
        """Where the cells are in whole rows of text, for a few rows at a time."""
        is_plain = not self.quoted or b'"' not in text
        is_paired = is_plain or _is_well_quoted(text, self.delimiter)
        whole, start, size = np.frombuffer(text, np.uint8), 0, _CACHED_BYTES
        while start < len(text):
            codes = whole[start : start + size]
            is_end = codes == _CR
            is_end[1:] |= (codes[1:] == _LF) & ~is_end[:-1]
            is_end[0] |= codes[0] == _LF
            ends = np.flatnonzero(is_end | (codes == ord(self.delimiter)))
            if self.escape or not is_plain:
                marks = self._marks(codes, is_paired=is_paired)
                ends = ends[np.searchsorted(marks, ends, "right") & 1 == 0]
            last, ends = np.flatnonzero(is_end[ends]), ends + start
            after = ends + 1
            following = whole.take(after[last], mode="clip")
            after[last] += (whole[ends[last]] == _CR) & (following == _LF)
            if start + size >= len(text) and not (len(last) and after[last[-1]] == len(text)):
                last = np.append(last, len(ends))
                ends, after = np.append(ends, len(text)), np.append(after, len(text))
            if not len(last):
                size *= 2
                continue
            cells = last[-1] + 1
            yield Places(np.append(start, after[: cells - 1]), ends[:cells], last, after[last[-1]])
            start = int(after[last[-1]])

    def _marks(self, codes: NDArray[np.uint8], *, is_paired: bool) -> Ints:
        """Where each stretch starts and ends in which delimiters and line breaks are text."""
        if is_paired and not self.escape:
            return np.flatnonzero(codes == ord('"'))
        opening = rf'(?<![^{re.escape(self.delimiter)}\r\n])"'
        escaped = rf'(?s)\\.|{opening}(?:[^"\\]++|\\.|"")*+"?'
        pattern = escaped if self.escape else rf'{opening}(?:[^"]++|"")*+"?'
        found = re.finditer(pattern.encode(), codes.data)
        return np.fromiter(chain.from_iterable(map(re.Match.span, found)), np.intp)

    def _end_of_rows(self, text: bytes) -> int:
        end = text.rfind(b"\n") + 1 or text.rfind(b"\r", 0, -1) + 1
        if not self.quoted or b'"' not in text:
            return end
        # Mostly, a line with an even number of marks above it starts a row.
        even, marks = end, count(text[:end], '"')
        while marks % 2:
            line = text.rfind(b"\n", 0, even - 1) + 1
            even, marks = line, marks - text.count(b'"', line, even)
        if even and _is_well_quoted(text[:even], self.delimiter):
            return even
        inside = r'[^"\\]++|\\.' if self.of(text, self.delimiter).escape else '[^"]++'
        other = rf"[^{re.escape(self.delimiter)}\r\n]"
        row = rf'(?:[^"\r\n]++|(?<={other})"|"(?:{inside}|"")*+")*+[\r\n]'
        rows = re.compile(f"(?s)(?:{row})*+".encode()).match(text, 0, end)
        # A mark that is still open past the longest row is a stray one.
        return rows.end() if rows and end - rows.end() < limits.MOST_ROW_BYTES else end


@dataclass(frozen=True)
class Places:
    """Each cell's bytes, with any quotation marks; each row's `last` cell; where they `stop`."""

    starts: Ints
    ends: Ints
    last: Ints
    stop: int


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
    """Every row as `width` cells of text, the numbers of the rows that had more, and the dialect.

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
    if len(split) < lines and not _is_well_quoted(text, delimiter):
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
    """The likeliest reading, unless another makes more rows fit and none fewer."""
    best = _split(text, Dialect.of(text, delimiter), width)
    others = []
    # Some escapes show only in how the rows fit, and plain TSV does not quote at all.
    if (best.ragged or len(best) < lines) and b'\\"' in text:
        others.append(Dialect(delimiter, escape=None if best.dialect.escape else "\\"))
    if len(best) < lines and width > 1:
        others.append(Dialect(delimiter, quoted=False))
    for dialect in others:
        # A trial on the start spares most files a second reading of the whole.
        start = text[: text.find(b"\n", _BLOCK_BYTES) + 1] if not best.ragged else b""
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
            block_size=_BLOCK_BYTES if on_ragged is None else limits.MOST_ROW_BYTES,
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


def count(text: bytes, character: str) -> int:
    # A piece at a time stays in the processor's cache, and beats bytes.count severalfold.
    codes = np.frombuffer(text, np.uint8)
    pieces = (codes[start : start + 2**18] for start in range(0, len(codes), 2**18))
    return sum(int(np.count_nonzero(piece == ord(character))) for piece in pieces)


def _is_well_quoted(text: bytes, delimiter: str) -> bool:
    """Whether quotation marks only ever open and close whole cells. Far quicker than parsing."""
    codes, seen = np.frombuffer(text, np.uint8), 0
    may_adjoin = np.isin(np.arange(256), list(f'{delimiter}"\r\n'.encode()))
    for start in range(0, len(codes), _BLOCK_BYTES):
        marks = start + np.flatnonzero(codes[start : start + _BLOCK_BYTES] == ord('"'))
        outside = marks + np.where((seen + np.arange(len(marks))) % 2, 1, -1)
        if not may_adjoin[codes.take(outside, mode="clip")].all():
            return False
        seen += len(marks)
    return seen % 2 == 0


def _refuse_unclosed_quote(text: bytes, dialect: Dialect, above: int) -> None:
    """A stray quotation mark would silently swallow the rows below it into one cell."""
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
