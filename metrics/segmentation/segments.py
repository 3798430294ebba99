"""A model within groups of the cases, and the groups in which it really ranks worse."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cutline.metrics.catalogue import CATALOGUE, PREVALENCE, SHARE_FLAGGED
from cutline.metrics.core.arrays import Bools, Ints
from cutline.metrics.core.display import Displayed, Records
from cutline.metrics.core.levels import Levels, levels_of, range_in_words
from cutline.metrics.errors import InputError
from cutline.metrics.intervals import Estimate, Z
from cutline.metrics.model import Model
from cutline.metrics.uncertainty.multiple_testing import SIGNIFICANT, benjamini_yekutieli

LEAST_OF_EACH_CLASS = 10
_USUAL_FLOOR = 0.5
# A segment may restate a finding if this much more of it than of the rest lies within that.
_RELATED = 0.1


@dataclass(frozen=True)
class Segment(Displayed):
    """One segment. `p` tests whether its AUC is below `others_auc`, the other segments' mean.

    `positives` and `negatives` are sample sizes: under weights, the effective ones. A weak
    segment `restates` the column of an earlier finding if it is not weak without those cases.
    """

    column: str
    value: str
    rows: int
    model: Model
    positives: float
    negatives: float
    others_auc: float | None = None
    p: float | None = None
    p_adjusted: float | None = None
    restates: str | None = None
    # A range of numbers as a sentence has it, such as "36 to 39".
    shown: str = ""

    @property
    def too_small(self) -> bool:
        """Whether either class has too few cases for the ranking to be judged."""
        return min(self.positives, self.negatives) < LEAST_OF_EACH_CLASS

    @property
    def weak(self) -> bool:
        """Whether the model clearly ranks worse here than in the column's other segments."""
        return self.p_adjusted is not None and self.p_adjusted < SIGNIFICANT

    @property
    def mean_score(self) -> float | None:
        """The mean probability, which equals the prevalence if it is calibrated here."""
        ranking = self.model.ranking
        if not (self.model.has_scores and ranking.is_probability):
            return None
        return float(np.average(ranking.scores, weights=ranking.sample.amounts))

    def metrics(self, threshold: float) -> dict[str, Estimate]:
        """Return the prevalence, the share flagged and every metric in the catalogue."""
        return self.model.metrics(threshold, [PREVALENCE, SHARE_FLAGGED, *CATALOGUE.values()])

    def _record(self) -> dict[str, Any]:
        area = self.model.roc_auc
        found = {"roc_auc": area.value, "low": area.low, "high": area.high}
        own = {name: value for name, value in vars(self).items() if name not in ("model", "shown")}
        return own | found | {"too_small": self.too_small, "weak": self.weak}


def segments(model: Model, columns: Mapping[str, ArrayLike | Levels]) -> list[Segment]:
    """Return every segment of each column, which has one value for each of the model's rows.

    The tests for weakness are corrected together, by Benjamini and Yekutieli's method.
    """
    found, split = [], {}
    for name, values in columns.items():
        levels = values if isinstance(values, Levels) else levels_of(values, column=str(name))
        split[name] = levels
        if len(levels.codes) != len(model.ranking.scores):
            raise InputError(f"Give one value of {name} for each of the model's rows.")
        found += _tested(_split(model, name, levels))
    adjusted = benjamini_yekutieli([segment.p for segment in found])
    found = [replace(each, p_adjusted=p) for each, p in zip(found, adjusted, strict=True)]
    return Records(_with_restatements(model, found, split))


def _with_restatements(
    model: Model, found: list[Segment], columns: Mapping[str, Levels]
) -> list[Segment]:
    def rows_of(segment: Segment) -> Bools:
        levels = columns[segment.column]
        return np.asarray(levels.codes == levels.names.index(segment.value))

    def is_restated(segment: Segment, own: Bools, told: Bools) -> bool:
        if told[own].mean() < told[~own].mean() + _RELATED:
            return False
        rest = np.flatnonzero(own & ~told)
        left = _segment(model, segment.column, segment.value, rest) if len(rest) else None
        if left is None or left.too_small or (auc := left.model.roc_auc).value is None:
            return True
        return (segment.others_auc or 0) - auc.value < Z * (auc.se or 0)

    reported: dict[str, Bools] = {}
    # Two columns with the same rows differ only by rounding, and then the first is reported.
    weak = sorted((float(f"{each.p:.6g}"), at) for at, each in enumerate(found) if each.weak)
    for _, at in weak:
        segment, own = found[at], rows_of(found[at])
        others = (item for item in reported.items() if item[0] != segment.column)
        if earlier := [name for name, told in others if is_restated(segment, own, told)]:
            found[at] = replace(segment, restates=earlier[0])
        else:
            reported[segment.column] = own | reported.get(segment.column, False)
    return found


def _split(model: Model, column: str, levels: Levels) -> list[Segment]:
    order = np.argsort(levels.codes.astype(np.int16), kind="stable")
    ends = np.bincount(levels.codes, minlength=len(levels.names)).cumsum()
    parts = zip(levels.names, np.split(order, ends[:-1]), strict=True)
    found = [_segment(model, column, name, rows) for name, rows in parts if len(rows)]
    if not levels.are_ranges:
        return found
    return [replace(s, shown=range_in_words(s.value, is_whole=levels.are_whole)) for s in found]


def _segment(model: Model, column: str, value: str, rows: Ints) -> Segment:
    part = model.among(rows)
    sample = part.ranking.sample
    positives, negatives = map(part.uncertainty.effective_size, (sample.truth, ~sample.truth))
    return Segment(column, value, sample.cases, part, positives, negatives)


def _tested(split: Sequence[Segment]) -> list[Segment]:
    """Test each AUC against the others' mean. Pooling would inflate it where base rates differ."""
    judged = [s for s in split if not s.too_small and s.model.roc_auc.value is not None]
    if len(judged) < 2:
        return list(split)
    aucs = np.array([segment.model.roc_auc.value for segment in judged], float)
    variances = np.array([segment.model.roc_auc.se or 0 for segment in judged]) ** 2
    sizes = np.array([1 / (1 / segment.positives + 1 / segment.negatives) for segment in judged])
    # A lucky small segment shows almost no variance, so it gets at least half the usual one.
    usual = _variance_per_case(float(sizes @ aucs / sizes.sum())) / sizes
    spread = np.maximum(variances, _USUAL_FLOOR * usual)
    tested = {}
    for index, segment in enumerate(judged):
        shares = np.where(np.arange(len(judged)) == index, 0, sizes)
        shares /= shares.sum()
        others = float(shares @ aucs)
        se = math.sqrt(spread[index] + shares**2 @ spread)
        p = math.erfc((others - aucs[index]) / se / math.sqrt(2)) / 2 if se else 1.0
        tested[segment.value] = replace(segment, others_auc=others, p=p)
    return [tested.get(segment.value, segment) for segment in split]


def _variance_per_case(auc: float) -> float:
    """Return the mean of the two classes' terms in Hanley and McNeil's variance (1982)."""
    return (auc / (2 - auc) + 2 * auc**2 / (1 + auc)) / 2 - auc**2


def weakest_first(found: Sequence[Segment]) -> list[Segment]:
    """Return each finding once, though several columns may show it."""
    return sorted((s for s in found if s.weak and not s.restates), key=lambda s: s.p or 0)
