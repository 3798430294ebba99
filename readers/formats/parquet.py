"""Parquet files."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import parquet

from cutline.metrics.errors import InputError, Note
from cutline.readers import limits
from cutline.readers.images import holds_images
from cutline.readers.long_texts import LONG, shorten_texts
from cutline.readers.original import Original
from cutline.readers.table import TEXT, Table
from cutline.readers.vocabulary import ROLE, says

from .grid import named_table

# Up to this size a file is simply read. Past it, it is measured first and nothing is kept.
_CHEAP_BYTES = 200_000_000
_BATCH_BYTES, _ROWS_AS_OBJECTS = 50_000_000, 2000
_MOST_ROWS_AT_ONCE, _FEWEST_ROWS_AT_ONCE = 2**20, 64
_ROWS_WITH_LONG_TEXTS = 100
_WIDTHS = {"BOOLEAN": 0, "INT32": 4, "FLOAT": 4, "BYTE_ARRAY": 4}


def read_parquet(data: bytes) -> Table:
    try:
        file = _BoundedFile(data)
        batches = file.batches_within_limit()
        cells = pa.Table.from_batches(map(file.expanded, batches), file.schema)
    except MemoryError:
        raise
    except (pa.ArrowException, OSError) as error:
        raise InputError(
            "The Parquet file is damaged or incomplete. Export or copy it again."
        ) from error
    rows = _ROWS_WITH_LONG_TEXTS if file.full_texts else _MOST_ROWS_AT_ONCE
    original = Original(lambda: in_batches(pa.BufferReader(data), rows))
    table = replace(from_arrow(cells), original=original)
    if not file.full_texts:
        return table
    message = "Long texts that repeat are stored once, and are shortened in very large downloads."
    notes = (*table.notes, Note("texts_shortened", message))
    return replace(table, notes=notes, full_texts=file.full_texts)


def in_batches(source: pa.NativeFile | IO[bytes], rows: int) -> Iterator[pa.Table]:
    """Return the rows in batches, with the file's own types."""
    file = parquet.ParquetFile(source)
    schema = file.schema_arrow
    return (pa.Table.from_batches([batch], schema) for batch in file.iter_batches(rows))


class _BoundedFile:
    """A Parquet file that is measured as it is read.

    The sizes that Parquet states are of its encoded pages, and repeats grow far past them.
    """

    def __init__(self, data: bytes) -> None:
        plain = parquet.ParquetFile(pa.BufferReader(data))
        about, self.full_texts = plain.metadata, dict[str, str]()
        limits.check_shape(about.num_rows, about.num_columns)
        groups = [about.row_group(index) for index in range(about.num_row_groups)]
        chunks = [[group.column(at) for at in range(about.num_columns)] for group in groups]
        every = [chunk for group in chunks for chunk in group]
        least = sum(chunk.num_values * _WIDTHS.get(chunk.physical_type, 8) for chunk in every)
        limits.check_bytes(max(least, sum(g.total_byte_size for g in groups)), "once unpacked")

        paths = Counter(plain.schema.column(at).path for at in range(about.num_columns))
        texts = {f.name for f in plain.schema_arrow if _is_text(f.type) and paths[f.name] == 1}
        delta = {c.path_in_schema for c in every if any("DELTA" in e for e in c.encodings)}
        self._coded = texts - delta
        self._rows = _rows_at_once(c for c in every if c.path_in_schema not in self._coded)
        if self._rows < _MOST_ROWS_AT_ONCE // 16:
            # Each small batch would bring its own copy of a growing dictionary.
            self._coded, self._rows = set(), _rows_at_once(every)
        self._file = parquet.ParquetFile(pa.BufferReader(data), read_dictionary=list(self._coded))
        self.schema = pa.schema(
            field.with_type(TEXT) if field.name in self._coded else field
            for field in self._file.schema_arrow
        )

    def batches_within_limit(self) -> Iterable[pa.RecordBatch]:
        kept, size = [], 0
        for batch in self._batches():
            size += sum(map(_expanded_size, batch.columns))
            limits.check_bytes(size + sum(map(len, self.full_texts.values())), "once unpacked")
            kept.append(batch)
            if size > _CHEAP_BYTES:
                kept.clear()
        limits.reserve(size, self._file.metadata.num_rows)
        return kept if size <= _CHEAP_BYTES else self._batches()

    def _batches(self) -> Iterator[pa.RecordBatch]:
        for group in range(self._file.num_row_groups):
            for batch in self._file.iter_batches(self._rows, [group]):
                columns = map(self._in_short, batch.schema.names, batch.columns)
                yield pa.RecordBatch.from_arrays(list(columns), batch.schema.names)

    def _in_short(self, name: str, cells: pa.Array) -> pa.Array:
        if name not in self._coded or not len(cells.dictionary):
            return cells
        # A vector of scores is yet to be split into columns.
        if says(name, ROLE) and str(cells.dictionary[-1]).rstrip().endswith((")", "]", "}")):
            return cells
        if _expanded_size(cells) < max(10 * cells.dictionary.nbytes, 2 * LONG * len(cells), 10**6):
            return cells
        texts = shorten_texts(cells.dictionary, self.full_texts)
        return pa.DictionaryArray.from_arrays(cells.indices, texts)

    def expanded(self, batch: pa.RecordBatch) -> pa.RecordBatch:
        columns = [
            cells.dictionary.cast(TEXT).take(cells.indices) if name in self._coded else cells
            for name, cells in zip(batch.schema.names, batch.columns, strict=True)
        ]
        return pa.RecordBatch.from_arrays(columns, schema=self.schema)


def _rows_at_once(chunks: Iterable[parquet.ColumnChunkMetaData]) -> int:
    """Return a safe batch size for text. No one cell is larger than its column's pages."""
    sizes = (chunk.total_uncompressed_size for chunk in chunks if "BYTE" in chunk.physical_type)
    rows: int = _BATCH_BYTES // max(sizes, default=1)
    return max(_FEWEST_ROWS_AT_ONCE, min(_MOST_ROWS_AT_ONCE, rows))


def _is_text(kind: pa.DataType) -> bool:
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    return bool(pa.types.is_string(kind) or pa.types.is_large_string(kind))


def _expanded_size(cells: pa.Array) -> int:
    if not (pa.types.is_dictionary(cells.type) and _is_text(cells.type)):
        return int(cells.nbytes)
    lengths = pc.binary_length(cells.dictionary).take(cells.indices)
    return int(pc.sum(lengths).as_py() or 0) + 8 * len(cells)


def from_arrow(cells: pa.Table) -> Table:
    while any(pa.types.is_struct(field.type) for field in cells.schema):
        cells = cells.flatten()
    images = {at: column for at, column in enumerate(cells.columns) if holds_images(column)}
    columns = [
        pc.if_else(column.is_valid(), *pa.array(["(picture)", ""], TEXT))
        if at in images
        else _as_number_or_text(_in_large_chunks(column))
        for at, column in enumerate(cells.columns)
    ]
    table = named_table(pa.table(columns, names=cells.column_names), cells.column_names)
    table = replace(table, images={table.names[at]: column for at, column in images.items()})
    index = frozenset(name for name in table.names if name.startswith("__index_level_"))
    return replace(table, index_columns=index)


def _in_large_chunks(column: pa.ChunkedArray) -> pa.ChunkedArray:
    is_crumbs = column.num_chunks > 1 and column.nbytes < 2**16 * column.num_chunks < 2**31
    return pa.chunked_array([column.combine_chunks()]) if is_crumbs else column


def _as_number_or_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Return integers and doubles as they are, and everything else as text."""
    kind = column.type
    if pa.types.is_integer(kind) or pa.types.is_float64(kind):
        return column
    try:
        if pa.types.is_nested(kind):
            opening, comma, closing, nothing = pa.array(["[", ",", "]", ""], TEXT)
            items = pc.binary_join(column.cast(pa.large_list(TEXT)), comma)
            return pc.binary_join_element_wise(opening, items, closing, nothing).fill_null("")
        # As text, a 32-bit 0.7 stays 0.7; widened, it would fall just under a threshold of 0.7.
        return column.cast(TEXT).fill_null("")
    except pa.ArrowMemoryError:
        raise
    except pa.ArrowException:
        starts = range(0, len(column), _ROWS_AS_OBJECTS)
        pieces = [_as_json(column.slice(at, _ROWS_AS_OBJECTS)) for at in starts]
        return pa.chunked_array(pieces, TEXT)


def _as_json(column: pa.ChunkedArray) -> pa.Array:
    cells = column.to_pylist()
    if pa.types.is_map(column.type):
        cells = [pairs and {str(key): value for key, value in pairs} for pairs in cells]
    return pa.array(["" if cell is None else json.dumps(cell, default=str) for cell in cells], TEXT)
