"""Labels that are missing because of the score, as when only the flagged cases were checked."""

from dataclasses import dataclass, replace

import numpy as np
import scipy

from .arrays import Bools, Floats, Ints, divide
from .sample import Sample, amounts_of

SELECTIVE = "which cases have a label depends on their score"
# Finer at the ends, where a few cases hold most of a rare class.
_SHARES = (0.01, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 0.9, 0.95, 0.99)
_LUCK, _LUCK_AS_Z, _NEARLY = 0.001, 3.5, 0.9
# Fewer blanks than this share of the rarer class cannot move a rate by more than that.
_FEW = 0.05


@dataclass(frozen=True, eq=False)
class Selection:
    """The scores of all the rows, rising with the positive class, and the labelled among them.

    Each row stands for some `cases`. The rows of a group may all be labelled together, and so
    count as one.
    """

    scores: Floats
    is_labelled: Bools
    cases: Floats
    few: float
    group_size: float = 1.0

    @classmethod
    def find(
        cls, sample: Sample, labelled: Floats, blank: Floats, counts: Floats | None = None
    ) -> "Selection | None":
        """Return None unless the `blank` scores clearly differ, and no weights make up for that."""
        if not len(blank):
            return None
        own, scores = amounts_of(len(sample), sample.counts), np.concatenate([labelled, blank])
        few = _FEW * min(own[sample.truth].sum(), own[~sample.truth].sum())
        cases = np.concatenate([own, amounts_of(len(blank), counts)])
        found = cls(scores, np.arange(len(scores)) < len(labelled), cases, few)
        if sample.groups is not None:
            found = replace(found, group_size=len(sample) / len(np.unique(sample.groups)))
        is_even = found._is_by_chance(np.ones(len(scores), bool))
        return None if is_even or (sample.weighted and found._is_made_up(sample)) else found

    def defined_at(self, cut: float) -> set[str]:
        """Return the metrics of one side of a cut, if its labelled cases stand for that side."""
        sides = {"precision": self.scores >= cut, "npv": self.scores < cut}
        return {key for key, rows in sides.items() if self._is_by_chance(rows)}

    def _bands(self, rows: Bools) -> Ints:
        scores, known = self.scores[rows], self.scores[rows & self.is_labelled]
        # The ends of the labelled scores are where a dependence usually shows.
        ends = known.min(), np.nextafter(known.max(), np.inf)
        edges = np.unique([*np.quantile(scores, _SHARES, method="lower"), *ends])
        return np.unique(np.searchsorted(edges, scores, "right"), return_inverse=True)[1]

    def _is_by_chance(self, rows: Bools) -> bool:
        each, labelled = self.cases[rows], self.is_labelled[rows]
        if not labelled.any() or each[~labelled].sum() <= min(self.few, _FEW * each.sum()):
            return bool(labelled.any())
        cases, known = (np.bincount(self._bands(rows), own) for own in (each, each * labelled))
        shares, overall = known / cases, known.sum() / cases.sum()
        pairs = (shares, overall), (1 - shares, 1 - overall)
        deviance = 2 * sum(cases @ scipy.special.xlogy(own, own / usual) for own, usual in pairs)
        p = (
            scipy.special.chdtrc(len(cases) - 1, max(deviance, 0) / self.group_size)
            if cases[1:].any()
            else 1
        )
        return bool(p >= _LUCK or shares.min() > _NEARLY * shares.max())

    def _is_made_up(self, sample: Sample) -> bool:
        """Return whether the weights of the labelled rows add up to every band's cases alike."""
        bands = self._bands(np.ones(len(self.scores), bool))
        cases, own = np.bincount(bands, self.cases), bands[self.is_labelled]
        weights = amounts_of(len(sample), sample.weights)
        found, squares = (
            np.bincount(own, sample.amounts * each, len(cases)) for each in (1, weights)
        )
        expected = cases * found.sum() / cases.sum()
        unit = divide(squares, found, weights.max()) * self.group_size
        room = _LUCK_AS_Z * np.sqrt(unit * expected) + (1 - _NEARLY) * expected
        return bool(np.all(np.abs(found - expected) <= room))
