"""What acting on a case is expected to gain, from its score and its own costs."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy

from cutline.metrics.errors import InputError, quote

from .arrays import Floats

# A sum of amounts, each a number or the name of a column, times a factor.
Terms = tuple[tuple[float, float | str], ...]
Read = Callable[[str], Floats]
_STRAYS = 0.01


@dataclass(frozen=True)
class Platt:
    """Platt's recalibration, expit(intercept + slope × x).

    With a `margin`, the scores are probabilities that are held so far from 0 and 1, and x is
    their log-odds. Else x is the score itself.
    """

    intercept: float
    slope: float
    margin: float = 0.0

    def of(self, scores: Floats) -> Floats:
        line = (
            scipy.special.logit(np.clip(scores, self.margin, 1 - self.margin))
            if self.margin
            else scores
        )
        with np.errstate(over="ignore", invalid="ignore"):
            return np.where(
                np.isfinite(scores), scipy.special.expit(self.intercept + self.slope * line), np.nan
            )

    def check_scale(self, scores: Floats, model: str) -> None:
        """Refuse scores that are no probabilities, if those that it was fitted to were."""
        if self.margin and np.count_nonzero((scores < 0) | (scores > 1)) > _STRAYS * len(scores):
            raise InputError(
                f"The scores of {quote(model)} were probabilities when they were recalibrated, "
                "and now lie beyond 0 and 1. Scale them as they were, or search again.",
                option="score",
            )


@dataclass(frozen=True)
class ExpectedGain:
    """What acting gains in any case (`fixed`), plus the chance of a positive times its `stake`."""

    platt: Platt
    fixed: Terms
    stake: Terms

    @property
    def columns(self) -> list[str]:
        amounts = (amount for _, amount in (*self.fixed, *self.stake))
        return list(dict.fromkeys(amount for amount in amounts if isinstance(amount, str)))

    def of(self, chances: Floats, read: Read) -> Floats:
        """Return each case's gain, from its chance and the columns that `read` gives."""
        fixed, stake = (
            sum(factor * (read(each) if isinstance(each, str) else each) for factor, each in terms)
            for terms in (self.fixed, self.stake)
        )
        with np.errstate(over="ignore", invalid="ignore"):
            return np.asarray(fixed + chances * stake)
