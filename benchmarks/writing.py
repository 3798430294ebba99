"""Writing a file back with its decisions, against Arrow's own reading and writing of it."""

import io
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv, parquet

from benchmarks.common import best_of, binormal, report, with_peak
from cutline.readers import Table
from cutline.writers.export import to_csv
from cutline.writers.with_column import write_with_column

MOST_TIMES = 2
MOST_GIGABYTES = 1


def customers(rows: int) -> pa.Table:
    rng = np.random.default_rng(0)
    return pa.table(
        {
            "id": np.arange(rows),
            "region": pa.array(["north", "south", "east, far"]).take(rng.integers(3, size=rows)),
            "day": np.datetime64("2025-01-01") + rng.integers(365, size=rows),
            "change": rng.normal(0, 100, rows).round(2),
            "score": binormal(rows)[1],
        }
    )


def features(rows: int, columns: int) -> pa.Table:
    cells = np.random.default_rng(0).normal(size=(columns, rows)).round(4)
    return pa.table(list(cells), names=[f"x{at}" for at in range(columns)])


def flag_all(table: Table) -> pa.Array:
    """So that no time goes on deciding."""
    return pa.repeat("flag", len(table))


def ours(source: Path | bytes, target: Path) -> None:
    with target.open("wb") as file:
        write_with_column(source, flag_all, file)


def arrows(source: Path, target: Path) -> None:
    read = parquet.read_table if source.suffix == ".parquet" else csv.read_csv
    table = read(source)
    csv.write_csv(table.append_column("decision", pa.repeat("flag", len(table))), target)


def compare(work: str, own: Callable[[], object], peer: Callable[[], object]) -> None:
    # In turn, so that a busy spell slows both.
    rounds = [(best_of(1, own)[0], best_of(1, peer)[0]) for _ in range(2)]
    seconds, least = np.min(rounds, axis=0)
    figure = f"{seconds:.2f} s, {seconds / least:.1f} x Arrow"
    report(work, figure, f"at most {MOST_TIMES} times", met=seconds <= MOST_TIMES * least)


def download(frame: pd.DataFrame) -> None:
    csv.write_csv(pa.Table.from_pandas(frame), io.BytesIO())


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        own, peer = folder / "own.csv", folder / "peer.csv"
        for shape, make in (
            ("3,000,000 rows", partial(customers, 3_000_000)),
            ("20,000 rows of 1,000 columns", partial(features, 20_000, 1000)),
        ):
            csv.write_csv(table := make(), text := folder / "rows.csv")
            parquet.write_table(table, typed := folder / "rows.parquet")
            for kind, path, source in (
                ("CSV", text, text),
                ("an upload", text, text.read_bytes()),
                ("Parquet", typed, typed),
            ):
                ours(source, own)
                arrows(path, peer)
                assert csv.read_csv(own).equals(csv.read_csv(peer))
                both = partial(ours, source, own), partial(arrows, path, peer)
                compare(f"Decisions from {kind}, {shape}", *both)
            frame = table.to_pandas(types_mapper=pd.ArrowDtype)
            compare(f"A page's table, {shape}", partial(to_csv, frame), partial(download, frame))
        for rows in (3_000_000, 15_000_000):
            csv.write_csv(customers(rows), text)
            _, gigabytes = with_peak(partial(ours, text, own))
            report(
                f"Decisions from a CSV of {text.stat().st_size / 1e6:.0f} MB",
                f"{gigabytes:.2f} GB",
                f"under {MOST_GIGABYTES} GB",
                met=gigabytes < MOST_GIGABYTES,
            )


if __name__ == "__main__":
    main()
