"""Files opened in an embedded DuckDB, which is imported only when one is."""

import glob
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from cutline.readers.formats.folder import is_parquet, partitions_of, parts_of

from ..errors import InputError, quote
from .columns import identifier, literal

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection, DuckDBPyRelation

MEMORY_LIMIT = "1GB"
# Each thread needs memory of its own, within that limit.
_MOST_THREADS = 8
_FILE = "cutline_file"


@contextmanager
def opened(path: Path) -> Iterator[tuple["DuckDBPyConnection", "DuckDBPyRelation"]]:
    """A Parquet file, a folder of them, or delimited text with every cell as written."""
    import duckdb  # noqa: PLC0415

    try:
        files = parts_of(path) if path.is_dir() else [path]
        # DuckDB takes every path for a pattern, and one that is not absolute may be a URL.
        names = [str(file.absolute()) for file in files]
        with tempfile.TemporaryDirectory(prefix="cutline-") as spill:
            config: dict[str, str | bool | int | float | list[str]] = {
                "memory_limit": MEMORY_LIMIT,
                "temp_directory": spill,
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
            }
            with duckdb.connect(config=config) as engine:
                engine.execute("SET enable_progress_bar = false")
                engine.execute(f"SET threads = {min(os.cpu_count() or 1, _MOST_THREADS)}")
                if is_parquet(files[0]):
                    partitions = [partitions_of(file, path) for file in files]
                    rows = engine.sql(_parquet_query(names, partitions))
                else:
                    rows = engine.read_csv(
                        [*map(glob.escape, names)],
                        all_varchar=True,
                        quotechar='"',
                        hive_partitioning=False,
                    )
                yield engine, rows
    except OSError as error:
        raise InputError(f"Cannot open {quote(path, 200)}: {error.strerror}.") from error
    except duckdb.Error as error:
        raise InputError(
            f"Cannot count {quote(path, 200)}: {quote(str(error).splitlines()[0], 300)}. Past the "
            "in-memory limits, give Parquet, or CSV in UTF-8 with the same cells in every row."
        ) from error


def _parquet_query(names: list[str], partitions: list[dict[str, str]]) -> str:
    """DuckDB's own partitioning would also take columns from the folders above the one given."""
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
