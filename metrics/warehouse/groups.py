"""What the engine sends back: the usable groups, and what counting them has cost."""

from collections import Counter
from dataclasses import dataclass
from decimal import ROUND_CEILING, Context

import numpy as np
import pyarrow as pa

from cutline.metrics.core.arrays import Bools, Floats, Ints, float32_as_written
from cutline.metrics.core.labels import Classes
from cutline.metrics.errors import InputError, Note, counted, quote

from .rows import Rows


@dataclass(frozen=True, eq=False)
class Groups:
    """The groups of rows. Each array has an entry for each, from the lowest score up.

    `low` and `high` are the extreme scores in the group's bin, and `bins` numbers the bins.
    `keys` holds the label and the other columns as the engine has them; `labels` numbers classes.
    """

    keys: pa.Table
    labels: Ints
    bins: Ints
    low: Floats
    high: Floats
    rows: Floats
    cases: Floats
    amounts: Floats
    digits: int | None
    dropped: dict[str, int]

    @property
    def exact(self) -> bool:
        return bool(np.all(self.low == self.high))

    def auc_error(self, positive: Bools, negative: Bools) -> float:
        """Return the most that the bins can move the ROC AUC of these groups against those.

        Only a pair within one bin can change. It counts half as a tie, in place of 0, a half or 1.
        """
        amounts = [np.where(side, self.amounts, 0) for side in (positive, negative)]
        if not all(each.any() for each in amounts):
            return 0.0
        mixed = self.low < self.high
        first, second = (np.bincount(self.bins, each * mixed / each.sum()) for each in amounts)
        return float(first @ second) / 2

    def notes(self, auc_error: float | None) -> tuple[Note, ...]:
        start = f"Counted {counted(int(self.rows.sum()), 'row')}"
        if self.exact:
            notes = [Note("counted_exactly", f"{start}, keeping every distinct value.")]
        else:
            message = (
                f"{start} in {counted(int(self.bins[-1]) + 1, 'bin')} of scores. Counts are exact "
                f"at thresholds of up to {self.digits} significant digits."
            )
            if auc_error is not None:
                bound = Context(2, ROUND_CEILING).create_decimal(auc_error)
                message += f" The overall ROC AUC is off by at most {bound:f}."
            notes = [Note("scores_binned", message, warning=True)]
        if self.dropped:
            total = counted(sum(self.dropped.values()), "row")
            message = f"Left out {total}: {_explanation(self.dropped)}."
            notes.append(Note("rows_dropped", message, warning=True))
        return tuple(notes)


def read_groups(rows: Rows, found: pa.Table, digits: int | None) -> Groups:
    """Read a query's table of each group's keys, fault, rows, cases, amount, low and high."""
    dropped = _dropped(rows, found)
    found = found.filter(found["fault"].to_numpy() == 0).sort_by("low")
    labels = _class_codes(found["key0"])
    if missing := int(found["rows"].to_numpy()[labels < 0].sum()):
        dropped[f"{quote(rows.label)} is missing"] = missing
    found, labels = found.filter(labels >= 0), labels[labels >= 0]
    if len(found) == 0:
        raise InputError(
            f"No row can be used: {_explanation(dropped)}. Choose other columns.", option="score"
        )
    low, high, size, cases, amounts = (
        found[name].to_numpy().astype(float) for name in ("low", "high", "rows", "cases", "amount")
    )
    # Joining any bins that overlap keeps the error bound true whatever the engine's rounding.
    starts = np.append(True, low[1:] > np.maximum.accumulate(high)[:-1])
    bins, first = np.cumsum(starts) - 1, np.flatnonzero(starts)
    low, high = low[first], np.maximum.reduceat(high, first)
    if rows.single_precision:
        low, high = float32_as_written(low), float32_as_written(high)
    keys = found.select([key for key in rows.keys if key != "octave"])
    return Groups(keys, labels, bins, low[bins], high[bins], size, cases, amounts, digits, dropped)


def _dropped(rows: Rows, found: pa.Table) -> dict[str, int]:
    sizes = np.bincount(found["fault"].to_numpy(), found["rows"].to_numpy())[1:]
    dropped: Counter[str] = Counter()
    for fault, size in zip(rows.faults, map(int, sizes), strict=False):
        if size and fault.remedy:
            raise InputError(
                f"{fault.reason} in {counted(size, 'row')}. {fault.remedy}", option=fault.option
            )
        dropped[fault.reason] += size
    return dict(+dropped)


def _class_codes(labels: pa.ChunkedArray) -> Ints:
    codes, spellings = labels.to_pandas().factorize()
    return Classes.from_spellings(codes, spellings).codes


def _explanation(dropped: dict[str, int]) -> str:
    return "; ".join(f"{reason} ({counted(size, 'row')})" for reason, size in dropped.items())
