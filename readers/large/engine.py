"""Files opened in an embedded DuckDB, which is imported only when one is."""

import glob
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
from pyarrow import parquet

from cutline.metrics.core.progress import tell
from cutline.metrics.errors import InputError, Note, quote
from cutline.readers.formats.folder import is_parquet, partitions_of, parts_of
from cutline.readers.formats.header import usable_names
from cutline.readers.formats.pieces import pieces

from .columns import distinct_names, identifier, literal

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection, DuckDBPyRelation

MEMORY_LIMIT = "1GB"
# Each thread needs memory of its own, within that limit.
_MOST_THREADS = 8
_GROUP_ROWS = 2**17
_FILE = "cutline_file"


@contextmanager
def opened(
    path: Path, encoding: str | None = None
) -> Iterator[tuple["DuckDBPyConnection", "DuckDBPyRelation", list[Note]]]:
    """Open a file or a folder, and yield the engine, the rows and the reader's notes."""
    import duckdb  # noqa: PLC0415

    try:
        files, notes = parts_of(path) if path.is_dir() else [path], list[Note]()
        with tempfile.TemporaryDirectory(prefix="cutline-") as spill:
            if is_parquet(files[0]):
                partitions = [partitions_of(file, path) for file in files]
            else:
                (files, notes), partitions = _as_parquet(path, encoding, Path(spill)), []
            # DuckDB takes every path for a pattern, and one that is not absolute may be a URL.
            names = [str(file.absolute()) for file in files]
            config: dict[str, str | bool | int | float | list[str]] = {
                "memory_limit": MEMORY_LIMIT,
                "temp_directory": spill,
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
            }
            with duckdb.connect(config=config) as engine:
                engine.execute("SET enable_progress_bar = false")
                engine.execute(f"SET threads = {min(os.cpu_count() or 1, _MOST_THREADS)}")
                tell("Counting the rows")
                rows = engine.sql(_query(names, partitions))
                yield engine, _with_own_names(rows, files[0]), notes
    except OSError as error:
        raise InputError(f"Cannot open {quote(path, 200)}: {error.strerror}.") from error
    except (duckdb.Error, pa.ArrowException) as error:
        raise InputError(
            f"Cannot count {quote(path, 200)}: {quote(str(error).splitlines()[0], 300)}. Past the "
            "in-memory limits, give Parquet or CSV, with the same columns in every part."
        ) from error


def _as_parquet(path: Path, encoding: str | None, folder: Path) -> tuple[list[Path], list[Note]]:
    """Copy text to Parquet with our reader, since DuckDB would guess its layout otherwise."""
    files, notes, sizes = list[Path](), list[Note](), list[int]()
    for table in pieces(path, encoding=encoding):
        tell(f"Reading the file: {sum(sizes):,} rows so far")
        sizes.append(len(table))
        cells = table.cells.rename_columns(distinct_names(table.names))
        notes += table.notes
        if table.overlong:
            # Such a row has its cells under the wrong names. Emptied, it is counted as left out.
            is_overlong = np.isin(table.row_numbers, table.overlong)
            cells = cells.take(pa.array(np.arange(len(cells)), mask=is_overlong))
        files.append(folder / f"{len(files)}.parquet")
        try:
            parquet.write_table(
                cells, files[-1], _GROUP_ROWS, use_dictionary=False, write_statistics=False
            )
        except OSError as error:
            raise InputError(
                f"There is no room in {quote(folder.parent, 200)} for a packed copy of the file. "
                "Set TMPDIR to a larger folder, or give Parquet."
            ) from error
    if not files:
        raise InputError(f"There are no rows in {quote(path, 200)}. Export it again.")
    return files, list(dict.fromkeys(notes))


def _with_own_names(rows: "DuckDBPyRelation", first: Path) -> "DuckDBPyRelation":
    """Undo DuckDB's renaming of columns that differ only in case."""
    names = distinct_names(usable_names(parquet.read_schema(first).names))
    pairs = zip(rows.columns, [*names, *rows.columns[len(names) :]], strict=True)
    return rows.select(", ".join(f"{identifier(old)} AS {identifier(new)}" for old, new in pairs))


def _query(names: list[str], partitions: list[dict[str, str]]) -> str:
    """Return SQL for the files. DuckDB's partitioning would also use the folders above."""
    files = ", ".join(literal(glob.escape(name)) for name in names)
    options = "hive_partitioning = false, union_by_name = true"
    if not (keys := list(dict.fromkeys(key for each in partitions for key in each))):
        return f"FROM read_parquet([{files}], {options})"
    rows = ", ".join(
        f"({', '.join(map(literal, [name, *(each.get(key, '') for key in keys)]))})"
        for name, each in zip(names, partitions, strict=True)
    )
    columns = ", ".join(map(identifier, keys))
    return (
        f"SELECT * EXCLUDE ({_FILE}) FROM read_parquet([{files}], {options}, filename = '{_FILE}') "
        f"JOIN (VALUES {rows}) AS parts({_FILE}, {columns}) USING ({_FILE})"
    )
