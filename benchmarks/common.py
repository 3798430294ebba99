"""Seeded data, timing and printing for the benchmarks."""

import multiprocessing
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import TypeVar

import numpy as np
import pandas as pd

from cutline.metrics.core.arrays import Bools, Floats

Result = TypeVar("Result")


def binormal(rows: int, seed: int = 0) -> tuple[Bools, Floats]:
    """One case in ten is positive; the scores are probabilities with a ROC AUC near 0.86."""
    rng = np.random.default_rng(seed)
    truth = rng.random(rows) < 0.1
    return truth, 1 / (1 + np.exp(2.5 - 1.5 * truth - rng.normal(size=rows)))


def as_csv(truth: Bools, scores: Floats) -> bytes:
    return pd.DataFrame({"actual": truth.astype(int), "score": scores}).to_csv(index=False).encode()


def best_of(times: int, work: Callable[[], Result]) -> tuple[float, Result]:
    """The shortest of several runs, in seconds, and the last run's result."""
    seconds = []
    for _ in range(times):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def peak_gigabytes(process: int | str = "self") -> float:
    """As Linux reports it. Unlike getrusage's figure, it does not start from the parent's peak."""
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e9


def with_peak(work: Callable[[], Result]) -> tuple[Result, float]:
    """Does the work in a fresh process, and gives that process's peak memory too."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        return fresh.submit(work).result(), fresh.submit(peak_gigabytes).result()


def report(work: str, figure: str, target: str = "", *, met: bool = True) -> None:
    verdict = f"{'met' if met else 'NOT MET'}: {target}" if target else ""
    print(f"{work:<58} {figure:<44} {verdict}", flush=True)
