"""Numbers as people write them: decimal commas, thousands separators, percentages."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cutline.metrics.core.arrays import Bools, Floats, complement, hundredths
from cutline.metrics.core.labels import NARROW

from .chunks import map_chunks

MISSING_MARKS = frozenset(
    {"", "?", ".", "--", "nan", "<na>", "\\n", "#n/a", "#div/0!", "#value!", "#ref!", "#num!"}
    | {"#name?", "#null!"}
)
# These can be the names of classes too.
MISSING_WORDS = MISSING_MARKS | {"na", "n/a", "null", "none", "nil", "missing", "unknown", "-"}

# Spaces and apostrophes group thousands; Weka stars the predicted class's probability;
# exports for Excel write ="0.5".
_DECORATION = "[\\s\u00a0\u2009\u202f\u200b\ufeff'’\"*$€£¥=]"
_STOP = r"([\d%])[.,;!。]+$"
_MINUS = r"^(?:[−–](.*)|\((.*)\))$"
_EXPONENT = r"(?:[eE][+-]?\d+)?"


def _written_with(decimal: str, thousands: str) -> str:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{thousands}]\d{{2,3}})*[{thousands}]\d{{3}})"
    return rf"^[+-]?(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+){_EXPONENT}$"


_WITH_POINT, _WITH_COMMA = _written_with(".", ","), _written_with(",", ".")
_INFINITE = r"(?i)^[+-]?(?:inf|infinity)$"


@dataclass(frozen=True)
class Numbers:
    """A column as float64, with NaN where a cell is not a number.

    `unsure` is the position of a cell such as 1,234 that nothing else explains.
    """

    values: Floats
    conversions: tuple[str, ...] = ()
    unsure: int | None = None


def _undecorated(text: str) -> str:
    bare = re.sub(_STOP, r"\1", re.sub(_DECORATION, "", text.translate(NARROW)))
    bare = re.sub(_MINUS, r"-\1\2", bare)
    return bare.replace("−", "-").removesuffix("%")


def looks_numeric(text: str) -> bool:
    bare = _undecorated(text)
    return any(
        re.match(pattern, bare, re.ASCII) for pattern in (_WITH_POINT, _WITH_COMMA, _INFINITE)
    )


def looks_fractional(text: str) -> bool:
    return looks_numeric(text) and bool(re.search(r"[.,]\d*[1-9]|%", text))


def decimal_mark(columns: Sequence[Sequence[str]]) -> str | None:
    """Return the mark that most of the cells which can be read only one way use."""
    bare = [[_undecorated(text) for text in column] for column in columns]
    lead = sum(
        bool(re.match(_WITH_POINT, text)) - bool(re.match(_WITH_COMMA, text))
        for column in bare
        for text in column
    )
    if lead:
        return "." if lead > 0 else ","
    return "." if any(groups_thousands(column, ",") for column in bare) else None


def groups_thousands(texts: Sequence[str], mark: str) -> bool:
    """Return whether the mark groups thousands, as in 3.236 beside 850."""
    grouped = any(re.fullmatch(rf"[1-9]\d?[{mark}]\d{{3}}", text) for text in texts)
    whole = [len(text) for text in texts if text.isdigit()]
    return grouped and max(whole, default=0) == 3


def parse_numbers(cells: pa.ChunkedArray, decimal: str | None = None) -> Numbers:
    """Read each cell. `decimal` is the file's mark, for columns that do not show their own."""
    if not pa.types.is_large_string(cells.type):
        return Numbers(_to_floats(cells))
    with suppress(pa.ArrowInvalid):
        return _parse_plain(cells, decimal)
    if not pc.any(pc.match_substring_regex(cells, r"(?i)\pN|inf")).as_py():
        return Numbers(np.full(len(cells), np.nan))
    return _parse_written(cells, decimal)


def _parse_plain(cells: pa.ChunkedArray, decimal: str | None) -> Numbers:
    """Parse cells that are empty or bare numbers, far quicker than `_parse_written` does."""

    def parse(chunk: pa.Array) -> pa.Array:
        # With the marks swapped, a point that may group thousands fails to parse.
        chunk = _swap_marks(chunk) if decimal == "," else chunk
        lengths = pc.binary_length(chunk)
        if pc.min(lengths).as_py() == 0:
            chunk = pc.if_else(pc.equal(lengths, 0), None, chunk)
        return chunk.cast(pa.float64())

    values = _to_floats(map_chunks(cells, parse))
    has_commas = decimal == "," and bool(np.any(values > np.floor(values)))
    return Numbers(values, ("decimal commas",) if has_commas else ())


def _swap_marks(cells: pa.Array) -> pa.Array:
    valid, offsets, text = cells.buffers()
    codes = np.frombuffer(text or b"", np.uint8)
    # The two marks differ in one bit.
    bit = np.uint8(ord(",") ^ ord("."))
    swapped = pa.py_buffer(codes ^ (((codes | bit) == ord(".")).view(np.uint8) * bit))
    return pa.Array.from_buffers(
        cells.type, len(cells), [valid, offsets, swapped], offset=cells.offset
    )


def _to_floats(cells: pa.ChunkedArray) -> Floats:
    return np.asarray(cells.cast(pa.float64(), safe=False).to_numpy(), float)


def normalize_width(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Convert full-width digits and letters. Other cells stay, or 10² would be 102."""
    is_wide = pc.match_substring_regex(cells, "[\uff01-\uff5e]")
    if not pc.any(is_wide).as_py():
        return cells
    return pc.if_else(is_wide, pc.utf8_normalize(cells, "NFKC"), cells)


def _parse_written(cells: pa.ChunkedArray, decimal: str | None) -> Numbers:
    bare = pc.replace_substring_regex(normalize_width(cells), _DECORATION, "")
    bare = pc.replace_substring_regex(bare, _STOP, r"\1")
    bare = pc.replace_substring(pc.replace_substring_regex(bare, _MINUS, r"-\1\2"), "−", "-")
    percent = pc.ends_with(bare, "%").to_numpy()
    bare = pc.utf8_rtrim(bare, "%")
    point, comma = _matching(bare, _WITH_POINT), _matching(bare, _WITH_COMMA)
    either_way = point & comma & _matching(bare, "[.,]")

    lead = int(point.sum()) - int(comma.sum())
    mark = "." if lead > 0 else "," if lead < 0 else decimal
    read_as_comma = comma & (~point | (either_way & (mark == ",")))
    undotted = pc.replace_substring(pc.replace_substring(bare, ".", ""), ",", ".")
    plain = pc.if_else(read_as_comma, undotted, pc.replace_substring(bare, ",", ""))
    readable = point | comma | _matching(bare, _INFINITE)
    values = _to_floats(pc.if_else(readable, plain, None))
    if (percent := percent & readable).any():
        # Beside 45%, a bare 0.3 is a share, but a bare 30 has only lost its sign.
        unsigned = values[readable & ~percent]
        if 2 * np.sum(unsigned > 1) > len(unsigned):
            percent = readable
        values = np.where(percent, hundredths(values), values)

    has_comma = _matching(bare, ",")
    grouped = np.where(read_as_comma, _matching(bare, "[.]"), point & has_comma)
    conversions = {
        "decimal commas": read_as_comma & has_comma,
        "thousands separators": grouped,
        "percentages (50% is 0.5)": percent,
    }
    unsure = either_way & has_comma & (mark is None)
    return Numbers(
        values,
        tuple(name for name, rows in conversions.items() if rows.any()),
        int(unsure.argmax()) if unsure.any() else None,
    )


def complement_in_order(probabilities: Floats) -> Floats:
    """Return 1 - p, keeping tiny values, which would all become 1, a last bit apart."""
    result, tiny = complement(probabilities), np.flatnonzero(probabilities < 1e-6)
    _, first, which = np.unique(probabilities[tiny], return_index=True, return_inverse=True)
    steps = np.arange(len(first))
    falling = np.minimum.accumulate(result[tiny[first]].view(np.int64) + steps) - steps
    result[tiny] = falling.view(np.float64)[which]
    return result


def _matching(cells: pa.ChunkedArray, pattern: str) -> Bools:
    return np.asarray(pc.match_substring_regex(cells, pattern).to_numpy(), bool)
