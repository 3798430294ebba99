"""Parquet files."""

import json
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import parquet

from ...errors import InputError
from .. import limits
from ..table import TEXT, Table
from .grid import named_table


def read_parquet(data: bytes) -> Table:
    try:
        file = parquet.ParquetFile(pa.BufferReader(data))
        about = file.metadata
        limits.check_shape(about.num_rows, about.num_columns)
        groups = (about.row_group(index) for index in range(about.num_row_groups))
        limits.check_bytes(sum(group.total_byte_size for group in groups), "once unpacked")
        batches, size = [], 0
        # The stated size is of the encoded pages; repeated text grows far past it.
        for batch in file.iter_batches():
            batches.append(batch)
            size += batch.nbytes
            limits.check_bytes(size, "once unpacked")
        cells = pa.Table.from_batches(batches, file.schema_arrow)
    except (pa.ArrowException, OSError) as error:
        raise InputError(
            "The Parquet file is damaged or incomplete. Export or copy it again."
        ) from error
    return from_arrow(cells)


def from_arrow(cells: pa.Table) -> Table:
    while any(pa.types.is_struct(field.type) for field in cells.schema):
        cells = cells.flatten()
    columns = [_plain(column) for column in cells.columns]
    table = named_table(pa.table(columns, names=cells.column_names), cells.column_names)
    index = frozenset(name for name in table.names if name.startswith("__index_level_"))
    return replace(table, index_columns=index)


def _plain(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Integers and doubles as they are, and everything else as text."""
    kind = column.type
    if pa.types.is_integer(kind) or pa.types.is_float64(kind):
        return column
    try:
        if pa.types.is_nested(kind):
            comma, nothing = pa.scalar(",", TEXT), pa.scalar("", TEXT)
            items = pc.binary_join(column.cast(pa.large_list(TEXT)), comma)
            brackets = pa.scalar("[", TEXT), pa.scalar("]", TEXT)
            return pc.binary_join_element_wise(brackets[0], items, brackets[1], nothing).fill_null(
                ""
            )
        # As text, a 32-bit 0.7 stays 0.7; widened, it would fall just under a threshold of 0.7.
        return column.cast(TEXT).fill_null("")
    except pa.ArrowException:
        cells = column.to_pylist()
        if pa.types.is_map(kind):
            cells = [pairs and {str(key): value for key, value in pairs} for pairs in cells]
        texts = ["" if cell is None else json.dumps(cell, default=str) for cell in cells]
        return pa.chunked_array([texts], TEXT)
