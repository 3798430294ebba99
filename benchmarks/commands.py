"""`cutline evaluate`: how soon it starts, how its time grows with the rows, and its memory."""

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

from benchmarks.common import as_csv, best_of, binormal, report, with_peak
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


def measure_start(path: Path) -> None:
    path.write_bytes(as_csv(*binormal(1000)))
    commands = [*COMMAND, "evaluate", str(path)], [sys.executable, "-c", "import pandas"]
    turns = [
        [best_of(1, partial(subprocess.check_output, c))[0] for c in commands] for _ in range(9)
    ]
    ours, theirs = np.median(turns, axis=0)
    figure = f"{ours:.2f} s, {ours / theirs:.2f} x import pandas"
    report("cutline evaluate, 1,000 rows", figure, "at most 1.6 times", met=ours <= 1.6 * theirs)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        measure_start(Path(folder) / "predictions.csv")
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
