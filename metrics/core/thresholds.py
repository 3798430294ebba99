"""Choosing a threshold. Every search is exact, and answers with a short decimal."""

import math
from bisect import bisect_left
from collections.abc import Callable
from decimal import ROUND_FLOOR, Context, Decimal

import numpy as np

from ..catalogue import F1, FPR, RECALL
from ..confusion import Confusion
from ..errors import InputError
from .arrays import Floats
from .ranking import Ranking

OBJECTIVES: dict[str, Callable[[Confusion[Floats]], Floats]] = {
    "f1": F1.of,
    "youden": lambda counts: RECALL.of(counts) - FPR.of(counts),
}
# Cuts that are equally good can differ by rounding.
_TIE = 1e-13
# Sums of weights can miss a limit by rounding alone.
SLACK = 1e-12
_DECIMALS = Context(prec=40, rounding=ROUND_FLOOR)


def shortest_decimal(above: float, at_most: float) -> float:
    """The number with the fewest digits that is greater than `above` and at most `at_most`.

    >>> shortest_decimal(0.4871, 0.5203), shortest_decimal(0.512, 0.5203)
    (0.5, 0.52)
    """
    if above < 0 <= at_most:
        return 0.0
    top = Decimal(repr(float(at_most)))
    width = _DECIMALS.subtract(top, Decimal(repr(float(above))))
    # A step wider than the gap has at most one multiple inside it; the next finer has one.
    for exponent in (width.adjusted() + 1, width.adjusted()):
        candidate = float(top.quantize(Decimal(1).scaleb(exponent), context=_DECIMALS))
        if candidate > above:
            return candidate
    return float(at_most)


def cut_at(ranking: Ranking, index: int) -> float:
    """The shortest threshold that flags the `index`-th lowest distinct score and all above it.

    An index past the last score gives a threshold that flags nothing.
    """
    return ranking.turned(_short_score_at(ranking, index))


def _short_score_at(ranking: Ranking, index: int) -> float:
    scores = ranking.distinct_scores
    if 0 < index < len(scores):
        return shortest_decimal(scores[index - 1], scores[index])
    lowest, highest = ranking.lowest, ranking.highest
    if ranking.is_probability:
        return 0.0 if index == 0 else 1.0 if highest < 1 else 1.01
    margin = highest / 50 - lowest / 50 or abs(highest) / 50
    if index == 0:
        return shortest_decimal(lowest - margin, lowest)
    return shortest_decimal(highest, max(highest + margin, math.nextafter(highest, math.inf)))


def past_every_score(ranking: Ranking) -> float:
    """Return a threshold that flags none of these scores, and for probabilities none at all."""
    return 1.01 if ranking.is_probability else cut_at(ranking, len(ranking.distinct_scores))


def flagging_from(ranking: Ranking, score: float) -> float:
    """The shortest threshold that flags this one of the ranking's scores, and all above it."""
    return cut_at(ranking, int(np.searchsorted(ranking.distinct_scores, score)))


def flagging_at_most(ranking: Ranking, cases: float) -> float:
    """The threshold that flags the top `cases`, or fewer if a tie straddles that rank."""
    if not cases >= 0:
        raise InputError("The number of cases to flag must be 0 or more.")
    return cut_at(ranking, _first_flagging_at_most(ranking, cases))


def default_threshold(ranking: Ranking) -> float:
    """0.5 for probabilities, else the cut that flags about as many cases as are positive."""
    if ranking.is_probability:
        return 0.5
    wanted = ranking.positives.total
    index = _first_flagging_at_most(ranking, wanted)
    cuts = [cut_at(ranking, index), cut_at(ranking, max(index - 1, 0))]
    return min(cuts, key=lambda cut: abs(ranking.at(cut).flagged - wanted))


def best_threshold(ranking: Ranking, objective: Callable[[Confusion[Floats]], Floats]) -> float:
    """The best cut, flagging nothing included; of equally good cuts, the one that flags fewest.

    Only cuts at a positive's score are tried: any other adds false alarms and no catch.
    """
    cuts = np.append(ranking.positive_scores, np.inf)
    merit = np.nan_to_num(objective(ranking.from_each(cuts)), nan=-np.inf)
    return flagging_from(ranking, cuts[merit >= merit.max() - _TIE][-1])


def _first_flagging_at_most(ranking: Ranking, cases: float) -> int:
    scores, most = ranking.distinct_scores, cases * (1 + SLACK)
    return bisect_left(scores, True, key=lambda at: bool(ranking.from_each(at).flagged <= most))
