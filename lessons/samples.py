"""How a sample of the learner's cases is named, so that its figures are not taken for theirs."""

from cutline.metrics.core.arrays import Bools
from cutline.metrics.formatting import format_percent
from cutline.metrics.model import Model


def is_whole(truth: Bools, model: Model) -> bool:
    return not model.ranking.sample.weighted and len(truth) == model.ranking.total


def described(truth: Bools, model: Model) -> str:
    unweighted = ", without their weights" if model.ranking.sample.weighted else ""
    return (
        f"a sample of {len(truth):,} of your cases{unweighted}, chosen to hold {truth.sum():,} "
        f"positive (in your data, {format_percent(model.prevalence)} are)"
    )
