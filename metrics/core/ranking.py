"""A model's scores, sorted once. Every count, curve and area follows from these arrays.

A case is flagged when score >= threshold, so tied scores always move together.
"""

from copy import copy
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np
from numpy.typing import ArrayLike

from ..confusion import Confusion
from .arrays import Bools, Floats, Ints, rising_order


def _product(length: int, *factors: Floats | None) -> Floats:
    given = [factor for factor in factors if factor is not None]
    return reduce(np.multiply, given) if given else np.broadcast_to(1.0, length)


class SortedScores:
    """One class's scores in rising order, with the amount that each row stands for."""

    def __init__(
        self, among: Bools, scores: Floats, counts: Floats | None, weights: Floats | None
    ) -> None:
        self._among, self._all_scores = among, scores
        self.counts = self.weights = self._amount_from = None
        if counts is None and weights is None:
            # Sorting values is several times faster than argsort.
            self.scores = scores.compress(among)
            self.scores.sort()
            return
        self.scores = scores.take(self.rows)
        self.counts = None if counts is None else counts.take(self.rows)
        self.weights = None if weights is None else weights.take(self.rows)
        # Summed from the top, where a few light rows decide the precision.
        self._amount_from = np.zeros(len(self.scores) + 1)
        np.cumsum(self.amounts[::-1], out=self._amount_from[-2::-1])

    @cached_property
    def rows(self) -> Ints:
        """Where each sorted score stands among all the model's rows."""
        positions = np.flatnonzero(self._among)
        return positions.take(rising_order(self._all_scores.take(positions)))

    def scaled(self, factor: float) -> "SortedScores":
        """The same rows, each weighing `factor` times as much."""
        other = copy(self)
        other.weights = factor * (
            np.ones(len(self.scores)) if self.weights is None else self.weights
        )
        unscaled = self._amount_from
        other._amount_from = factor * (
            np.arange(len(self.scores), -1.0, -1) if unscaled is None else unscaled
        )
        return other

    @property
    def amounts(self) -> Floats:
        """Count times weight, for each row."""
        return _product(len(self.scores), self.counts, self.weights)

    @property
    def total(self) -> float:
        return float(len(self.scores) if self._amount_from is None else self._amount_from[0])

    def at_least(self, thresholds: ArrayLike) -> Floats:
        return self.amount_from(np.searchsorted(self.scores, np.asarray(thresholds, float)))

    def above(self, thresholds: ArrayLike) -> Floats:
        return self.amount_from(
            np.searchsorted(self.scores, np.asarray(thresholds, float), "right")
        )

    def ties_with(self, scores: Floats) -> tuple[Ints, Ints]:
        """Where the rows that tie with each of `scores` start and end among the sorted ones."""
        start = np.searchsorted(self.scores, scores)
        end = start.copy()
        if len(self.scores):
            # Ties are often rare, and only they need a second search.
            tied = self.scores.take(start, mode="clip") == scores
            end[tied] = np.searchsorted(self.scores, scores[tied], "right")
        return start, end

    def amount_from(self, start: Ints) -> Floats:
        """The amount in the sorted rows from each of these positions up."""
        amount = len(self.scores) - start if self._amount_from is None else self._amount_from[start]
        return np.asarray(amount, float)


@dataclass(frozen=True)
class Steps:
    """The places where recall rises: one for each distinct positive score, highest first.

    `tp` and `fp` count the cases at or above that score; the `_before` arrays count
    those strictly above. The last axis runs over steps, any other over resamples.
    """

    tp: Floats
    fp: Floats
    tp_before: Floats
    fp_before: Floats
    positives: Floats
    negatives: Floats


def distinct(rising: Floats) -> Floats:
    """The distinct values of a sorted array."""
    return rising[_is_new(rising)]


def _is_new(rising: Floats) -> Bools:
    is_new = np.ones(len(rising), bool)
    np.not_equal(rising[1:], rising[:-1], out=is_new[1:])
    return is_new


class Ranking:
    """One model's rows as given, and its positive and its negative scores sorted."""

    def __init__(
        self,
        truth: Bools,
        scores: Floats,
        counts: Floats | None = None,
        weights: Floats | None = None,
    ) -> None:
        self.truth, self.scores, self.counts, self.weights = truth, scores, counts, weights
        self.positives = SortedScores(truth, scores, counts, weights)
        self.negatives = SortedScores(~truth, scores, counts, weights)
        # True in a what-if, where the classes' sizes are given and so carry no sampling error.
        self.fixed_mix = False
        self.lowest = float(scores.min())
        self.highest = float(scores.max())

    @property
    def total(self) -> float:
        return self.positives.total + self.negatives.total

    @property
    def weighted(self) -> bool:
        return self.weights is not None

    @property
    def amounts(self) -> Floats:
        """Count times weight, for each row as given."""
        return _product(len(self.scores), self.counts, self.weights)

    def among(self, rows: Ints) -> "Ranking":
        counts, weights = (None if a is None else a[rows] for a in (self.counts, self.weights))
        return Ranking(self.truth[rows], self.scores[rows], counts, weights)

    def with_class_sizes(self, positives: float, negatives: float) -> "Ranking":
        """The same cases, reweighted so that the classes add up to these sizes."""
        factors = positives / self.positives.total, negatives / self.negatives.total
        other = copy(self)
        vars(other).pop("steps", None)
        other.positives = self.positives.scaled(factors[0])
        other.negatives = self.negatives.scaled(factors[1])
        other.weights = _product(len(self.scores), np.where(self.truth, *factors), self.weights)
        other.fixed_mix = True
        return other

    @property
    def is_probability(self) -> bool:
        return self.lowest >= 0 and self.highest <= 1

    def at_each(self, thresholds: ArrayLike) -> Confusion[Floats]:
        """The counts at many thresholds: two binary searches for each."""
        tp, fp = self.positives.at_least(thresholds), self.negatives.at_least(thresholds)
        return Confusion(tp, fp, self.positives.total - tp, self.negatives.total - fp)

    def at(self, threshold: float) -> Confusion[float]:
        counts = self.at_each(threshold)
        number = float if self.weighted else int
        return Confusion(number(counts.tp), number(counts.fp), number(counts.fn), number(counts.tn))

    @cached_property
    def distinct_scores(self) -> Floats:
        """Every score that occurs, in rising order."""
        both = np.concatenate([self.positives.scores, self.negatives.scores])
        # A stable sort merges two sorted runs in linear time.
        return distinct(np.sort(both, kind="stable"))

    @property
    def every_cut(self) -> Floats:
        """A threshold for each possible cut, from flagging everything to flagging nothing."""
        return np.append(self.distinct_scores, np.inf)

    @cached_property
    def positive_scores(self) -> Floats:
        """Every score that a positive has, in rising order."""
        return distinct(self.positives.scores)

    @cached_property
    def steps(self) -> Steps:
        tp = self.positives.amount_from(np.flatnonzero(_is_new(self.positives.scores)))[::-1]
        start, end = self.negatives.ties_with(self.positive_scores)
        return Steps(
            tp=tp,
            fp=self.negatives.amount_from(start)[::-1],
            tp_before=np.append(0.0, tp)[:-1],
            fp_before=self.negatives.amount_from(end)[::-1],
            positives=np.asarray(self.positives.total),
            negatives=np.asarray(self.negatives.total),
        )
