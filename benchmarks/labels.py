"""Several labels: how time and memory grow with them."""

import json
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from benchmarks.common import best_of, report, with_peak
from cutline.analysis.request import Request
from cutline.present.to_json import to_dict

ROWS, MOST_TIMES, MOST_GIGABYTES = 100_000, 12, 1.5


def write(path: Path, labels: int) -> None:
    rng = np.random.default_rng(0)
    truth = rng.random((ROWS, labels)) < np.geomspace(0.2, 0.002, labels)
    scores = expit(2.5 * truth + rng.normal(size=truth.shape) - 2.5).round(6)
    sides = (
        pd.DataFrame(truth.astype(int)).add_prefix("tag"),
        pd.DataFrame(scores).add_prefix("p_tag"),
    )
    pd.concat(sides, axis=1).to_csv(path, index=False)


def seconds_to_evaluate(path: Path) -> float:
    """From the file to the JSON, without the imports."""
    return best_of(1, lambda: json.dumps(to_dict(Request(str(path), {}).results())))[0]


def main() -> None:
    found = {}
    with tempfile.TemporaryDirectory() as folder:
        for labels in (10, 100):
            write(path := Path(folder, "labels.csv"), labels)
            found[labels] = with_peak(partial(seconds_to_evaluate, path))
    (few, _), (many, peak) = found.values()
    report(
        f"100 labels of {ROWS:,} rows, against 10",
        f"{many:.1f} s against {few:.1f} s, {many / few:.1f} x; {peak:.2f} GB",
        f"at most {MOST_TIMES} times, under {MOST_GIGABYTES} GB",
        met=many <= MOST_TIMES * few and peak < MOST_GIGABYTES,
    )


if __name__ == "__main__":
    main()
