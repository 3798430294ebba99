"""Every interval, standard error and resampling. The Sample decides which method makes them."""

from ..core.ranking import Ranking
from .independent import Independent
from .method import Uncertainty
from .weighted import Weighted


def uncertainty_of(ranking: Ranking) -> Uncertainty:
    """The method that suits the way in which the ranking's cases were drawn."""
    return Weighted(ranking) if ranking.sample.weighted else Independent(ranking)
