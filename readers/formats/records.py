"""JSON and JSON Lines."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import chain, islice
from typing import Any

import pyarrow as pa

from cutline.metrics.errors import InputError
from cutline.readers import limits
from cutline.readers.dialect import Dialect
from cutline.readers.original import Original, typed_array
from cutline.readers.table import TEXT, Table

from .grid import named_table, table_of_rows
from .header import SAMPLE_ROWS

_BATCH = 50_000
_VISIBLE = re.compile(r"\S")
# Numbers stay as written, to be read with every other format's.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str)


def looks_like_json(start: bytes) -> bool:
    return bool(re.match(rb'\s*(\{\s*["}]|\[\s*[\[\]{"\d-])', start))


def is_json_lines(start: bytes) -> bool:
    return bool(re.match(rb"\s*\{.*\}\s*\n\s*\{", start))


def read_json(start: bytes, later: Iterable[bytes], *, are_lines: bool = False) -> Iterator[Table]:
    """Yield a table for each block of JSON Lines, or one for a document."""
    try:
        if are_lines or is_json_lines(start):
            for block, _ in Dialect(",", quoted=False).in_whole_rows(chain([start], later)):
                yield _from_items(partial(_values, block))
            return
        yield _from_items(partial(_items, limits.join_blocks(start, later)))
    except json.JSONDecodeError as error:
        raise InputError(
            f"The JSON is not valid on line {error.lineno:,} ({error.msg}). "
            "Correct it or export it again."
        ) from error
    except RecursionError as error:
        raise InputError("The JSON is nested too deeply. Give a flat list of records.") from error


def _items(data: bytes, decoder: json.JSONDecoder) -> Iterator[Any]:
    values = _values(data, decoder)
    first = list(islice(values, 2))
    return iter(_items_in(first[0])) if len(first) == 1 else chain(first, values)


def _values(data: bytes, decoder: json.JSONDecoder) -> Iterator[Any]:
    """Yield one JSON value after another, whether or not each keeps to a line."""
    text, end = data.decode(), 0
    while start := _VISIBLE.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        yield value


def _lists_in(document: dict[str, Any]) -> dict[str, list[Any]]:
    """Return the lists at the top of a document or, failing those, inside its wrappers."""
    lists = {key: value for key, value in document.items() if isinstance(value, list) and value}
    wrappers = {key: value for key, value in document.items() if isinstance(value, dict)}
    inner = {
        f"{key}.{name}": cells
        for key, wrapper in wrappers.items()
        for name, cells in _lists_in(wrapper).items()
    }
    # Many short lists are cells, and a few long ones are columns.
    return lists or (inner if max(map(len, inner.values()), default=0) > len(inner) else {})


def _items_in(document: Any) -> Iterable[Any]:
    """Return the rows of any layout that pandas writes, or of a wrapped list of records."""
    if isinstance(document, list):
        return document
    lists = _lists_in(document)
    if "columns" in lists and "data" in lists and isinstance(lists["data"][0], list):
        names = [_text(name) for name in lists["columns"]]
        return (dict(zip(names, row, strict=False)) for row in lists["data"])
    if lists:
        longest = max(lists.values(), key=len)
        # A much shorter list, such as the classes' names, is not a column.
        columns = {key: cells for key, cells in lists.items() if 2 * len(cells) > len(longest)}
        alone = sum(len(cells) == len(longest) for cells in lists.values()) == 1
        if alone and isinstance(longest[0], dict):
            return longest
        if len({len(cells) for cells in columns.values()}) > 1:
            raise InputError(
                "The JSON's lists differ in length. Give each one value for each case."
            )
        rows = zip(*columns.values(), strict=True)
        return (dict(zip(columns, row, strict=True)) for row in rows)
    if not document or not all(isinstance(value, dict) for value in document.values()):
        return [document]
    inner = list(dict.fromkeys(key for value in document.values() for key in value))
    # Rows outnumber columns, unless numbered keys show which level holds the rows.
    numbered = [all(key.isdigit() for key in keys) for keys in (document, inner)]
    if numbered[0] if numbered[0] != numbered[1] else len(document) > len(inner):
        return list(document.values())
    return ({name: cells.get(key) for name, cells in document.items()} for key in inner)


def _from_items(read: Callable[[json.JSONDecoder], Iterator[Any]]) -> Table:
    items, again = read(_DECODER), partial(read, json.JSONDecoder())
    head = list(islice(items, SAMPLE_ROWS))
    everything = chain(head, items)
    if not any(head) or not all(isinstance(item, list) for item in head):
        table = _from_records(map(_as_record, everything))
        return replace(table, original=Original(cache(lambda: [_typed(again())])))
    width = max(map(len, head))
    limits.check_shape(0, width)
    rows = [([*map(_text, _as_list(item))] + [""] * width)[:width] for item in everything]
    return table_of_rows(rows, lambda: [*map(_as_list, again())])


def _as_record(item: Any) -> dict[str, Any]:
    return item if isinstance(item, dict) else {"value": item}


def _as_list(item: Any) -> list[Any]:
    return item if isinstance(item, list) else [item]


def _typed(items: Iterable[Any]) -> pa.Table:
    records = [*map(_as_record, items)]
    names = dict.fromkeys(chain.from_iterable(records))
    columns = [typed_array([record.get(name) for record in records]) for name in names]
    return pa.table(columns, names=[*map(_text, names)])


def _from_records(records: Iterable[dict[str, Any]]) -> Table:
    flat = (dict(_flattened(record)) for record in records)
    chunks: dict[str, list[pa.Array]] = {}
    rows = 0
    while batch := list(islice(flat, _BATCH)):
        names = dict.fromkeys([*chunks, *(name for record in batch for name in record)])
        limits.check_shape(rows + len(batch), len(names))
        for name in names:
            if name not in chunks:
                chunks[name] = [pa.repeat(pa.scalar("", TEXT), rows)]
            chunks[name].append(pa.array([record.get(name, "") for record in batch], TEXT))
        rows += len(batch)
    cells = pa.table([pa.chunked_array(parts) for parts in chunks.values()], names=list(chunks))
    return named_table(cells, list(chunks))


def _flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{_text(key)}.")
        else:
            yield prefix + _text(key), _text(value)


def _text(value: Any) -> str:
    if isinstance(value, str):
        # JSON can spell half of a surrogate pair, which is not text.
        return value if value.isascii() else value.encode(errors="replace").decode()
    return "" if value is None else json.dumps(value)
