"""A model within groups of the cases, and the groups in which it really ranks worse."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..core.levels import Levels, levels_of
from ..errors import InputError
from ..model import Model
from ..uncertainty.intervals import Estimate
from .comparison import SIGNIFICANT

LEAST_OF_EACH_CLASS = 10
_USUAL_FLOOR = 0.5


@dataclass(frozen=True)
class Segment:
    """`others_auc` is the mean of the other segments' own AUCs; `p` tests for being below it.

    `positives` and `negatives` are sample sizes: under weights, the effective ones.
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

    @property
    def too_small(self) -> bool:
        return min(self.positives, self.negatives) < LEAST_OF_EACH_CLASS

    @property
    def weak(self) -> bool:
        return self.p_adjusted is not None and self.p_adjusted < SIGNIFICANT

    def metrics(self, threshold: float) -> dict[str, Estimate]:
        """Every metric, after the shares of the cases that are positive and that are flagged."""
        return self.model.shares(threshold) | self.model.metrics(threshold)


def segments(model: Model, columns: Mapping[str, ArrayLike | Levels]) -> list[Segment]:
    """Every segment of each column, which has one value for each of the model's rows.

    The tests for weakness are corrected together, by Benjamini and Yekutieli's method.
    """
    found = []
    for name, values in columns.items():
        levels = values if isinstance(values, Levels) else levels_of(values)
        if len(levels.codes) != len(model.ranking.scores):
            raise InputError(f"Give one value of {name} for each of the model's rows.")
        found += _tested(_split(model, name, levels))
    tested = [index for index, segment in enumerate(found) if segment.p is not None]
    if tested:
        from scipy.stats import false_discovery_control  # noqa: PLC0415 - slow to import

        adjusted = false_discovery_control([found[index].p for index in tested], method="by")
        for index, p in zip(tested, adjusted, strict=True):
            found[index] = replace(found[index], p_adjusted=float(p))
    return found


def _split(model: Model, column: str, levels: Levels) -> list[Segment]:
    order = np.argsort(levels.codes.astype(np.int16), kind="stable")
    ends = np.bincount(levels.codes, minlength=len(levels.names)).cumsum()
    split = []
    for name, rows in zip(levels.names, np.split(order, ends[:-1]), strict=True):
        if len(rows):
            part = model.among(rows)
            sample = part.ranking.sample
            sizes = map(part.uncertainty.effective_size, (sample.truth, ~sample.truth))
            split.append(Segment(column, name, sample.cases, part, *sizes))
    return split


def _tested(split: Sequence[Segment]) -> list[Segment]:
    """Pooling the other segments would inflate their AUC wherever their base rates differ."""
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
    """The mean of the two classes' terms in Hanley and McNeil's variance (1982)."""
    return (auc / (2 - auc) + 2 * auc**2 / (1 + auc)) / 2 - auc**2
