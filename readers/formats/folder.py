"""A table that was written as a folder of parts, as Spark and the warehouses write one."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pyarrow as pa
from pyarrow import parquet

from cutline.metrics.errors import InputError, Note, counted, quote
from cutline.readers import limits
from cutline.readers.table import TEXT, Table

from .archives import without_gzip
from .delimited import first_rows_of
from .header import find_layout
from .records import is_json_lines, looks_like_json

# Takes a part, and whether it is known to have no header.
Reader = Callable[[Path, bool], Iterable[Table]]
NO_PARTITION = "__HIVE_DEFAULT_PARTITION__"
# What marks each table format. Its folder keeps the files of rows that have been deleted.
_TABLE_FORMATS = {
    "a Delta": "_delta_log",
    "an Iceberg": "metadata/*metadata.json*",
    "a Hudi": ".hoodie",
}


def is_parquet(source: Path | bytes) -> bool:
    if isinstance(source, bytes):
        return source.startswith(b"PAR1")
    with source.open("rb") as file:
        return file.read(4) == b"PAR1"


def parts_of(folder: Path) -> list[Path]:
    """List the Parquet files at any depth, or else part-… files; no hidden or unfinished."""

    def is_data(path: Path) -> bool:
        # A partition's folder, as in _year=2024, may start with any character.
        names = (name for name in path.relative_to(folder).parts if "=" not in name)
        return not any(name.startswith(("_", ".")) for name in names) and path.is_file()

    files = sorted(filter(is_data, folder.rglob("*")))
    parts = [*filter(is_parquet, files)] or [f for f in files if f.name.startswith("part-")]
    if not parts:
        raise InputError(
            f"There is no Parquet file in {quote(folder, 200)}. Give the path of a file."
        )
    for place in {above for part in parts for above in _possible_roots(part, folder)}:
        for kind, mark in _TABLE_FORMATS.items():
            if next(place.glob(mark), None):
                raise InputError(
                    f"{quote(folder, 200)} is {kind} table or a part of one, whose files include "
                    "deleted rows. Export it as plain Parquet, or count it in Spark with "
                    "count_predictions."
                )
    return parts


def _possible_roots(part: Path, folder: Path) -> list[Path]:
    """List the folders from a part up to `folder`, and on through partitions and "data"."""
    top = folder.resolve()
    roots = [top / above for above in part.relative_to(folder).parents]
    while ("=" in top.name or top.name == "data") and top.parent != top:
        roots.append(top := top.parent)
    return roots


def partitions_of(part: Path, folder: Path) -> dict[str, str]:
    """Return the columns in the names of the folders below the one given, such as region=North."""
    pairs = (name.partition("=") for name in part.relative_to(folder).parts[:-1] if "=" in name)
    return {unquote(name): unquote(value).replace(NO_PARTITION, "") for name, _, value in pairs}


def tables_in(folder: Path, read: Reader) -> Iterator[Table]:
    """Yield the parts that have rows, each with the columns that its folders name."""
    parts = parts_of(folder)
    # A part of a row or two cannot show whether it has a header, so the largest speaks for all.
    start = _start_of(max(parts, key=lambda part: part.stat().st_size))
    rows = [] if is_parquet(parts[0]) else first_rows_of(start)
    headerless = find_layout(rows).header is None if rows else is_json_lines(start)
    for part in (part for part in parts if _has_rows(part, headerless)):
        for table in read(part, headerless):
            cells, named = table.cells, partitions_of(part, folder)
            beside = {name: value for name, value in named.items() if name not in table.names}
            for name, value in beside.items():
                cells = cells.append_column(name, pa.repeat(pa.scalar(value, TEXT), len(cells)))
            original = table.original and replace(table.original, beside=beside)
            yield replace(table, cells=cells, original=original)


def read_folder(folder: Path, read: Reader) -> Table:
    tables, size, rows, overlong = [], 0, 0, list[int]()
    try:
        for table in tables_in(folder, read):
            overlong += (rows + 1 + np.searchsorted(table.row_numbers, table.overlong)).tolist()
            size, rows = size + table.cells.nbytes, rows + len(table)
            limits.check_bytes(size, "once unpacked")
            limits.check_shape(rows, len(table.names))
            tables.append(table)
    except (OSError, EOFError, zlib.error, pa.ArrowException) as error:
        raise InputError(f"Cannot read {quote(folder, 200)}: {quote(error, 200)}.") from error
    if not tables:
        raise InputError(f"There are no rows in {quote(folder, 200)}. Export it again.")
    note = Note("folder_read", f"Read {counted(len(tables), 'file')} in the folder as one table.")
    return replace(
        tables[0],
        cells=_stacked([table.cells for table in tables]),
        row_numbers=np.arange(1, rows + 1),
        overlong=tuple(overlong),
        full_texts={short: text for table in tables for short, text in table.full_texts.items()},
        notes=(note, *dict.fromkeys(each for table in tables for each in table.notes)),
    )


def _start_of(part: Path) -> bytes:
    with part.open("rb") as file:
        # Without its null bytes, UTF-16 shows its rows too.
        return without_gzip(file).read(2**21).replace(b"\0", b"")


def _has_rows(part: Path, headerless: bool) -> bool:
    if is_parquet(part):
        return bool(parquet.read_metadata(part).num_rows)
    lines = (start := _start_of(part).strip()).splitlines()
    return len(lines) > (0 if headerless or looks_like_json(start[:4096]) else 1)


def _stacked(parts: list[pa.Table]) -> pa.Table:
    """Stack the parts by column name. A column whose type differs becomes text."""
    kinds: dict[str, pa.DataType] = {}
    for field in (field for part in parts for field in part.schema):
        kinds[field.name] = field.type if kinds.get(field.name, field.type) == field.type else TEXT
    alike = (part.cast(pa.schema((n, kinds[n]) for n in part.column_names)) for part in parts)
    whole = pa.concat_tables(alike, promote_options="default")
    filled = [cells.fill_null("") if cells.type == TEXT else cells for cells in whole.columns]
    return pa.table(filled, names=whole.column_names)
