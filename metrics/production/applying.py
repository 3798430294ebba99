"""Deciding on rows, a piece at a time, and what the run has to say."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from cutline.readers import Table
from cutline.readers.roles.filters import in_words
from cutline.readers.table import COUNT_COLUMN

from ..analysis.saved import SavedAnalysis
from ..analysis.saved_rule import saved_rule
from ..analysis.scales import FEWEST, REMEDY, SAME_SCALE, check_scale
from ..analysis.spec import Spec
from ..confirm.performance import likelihood_ratio_z
from ..core.arrays import Floats
from ..core.sample import amounts_of
from ..decision.rule import FLAG, REVIEW, UNDECIDED
from ..errors import InputError, Note, counted, quote
from ..text.number_formats import format_percent
from .deciding import decide_rows

# A move must be beyond chance at 1%, and by more than this part of the share itself.
_CLEAR, _MATTERS = 2.576, 0.05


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
    reading: dict[Note, None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.rule, self.reference = saved_rule(self.saved, self.spec)

    def tally(self, table: Table) -> pa.Array:
        """Return each row's decision, or null."""
        found = decide_rows(self.rule, table)
        # Later pieces may be too small to show a scale.
        if not self.judged:
            self._check_scale(found.scores, table)
        is_flagged, is_decided = found.codes == FLAG, found.codes != UNDECIDED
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
        check_scale(rule, scores, self.spec.without("pins", "baseline"), self.saved, is_alone=True)
        if self.spec.same_scale or score.scale is None:
            return
        cells = np.concatenate([table.find(name, "score").numbers.values for name in score.parts])
        cells = cells[np.isfinite(cells)]
        if (
            len(cells)
            and 0 <= cells.min() <= cells.max() <= 1
            and (score.kind != "score" or len(cells) >= FEWEST)
        ):
            then = "percentages" if score.scale == "percent" else "logits"
            raise InputError(
                f"The scores of {quote(rule.model)} were {then} when the analysis was saved, and "
                f"now all lie between 0 and 1. Are they on another scale? {REMEDY}",
                option="score",
                answers=[SAME_SCALE],
            )

    def check(self) -> None:
        """Refuses a finished pass in which no row was decided."""
        if self.outside == self.rows:
            raise InputError(
                f"The analysis is of the rows where {in_words(self.rule.rows)}, and there is "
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
        done = "flagged" if self.rule.score.positive else "answered without a review"
        reviews = "" if self.rule.review_from is None else f" and {self.reviewed:,} go to review"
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
                f"those where {in_words(self.rule.rows)}."
            )
            notes.append(Note("rows_outside", message, warning=True))
        return notes

    def _moved(self) -> list[Note]:
        reference, counts = self.reference, self.reference.counts
        total = counts.tp + counts.fp + counts.fn + counts.tn
        if not (self.amounts[1] and total) or reference.counted_at not in (
            None,
            self.rule.threshold,
        ):
            return []
        then, now = (
            (counts.tp + counts.fp - reference.reviewed[0]) / total,
            self.amounts[0] / self.amounts[1],
        )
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
