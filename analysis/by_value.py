"""A model's cases ranked by the expected gain of acting on them, in place of their score."""

from dataclasses import replace
from functools import partial

import numpy as np

from cutline.metrics.calibration import recalibration
from cutline.metrics.core.arrays import Floats
from cutline.metrics.core.cache import cached, cached_property
from cutline.metrics.core.gain import ExpectedGain, Platt
from cutline.metrics.core.sample import amounts_of
from cutline.metrics.core.selection import SELECTIVE
from cutline.metrics.costs import ActionCosts, Costs, expected_gain
from cutline.metrics.errors import InputError, quote
from cutline.metrics.model import Model
from cutline.metrics.ranking import Ranking

from .model_rows import BinaryRows

# An amount that is 0 for this share of the negatives, and for few positives, follows the outcome.
_MOSTLY = 0.9
_LEAST_WEIGHT = 0.001


class ValueRows(BinaryRows):
    """The rows of `scored`, with gains for scores.

    `held_out` are the same gains by recalibrations that never saw the case, if this one did.
    """

    is_probability = False
    selection = None

    def __init__(self, scored: BinaryRows, gain: ExpectedGain, chances: Floats | None) -> None:
        read = partial(_known_beforehand, scored)
        gains = gain.of(_chances(scored, gain.platt), read)
        output = replace(scored.output, scores=gains, converted=True, own_flags=None)
        super().__init__(scored.predictions, output)
        self.score = replace(scored.score, gain=gain, low_is_positive=False)
        self.held_out = None if chances is None else gain.of(chances, read)

    @cached_property
    def model(self) -> Model:
        data = self.predictions
        ranking = Ranking(data.sample, self.scores, is_gain=True)
        positive, negative = data.positive, data.negative
        return Model(ranking, name=self.name, positive=positive, negative=negative, own_threshold=0)


@cached
def by_value(
    rows: BinaryRows, gain: ExpectedGain, prevalence: float | None, is_fitted_here: bool
) -> ValueRows:
    chances = _fit(rows, _stakes(gain), prevalence)[1] if is_fitted_here else None
    return ValueRows(rows, gain, chances)


def fitted_gain(
    rows: BinaryRows, costs: Costs | ActionCosts, prevalence: float | None
) -> ExpectedGain:
    """Return the gain at these costs, with the scores recalibrated on these rows.

    In a what-if, the chances are those at its `prevalence`.
    """
    gain = expected_gain(costs, Platt(0, 1))
    return replace(gain, platt=_fit(rows, _stakes(gain), prevalence)[0])


@cached
def _chances(rows: BinaryRows, platt: Platt) -> Floats:
    platt.check_scale(rows.scores, rows.name)
    return platt.of(rows.scores)


def capped(amounts: Floats) -> Floats:
    """Return the amounts, with none so large that its one case would decide a fit.

    The most is 1/200 of their sum, or in a small file their 99th percentile.

    >>> capped(np.array([1.0, 2, 3, 1e6])).tolist()
    [1.0, 2.0, 3.0, 3.0]
    """
    high = np.quantile(amounts[amounts > 0], 0.99, method="lower")
    return np.asarray(amounts.clip(max=max(high, amounts.clip(max=high).sum() / 200)))


def _stakes(gain: ExpectedGain) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for _, name in gain.stake if isinstance(name, str)))


@cached
def _fit(
    rows: BinaryRows, stakes: tuple[str, ...], prevalence: float | None
) -> tuple[Platt, Floats]:
    """Return the recalibration, and each row's chance by one that never saw it.

    Each case counts by the amount at stake, so the chances are most right where the money is.
    """
    if rows.selection is not None or not 0 < rows.model.prevalence < 1:
        why = SELECTIVE if rows.selection else "the cases are all of one class"
        raise InputError(f"The cases cannot be ranked by value, because {why}.", option="rank_by")
    ranking = rows.what_if(prevalence, None).ranking
    sample = ranking.sample
    amounts = np.asarray(sum(np.abs(_known_beforehand(rows, name)) for name in stakes))
    if amounts.any():
        amounts = capped(amounts)
        weights = np.maximum(amounts / np.mean(amounts), _LEAST_WEIGHT)
        sample = replace(sample, weights=amounts_of(len(sample), sample.weights, weights))
    model = Model(Ranking(sample, ranking.scores, low_is_positive=ranking.low_is_positive))
    try:
        return recalibration.platt(model), recalibration.platt_out_of_fold(model)
    except InputError as error:
        raise InputError(f"{error} Rank these by score.", option="rank_by") from error


@cached
def _known_beforehand(rows: BinaryRows, name: str) -> Floats:
    """Return a column of amounts. One that is only filled in for positives would give them away."""
    data = rows.predictions
    amounts = data.numbers(name, "rank_by", needed=False)
    has_amount = amounts != 0
    shares = [has_amount[side].mean() for side in (data.truth, ~data.truth) if side.any()]
    if max(shares) > 1 - _MOSTLY and min(shares) < (1 - _MOSTLY) * max(shares):
        raise InputError(
            f"{quote(name)} has amounts for one class alone, so it is only known after the "
            "outcome. To rank by value, fill in what is at stake in every case.",
            option="rank_by",
        )
    return np.asarray(data.numbers(name, "rank_by"))
