"""`cutline evaluate` on Parquet: how its time grows from 1M rows to 10M, and its peak memory."""

import io
import json
import subprocess
import sys
import tempfile
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from benchmarks.common import best_of, binormal, report, with_peak
from cutline.cli.main import run

COMMAND = sys.executable, "-m", "cutline"
MOST_GROWTH = 12
MOST_GIGABYTES = 1.5


def time_command(rows: int, path: Path) -> float:
    """From starting Python to the last line of JSON."""
    truth, scores = binormal(rows)
    pd.DataFrame({"actual": truth.astype(int), "score": scores}).to_parquet(path)
    command = [*COMMAND, "evaluate", str(path), "--json"]
    seconds, output = best_of(3, partial(subprocess.check_output, command))
    found = json.loads(output)["models"][0]["metrics"]["roc_auc"]["value"]
    np.testing.assert_allclose(found, roc_auc_score(truth, scores), rtol=1e-9)
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "predictions.parquet"
        small, large = (time_command(rows, path) for rows in (10**6, 10**7))
        status, gigabytes = with_peak(partial(run_quietly, ["evaluate", str(path), "--json"]))
        sheet = ["sample", str(path), "--label=", "-o", f"{folder}/sheet.csv"]
        drawing, _ = best_of(3, partial(subprocess.check_output, [*COMMAND, *sheet]))
        _, drawing_peak = with_peak(partial(run_quietly, sheet))
    assert status == 0
    report(
        "cutline sample, the same rows",
        f"{drawing:.1f} s, {drawing_peak:.2f} GB",
        "no more than to judge them",
        met=drawing <= large and drawing_peak <= gigabytes,
    )
    report(
        "cutline evaluate, 10,000,000 rows of Parquet",
        f"{large:.1f} s, {large / small:.1f} x 1,000,000 rows, {gigabytes:.2f} GB",
        f"at most {MOST_GROWTH} times, under {MOST_GIGABYTES} GB",
        met=large <= MOST_GROWTH * small and gigabytes < MOST_GIGABYTES,
    )


def run_quietly(arguments: list[str]) -> int:
    with redirect_stdout(io.StringIO()):
        return run(arguments)


if __name__ == "__main__":
    main()
