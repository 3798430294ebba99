"""`cutline evaluate` on many models and on many folds, from starting Python to the last line."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.common import best_of, binormal, report

MANY = 50


def measure(work: str, rows: pd.DataFrame, *options: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        rows.to_parquet(path := Path(folder) / "predictions.parquet")
        command = [sys.executable, "-m", "cutline", "evaluate", str(path), *options]
        for output, more in (("summary", []), ("JSON", ["--json"])):
            before = sum(os.times()[2:4])
            seconds, _ = best_of(2, partial(subprocess.check_output, [*command, *more]))
            busy = (sum(os.times()[2:4]) - before) / 2
            report(f"{work}: the {output}", f"{seconds:.1f} s, {busy:.1f} s of CPU")


def main() -> None:
    rng, (truth, scores) = np.random.default_rng(1), binormal(10**6)
    few = truth[:100_000]
    models = {
        f"score_{at}": 1 / (1 + np.exp(2.5 - (1 + at / MANY) * few - rng.normal(size=len(few))))
        for at in range(MANY)
    }
    rows = pd.DataFrame({"actual": few, "customer": rng.integers(20_000, size=len(few))} | models)
    costs = "--cost-fp=1", "--cost-fn=10", "--optimize=cost"
    measure(
        f"{MANY} models of 100,000 rows, with groups and costs", rows, "--group=customer", *costs
    )
    rows = pd.DataFrame({"actual": truth, "score": scores, "fold": rng.integers(MANY, size=10**6)})
    measure(f"{MANY} folds of 1,000,000 rows", rows, "--fold=fold", "--optimize=f1")


if __name__ == "__main__":
    main()
