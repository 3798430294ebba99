"""A folder of Parquet files with 100 million rows, counted and judged in a process of its own.

The peer is one bare DuckDB query that bins probabilities, with no roles to infer and no checks.
"""

import tempfile
from functools import partial
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd

from benchmarks.common import best_of, binormal, report, with_peak
from cutline.metrics import Confusion, evaluate
from cutline.readers import Predictions, Roles, prepare
from cutline.readers.large.files import count_file

FILES = 50
ROWS_IN_A_FILE = 2_000_000
MOST_GIGABYTES = 2
BARE_QUERY = """
    SELECT actual, floor(score * 10000) / 10000 AS score, count(*) AS cases
    FROM read_parquet(?) GROUP BY ALL
"""

Result = tuple[float, Confusion[float]]


def write_files(folder: Path) -> None:
    for seed in range(FILES):
        truth, scores = binormal(ROWS_IN_A_FILE, seed)
        rows = pd.DataFrame({"actual": truth.astype(np.int8), "score": scores})
        rows.to_parquet(folder / f"part-{seed}.parquet", row_group_size=250_000)


def by_cutline(folder: Path) -> Result:
    read = prepare(*count_file(folder, Roles()))
    assert isinstance(read, Predictions)
    model = evaluate(read.truth, read.outputs[0].scores, counts=read.counts)
    return model.roc_auc.value or np.nan, model.at(0.5)


def by_bare_query(folder: Path) -> Result:
    with duckdb.connect() as engine:
        engine.execute("SET enable_progress_bar = false")
        found = engine.execute(BARE_QUERY, [str(folder / "*.parquet")]).df()
    model = evaluate(found["actual"], found["score"], counts=found["cases"])
    return model.roc_auc.value or np.nan, model.at(0.5)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_files(folder)
        (ours, found), gigabytes = with_peak(partial(best_of, 2, partial(by_cutline, folder)))
        theirs, expected = best_of(2, lambda: by_bare_query(folder))
    np.testing.assert_allclose(found[0], expected[0], atol=1e-5)
    np.testing.assert_equal(vars(found[1]), vars(expected[1]))
    report(
        f"Count and judge {FILES * ROWS_IN_A_FILE:,} rows of Parquet",
        f"{gigabytes:.2f} GB, {ours:.1f} s, {ours / theirs:.1f} x a bare query",
        f"under {MOST_GIGABYTES} GB",
        met=gigabytes < MOST_GIGABYTES,
    )


if __name__ == "__main__":
    main()
