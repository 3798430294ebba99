"""What a table was read from, before anything in it was skipped, split or turned into text."""

import datetime as dt
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import pyarrow as pa

from .dialect import Dialect

_TYPES = {
    frozenset({bool}): pa.bool_(),
    frozenset({int}): pa.int64(),
    frozenset({float}): pa.float64(),
    frozenset({int, float}): pa.float64(),
    frozenset({dt.date}): pa.date32(),
    frozenset({dt.time}): pa.time64("us"),
    frozenset({dt.datetime}): pa.timestamp("ms"),
    frozenset({list}): None,
    frozenset({dict}): None,
}


@dataclass(frozen=True)
class Text:
    """Some whole `rows` of delimited text, as UTF-8. The file has other rows `above` them.

    Rows should have `width` cells, and the header has `unnamed` fewer. The file begins with
    `start`, which is any byte-order mark and `sep=` line, and its bytes are in `codec`.
    """

    content: bytes
    dialect: Dialect
    rows: int
    above: int
    width: int
    unnamed: int
    start: str
    codec: str = "utf-8"


@dataclass(frozen=True)
class Original:
    """The cells of a table as its file had them.

    `parts` gives the table's rows and then its `footer`, with the types that they had.

    A grid's `names` are as its header has them, or None if it has none; other parts have their own.
    The `headers` are the header and its repeats. Rows are numbered as the table's are.
    The parts lack `skipped` rows: titles, blank rows and those repeats.
    `beside` are the columns that the file's folders name.
    """

    parts: Callable[[], Iterable[pa.Table]]
    names: Sequence[str] | None = ()
    headers: tuple[int, ...] = ()
    footer: tuple[int, ...] = ()
    skipped: int = 0
    text: Text | None = None
    beside: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, cells: pa.Table) -> "Original":
        return cls(lambda: [cells])


def typed_array(values: Sequence[object]) -> pa.Array:
    """Return Python's values as a column. Mixed kinds become text, or Arrow would bend them."""
    kinds = frozenset(map(type, values)) - {type(None)}
    if kinds == {dt.date, dt.datetime}:
        # A workbook gives midnight as a date.
        midnight = dt.time()
        return typed_array(
            [dt.datetime.combine(v, midnight) if type(v) is dt.date else v for v in values]
        )
    if kinds in _TYPES:
        with suppress(pa.ArrowException, OverflowError, UnicodeError):
            cells = pa.array(values, _TYPES[kinds])
            # Parquet cannot hold a record that has no fields.
            if "struct<>" not in str(cells.type):
                return cells
    return pa.array(map(as_text, values), pa.large_string(), size=len(values))


def as_text(value: object) -> str | None:
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False, default=str)
    return None if value is None else str(value).encode(errors="replace").decode()
