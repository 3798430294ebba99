"""Writing each row with its decision, a piece at a time, and what the run has to say."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import BinaryIO

import numpy as np
import pyarrow as pa
from pyarrow import parquet

from cutline.readers import Table
from cutline.readers.formats.header import usable_names
from cutline.readers.long_texts import restored
from cutline.readers.roles.filters import in_words
from cutline.readers.table import TEXT

from ..confirm.performance import likelihood_ratio_z
from ..core.sample import amounts_of
from ..errors import InputError, Note, counted, quote_all
from ..io.export import write_csv
from ..text.number_formats import format_percent
from .policy import REVIEW, Policy

COLUMN = "decision"
# A move must be beyond chance at 1%, and by more than this part of the share itself.
_CLEAR, _MATTERS = 2.576, 0.05
_ROWS_WITH_LONG_TEXTS = 100


@dataclass
class Run:
    """The tallies of one pass over some rows."""

    policy: Policy
    rows: int = 0
    flagged: int = 0
    reviewed: int = 0
    outside: int = 0
    unscored: int = 0
    # With any counts and weights: of the rows that are flagged, and of all that are decided.
    amounts: tuple[float, float] = (0, 0)
    reading: dict[Note, None] = field(default_factory=dict)

    def tally(self, table: Table) -> pa.Array:
        """Each row's decision."""
        found = self.policy.decide(table)
        # A row with more cells than the header has them under the wrong names.
        is_sound = ~np.isin(table.row_numbers, table.overlong)
        decisions = np.where(is_sound, found.decisions, "")
        factors = (c.numbers.values for c in map(table.get, self.policy.amounts) if c)
        each = np.nan_to_num(amounts_of(len(table), *factors), posinf=0).clip(0) * (decisions != "")
        self.amounts = self.amounts[0] + each[found.flagged].sum(), self.amounts[1] + each.sum()
        self.rows += len(table)
        self.flagged += int(np.sum(found.flagged & is_sound))
        if self.policy.review_from is not None:
            self.reviewed += int(np.sum(decisions == REVIEW))
        self.outside += int(found.outside.sum())
        self.unscored += int(np.sum((decisions == "") & ~found.outside))
        self.reading |= dict.fromkeys(n for n in table.notes if n.code != "texts_shortened")
        return pa.array(decisions, TEXT)

    def _decided(self, tables: Iterable[Table]) -> Iterator[pa.Table]:
        for table in tables:
            name = usable_names([*table.names, COLUMN])[-1]
            whole = table.cells.append_column(name, self.tally(table))
            step = _ROWS_WITH_LONG_TEXTS if table.full_texts else len(whole)
            for start in range(0, len(whole), max(step, 1)):
                part = whole.slice(start, step)
                yield pa.table(restored(part.columns, table.full_texts), names=part.column_names)

    def write(self, tables: Iterable[Table], file: BinaryIO, *, as_parquet: bool = False) -> None:
        pieces = self._decided(tables)
        if (first := next(pieces, None)) is None:
            raise InputError("There are no rows to decide on. Export them again.")
        alike = (_in_columns_of(first, piece) for piece in pieces)
        if as_parquet:
            with parquet.ParquetWriter(file, first.schema) as writer:
                for piece in chain([first], alike):
                    writer.write_table(piece)
        else:
            write_csv(chain([first], alike), file)
        if self.outside == self.rows:
            raise InputError(
                f"The analysis is of the rows where {in_words(self.policy.only)}, and there is "
                "none. Correct the file, or give another filter; '' stands for none.",
                option="only",
            )
        if not self.judged:
            raise InputError("No row has a readable score. Name its column.", option="score")

    @property
    def judged(self) -> int:
        return self.rows - self.outside - self.unscored

    @property
    def summary(self) -> str:
        share = f" ({format_percent(self.flagged / self.judged)})" if self.judged else ""
        done = "flagged" if self.policy.positive else "answered without a review"
        reviews = f" and {self.reviewed:,} go to review" * (self.policy.review_from is not None)
        return f"Of {counted(self.judged, 'row')}, {self.flagged:,}{share} are {done}{reviews}."

    @property
    def notes(self) -> list[Note]:
        notes = [*self.reading, *self._moved()]
        if self.unscored:
            message = f"No decision for {counted(self.unscored, 'row')} without a readable score."
            notes.append(Note("rows_undecided", message, warning=True))
        if self.outside:
            message = (
                f"No decision for {counted(self.outside, 'row')}, since the analysis is only of "
                f"those where {in_words(self.policy.only)}."
            )
            notes.append(Note("rows_outside", message, warning=True))
        return notes

    def _moved(self) -> list[Note]:
        reference = self.policy.reference
        counts = reference.counts
        total = counts.tp + counts.fp + counts.fn + counts.tn
        if not (self.amounts[1] and total) or self.policy.threshold != reference.counted_at:
            return []
        then, now = (counts.tp + counts.fp) / total, self.amounts[0] / self.amounts[1]
        size = (reference.sizes or {}).get("share_flagged", total)
        # Rows that went together then are taken to go together now.
        now_size = self.judged * (1 if reference.effective_counts else min(1.0, size / total))
        if not share_has_moved(then, now, size, now_size):
            return []
        message = (
            f"The share flagged has moved from {format_percent(then)} to {format_percent(now)} "
            "since the analysis was saved. The cases or the scores have changed: confirm the "
            "threshold once their outcomes are known."
        )
        return [Note("share_flagged_moved", message, warning=True)]


def share_has_moved(then: float, now: float, then_size: float, now_size: float) -> bool:
    is_clear = abs(likelihood_ratio_z(then, now, then_size, now_size)) > _CLEAR
    return is_clear and abs(now - then) > _MATTERS * min(then, 1 - then)


def _in_columns_of(first: pa.Table, piece: pa.Table) -> pa.Table:
    if extra := set(piece.column_names) - set(first.column_names):
        raise InputError(
            f"Later rows have columns that the first lack: {quote_all(sorted(extra), 5)}. "
            "Give every row the same columns."
        )
    for lacking in set(first.column_names) - set(piece.column_names):
        piece = piece.append_column(lacking, pa.nulls(len(piece)))
    try:
        return piece.select(first.column_names).cast(first.schema)
    except pa.ArrowException as error:
        raise InputError("A column's type differs between the parts. Export them alike.") from error
