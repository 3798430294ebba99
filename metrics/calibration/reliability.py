"""Whether a score of 0.8 means that 80% of such cases are positive."""

import math
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from cutline.metrics.catalogue import BRIER
from cutline.metrics.core.arrays import Bools, Floats
from cutline.metrics.core.cache import cached_property
from cutline.metrics.core.display import Displayed
from cutline.metrics.core.selection import SELECTIVE
from cutline.metrics.errors import InputError
from cutline.metrics.intervals import LEVEL, SEED, Estimate, Z, normal_interval, wilson
from cutline.metrics.metric import NO_NEGATIVES, NO_POSITIVES, NO_SCORES, NOT_PROBABILITIES
from cutline.metrics.model import Model
from cutline.metrics.ranking import Ranking
from cutline.metrics.ranking.pools import Pools, pool, pool_evenly
from cutline.metrics.uncertainty.multiple_testing import SIGNIFICANT
from cutline.metrics.uncertainty.weighted import t_over_z

from . import fits
from .recalibration import Mapping, Recalibrated, mapping, recalibrate

MOST_POOLS = 250_000
SIMULATIONS = 1000
_BAND_POOLS = 400
# A gap matters if the scores are off, on average, by five points or a quarter of the rarer class.
# So does a proven one that makes up 2% of the Brier score.
_MATTERS, _MATTERS_SHARE, SMALL_GAIN = 0.05, 0.25, 0.02


@dataclass(frozen=True)
class Decomposition(Displayed):
    """The parts of Brier = miscalibration − discrimination + uncertainty (Dimitriadis, 2021)."""

    miscalibration: float
    discrimination: float
    uncertainty: float


@dataclass(frozen=True)
class AverageGap:
    """How far the scores are from the true chances, on average over the cases.

    `most` is the largest gap that the data allows, and `needed` is about how many cases, or
    groups, would tell whether it `matters`. Both are None if a class has too few to show a spread.
    """

    seen: float
    matters: float
    most: float | None = None
    needed: float | None = None


def gap_that_matters(share: float) -> float:
    return min(_MATTERS, _MATTERS_SHARE * min(share, 1 - share))


def why_not_calibrated(model: Model, *, logits: bool = False) -> str | None:
    """Return why calibration cannot be judged, if it cannot."""
    if not model.has_scores:
        return NO_SCORES
    if model.defined_at is not None:
        return SELECTIVE
    if not (logits or model.ranking.is_probability):
        return NOT_PROBABILITIES
    if model.ranking.positives.total == 0:
        return NO_POSITIVES
    return NO_NEGATIVES if model.ranking.negatives.total == 0 else None


class Reliability:
    """The reliability curve, fits and tests behind a `Calibration`."""

    def __init__(self, model: Model, *, logits: bool = False) -> None:
        if reason := why_not_calibrated(model, logits=logits):
            raise InputError(f"Calibration cannot be judged, because {reason}.", option="logits")
        if logits:
            model = model.with_ranking(
                Ranking(model.ranking.sample, fits.probability_of(model.ranking.scores))
            )
        self.model = model

    @cached_property
    def _pools(self) -> Pools:
        return pool_evenly(self.model.ranking, MOST_POOLS)

    @cached_property
    def _fitted(self) -> Floats:
        return fits.isotonic(self._pools.rate, self._pools.amount)

    @cached_property
    def _design_effect(self) -> float:
        """The design effect of the scores' errors, which are correlated within a group."""
        ranking = self.model.ranking
        return self.model.uncertainty.design_effect(ranking.truth - ranking.scores)

    def _as_independent(self, pools: Pools) -> Pools:
        return replace(pools, cases=pools.cases / self._design_effect)

    def curve(self) -> pd.DataFrame:
        """Return the isotonic reliability curve, at both ends of each of its flat stretches."""
        rises = np.diff(self._fitted) > 0
        ends = np.append(True, rises) | np.append(rises, True)
        return pd.DataFrame({"score": self._pools.score[ends], "rate": self._fitted[ends]})

    def bins(self, number: int = 10) -> pd.DataFrame:
        """Return equal bins, the last one closed, with 95% intervals of their positive rates."""
        bins = self._as_independent(pool(self.model.ranking, np.arange(number) / number))
        ends = [
            wilson(rate * cases, cases) for rate, cases in zip(bins.rate, bins.cases, strict=True)
        ]
        low, high = np.array(ends).T
        edges = {"start": bins.start, "end": (bins.start + 1 / number).round(12)}
        values = {"cases": bins.amount, "score": bins.score, "rate": bins.rate}
        return pd.DataFrame(edges | values | {"low": low, "high": high})

    @cached_property
    def decomposition(self) -> Decomposition:
        """The Brier score in its three parts."""
        pools, share = self._pools, self.model.prevalence
        recalibrated = float(np.average(self._fitted * (1 - self._fitted), weights=pools.amount))
        uncertainty = share * (1 - share)
        miscalibration = (self.model.metric(BRIER).value or 0) - recalibrated
        return Decomposition(
            max(miscalibration, 0), max(uncertainty - recalibrated, 0), uncertainty
        )

    @cached_property
    def _is_unsure(self) -> Bools:
        scores = self.model.ranking.scores
        return (scores > 0) & (scores < 1)

    @property
    def certain(self) -> int:
        """The cases scored exactly 0 or 1. Having no log-odds, they are left out of the fit."""
        return self.model.ranking.sample.among(~self._is_unsure).cases

    @property
    def is_too_spread(self) -> bool:
        """Whether the truth rises less than the scores do. Unlike the slope, it counts 0 and 1."""
        pools = self._pools
        return bool(
            pools.amount @ ((pools.score - pools.rate) * (pools.score - self.mean_score)) > 0
        )

    @cached_property
    def _line(self) -> tuple[Estimate, Estimate]:
        ranking, pools, unsure = self.model.ranking, self._pools, self._is_unsure
        if not unsure.any():
            return (Estimate(None, reason="every score is 0 or 1"),) * 2
        if not unsure.all():
            ranking = ranking.among(np.flatnonzero(unsure))
            pools = pool_evenly(ranking, MOST_POOLS)
        positives, negatives = ranking.positives.scores, ranking.negatives.scores
        if not (len(positives) and len(negatives)) or (
            positives[0] >= negatives[-1] or negatives[0] >= positives[-1]
        ):
            alike = ranking.lowest == ranking.highest
            reason = "every score is the same" if alike else "the classes' scores do not overlap"
            where = "" if unsure.all() else " between 0 and 1"
            return (Estimate(None, reason=reason + where),) * 2
        line, errors = fits.logistic(
            fits.log_odds(pools.score), pools.rate, pools.amount, pools.cases
        )
        if ranking.sample.groups is not None:
            rows = fits.log_odds(ranking.scores), ranking.truth, ranking.sample.amounts
            effects = np.zeros((2, len(unsure)))
            effects[:, unsure] = fits.influence_on(line, *rows)
            errors = np.array([self.model.uncertainty.standard_error(e) or 0.0 for e in effects])
        intercept, slope = map(normal_interval, line.tolist(), errors.tolist())
        return intercept, slope

    @property
    def intercept(self) -> Estimate:
        """The intercept of the truth's logistic fit on the log-odds: 0 if calibrated."""
        return self._line[0]

    @property
    def slope(self) -> Estimate:
        """The slope of that logistic fit: 1 if calibrated, less if the scores are too extreme."""
        return self._line[1]

    @cached_property
    def _simulation(self) -> tuple[Pools, Floats]:
        """Pools, and the rates that they would show in each simulation if the scores were right."""
        ranking, most = self.model.ranking, _BAND_POOLS
        if self._design_effect > 1:
            # Each pool must hold some whole cases' worth.
            most = int(np.clip(ranking.sample.cases / self._design_effect / 3, 2, most))
        pools = self._as_independent(pool_evenly(ranking, most))
        cases = np.clip(pools.cases.round(), 1, 1e18).astype(np.int64)
        chances, shape = pools.score.clip(0, 1), (SIMULATIONS, len(cases))
        return pools, np.random.default_rng(SEED).binomial(cases, chances, shape) / cases

    def band(self) -> pd.DataFrame:
        """Return the band that would hold the curve 95% of the time if the scores were right."""
        pools, rates = self._simulation
        curves = fits.isotonic(rates, pools.amount)
        low, high = np.quantile(curves, [(1 - LEVEL) / 2, (1 + LEVEL) / 2], axis=0)
        return pd.DataFrame({"score": pools.score, "low": low, "high": high})

    @cached_property
    def p(self) -> float:
        """How often perfectly calibrated scores look at least this miscalibrated."""
        pools, drawn = self._simulation

        def error(rates: Floats, scores: Floats) -> Floats:
            return np.asarray(
                np.einsum("...i,i", (rates - scores) ** 2, pools.amount / pools.amount.max())
            )

        def gain(rates: Floats) -> Floats:
            """Return what recalibrating would take off the Brier score."""
            return error(rates, pools.score) - error(rates, fits.isotonic(rates, pools.amount))

        seen = gain(pools.rate) - 1e-15
        # No gain exceeds the whole error, which spares most of the fits.
        as_large = np.sum(gain(drawn[error(drawn, pools.score) >= seen]) >= seen)
        return (int(as_large) + 1) / (SIMULATIONS + 1)

    @property
    def is_off(self) -> bool:
        """Whether the data shows a gap, of any size."""
        return self.p < SIGNIFICANT

    @property
    def calibrated(self) -> bool | None:
        """The verdict: True if a gap that matters is ruled out, False if shown, else None."""
        gap, brier = self.gap, self.model.metric(BRIER).value or 1
        if gap.most is None:
            return None
        is_large = self.decomposition.miscalibration >= SMALL_GAIN * brier
        if self.is_off and (is_large or gap.seen >= gap.matters):
            return False
        return True if gap.most < gap.matters else None

    def _even_bins(self) -> Pools:
        """Return bins of about equal weight, which separate the low scores of a rare class."""
        pools, share = self._pools, self.model.prevalence
        number = int(np.clip(np.cbrt(pools.cases.sum() * min(share, 1 - share)), 4, 50))
        # Half by cases and half by variance, so that the few high scores get bins of their own.
        variance = pools.score * (1 - pools.score)
        sizes = pools.amount * (variance + (np.average(variance, weights=pools.amount) or 1))
        place = np.floor(number * (sizes.cumsum() - sizes / 2) / sizes.sum())
        return pool(self.model.ranking, pools.start[np.diff(place, prepend=-1) > 0])

    @cached_property
    def gap(self) -> AverageGap:
        """The average calibration gap. Noise only adds to it, so its upper bound is safe."""
        ranking, uncertainty, bins = self.model.ranking, self.model.uncertainty, self._even_bins()
        seen = float(np.average(np.abs(bins.rate - bins.score), weights=bins.amount))
        matters, errors = gap_that_matters(self.model.prevalence), ranking.truth - ranking.scores
        signs = np.where(bins.rate < bins.score, -1, 1)
        signs = signs[np.searchsorted(bins.start, ranking.scores, side="right") - 1]
        if (se := uncertainty.standard_error(signs * errors / ranking.total)) is None:
            return AverageGap(seen, matters)
        # Whole groups may be off one way, which signs that are mere noise would hide.
        se = max(se, self.mean_score_error)
        # The rule of three: mistakes that are too rare to have been seen add nothing to `se`.
        unseen = 3 / uncertainty.effective_trials(np.abs(errors) > 0.5, np.ones(len(errors), bool))
        most = min(seen + Z * se + unseen, 1)

        size, groups = ranking.sample.cases, ranking.sample.groups
        if groups is not None:
            size = int(np.count_nonzero(np.bincount(groups)))
            se /= t_over_z(size - 1.0)
        # Solves noise / √times + unseen / times = room. Five errors cover the bound, what noise
        # adds in the bins, and some bad luck.
        noise, room = 5 * se, abs(matters - seen * self.is_off) or matters
        times = ((noise + math.sqrt(noise**2 + 4 * unseen * room)) / (2 * room)) ** 2
        return AverageGap(seen, matters, most, float(f"{size * max(times, 1.5):.2g}"))

    @property
    def errs_both_ways(self) -> bool:
        """Whether the average's fault is reversed past where the fitted line meets the diagonal."""
        ranking, slope, intercept = self.model.ranking, self.slope.value, self.intercept.value
        if slope is None or intercept is None:
            return False
        way = np.sign(self.mean_score - self.model.prevalence)
        beyond = way * (intercept + (slope - 1) * fits.log_odds(ranking.scores)) > 0
        against = way * beyond * (ranking.truth - ranking.scores)
        mean, se = self.model.uncertainty.mean_and_error(against)
        return se is not None and mean > Z * se

    @cached_property
    def recalibrated(self) -> dict[str, Recalibrated]:
        """The scores after "Platt" and "Isotonic" recalibration, each made out of fold."""
        return recalibrate(self.model)

    @cached_property
    def best_recalibration(self) -> tuple[str, float] | None:
        """The method that clearly lowers the Brier score most, out of fold, and by how much."""
        ranking, gains = self.model.ranking, {}
        for name, new in self.recalibrated.items():
            gain = (self.model.metric(BRIER).value or 0) - (new.model.metric(BRIER).value or 0)
            errors = (ranking.scores - ranking.truth) ** 2 - (new.scores - ranking.truth) ** 2
            se = self.model.uncertainty.mean_and_error(errors)[1]
            # One-sided tests of two methods, so 2.5% each.
            if se is not None and gain > max(Z * se, 1e-12):
                gains[name] = gain
        return max(gains.items(), key=lambda pair: pair[1], default=None)

    @cached_property
    def mapping(self) -> Mapping:
        """Both recalibrations, to apply to new scores."""
        return mapping(self.model)

    @property
    def mean_score(self) -> float:
        """The mean score, which equals the prevalence if the scores are right on average."""
        return float(np.average(self._pools.score, weights=self._pools.amount))

    @property
    def mean_score_error(self) -> float:
        """The standard error of the mean score's distance from the share of positives."""
        ranking = self.model.ranking
        return self.model.uncertainty.mean_and_error(ranking.scores - ranking.truth)[1] or 0

    @cached_property
    def cost_of_trusting(self) -> float | None:
        """The total cost of acting wherever the score, taken as true, says that acting pays."""
        cost_model, scores = self.model.cost_model, self.model.ranking.scores
        if cost_model is None:
            return None
        price = cost_model.prices
        gain = scores * (price["fn"] - price["tp"]) - (1 - scores) * (price["fp"] - price["tn"])
        return math.fsum(cost_model.of_rows(gain > 0) * self.model.ranking.sample.amounts)
