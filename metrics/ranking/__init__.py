"""A model's scores, sorted once. Every count, curve and area follows from these arrays.

A case is flagged when score >= threshold, so tied scores always move together. Where low scores
mean positive, the scores here are the file's with their sign turned, so that they rise with the
positive class all the same. A threshold is always on the file's own scale.
"""

from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from cutline.metrics.confusion import Confusion
from cutline.metrics.core.arrays import Bools, Floats, Ints, divide
from cutline.metrics.core.cache import cached_property
from cutline.metrics.core.sample import Sample, amounts_of

from .sorting import places_in, sorted_by_class, sorted_rows, taken

_Scores = TypeVar("_Scores", float, Floats)
# Where each of some cuts falls among the sorted positives, and among the sorted negatives.
Places = tuple[Ints, Ints]


class _Order:
    """Where each of a class's sorted scores stands among all the rows, found on first use."""

    def __init__(self, among: Bools, scores: Floats) -> None:
        self._among, self._scores = among, scores

    @cached_property
    def rows(self) -> Ints:
        return sorted_rows(self._scores, self._among)[0]


def _sums_from(amounts: Floats) -> Floats:
    # Summed from the top, where a few light rows decide the precision.
    sums = np.zeros(len(amounts) + 1)
    np.cumsum(amounts[::-1], out=sums[-2::-1])
    return sums


@dataclass(frozen=True, eq=False)
class SortedScores:
    """One class's scores in rising order, with the amount that each row stands for."""

    scores: Floats
    _order: _Order
    counts: Floats | None = None
    weights: Floats | None = None
    _amount_from: Floats | None = None

    @classmethod
    def of(cls, sample: Sample, scores: Floats) -> tuple["SortedScores", "SortedScores"]:
        """Return the sorted scores of the positives and of the negatives."""
        sides = sample.truth, ~sample.truth
        if sample.counts is None and sample.weights is None:
            # Sorting values is several times faster than argsort.
            pairs = zip(sorted_by_class(scores, sample.truth), sides, strict=True)
            positives, negatives = (cls(rising, _Order(side, scores)) for rising, side in pairs)
            return positives, negatives
        found = []
        for side in sides:
            rows, rising = sorted_rows(scores, side)
            counts, weights = (
                a if a is None else taken(a, rows) for a in (sample.counts, sample.weights)
            )
            order = _Order(side, scores)
            order.rows, amount_from = rows, _sums_from(amounts_of(len(rows), counts, weights))
            found.append(cls(rising, order, counts, weights, amount_from))
        return found[0], found[1]

    @property
    def rows(self) -> Ints:
        """The position of each sorted score among all the model's rows."""
        return self._order.rows

    def scaled(self, factor: float) -> "SortedScores":
        """Return the same rows, each weighing `factor` times as much."""
        weights = factor * amounts_of(len(self.scores), self.weights)
        amount_from = factor * self.amount_from(np.arange(len(self.scores) + 1))
        return replace(self, weights=weights, _amount_from=amount_from)

    def squared(self) -> "SortedScores":
        """Return the same rows, with each weight squared."""
        weights = amounts_of(len(self.scores), self.weights, self.weights)
        amount_from = _sums_from(amounts_of(len(weights), self.counts, weights))
        return replace(self, weights=weights, _amount_from=amount_from)

    @property
    def amounts(self) -> Floats:
        """Count times weight, for each row."""
        return amounts_of(len(self.scores), self.counts, self.weights)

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
        """Return the start and end of the sorted rows that tie with each of `scores`."""
        start = places_in(self.scores, scores)
        end = start.copy()
        if len(self.scores):
            # Ties are often rare, and only they need a second search.
            tied = self.scores.take(start, mode="clip") == scores
            end[tied] = np.searchsorted(self.scores, scores[tied], "right")
        return start, end

    def amount_from(self, start: Ints) -> Floats:
        """Return the amount in the sorted rows from each of these positions up."""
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

    @cached_property
    def rise(self) -> Floats:
        """The positives at each step."""
        return self.tp - self.tp_before

    @cached_property
    def precision(self) -> Floats:
        """The precision after each step."""
        return divide(self.tp, self.tp + self.fp, otherwise=1.0)

    @cached_property
    def precision_before(self) -> Floats:
        return divide(self.tp_before, self.tp_before + self.fp_before, otherwise=1.0)


def distinct(rising: Floats) -> Floats:
    """Return the distinct values of a sorted array."""
    return rising[_is_new(rising)]


def _is_new(rising: Floats) -> Bools:
    is_new = np.ones(len(rising), bool)
    np.not_equal(rising[1:], rising[:-1], out=is_new[1:])
    return is_new


class Ranking:
    """One model's scores for a sample: as given, and sorted within each class.

    `sides` are the positives' and the negatives' scores, where they are sorted already.
    `low_is_positive` says that `scores` have had their sign turned.
    """

    def __init__(
        self,
        sample: Sample,
        scores: Floats,
        sides: tuple[SortedScores, SortedScores] | None = None,
        *,
        low_is_positive: bool = False,
        is_gain: bool = False,
    ) -> None:
        self.sample, self.truth, self.scores = sample, sample.truth, scores
        self.low_is_positive, self.is_gain = low_is_positive, is_gain
        self.positives, self.negatives = sides or SortedScores.of(sample, scores)
        filled = [side.scores for side in (self.positives, self.negatives) if len(side.scores)]
        self.lowest = float(min(rising[0] for rising in filled))
        self.highest = float(max(rising[-1] for rising in filled))

    @classmethod
    def of(cls, sample: Sample, written: Floats, *, low_is_positive: bool) -> "Ranking":
        """Return the ranking of scores that are on the file's own scale."""
        scores = 0.0 - written if low_is_positive else written
        return cls(sample, scores, low_is_positive=low_is_positive)

    def flipped(self, values: _Scores) -> _Scores:
        """Convert between the file's scale and the ranking's, in either direction."""
        return 0.0 - values if self.low_is_positive else values

    def flags(self, threshold: float) -> Bools:
        """Return the rows that are flagged."""
        return self.scores >= self.flipped(threshold)

    @property
    def total(self) -> float:
        return self.positives.total + self.negatives.total

    @property
    def _scale(self) -> dict[str, Any]:
        return {"low_is_positive": self.low_is_positive, "is_gain": self.is_gain}

    def among(self, rows: Ints) -> "Ranking":
        sample = self.sample.among(rows)
        return Ranking(sample, self.scores[rows], **self._scale)

    def with_class_sizes(self, positives: float, negatives: float) -> "Ranking":
        """Return the same cases, reweighted so that the classes add up to these sizes."""
        factors = positives / self.positives.total, negatives / self.negatives.total
        sides = self.positives.scaled(factors[0]), self.negatives.scaled(factors[1])
        sample = self.sample.reweighted(*factors)
        return Ranking(sample, self.scores, sides, **self._scale)

    @property
    def is_probability(self) -> bool:
        return not (self.low_is_positive or self.is_gain) and 0 <= self.lowest <= self.highest <= 1

    def at_each(self, thresholds: ArrayLike) -> Confusion[Floats]:
        """Return the counts at many thresholds: two binary searches for each."""
        return self.at_places(self.places_of(thresholds))

    def places_of(self, thresholds: ArrayLike) -> Places:
        cuts = self.flipped(np.asarray(thresholds, float))
        return self.positives.scores.searchsorted(cuts), self.negatives.scores.searchsorted(cuts)

    @cached_property
    def every_place(self) -> Places:
        """The places of `every_cut`, from one merge of the two classes and no search."""
        both = np.concatenate([self.positives.scores, self.negatives.scores, [np.inf]])
        order = np.argsort(both, kind="stable")
        starts = np.flatnonzero(_is_new(both.take(order)))
        is_positive = order < len(self.positives.scores)
        positives: Ints = (np.cumsum(is_positive) - is_positive).take(starts)
        return positives, starts - positives

    def from_each(self, scores: Floats) -> Confusion[Floats]:
        """Return the counts if each of these scores, and all above it, were flagged."""
        return self.at_each(self.flipped(scores))

    def at_places(self, places: Places) -> Confusion[Floats]:
        tp, fp = self.positives.amount_from(places[0]), self.negatives.amount_from(places[1])
        return Confusion(tp, fp, self.positives.total - tp, self.negatives.total - fp)

    def at(self, threshold: float) -> Confusion[float]:
        counts = self.at_each(threshold)
        number = float if self.sample.weighted else int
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
        return self.flipped(np.append(self.distinct_scores, np.inf))

    @cached_property
    def positive_scores(self) -> Floats:
        """Every score that a positive has, in rising order."""
        return distinct(self.positives.scores)

    @cached_property
    def _step_places(self) -> tuple[Ints, Ints, Ints]:
        """Where each step starts among the positives, and its ties' ends among the negatives."""
        own = np.flatnonzero(_is_new(self.positives.scores))
        start, end = self.negatives.ties_with(self.positives.scores.take(own))
        return own[::-1], start[::-1], end[::-1]

    @cached_property
    def steps(self) -> Steps:
        return self._steps_of(self.positives, self.negatives)

    @cached_property
    def squared_steps(self) -> Steps:
        """The steps with each weight squared, which give the variances of their sums."""
        return self._steps_of(self.positives.squared(), self.negatives.squared())

    def _steps_of(self, positives: SortedScores, negatives: SortedScores) -> Steps:
        own, start, end = self._step_places
        tp = positives.amount_from(own)
        return Steps(
            tp=tp,
            fp=negatives.amount_from(start),
            tp_before=np.append(0.0, tp)[:-1],
            fp_before=negatives.amount_from(end),
            positives=np.asarray(positives.total),
            negatives=np.asarray(negatives.total),
        )
