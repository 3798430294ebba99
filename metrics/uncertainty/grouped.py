"""Uncertainty where several rows belong to one customer or patient. The groups are the sample.

A metric moves, to first order, by the sum of its rows' influences, so those are added up within
each group. Few groups call for Student's t; every spread here is widened by its ratio to the
normal quantile, so that whatever is built on 1.96 standard errors follows.
"""

import math
from dataclasses import replace

import numpy as np
import scipy

from cutline.metrics.confusion import Confusion
from cutline.metrics.core.arrays import Bools, Floats, Ints, divide
from cutline.metrics.core.cache import cached, cached_property
from cutline.metrics.core.sample import Sample
from cutline.metrics.intervals import SEED, Estimate
from cutline.metrics.metric import Area, CountMetric

from .bootstrap import RESAMPLES
from .method import Uncertainty
from .weighted import Weighted, kish_size, t_over_z

_MOST_BUNDLES = 500


@cached
def _numbered(sample: Sample) -> Ints:
    """Return each row's group, numbered from 0 with no gaps."""
    assert sample.groups is not None
    is_present = np.bincount(sample.groups) > 0
    return np.asarray((is_present.cumsum() - 1)[sample.groups])


@cached
def _widening_of(sample: Sample) -> float:
    """Return the factor that widens a variance. It is NaN if a class lies within one group."""
    sides = sample.truth, ~sample.truth
    sizes = [np.count_nonzero(np.bincount(_numbered(sample)[side])) for side in sides if side.any()]
    if (freedom := min(sizes) - 1) < 1:
        return math.nan
    return t_over_z(float(freedom)) ** 2 * (freedom + 1) / freedom


class Grouped(Weighted):
    # Every standard error here is widened already, and Kish's size for groups is the worst case.
    widening = Uncertainty.widening
    effective_trials = Uncertainty.effective_trials

    def paired_p(self, wins: Floats) -> None:
        return None

    @property
    def _group(self) -> Ints:
        return _numbered(self.sample)

    @property
    def _widening(self) -> float:
        return _widening_of(self.sample)

    def standard_error(self, effects: Floats, *, by_class: bool = False) -> float | None:
        if math.isnan(self._widening):
            return None
        amounts, centred = self.sample.amounts, np.zeros(len(effects))
        is_even = self.sample.counts is None and self.sample.weights is None
        for rows in self._strata(by_class):
            if len(own := effects[rows]) and own.min() < own.max():
                centred[rows] = own - np.average(own, weights=None if is_even else amounts[rows])
        sums = np.bincount(self._group, centred if is_even else centred * amounts)
        return math.sqrt(self._widening * float(np.einsum("i,i", sums, sums)))

    def standard_errors(self, effects: "scipy.sparse.csr_array") -> Floats:
        members = scipy.sparse.csr_array(
            (self.sample.amounts, (self._group, np.arange(len(self.sample))))
        )
        sums = members @ effects
        return np.asarray(np.sqrt(self._widening * sums.multiply(sums).sum(axis=0)))

    def design_effect(self, effects: Floats) -> float:
        together, apart = self.standard_error(effects), super().standard_error(effects)
        if together is None:
            return float(self.sample.cases)
        return max(1.0, (together / apart) ** 2) if apart else 1.0

    def of_area(self, metric: Area, value: float) -> Estimate:
        effects = metric.influence(self.ranking, value)
        se = self.standard_error(effects, by_class=not metric.is_share_of_positives)
        apart = super().standard_error(effects)
        effect = max(1.0, (se / apart) ** 2) if se and apart else 1.0
        sizes = np.maximum(self._class_rows / effect, self._class_sizes)
        low, high = metric.interval(value, se, *sizes.tolist())
        # Few errors cannot show how alike a group's rows are. So the lower end is never above
        # that of a perfect ranking, for which each group is taken as one case.
        perfect, _ = metric.interval(metric.highest, 0.0, *self._class_sizes)
        return Estimate(value, low and perfect and min(low, perfect), high, se)

    @cached_property
    def _class_sizes(self) -> tuple[float, float]:
        positives, negatives = self.effective_sizes((~self.sample.truth).astype(int), 2)
        return float(positives), float(negatives)

    @property
    def _class_rows(self) -> Floats:
        return np.array([kish_size(self.ranking.positives), kish_size(self.ranking.negatives)])

    def resampled_groups(self) -> tuple[Ints, Floats]:
        """Deal many groups into bundles, each drawn a gamma-distributed number of times."""
        rng, groups = np.random.default_rng(SEED), int(self._group.max()) + 1
        bundle = (rng.permutation(groups) % _MOST_BUNDLES)[self._group]
        spread = self._widening
        return bundle, rng.gamma(1 / spread, spread, (RESAMPLES, min(groups, _MOST_BUNDLES)))

    def resampled_counts(self, threshold: float) -> Confusion[Floats]:
        """Return eight sets of counts with the covariance that the four have across samples."""
        sample, flagged = self.sample, self.ranking.flags(threshold)
        cell = 2 * ~flagged + ~sample.truth
        groups = int(self._group.max()) + 1
        cells = np.bincount(4 * self._group + cell, sample.amounts, 4 * groups).reshape(-1, 4)
        total, spread = cells.sum(axis=0), cells.astype(float)
        for own in ([0, 2], [1, 3]) if sample.fixed_mix else ([0, 1, 2, 3],):
            shares = divide(total[own], total[own].sum(), otherwise=0)
            spread[:, own] -= np.outer(cells[:, own].sum(axis=1), shares)
        # Two points on each axis of the covariance carry it exactly.
        sizes, axes = np.linalg.eigh(np.einsum("gi,gj->ij", spread, spread))
        steps = (axes * np.sqrt(4 * self._widening * sizes.clip(0))).T
        return Confusion(*(total + np.vstack([steps, -steps])).T)

    def of_resamples(
        self, metric: CountMetric, counts: Confusion[float], resamples: Confusion[Floats] | None
    ) -> Estimate:
        """Return the usual interval, at the number of independent cases that is as precise."""
        assert resamples is not None
        if math.isnan(value := float(metric.of(counts.as_arrays()))):
            return metric.estimate(counts)
        if math.isnan(self._widening):
            return Estimate(value)
        cells = np.array(list(vars(counts).values()), float)
        slopes = metric.slopes(counts)
        apart = float(cells @ slopes**2)
        together = float(np.var(slopes @ np.array(list(vars(resamples).values()))))
        # A rate of 0 or 100% shows no spread, so each group is then taken as one case.
        share = self._size / counts.total
        if together > 1e-6 * apart > 0:
            share = min(apart / together, self._most_cases / counts.total)
        return replace(metric.estimate(Confusion(*(share * cells))), value=value)

    @cached_property
    def _most_cases(self) -> float:
        """The cap on the effective size. A what-if has none: its cut-down class rests on more."""
        return math.inf if self.sample.fixed_mix else float(self.sample.cases)

    def effective_size(self, rows: Bools) -> float:
        """Return Kish's effective size, as if a group's rows were copies of each other."""
        sums = np.bincount(self._group[rows], self.sample.amounts[rows])
        return float(sums.sum() ** 2 / np.sum(sums**2)) if rows.any() else 0.0

    def effective_sizes(self, part: Ints, parts: int) -> Floats:
        amounts = self.mean_and_variance()[0]
        sums = scipy.sparse.csr_array(
            (amounts, (self._group, part)), (int(self._group.max()) + 1, parts)
        )
        return divide(sums.sum(axis=0) ** 2, sums.multiply(sums).sum(axis=0), otherwise=1)

    def effective_trials_by_part(self, shares: Floats, drawn: Floats, part: Ints) -> Floats:
        """Return the sizes that the resamples show, between the numbers of groups and of rows."""
        shown = divide(shares * (1 - shares), np.var(drawn, axis=0).round(24), otherwise=0)
        most = np.minimum(np.nan_to_num(shown), super().effective_sizes(part, len(shares)))
        return np.asarray(np.maximum(most, self.effective_sizes(part, len(shares))))
