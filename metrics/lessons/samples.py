"""How a sample of the learner's cases is named, so that its figures are not taken for theirs."""

from ..core.arrays import Bools
from ..model import Model
from ..text.number_formats import format_percent


def is_whole(truth: Bools, model: Model) -> bool:
    return not model.ranking.sample.weighted and len(truth) == model.ranking.total


def described(truth: Bools, model: Model) -> str:
    unweighted = ", without their weights" * model.ranking.sample.weighted
    return (
        f"a sample of {len(truth):,} of your cases{unweighted}, chosen to hold {truth.sum():,} "
        f"positive (in your data, {format_percent(model.prevalence)} are)"
    )
