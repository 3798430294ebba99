"""Deciding on rows, a piece at a time, and what the run has to say."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa

from cutline.analysis.saved import SavedAnalysis
from cutline.analysis.saved_rule import of_open_label, saved_rule
from cutline.analysis.scales import FEWEST, REMEDY, SAME_SCALE, check_scale
from cutline.analysis.spec import Spec
from cutline.metrics.confirming.performance import share_has_moved
from cutline.metrics.core.arrays import Floats, evenly_spaced
from cutline.metrics.core.inputs import COUNT_COLUMN
from cutline.metrics.core.sample import amounts_of
from cutline.metrics.core.score import NOBODY
from cutline.metrics.decision.rule import FLAG, REVIEW, UNDECIDED
from cutline.metrics.decision.wording import described
from cutline.metrics.errors import InputError, Note, counted, quote
from cutline.metrics.formatting import format_percent
from cutline.readers import Table
from cutline.readers.roles.filters import describe_filters

from .deciding import decide_rows

_KEPT_OF_A_PIECE = 5000


@dataclass
class Run:
    """The tallies of one pass over some rows, under the rule that `saved` and `spec` give."""

    saved: SavedAnalysis
    spec: Spec
    rows: int = 0
    flagged: int = 0
    reviewed: int = 0
    outside: int = 0
    unscored: int = 0
    # With any counts and weights: of the rows that are flagged, and of all that are decided.
    amounts: tuple[float, float] = (0, 0)
    # A move in the share flagged must stand out among so many labels.
    tests: int = 1
    reading: dict[Note, None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.saved, self.spec = of_open_label(self.saved, self.spec)
        self.rule, self.reference = saved_rule(self.saved, self.spec)
        self._scores: list[Floats] = []

    def tally(self, table: Table) -> pa.Array:
        """Return each row's decision, or null."""
        found = decide_rows(self.rule, table)
        # Later pieces may be too small to show a scale.
        if not self.judged:
            self._check_scale(found.scores, table)
        is_flagged, is_decided = found.codes == FLAG, found.codes != UNDECIDED
        scores = np.sort(found.scores[is_decided])
        self._scores.append(scores[evenly_spaced(len(scores), _KEPT_OF_A_PIECE)])
        names = filter(None, (self.spec.count or COUNT_COLUMN, self.spec.weight))
        factors = (column.numbers.values for column in map(table.get, names) if column)
        each = np.nan_to_num(amounts_of(len(table), *factors), posinf=0).clip(0)
        self.amounts = self.amounts[0] + each @ is_flagged, self.amounts[1] + each @ is_decided
        self.rows += len(table)
        self.flagged += int(is_flagged.sum())
        self.reviewed += int(np.sum(found.codes == REVIEW))
        self.outside += int(found.outside.sum())
        self.unscored += int(np.sum(~is_decided & ~found.outside))
        self.reading |= dict.fromkeys(n for n in table.notes if n.code != "texts_shortened")
        return found.words

    def _check_scale(self, scores: Floats, table: Table) -> None:
        rule, score = self.rule, self.rule.score
        check_scale(rule, scores, self._own_cuts, self.saved, is_alone=True, is_whole=False)
        if self.spec.same_scale or score.scale is None:
            return
        cells = np.concatenate([table.find(name, "score").numbers.values for name in score.parts])
        cells = cells[np.isfinite(cells)]
        is_enough = len(cells) >= (FEWEST if score.kind == "score" else 1)
        if is_enough and 0 <= cells.min() <= cells.max() <= 1:
            then = "percentages" if score.scale == "percent" else "logits"
            raise InputError(
                f"The scores of {quote(rule.model)} were {then} when the analysis was saved, and "
                f"now all lie between 0 and 1. Are they on another scale? {REMEDY}",
                option="score",
                answers=[SAME_SCALE],
            )

    @property
    def _own_cuts(self) -> Spec:
        return self.spec.without("pins", "baseline")

    def check(self) -> None:
        """Refuse a finished pass in which no row was decided, or the scores had another scale."""
        if self.outside == self.rows:
            raise InputError(
                f"The analysis covers only the rows where {describe_filters(self.rule.rows)}, and "
                "this file has none. Correct the file, or give another filter; '' stands for none.",
                option="only",
            )
        if not self.judged:
            raise InputError("No row has a readable score. Name its column.", option="score")
        scores = np.concatenate(self._scores)
        check_scale(self.rule, scores, self._own_cuts, self.saved, is_alone=True)

    @property
    def judged(self) -> int:
        return self.rows - self.outside - self.unscored

    @property
    def described(self) -> str:
        return described(self.rule)

    def to_dict(self) -> dict[str, Any]:
        rule = self.rule
        has_cut = rule.score.has_numbers and rule.threshold != NOBODY
        return {
            "model": rule.model,
            "threshold": rule.threshold if has_cut else None,
            "flags_nobody": rule.threshold == NOBODY,
            "rows": self.rows,
            "flagged": self.flagged,
            "review_from": rule.review_from,
            "reviewed": self.reviewed,
            "undecided": self.rows - self.judged,
        }

    @property
    def summary(self) -> str:
        share = f" ({format_percent(self.flagged / self.judged)})" if self.judged else ""
        done = "flagged" if self.rule.score.positive else "answered without a review"
        reviews = "" if self.rule.review_from is None else f" and {self.reviewed:,} go to review"
        return f"Of {counted(self.judged, 'row')}, {self.flagged:,}{share} are {done}{reviews}."

    @property
    def notes(self) -> list[Note]:
        notes = [*self.reading, *self._moved()]
        if self.unscored:
            needed = "score or amount" if self.rule.score.amounts else "score"
            message = (
                f"No decision for {counted(self.unscored, 'row')} without a readable {needed}."
            )
            notes.append(Note("rows_undecided", message, warning=True))
        if self.outside:
            message = (
                f"No decision for {counted(self.outside, 'row')}, since the analysis covers only "
                f"the rows where {describe_filters(self.rule.rows)}."
            )
            notes.append(Note("rows_outside", message, warning=True))
        return notes

    def _moved(self) -> list[Note]:
        reference, counts = self.reference, self.reference.counts
        total = counts.tp + counts.fp + counts.fn + counts.tn
        is_saved_cut = reference.counted_at in (None, self.rule.threshold)
        if not (self.amounts[1] and total and is_saved_cut):
            return []
        then, now, size = reference.share_flagged, self.amounts[0] / self.amounts[1], reference.size
        # Rows that went together then are taken to go together now.
        now_size = self.judged * (1 if reference.effective_counts else min(1.0, size / total))
        if not share_has_moved(then, now, size, now_size, self.tests):
            return []
        message = (
            f"The share flagged has moved from {format_percent(then)} to {format_percent(now)} "
            "since the analysis was saved. The cases or the scores have changed: confirm the "
            "threshold once their outcomes are known."
        )
        return [Note("share_flagged_moved", message, warning=True)]
