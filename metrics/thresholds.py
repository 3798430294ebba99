"""Choosing a threshold. Every search is exact, and answers with a short decimal."""

import math
from bisect import bisect_left
from collections.abc import Callable

import numpy as np

from .confusion import Confusion
from .core.arrays import Floats
from .core.decimals import shortest_decimal
from .errors import InputError
from .ranking import Ranking

# Cuts that are equally good can differ by rounding.
_TIE = 1e-13
# Sums of weights can miss a limit by rounding alone.
SLACK = 1e-12


def cut_at(ranking: Ranking, index: int) -> float:
    """Return the shortest threshold that flags the `index`-th lowest distinct score and above.

    An index past the last score gives a threshold that flags nothing.
    """
    return ranking.flipped(_short_score_at(ranking, index))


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
    """Return the shortest threshold that flags this score of the ranking, and all above it."""
    return cut_at(ranking, int(np.searchsorted(ranking.distinct_scores, score)))


def flagging_at_most(ranking: Ranking, cases: float) -> float:
    """Return the threshold that flags the top `cases`, or fewer if a tie straddles that rank."""
    if not cases >= 0:
        raise InputError("The number of cases to flag must be 0 or more.")
    return cut_at(ranking, _first_flagging_at_most(ranking, cases))


def default_threshold(ranking: Ranking) -> float:
    """Return 0.5 for probabilities, else the cut that flags about as many as are positive."""
    if ranking.is_probability:
        return 0.5
    wanted = ranking.positives.total
    index = _first_flagging_at_most(ranking, wanted)
    cuts = [cut_at(ranking, index), cut_at(ranking, max(index - 1, 0))]
    return min(cuts, key=lambda cut: abs(ranking.at(cut).flagged - wanted))


def best_threshold(ranking: Ranking, objective: Callable[[Confusion[Floats]], Floats]) -> float:
    """Return the best cut, flagging nothing included; of equals, the one that flags fewest.

    Only cuts at a positive's score are tried: any other adds false alarms and no catch.
    """
    cuts = np.append(ranking.positive_scores, np.inf)
    utility = np.nan_to_num(objective(ranking.from_each(cuts)), nan=-np.inf)
    return flagging_from(ranking, cuts[utility >= utility.max() - _TIE][-1])


def _first_flagging_at_most(ranking: Ranking, cases: float) -> int:
    scores, most = ranking.distinct_scores, cases * (1 + SLACK)
    return bisect_left(scores, True, key=lambda at: bool(ranking.from_each(at).flagged <= most))
