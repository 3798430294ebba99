"""A table that was written as a folder of parts, as Spark and the warehouses write one."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pyarrow as pa
from pyarrow import parquet

from cutline.metrics.errors import InputError, Note, counted, quote

from .. import limits
from ..table import TEXT, Table

NO_PARTITION = "__HIVE_DEFAULT_PARTITION__"
# What marks each table format. Its folder keeps the files of rows that have been deleted.
_TABLE_FORMATS = {
    "a Delta": "_delta_log",
    "an Iceberg": "metadata/*metadata.json*",
    "a Hudi": ".hoodie",
}


def is_parquet(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"PAR1"


def parts_of(folder: Path, *, with_rows: bool = False) -> list[Path]:
    """The Parquet files at any depth or else the part-… files, less hidden or unfinished ones."""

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
    return list(filter(_has_rows, parts)) if with_rows else parts


def _possible_roots(part: Path, folder: Path) -> list[Path]:
    """The folders from a part up to the one given, and on up through partitions and "data"."""
    top = folder.resolve()
    roots = [top / above for above in part.relative_to(folder).parents]
    while ("=" in top.name or top.name == "data") and top.parent != top:
        roots.append(top := top.parent)
    return roots


def partitions_of(part: Path, folder: Path) -> dict[str, str]:
    """The columns in the names of the folders below the one given, such as region=North."""
    pairs = (name.partition("=") for name in part.relative_to(folder).parts[:-1] if "=" in name)
    return {unquote(name): unquote(value).replace(NO_PARTITION, "") for name, _, value in pairs}


def with_partitions(cells: pa.Table, part: Path, folder: Path) -> pa.Table:
    for name, value in partitions_of(part, folder).items():
        if name not in cells.column_names:
            cells = cells.append_column(name, pa.repeat(pa.scalar(value, TEXT), len(cells)))
    return cells


def read_folder(folder: Path, read: Callable[[Path], Table]) -> Table:
    tables, size, rows, overlong = [], 0, 0, list[int]()
    try:
        for part in parts_of(folder, with_rows=True):
            table = read(part)
            cells = with_partitions(table.cells, part, folder)
            overlong += (rows + 1 + np.searchsorted(table.row_numbers, table.overlong)).tolist()
            size, rows = size + cells.nbytes, rows + len(cells)
            limits.check_bytes(size, "once unpacked")
            limits.check_shape(rows, cells.num_columns)
            tables.append(replace(table, cells=cells))
    except (OSError, pa.ArrowException) as error:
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


def _has_rows(part: Path) -> bool:
    if is_parquet(part):
        return bool(parquet.read_metadata(part).num_rows)
    with part.open("rb") as file:
        start = file.read(2**16)
    # An empty part is blank, or has only the header.
    return len(start.strip().splitlines()) > 1 or any(mark in start for mark in b"{.")


def _stacked(parts: list[pa.Table]) -> pa.Table:
    """By the columns' names. One whose type differs between the parts becomes text."""
    kinds: dict[str, pa.DataType] = {}
    for field in (field for part in parts for field in part.schema):
        kinds[field.name] = field.type if kinds.get(field.name, field.type) == field.type else TEXT
    alike = (part.cast(pa.schema((n, kinds[n]) for n in part.column_names)) for part in parts)
    whole = pa.concat_tables(alike, promote_options="default")
    filled = [cells.fill_null("") if cells.type == TEXT else cells for cells in whole.columns]
    return pa.table(filled, names=whole.column_names)
