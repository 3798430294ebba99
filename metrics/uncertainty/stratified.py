"""Uncertainty for a sample that was drawn at random within strata of known size."""

import numpy as np

from cutline.metrics.confusion import Confusion
from cutline.metrics.core.arrays import Floats, divide
from cutline.metrics.intervals import SEED, Estimate
from cutline.metrics.metric import CountMetric, Quotient

from .bootstrap import RESAMPLES
from .weighted import Weighted

# Added to the positives and to the negatives on each side of the cut, shared out by weight.
_PRIOR_CASES = 0.5
_DRAWS = 4 * RESAMPLES


class Stratified(Weighted):
    """The counts are drawn stratum by stratum. The areas are resampled as under any weights."""

    def resampled_counts(self, threshold: float) -> Confusion[Floats]:
        sample, rng = self.sample, np.random.default_rng(SEED)
        assert sample.strata is not None
        strata = sample.strata.max() + 1
        cell = (2 * ~sample.truth + ~self.ranking.flags(threshold)) * strata + sample.strata
        # By truth, by side of the cut, and by stratum.
        cases, amounts = (
            np.bincount(cell, each, 4 * strata).reshape(2, 2, strata)
            for each in (None, sample.amounts)
        )
        sides = amounts.sum(axis=0)
        prior = _PRIOR_CASES * divide(sides, sides.sum(axis=1, keepdims=True), otherwise=0)
        drawn = rng.gamma(cases + prior, size=(_DRAWS, *cases.shape))
        shares = divide(drawn, drawn.sum(axis=(1, 2), keepdims=True), otherwise=0)
        (tp, fn), (fp, tn) = np.moveaxis(shares @ sides.sum(axis=0), 0, -1)
        return Confusion(tp, fp, fn, tn)

    def of_resamples(
        self, metric: CountMetric, counts: Confusion[float], resamples: Confusion[Floats] | None
    ) -> Estimate:
        if isinstance(metric, Quotient):
            return super().of_resamples(metric, counts, resamples)
        return metric.estimate(counts, resamples)
