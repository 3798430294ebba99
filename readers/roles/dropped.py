"""The rows that cannot be used, each with its reason."""

from copy import copy

import numpy as np
import pandas as pd

from cutline.metrics.core.arrays import Bools, Ints
from cutline.metrics.errors import InputError, Note, counted
from cutline.readers.table import Table

_ROWS_NAMED = 5


class Dropped:
    """The rows that are left out, each with the first reason that it was given."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.usable = np.ones(len(table), bool)
        self.reasons: dict[str, Ints] = {}
        if table.overlong:
            self.add(np.isin(table.row_numbers, table.overlong), "more cells than the header has")
        if len(table.unmatched):
            self.add(np.isin(np.arange(len(table)), table.unmatched), "this id has no true label")

    def __len__(self) -> int:
        return sum(map(len, self.reasons.values()))

    def copy(self) -> "Dropped":
        other = copy(self)
        other.usable, other.reasons = self.usable.copy(), dict(self.reasons)
        return other

    def add(self, rows: Bools, reason: str) -> None:
        positions = np.flatnonzero(rows & self.usable)
        if len(positions):
            self.reasons[reason] = np.union1d(self.reasons.get(reason, positions), positions)
            self.usable[positions] = False

    def pass_over(self, rows: Bools) -> None:
        """Leave out, with no reason, rows that are no case, such as a matrix's empty cells."""
        self.usable &= ~rows

    def require_a_usable_row(self) -> None:
        if not self.usable.any():
            raise InputError(
                f"No row can be used: {self.explanation() or 'every count is zero'}. "
                "Correct the file, or choose other columns.",
                option="score",
            )

    def explanation(self) -> str:
        def rows(positions: Ints) -> str:
            named = ", ".join(str(n) for n in self._table.row_numbers[positions[:_ROWS_NAMED]])
            more = len(positions) - _ROWS_NAMED
            tail = f" and {more:,} more" if more > 0 else ""
            return f"row {named}" if len(positions) == 1 else f"rows {named}{tail}"

        return "; ".join(f"{reason} ({rows(at)})" for reason, at in self.reasons.items())

    def notes(self) -> list[Note]:
        if not self.reasons:
            return []
        message = f"Left out {counted(len(self), 'row')}: {self.explanation()}."
        return [Note("rows_dropped", message, warning=True)]

    def view(self, most: int | None = None) -> pd.DataFrame:
        """Return the dropped rows as written, in the file's order, after a column of reasons."""
        positions = np.concatenate([np.empty(0, np.intp), *self.reasons.values()])
        sizes = [*map(len, self.reasons.values())]
        reasons = np.repeat(np.array(list(self.reasons), object), sizes)
        order = np.argsort(positions)[:most]
        rows = self._table.view(positions[order])
        rows.insert(0, "Why it was left out", reasons[order], allow_duplicates=True)
        return rows
