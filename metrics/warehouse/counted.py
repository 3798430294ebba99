"""`count_predictions`: from a lazy frame of any size to a small table of counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from cutline.metrics.core.atomic import atomic_write
from cutline.metrics.core.display import Displayed
from cutline.metrics.core.inputs import COUNT_COLUMN
from cutline.metrics.errors import InputError, Note, quote
from cutline.metrics.evaluation import evaluate
from cutline.metrics.model import Model

from .grouping import group_rows
from .rows import select_rows


@dataclass(frozen=True, eq=False, repr=False)
class CountedPredictions(Displayed):
    """A table of counts. `frame` has the columns label, score, the segments and cutline_count.

    `dropped` is the number of rows without a label or a finite score. The ROC AUC of any class
    against the rest is within `auc_error` of what the rows themselves would give.
    """

    frame: pd.DataFrame
    notes: tuple[Note, ...]
    dropped: int
    exact: bool
    auc_error: float

    def evaluate(self, positive: object = None) -> Model:
        """Return the model of these counts, as `evaluate` gives it."""
        labels, scores, counts = (self.frame[name] for name in ("label", "score", COUNT_COLUMN))
        return evaluate(labels, scores, positive=positive, counts=counts)

    def to_frame(self) -> pd.DataFrame:
        """Return a copy of `frame`."""
        return self.frame.copy()

    def _caption(self) -> str:
        cases = f"{self.frame[COUNT_COLUMN].sum():,} cases in {len(self.frame):,} rows."
        return " ".join([cases, *(note.message for note in self.notes)])

    def save(self, path: str | PathLike[str]) -> None:
        """Write a file for the dashboard and the commands: Parquet if so named, else CSV."""
        with atomic_write(Path(path)) as file:
            if Path(path).suffix.lower() == ".parquet":
                self.frame.to_parquet(file, index=False)
            else:
                self.frame.to_csv(file, index=False)


def count_predictions(
    frame: Any, label: str, score: str, segments: Sequence[str] = ()
) -> CountedPredictions:
    """Count the rows of any frame that Narwhals supports, inside the engine that holds it.

    >>> rows = pd.DataFrame({"actual": [0, 0, 1, 1], "risk": [0.1, 0.1, 0.1, 0.8]})
    >>> count_predictions(rows, "actual", "risk").evaluate().roc_auc.value
    0.75
    """
    segments = [segments] if isinstance(segments, str) else list(dict.fromkeys(segments))
    for name in {label, score, "label", "score", COUNT_COLUMN}.intersection(segments):
        raise InputError(f"A segment cannot be {quote(name)}. Copy it under another name.")
    rows = nw.from_native(frame, pass_through=True)
    if not isinstance(rows, nw.DataFrame | nw.LazyFrame):
        raise InputError(
            f"frame is of type {type(frame).__name__}. Give a DuckDB relation or a Spark, "
            "Polars, Ibis, Dask, Arrow or pandas frame."
        )
    lazy, names = _without_dots(rows.lazy(), [label, score, *segments])
    groups = group_rows(select_rows(lazy, names[0], names[1], names[2:]))
    table = groups.keys.rename_columns(["label", *segments]).add_column(1, "score", [groups.low])
    table = table.append_column(COUNT_COLUMN, [groups.cases.astype(np.int64)])
    counts = table.to_pandas(ignore_metadata=True, integer_object_nulls=True)
    # Engines return groups in any order.
    counts = counts.sort_values(["score", "label", *segments, COUNT_COLUMN], ignore_index=True)
    classes = () if groups.exact else np.unique(groups.labels)
    sides = (groups.labels == code for code in classes)
    error = max((groups.auc_error(side, ~side) for side in sides), default=0.0)
    dropped = sum(groups.dropped.values())
    return CountedPredictions(counts, groups.notes(error), dropped, groups.exact, error)


def _without_dots(
    frame: nw.LazyFrame[Any], names: list[str]
) -> tuple[nw.LazyFrame[Any], list[str]]:
    """Rename dotted columns for Spark, which takes a dot for a step into a record.

    The one-dot leader that replaces it reads the same in a message.
    """
    if not frame.implementation.is_spark_like():
        return frame, names
    native, leader = frame.to_native(), str.maketrans(".`", "\u2024'")
    renamed = native.toDF(*(name.translate(leader) for name in native.columns))
    return nw.from_native(renamed), [name.translate(leader) for name in names]
