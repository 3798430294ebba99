"""Whether two ROC curves really cross: each model must be clearly ahead somewhere."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from cutline.metrics.core.arrays import Floats
from cutline.metrics.model import Model
from cutline.metrics.ranking import Ranking
from cutline.metrics.uncertainty.multiple_testing import SIGNIFICANT

_RATES = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_FEWEST_NEGATIVES = 10


@dataclass(frozen=True)
class _Point:
    """A place on a ROC curve. Of the cases at `score`, a `share` is flagged."""

    score: float
    share: float
    recall: float

    @classmethod
    def at(cls, ranking: Ranking, rate: float) -> "_Point":
        positives, negatives = ranking.positives, ranking.negatives
        wanted = rate * negatives.total

        def is_too_few(start: int) -> bool:
            return bool(negatives.amount_from(np.asarray(start)) < wanted)

        low = bisect_left(range(1, len(negatives.scores)), True, key=is_too_few)
        score = float(negatives.scores[low])
        above, reached = negatives.above(score), negatives.at_least(score)
        share = float((wanted - above) / (reached - above))
        caught = (1 - share) * positives.above(score) + share * positives.at_least(score)
        return cls(score, share, float(caught) / positives.total)


def crossing(a: Model, b: Model) -> dict[float, str]:
    """Return the false positive rates at which one model clearly catches more, with its name.

    There are none unless each is ahead somewhere. That takes two findings, so each may use the
    whole 5%, shared among the rates that are tried.
    """
    truth, uncertainty = a.ranking.truth, a.uncertainty
    positives, negatives = map(uncertainty.effective_size, (truth, ~truth))
    rates = [rate for rate in _RATES if min(rate, 1 - rate) * negatives >= _FEWEST_NEGATIVES]
    gaps = {rate: lead_at(a, b, rate) for rate in rates}
    sides = [(m, [r for r in rates if way * gaps[r] > 0]) for m, way in ((a, 1), (b, -1))]
    ahead: dict[float, str] = {}
    for model, leads in sorted(sides, key=lambda side: len(side[1])):
        clear = []
        for rate in leads:
            effects = _effects(a.ranking, rate) - _effects(b.ranking, rate)
            se = uncertainty.standard_error(effects, by_class=True)
            # One case more, so that a lead of a few cases is never clear.
            noise = math.inf if se is None else math.hypot(se, 1 / positives)
            if abs(gaps[rate]) > -NormalDist().inv_cdf(SIGNIFICANT / len(rates)) * noise:
                clear.append(rate)
        if not clear:
            return {}
        ahead |= dict.fromkeys(clear, model.name)
    return dict(sorted(ahead.items()))


def _effects(ranking: Ranking, rate: float) -> Floats:
    """Return each row's influence on the recall at this FPR. A negative moves the threshold."""
    point, reach = _Point.at(ranking, rate), min(rate, 1 - rate) / 2
    rise = _Point.at(ranking, rate + reach).recall - _Point.at(ranking, rate - reach).recall
    flagged = (ranking.scores > point.score) + point.share * (ranking.scores == point.score)
    of_negatives = rise / (2 * reach) * (rate - flagged) / ranking.negatives.total
    of_positives = (flagged - point.recall) / ranking.positives.total
    return np.asarray(np.where(ranking.truth, of_positives, of_negatives))


def lead_at(a: Model, b: Model, rate: float) -> float:
    """Return how much higher `a`'s recall is than `b`'s, at a false positive rate."""
    return _Point.at(a.ranking, rate).recall - _Point.at(b.ranking, rate).recall
