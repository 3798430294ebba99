"""How delimited text parts and quotes its cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutline.metrics.core.arrays import Ints

from . import limits

BLOCK_BYTES, _CACHED_BYTES = 2**21, 2**20
_CR, _LF = b"\r\n"

csv.field_size_limit(max(csv.field_size_limit(), 3 * limits.MOST_ROW_BYTES))


@dataclass(frozen=True)
class Places:
    """The byte range of each cell with its quotes, each row's `last` cell, and the `stop`."""

    starts: Ints
    ends: Ints
    last: Ints
    stop: int


@dataclass(frozen=True)
class Dialect:
    """A way to part and quote cells. Spark `escape`s a quotation mark with a backslash."""

    delimiter: str
    quoted: bool = True
    escape: str | None = None

    @classmethod
    def of(cls, text: bytes, delimiter: str) -> "Dialect":
        """Return the standard dialect, or Spark's if a cell goes on after an escaped quote."""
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
        """Yield the blocks recut at the ends of rows, and whether each is the last."""
        rest = b""
        for block, following in pairwise(chain(blocks, [b""])):
            text = rest + block
            end = self._end_of_rows(text) if following else len(text)
            if end:
                yield text[:end], not following
            rest = text[end:]

    def places(self, text: bytes) -> Iterator[Places]:
        """Yield the cells' places in whole rows of text, a few rows at a time."""
        is_plain = not self.quoted or b'"' not in text
        is_paired = is_plain or is_well_quoted(text, self.delimiter)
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
        """Return the bounds of each stretch in which delimiters and line breaks are text."""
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
        if even and is_well_quoted(text[:even], self.delimiter):
            return even
        inside = r'[^"\\]++|\\.' if self.of(text, self.delimiter).escape else '[^"]++'
        other = rf"[^{re.escape(self.delimiter)}\r\n]"
        row = rf'(?:[^"\r\n]++|(?<={other})"|"(?:{inside}|"")*+")*+[\r\n]'
        rows = re.compile(f"(?s)(?:{row})*+".encode()).match(text, 0, end)
        # A mark that is still open past the longest row is a stray one.
        return rows.end() if rows and end - rows.end() < limits.MOST_ROW_BYTES else end


def count(text: bytes, character: str) -> int:
    # A piece at a time stays in the processor's cache, and beats bytes.count severalfold.
    codes = np.frombuffer(text, np.uint8)
    pieces = (codes[start : start + 2**18] for start in range(0, len(codes), 2**18))
    return sum(int(np.count_nonzero(piece == ord(character))) for piece in pieces)


def is_well_quoted(text: bytes, delimiter: str) -> bool:
    """Return whether quotation marks only enclose whole cells. Far quicker than parsing."""
    codes, seen = np.frombuffer(text, np.uint8), 0
    may_adjoin = np.isin(np.arange(256), list(f'{delimiter}"\r\n'.encode()))
    for start in range(0, len(codes), BLOCK_BYTES):
        marks = start + np.flatnonzero(codes[start : start + BLOCK_BYTES] == ord('"'))
        outside = marks + np.where((seen + np.arange(len(marks))) % 2, 1, -1)
        if not may_adjoin[codes.take(outside, mode="clip")].all():
            return False
        seen += len(marks)
    return seen % 2 == 0
