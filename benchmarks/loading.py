"""Loading a CSV of a million rows, against a bare pandas.read_csv of the same file.

Cutline's time covers decoding, finding the table, inferring the roles and checking every row.
pandas is told the delimiter and the decimal mark. From version 3.1 it reads a path on several
threads, so the ratio to its reading of an open file, on one thread, is given too.
"""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.common import best_of, binormal, report
from cutline.readers import Predictions, prepare, read_table

ROWS = 1_000_000
RUNS = 7
TARGET = 3


@dataclass(frozen=True)
class Shape:
    name: str
    frame: pd.DataFrame
    delimiter: str = ","
    decimal: str = "."


def shapes() -> list[Shape]:
    truth, scores = binormal(ROWS)
    rng = np.random.default_rng(1)
    plain = pd.DataFrame({"actual": truth.astype(int), "score": scores})
    with_text = plain.round(6).assign(
        customer_id=[f"C{number:07}" for number in rng.permutation(ROWS)],
        region=rng.choice(["North", "South", "Málaga", "Paris, Texas"], ROWS),
        amount=rng.gamma(2, 60, ROWS).round(2),
    )
    with_gaps = plain.assign(score=np.where(rng.random(ROWS) < 0.01, np.nan, scores))
    return [
        Shape("label and score, full precision", plain),
        Shape("label and score, four decimals", plain.round(4)),
        Shape("ids and text columns", with_text),
        Shape("decimal commas", plain, ";", ","),
        Shape("1% of scores missing", with_gaps),
    ]


def measure(shape: Shape, path: Path) -> None:
    shape.frame.to_csv(path, index=False, sep=shape.delimiter, decimal=shape.decimal)

    def bare() -> pd.DataFrame:
        return pd.read_csv(path, sep=shape.delimiter, decimal=shape.decimal)

    def bare_on_one_thread() -> pd.DataFrame:
        with path.open("rb") as file:
            return pd.read_csv(file, sep=shape.delimiter, decimal=shape.decimal)

    def load() -> Predictions:
        loaded = prepare(read_table(path))
        assert isinstance(loaded, Predictions)
        return loaded

    expected, loaded = bare().dropna(), load()
    np.testing.assert_array_equal(loaded.truth, expected["actual"] == 1)
    # By default pandas trades the last digits of a float for speed.
    np.testing.assert_allclose(loaded.outputs[0].scores, expected["score"], rtol=0, atol=1e-15)

    # Taking turns spreads any other load on the machine over both.
    works: list[Callable[[], object]] = [load, bare, bare_on_one_thread]
    turns = [[best_of(1, work)[0] for work in works] for _ in range(RUNS)]
    ours, theirs, on_one_thread = map(min, zip(*turns, strict=True))
    report(
        f"Load {ROWS:,} rows: {shape.name}",
        f"{ours:.3f} s, {ours / theirs:.2f} x pandas ({ours / on_one_thread:.2f} x one thread)",
        f"at most {TARGET} times",
        met=ours <= TARGET * theirs,
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for shape in shapes():
            measure(shape, Path(folder) / "predictions.csv")


if __name__ == "__main__":
    main()
