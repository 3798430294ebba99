"""A saved rule for several labels, which is one rule for each."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cutline.analysis.saved import SavedAnalysis, Written
from cutline.analysis.saved_rule import each_label, of_open_label, saved_rule
from cutline.analysis.scales import about_label, check_scale
from cutline.analysis.spec import Spec
from cutline.metrics.decision.rule import DecisionRule
from cutline.metrics.decision.wording import EACH_LABEL_AT_ITS_OWN, described
from cutline.metrics.errors import Note, counted, quote, quote_all
from cutline.metrics.formatting import format_percent
from cutline.readers import Table
from cutline.readers.table import TEXT

from .applying import Run

NO_LABEL = "(none)"
_OF_EACH = "rows_undecided", "share_flagged_moved"


class LabelRun:
    """One pass over some rows. A row's decision lists its labels, with | between them."""

    def __init__(self, each: dict[str, tuple[SavedAnalysis, Spec]]) -> None:
        self.each = {label: Run(*own, tests=len(each)) for label, own in each.items()}
        self._first = next(iter(self.each.values()))
        self.flagged = self.undecided = 0

    def tally(self, table: Table) -> pa.Array:
        """Return each row's labels, or null if it has none and lacks a score."""
        listed, is_whole = np.full(len(table), "", object), np.ones(len(table), bool)
        for label, run in self.each.items():
            with about_label(label):
                words = run.tally(table)
            listed[pc.equal(words, "flag").fill_null(False).to_numpy(False)] += f"|{label}"
            is_whole &= words.is_valid().to_numpy(False)
        has_none = listed == ""
        self.flagged += int(np.sum(~has_none))
        self.undecided += int(np.sum(has_none & ~is_whole))
        listed[has_none] = f"|{NO_LABEL}"
        return pc.utf8_slice_codeunits(pa.array(listed, TEXT, mask=has_none & ~is_whole), 1)

    def check(self) -> None:
        for label, run in self.each.items():
            with about_label(label):
                run.check()

    @property
    def described(self) -> str:
        is_one = len({run.rule.threshold for run in self.each.values()}) == 1
        return described(self._first.rule, "" if is_one else EACH_LABEL_AT_ITS_OWN)

    def to_dict(self) -> dict[str, Any]:
        found = {label: run.to_dict() for label, run in self.each.items()}
        kept = "threshold", "flags_nobody", "flagged", "undecided"
        cuts = {own["threshold"] for own in found.values()}
        return self._first.to_dict() | {
            "threshold": cuts.pop() if len(cuts) == 1 else None,
            "flags_nobody": all(own["flags_nobody"] for own in found.values()),
            "flagged": self.flagged,
            "undecided": self.undecided,
            "per_label": [{"label": k} | {n: own[n] for n in kept} for k, own in found.items()],
        }

    @property
    def summary(self) -> str:
        judged = self._first.rows - self.undecided
        share = f" ({format_percent(self.flagged / judged)})" if judged else ""
        return f"Of {counted(judged, 'row')}, {self.flagged:,}{share} get at least one label."

    @property
    def notes(self) -> list[Note]:
        found = {label: run.notes for label, run in self.each.items()}
        notes = [note for note in self._first.notes if note.code not in _OF_EACH]
        for code in _OF_EACH:
            if said := {k: n for k, own in found.items() for n in own if n.code == code}:
                label, *others = said
                also = f" The same goes for {quote_all(others, 8)}." if others else ""
                message = f"For {quote(label)}: {said[label].message}{also}"
                notes.append(Note(code, message, warning=True))
        return notes


def run_of(saved: SavedAnalysis, spec: Spec) -> Run | LabelRun:
    return LabelRun(each) if (each := each_label(saved, spec)) else Run(saved, spec)


def decision_column(label: str) -> str:
    return f"{label}_decision" if label else "decision"


def rules_of(
    saved: SavedAnalysis, spec: Spec, *, is_checked: bool = False
) -> dict[str, tuple[DecisionRule, Written]]:
    """Return each rule, by the name of the column for its decisions.

    A threshold that `is_checked` is asked about if it cannot be meant for probabilities.
    """
    found = {}
    each = each_label(saved, spec) or {"": of_open_label(saved, spec)}
    for label, (own, asked) in each.items():
        rule, reference = saved_rule(own, asked)
        if reference.in_unit_range and is_checked:
            check_scale(rule, np.array([0.0, 1.0]), asked, own, is_alone=True, is_whole=False)
        found[decision_column(label)] = rule, reference.written
    return found
