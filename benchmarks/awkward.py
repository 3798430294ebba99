"""`cutline evaluate` on wide, wordy and highly compressed files: its time and its peak memory."""

import gzip
import io
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
from pyarrow import parquet
from scipy.special import softmax

from benchmarks.common import binormal, report, with_peak

REFUSAL_GIGABYTES = 1
MOST_SECONDS = 60


def plain(rows: int) -> pd.DataFrame:
    truth, scores = binormal(rows)
    return pd.DataFrame({"actual": truth.astype(int), "score": scores.round(6)})


def repeated_prompt(path: Path) -> None:
    prompt = pa.DictionaryArray.from_arrays(np.zeros(66_000, np.int32), ["Judge it. " * 15_000])
    table = pa.table(plain(66_000)).append_column("prompt", prompt)
    parquet.write_table(table, path, store_schema=False, compression="zstd")


def repeated_chat(path: Path) -> None:
    prompt = pa.DictionaryArray.from_arrays(np.zeros(66_000, np.int32), ["Judge it. " * 15_000])
    chats = pa.ListArray.from_arrays(np.arange(66_001), prompt)
    table = pa.table(plain(66_000)).append_column("messages", chats)
    parquet.write_table(table, path, store_schema=False, compression="zstd")


def line_breaks(path: Path, line: str = "A line of what a customer wrote.\n") -> None:
    plain(500_000).assign(text=line * 31).to_csv(path, index=False)


def many_rows(path: Path) -> None:
    with gzip.open(path, "wb", compresslevel=1) as file:
        file.write(b"actual,score\n")
        for _ in range(280):
            file.write(b"1,0.9\n0,0.2\n" * 500_000)


def far_off_cell(path: Path) -> None:
    book = openpyxl.Workbook()
    for row in [["actual", "score"], *plain(100).to_numpy().tolist()]:
        book.worksheets[0].append(row)
    book.worksheets[0]["AB1000000"] = "a remark"
    book.save(path)


def classes(path: Path, number: int) -> None:
    rng, names = np.random.default_rng(0), np.array([f"class {n}" for n in range(number)])
    truth = np.arange(3000) % number
    scores = softmax(rng.normal(4 * np.eye(number)[truth]), axis=1).round(6)
    frame = pd.DataFrame(scores, columns=np.char.add("prob_", names))
    frame.assign(actual=names[truth]).to_csv(path, index=False)


def columns(path: Path, number: int) -> None:
    features = np.random.default_rng(0).random((40, number - 2)).round(4)
    pd.DataFrame(features).add_prefix("gene").join(plain(40)).to_csv(path, index=False)


def models(path: Path, number: int) -> None:
    frame, rng = plain(10**6), np.random.default_rng(1)
    scores = {f"score_{n}": (frame["score"] + rng.random(10**6)) / 2 for n in range(number)}
    frame[["actual"]].assign(**scores).to_parquet(path)


def evaluate(path: Path) -> tuple[int, float, float]:
    """The exit status, the seconds on the clock, and those of processor time."""
    start, busy = time.perf_counter(), time.process_time()
    from cutline.cli.main import run  # noqa: PLC0415 - loading it is part of the command

    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        status = run(["evaluate", str(path), "--json"])
    return status, time.perf_counter() - start, time.process_time() - busy


def measure(write: Callable[[Path], None], path: Path) -> tuple[int, float, float, float]:
    write(path)
    outcome, gigabytes = with_peak(partial(evaluate, path))
    return *outcome, gigabytes


def main() -> None:
    files: dict[str, tuple[Callable[[Path], None], int]] = {
        "Parquet, 66,000 rows of one 150 KB prompt": (repeated_prompt, 0),
        "The same inside lists": (repeated_chat, 2),
        "CSV with line breaks in its cells": (line_breaks, 0),
        "The same with emoji": (partial(line_breaks, line="What a customer wrote, 🙂 too.\n"), 0),
        "gzip of 280,000,000 rows": (many_rows, 2),
        "A workbook with one far-off cell": (far_off_cell, 2),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "predictions"
        for name, (write, expected) in files.items():
            status, seconds, _, peak = measure(write, path)
            size = path.stat().st_size / 1e9
            most = max(REFUSAL_GIGABYTES, 3 * size)
            report(
                f"{name}, {1000 * size:,.2f} MB",
                f"{'refused' if status else 'judged'} in {seconds:.1f} s, {peak:.2f} GB",
                f"under {most:.1f} GB and {MOST_SECONDS} s",
                met=status == expected and peak < most and seconds < MOST_SECONDS,
            )
        for wide, number in ((classes, 1000), (columns, 4500)):
            few, many = (measure(partial(wide, number=n), path) for n in (number // 10, number))
            assert few[0] == many[0] == 0
            report(
                f"{number:,} {wide.__name__}, against a tenth as many",
                f"{many[1]:.1f} s, {many[1] / few[1]:.1f} x as long, {many[3]:.2f} GB",
                "at most 6 times",
                met=many[1] <= 6 * few[1],
            )
        _, seconds, busy, peak = measure(partial(models, number=10), path)
        report("10 models of 1,000,000 rows", f"{seconds:.1f} s, {busy:.1f} s busy, {peak:.2f} GB")


if __name__ == "__main__":
    main()
