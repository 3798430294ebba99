"""The labels that a model gives to each case, against those that the case has."""

from dataclasses import dataclass

import numpy as np
import scipy

from cutline.metrics.confusion import Confusion
from cutline.metrics.core.arrays import Bools, Floats, divide
from cutline.metrics.core.cache import cached_property
from cutline.metrics.errors import quote_all
from cutline.metrics.intervals import Estimate, wilson
from cutline.metrics.metric import NO_POSITIVES, NOTHING_FLAGGED, CountMetric

from .catalogue import EXACT_MATCH, HAMMING_LOSS, RATES
from .resampling import estimate_from, reach_of_mean
from .truth import Truth


@dataclass(frozen=True)
class Substitution:
    """The `cases` in which one label was `missed` and another `given`, and those due by chance."""

    missed: str
    given: str
    cases: float
    by_chance: float


class Tagging:
    """`flags` has a row for each label of the `truth`, and a column for each case."""

    def __init__(self, truth: Truth, flags: Bools) -> None:
        self.truth, self.flags = truth, flags

    @cached_property
    def counts(self) -> Confusion[Floats]:
        """Each label's counts in a column: first in the sample, then in each resample."""
        truth, resamples = self.truth, self.truth.resamples
        tp, fp = (
            resamples.totals([*map(resamples.in_bundles, self.flags & side)])
            for side in (truth.has, truth.lacks)
        )
        positives, negatives = truth.class_sizes
        return Confusion(tp, fp, (positives - tp).clip(0), (negatives - fp).clip(0))

    @cached_property
    def _is_right(self) -> Bools:
        truth = self.truth
        wrong = np.where(self.flags, truth.lacks, truth.has)
        return np.asarray(~wrong[truth.is_judged].any(axis=0))

    @cached_property
    def draws(self) -> dict[str, Floats]:
        """Each average: first in the sample, then in each resample."""
        truth, resamples = self.truth, self.truth.resamples
        cases = [truth.is_labelled & self._is_right, truth.is_labelled]
        right, known = resamples.totals([*map(resamples.in_bundles, cases)]).T
        return truth.averages(self.counts) | {EXACT_MATCH.key: divide(right, known)}

    def of_label(self, at: int, metric: CountMetric) -> Estimate:
        """Return one label's metric, with the interval of so many independent cases."""
        return metric.estimate(self._as_cases([at]))

    def _as_cases(self, labels: list[int] | Bools) -> Confusion[float]:
        cells = (cell[0, labels].sum() for cell in vars(self.counts).values())
        return Confusion(*(float(cell * self.truth.cases_per_amount) for cell in cells))

    @cached_property
    def metrics(self) -> dict[str, Estimate]:
        """The averages that depend on the thresholds."""
        truth, reach = self.truth, {}
        covered, pooled = np.flatnonzero(truth.is_covered).tolist(), self._as_cases(truth.is_judged)
        for metric in RATES if len(covered) else ():
            parts = [self.of_label(at, metric) for at in covered]
            for average, shares in truth.shares(self.counts.positives[0]).items():
                reach[f"{average}_{metric.key}"] = reach_of_mean(parts, shares)
            reach[f"micro_{metric.key}"] = reach_of_mean([metric.estimate(pooled)], np.ones(1))
        cases = float(truth.sample.amounts @ truth.is_labelled) * truth.cases_per_amount
        for key, trials in ((EXACT_MATCH.key, cases), (HAMMING_LOSS.key, pooled.total)):
            if trials:
                low, high = wilson((share := min(self.draws[key][0], 1)) * trials, trials)
                reach[key] = share - low, high - share
        return {
            key: estimate_from(drawn, reach[key])
            if key in reach and not np.isnan(drawn[0])
            else Estimate(None, reason=self._why_undefined(key))
            for key, drawn in self.draws.items()
        }

    def _why_undefined(self, key: str) -> str:
        truth = self.truth
        if not truth.is_covered.any():
            return truth.why_none or NO_POSITIVES
        if key.startswith("micro"):
            return NOTHING_FLAGGED
        unused = truth.named(truth.is_covered & (self.counts.flagged[0] == 0))
        return f"some labels are never given: {quote_all(unused, 5)}"

    def substitutions(self, most: int) -> list[Substitution]:
        """Return the commonest pairs of a label that was missed and one that was given instead."""
        truth, amounts = self.truth, self.truth.sample.amounts
        missed, added = truth.has & ~self.flags, truth.lacks & self.flags
        pairs = (
            scipy.sparse.csr_array(missed).multiply(amounts) @ scipy.sparse.csr_array(added).T
        ).tocoo()
        rates = divide(self.counts.fp[0], self.counts.negatives[0])
        first = np.lexsort((pairs.col, pairs.row, -pairs.data))[:most]
        return [
            Substitution(
                truth.labels[own],
                truth.labels[other],
                float(cases),
                float(amounts @ (missed[own] & truth.lacks[other]) * rates[other]),
            )
            for own, other, cases in zip(
                pairs.row[first], pairs.col[first], pairs.data[first], strict=True
            )
        ]
