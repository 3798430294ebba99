"""Platt and isotonic recalibration, each case scored by a fit that never saw it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from cutline.metrics.core.arrays import Floats
from cutline.metrics.core.display import Displayed
from cutline.metrics.core.gain import Platt
from cutline.metrics.errors import InputError
from cutline.metrics.intervals import SEED
from cutline.metrics.model import Model
from cutline.metrics.ranking import Ranking
from cutline.metrics.ranking.pools import Pools, pool_evenly
from cutline.metrics.uncertainty.folds import Folds, random_folds

from . import fits

FOLDS = 5
_MOST_POOLS = 20_000


@dataclass(frozen=True)
class Recalibrated(Displayed):
    """A recalibrated model, with `scores` for each of the original rows."""

    model: Model
    scores: Floats

    def to_frame(self) -> pd.DataFrame:
        """Return the new score of each row."""
        return pd.DataFrame({"score": self.scores})


def recalibrate(model: Model) -> dict[str, Recalibrated]:
    """Return the model after "Platt" scaling and after "Isotonic" regression, out of fold."""
    folds, held_out = _out_of_fold(model, {"Platt": _platt, "Isotonic": _isotonic})
    return {
        name: Recalibrated(
            Model(Ranking(folds.sample, new), name=name, positive=model.positive),
            folds.mean_by_row(new),
        )
        for name, new in held_out.items()
    }


def platt(model: Model) -> Platt:
    """Return Platt's fit to all the cases, for scores on the file's own scale."""
    ranking = model.ranking
    pools = pool_evenly(Ranking(ranking.sample, _on_a_line(ranking)), _MOST_POOLS)
    intercept, slope = _platt_line(pools)
    margin = fits.margin_of(ranking.scores) if ranking.is_probability else 0.0
    # Rounded, so that the same cases in another order give the same rule.
    return Platt(float(f"{intercept:.7g}"), float(f"{ranking.flipped(slope):.7g}"), margin)


def platt_out_of_fold(model: Model) -> Floats:
    """Return each row's chance of being positive, by a fit that never saw it."""
    folds, held_out = _out_of_fold(model, {"Platt": _platt})
    return folds.mean_by_row(held_out["Platt"])


def _out_of_fold(
    model: Model, methods: dict[str, Callable[[Pools, Floats], Floats]]
) -> tuple[Folds, dict[str, Floats]]:
    ranking = model.ranking
    if not model.has_scores or min(ranking.truth.sum(), (~ranking.truth).sum()) == 0:
        raise InputError("Recalibration needs scores, and cases of both classes.")
    folds = random_folds(ranking.sample, FOLDS, np.random.default_rng(SEED))
    rows, fold = folds.rows, folds.fold
    if len(rows) < 2 * FOLDS or fold.max() < FOLDS - 1:
        raise InputError(f"Recalibration needs at least {2 * FOLDS} independent cases.")
    pieces = Ranking(folds.sample, _on_a_line(ranking)[rows])
    held_out = {name: np.empty(len(rows)) for name in methods}
    for number in np.unique(fold):
        training = pool_evenly(pieces.among(np.flatnonzero(fold != number)), _MOST_POOLS)
        for name, method in methods.items():
            held_out[name][fold == number] = method(training, pieces.scores[fold == number])
    return folds, held_out


@dataclass(frozen=True)
class Mapping(Displayed):
    """A recalibration fitted on all the cases, for new scores.

    Platt's is expit(intercept + slope × x), where x is the log-odds of a probability that is
    held `margin` away from 0 and 1, or else the score itself. The isotonic one is straight lines
    between the points of `table`.
    """

    intercept: float
    slope: float
    table: pd.DataFrame
    margin: float

    def to_frame(self) -> pd.DataFrame:
        """Return the points of the isotonic recalibration."""
        return self.table.copy()

    def _caption(self) -> str:
        return f"Platt: intercept {self.intercept:.4g}, slope {self.slope:.4g}. Isotonic:"


def mapping(model: Model) -> Mapping:
    ranking = model.ranking
    scores = _on_a_line(ranking)
    intercept, slope = _platt_line(pool_evenly(Ranking(ranking.sample, scores), _MOST_POOLS))
    pools = pool_evenly(ranking, _MOST_POOLS)
    fitted = fits.isotonic(pools.rate, pools.amount)
    ends = np.append(True, np.diff(fitted) > 0) | np.append(np.diff(fitted) > 0, True)
    table = pd.DataFrame({"score": pools.score[ends], "recalibrated": fitted[ends]})
    return Mapping(intercept, slope, table, fits.margin_of(ranking.scores))


def _on_a_line(ranking: Ranking) -> Floats:
    scores = ranking.scores
    return fits.log_odds(scores, fits.margin_of(scores)) if ranking.is_probability else scores


def _platt_line(pools: Pools) -> tuple[float, float]:
    # Platt's targets, just short of 0 and 1, keep the fit finite when the classes do not overlap.
    positives, negatives = pools.rate @ pools.cases, (1 - pools.rate) @ pools.cases
    targets = pools.rate * (positives + 1) / (positives + 2) + (1 - pools.rate) / (negatives + 2)
    centre, scale = np.median(pools.score), np.ptp(pools.score) or 1
    line, _ = fits.logistic((pools.score - centre) / scale, targets, pools.amount, pools.cases)
    return float(line[0] - line[1] * centre / scale), float(line[1] / scale)


def _platt(pools: Pools, scores: Floats) -> Floats:
    intercept, slope = _platt_line(pools)
    return fits.probability_of(intercept + slope * scores)


def _isotonic(pools: Pools, scores: Floats) -> Floats:
    fitted = fits.isotonic(pools.rate, pools.amount)
    return np.asarray(np.interp(scores, pools.score, fitted)).clip(0, 1)
