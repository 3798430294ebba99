"""The queries: rows grouped by their scores if those are few, and else by bins."""

from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pyarrow as pa

from cutline.metrics.core.inputs import MOST_CLASSES
from cutline.metrics.errors import InputError, quote

from .bins import by_digits, by_distance
from .groups import Groups, read_groups
from .rows import Rows

MOST_EXACT_SCORES = 100_000
MOST_GROUPS = 2_000_000
_FIRST_ROWS = 500_000
_MOST_SPELLINGS = 5 * MOST_CLASSES
_DIGITS = (4, 3, 2)
_MOST_REFINEMENTS = 3
# A bin is crowded if it has this share of one label's rows, and too many for that to be chance.
_CROWDED_SHARE = 0.003
_CROWDED_ROWS = 50


def group_rows(rows: Rows) -> Groups:
    # Grouping by every score of a huge table is slow, so its start shows whether to try.
    start = rows.frame.head(_FIRST_ROWS).select(nw.col("key0", "score").n_unique())
    labels, scores = start.collect().rows()[0]
    if labels > _MOST_SPELLINGS:
        raise InputError(
            f"{quote(rows.label)} has more than the limit of {MOST_CLASSES:,} classes. "
            "Choose a column of class labels, not of ids or measurements.",
            option="label",
        )
    if scores <= MOST_EXACT_SCORES:
        exact = _query(rows, rows.frame.with_columns(place=nw.col("score")), ["place"])
        if exact is not None and len(np.unique(exact["low"])) <= MOST_EXACT_SCORES:
            return read_groups(rows, exact, digits=None)
    for digits in _DIGITS:
        if binned := _in_bins(rows, digits):
            return binned
    raise InputError(
        f"The labels, scores and segments make more than {MOST_GROUPS:,} groups. "
        "Use fewer segments, or ones with fewer values.",
        option="segment",
    )


def _in_bins(rows: Rows, digits: int) -> Groups | None:
    """Group rows in bins that are finer where scores crowd. Return None if there are too many."""
    frame, keys = by_digits(rows.frame, digits, single_precision=rows.single_precision)
    groups = None
    for _ in range(1 + _MOST_REFINEMENTS):
        if (found := _query(rows, frame, keys)) is None:
            break
        groups = read_groups(rows, found, digits)
        if not (anchors := _ends_of_crowded_bin(groups)):
            break
        finer = {f"near{len(keys) + i}": by_distance(at, digits) for i, at in enumerate(anchors)}
        frame, keys = frame.with_columns(**finer), [*keys, *finer]
    return groups


def _query(rows: Rows, frame: nw.LazyFrame[Any], bin_keys: list[str]) -> pa.Table | None:
    grouped = frame.group_by(*rows.keys, "fault", *bin_keys).agg(
        nw.col("cases", "amount").sum(),
        rows=nw.len(),
        low=nw.col("score").min(),
        high=nw.col("score").max(),
    )
    found = grouped.head(MOST_GROUPS + 1).collect().to_arrow()
    if len(found) > MOST_GROUPS:
        return None
    # Every group in a bin spans the whole bin, whichever label and segment it is for.
    # Not `over`: on Arrow tables, older versions of Narwhals return its rows out of order.
    bins = found.select(["fault", *bin_keys, "low", "high"]).to_pandas(ignore_metadata=True)
    ends = bins.groupby(["fault", *bin_keys])
    found = found.drop_columns(["low", "high"])
    found = found.append_column("low", pa.array(ends["low"].transform("min")))
    return found.append_column("high", pa.array(ends["high"].transform("max")))


def _ends_of_crowded_bin(groups: Groups) -> list[float]:
    labels, bins = groups.labels, groups.bins
    cells, cell = np.unique(bins * (labels.max() + 1) + labels, return_inverse=True)
    in_cell = np.bincount(cell, groups.rows, len(cells))[cell]
    share = in_cell / np.bincount(labels, groups.rows)[labels]
    share[(groups.low == groups.high) | (in_cell < _CROWDED_ROWS)] = 0
    at = share.argmax()
    return [float(groups.low[at]), float(groups.high[at])] if share[at] > _CROWDED_SHARE else []
