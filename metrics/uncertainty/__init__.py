"""Every interval, standard error and resampling. The Sample decides which method makes them."""

from cutline.metrics.ranking import Ranking

from .grouped import Grouped
from .independent import Independent
from .method import Uncertainty
from .stratified import Stratified
from .weighted import Weighted


def uncertainty_of(ranking: Ranking) -> Uncertainty:
    """Return the method that suits the way in which the ranking's cases were drawn."""
    if ranking.sample.groups is not None:
        return Grouped(ranking)
    if ranking.sample.strata is not None:
        return Stratified(ranking)
    return Weighted(ranking) if ranking.sample.weighted else Independent(ranking)
