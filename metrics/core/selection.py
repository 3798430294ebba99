"""Labels that are missing because of the score, as when only the flagged cases were checked."""

from dataclasses import dataclass

import numpy as np
from scipy.special import chdtrc, xlogy

from .arrays import Bools, Floats

SELECTIVE = "which cases have a label depends on their score"
# Finer at the ends, where a few cases hold most of a rare class.
_SHARES = (0.01, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 0.9, 0.95, 0.99)
_LUCK, _LEAST_SPREAD = 0.001, 0.1
# Fewer blanks than this share of the rarer class cannot move a rate by more than that.
_FEW = 0.05


@dataclass(frozen=True, eq=False)
class Selection:
    """The scores of all the cases, rising with the positive class, and the labelled among them."""

    scores: Floats
    is_labelled: Bools
    # The rows of a group may all be labelled together, and so count as one.
    group_size: float = 1.0

    @classmethod
    def find(
        cls, labelled: Floats, truth: Bools, blank: Floats, group_size: float = 1.0
    ) -> "Selection | None":
        """Return None unless the blanks clearly depend on the score, and are enough to matter."""
        if len(blank) <= _FEW * min(truth.sum(), (~truth).sum()):
            return None
        scores = np.concatenate([labelled, blank])
        found = cls(scores, np.arange(len(scores)) < len(labelled), group_size)
        return None if found._is_by_chance(np.ones(len(scores), bool)) else found

    def defined_at(self, cut: float) -> set[str]:
        """Return the metrics of one side of a cut, if its labelled cases stand for that side."""
        sides = {"precision": self.scores >= cut, "npv": self.scores < cut}
        return {key for key, rows in sides.items() if self._is_by_chance(rows)}

    def _is_by_chance(self, rows: Bools) -> bool:
        scores, labelled = self.scores[rows], self.is_labelled[rows]
        if not labelled.any() or np.sum(~labelled) <= 0.01 * len(labelled):
            return bool(labelled.any())
        # The edge of the labelled scores is where a dependence usually shows.
        edges = np.unique([*np.quantile(scores, _SHARES, method="lower"), scores[labelled].min()])
        bins = np.searchsorted(edges, scores, "right")
        cases, known = np.bincount(bins), np.bincount(bins, labelled)
        cases, shares, overall = (
            cases[cases > 0],
            known[cases > 0] / cases[cases > 0],
            labelled.mean(),
        )
        pairs = (shares, overall), (1 - shares, 1 - overall)
        deviance = 2 * sum(cases @ xlogy(own, own / usual) for own, usual in pairs)
        is_clear = (
            len(cases) > 1 and chdtrc(len(cases) - 1, max(deviance, 0) / self.group_size) < _LUCK
        )
        return not (is_clear and np.ptp(shares) > _LEAST_SPREAD)
