"""The scale on which scores are drawn and dragged."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .core.arrays import Floats, evenly_spaced
from .core.decimals import shortest_decimal
from .ranking import Ranking

# If most cases of both classes fit in this share of a linear axis, it is stretched around them.
_CROWDED = 0.05
_TICKS = 10
# Short of the ends of the floats, so that sums and quotients of these stay finite.
_SMALLEST, _LARGEST = 1e-300, 1e307


@dataclass(frozen=True)
class Axis:
    """A scale that maps scores from `low` to `high` onto positions from 0 to 1.

    With a `width` the scale is asinh((score - centre) / width): linear around the centre
    and logarithmic far from it. The flagged cases are always to the right, so where low scores
    mean positive, the `sign` is -1 and the file's scores fall along the axis. The methods take and
    give scores on the file's scale.
    """

    low: float
    high: float
    centre: float = 0.0
    width: float | None = None
    step: float = 0.1
    sign: int = 1

    @classmethod
    def for_scores(cls, ranking: Ranking) -> "Axis":
        low, high, step = (0.0, 1.0, 0.1) if ranking.is_probability else _round_range(ranking)
        sign = -1 if ranking.low_is_positive else 1
        classes = [side.scores for side in (ranking.positives, ranking.negatives) if side.total]
        sample = np.concatenate([np.resize(s[evenly_spaced(len(s), 500)], 500) for s in classes])
        start, middle, end = map(float, np.quantile(sample, [0.1, 0.5, 0.9]))
        if 0 < end - start < _CROWDED * (high - low):
            width = max((end - start) / 8, (high - low) * 1e-100, _SMALLEST)
            return cls(ranking.lowest, ranking.highest, middle, width, sign=sign)
        return cls(low, high, step=step, sign=sign)

    def position(self, scores: ArrayLike) -> Floats:
        start, end = self._forward([self.low, self.high])
        inside = np.clip(self.sign * np.asarray(scores, float), self.low, self.high)
        return np.asarray((self._forward(inside) - start) / (end - start), float)

    def _on_scale(self, rising: Floats) -> Floats:
        return np.asarray(self.sign * rising + 0.0)

    def _rising(self, positions: ArrayLike) -> Floats:
        start, end = self._forward([self.low, self.high])
        scaled = start + np.asarray(positions, float) * (end - start)
        if self.width is None:
            return np.asarray(scaled)
        # Just past the ends of a stretched axis, the scores can outgrow the floats.
        with np.errstate(over="ignore"):
            scores = self.centre + self.width * np.sinh(scaled)
        return np.asarray(np.clip(scores, -_LARGEST, _LARGEST))

    def round_scores(self, intervals: int, leeway: float = 0.5) -> Floats:
        """Return a short decimal near each end of `intervals` equal parts, from the left."""
        centres = np.linspace(0, 1, intervals + 1)
        lows, highs = (self._rising(centres + side * leeway / intervals) for side in (-1, 1))
        rising = np.unique([shortest_decimal(*ends) for ends in zip(lows, highs, strict=True)])
        return self._on_scale(rising)

    def along(self, *scores: ArrayLike) -> Floats:
        """Return the distinct ones of these scores, from left to right."""
        every = np.concatenate([np.asarray(some, float) for some in scores])
        return self._on_scale(np.unique(self.sign * every))

    def ticks(self) -> Floats:
        if self.width is None:
            return self.round_scores(round((self.high - self.low) / self.step), leeway=0.001)
        ticks = self.round_scores(_TICKS - 2, leeway=0.2)
        return ticks[(self.sign * ticks >= self.low) & (self.sign * ticks <= self.high)]

    def _forward(self, scores: ArrayLike) -> Floats:
        values = np.asarray(scores, float)
        return values if self.width is None else np.arcsinh((values - self.centre) / self.width)


def round_values(low: float, high: float, step: float | None = None) -> list[float]:
    """Return round tick values from `low` to `high`.

    >>> round_values(-40, 1240), round_values(0.93, 1.004)
    ([0.0, 500.0, 1000.0], [0.94, 0.96, 0.98, 1.0])
    """
    if step is None:
        power = 10 ** math.floor(math.log10(least := (high - low) / 5.5))
        step = next(power * size for size in (1, 2, 5, 10) if power * size >= least)
    places = range(math.ceil(low / step), math.floor(high / step) + 1)
    return [float(f"{place * step:.12g}") for place in places]


def _round_range(ranking: Ranking) -> tuple[float, float, float]:
    """Return round ends that hold every score, and the step between their ticks."""
    lowest, highest = ranking.lowest, ranking.highest
    size = max(abs(lowest), abs(highest))
    rough = max((highest - lowest) or size, size * 1e-13, _SMALLEST) / _TICKS
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(times * power for times in (1, 2, 5, 10) if times * power >= rough)
    low, high = math.floor(lowest / step) * step, (math.floor(highest / step) + 1) * step
    # Rounding can leave an end just inside the scores.
    return min(low, lowest), max(high, highest), step
