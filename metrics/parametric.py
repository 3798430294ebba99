"""The metrics that take a parameter. Equal parameters give the same object, which keys caches."""

from dataclasses import replace
from functools import lru_cache, partial

from . import intervals
from .catalogue import F1
from .errors import InputError
from .formatting import format_confidence
from .intervals import Interval
from .metric import Area, Ratio
from .ranking import partial_area


@lru_cache
def f_beta(beta: float) -> Ratio:
    """Return F-beta, which counts recall as `beta` times as important as precision."""
    if not 0.01 <= beta <= 100:
        raise InputError("Beta must lie between 0.01 and 100. Give one such as 2.", option="beta")
    square = beta**2
    return replace(
        F1,
        key="f_beta",
        name=f"F{beta:g}",
        aliases=("F-beta",),
        aim=f"has the highest F{beta:g} (recall counting {beta:g} times as much as precision)",
        formula="(1 + β²) TP / ((1 + β²) TP + FP + β² FN)",
        meaning=f"As F1, but with recall counting {beta:g} times as much as precision.",
        chance="at best (1 + β²) p / (1 + β² p), where p is the share of positives",
        misleads="the costs are known: use them directly instead of β",
        numerator={"tp": 1 + square},
        denominator={"tp": 1 + square, "fp": 1, "fn": square},
        interval=partial(intervals.for_f_beta, beta=beta),
    )


@lru_cache
def partial_auc(specificity: float, *, standardized: bool = False) -> Area:
    """Return the area under the ROC curve over the specificities from this one up to 1.

    McClish's `standardized` form runs from 0.5 for guessing to 1, whatever the range.
    """
    if not 0 <= specificity < 1:
        raise InputError(
            "A partial AUC starts at a specificity from 0 to under 1. Give one such as 0.9.",
            option="partial_auc",
        )
    width = round(1 - specificity, 15) or 1 - specificity
    guessing = width**2 / 2
    scale = 0.5 / (width - guessing) if standardized else 1.0
    least = 0.5 - scale * guessing if standardized else 0.0
    span = scale * width

    def interval(value: float, se: float | None, positives: float, negatives: float) -> Interval:
        mean = (value - least) / span
        low, high = intervals.for_mean_recall(mean, se and se / span, positives, negatives * width)
        if low is None or high is None:
            return intervals.NO_INTERVAL
        return min(least + span * low, value), max(least + span * high, value)

    where = f"specificity from {format_confidence(specificity)}"
    raw = Area(
        key="partial_auc",
        name=f"Partial AUC ({where})",
        aliases=("pAUC",),
        formula="∫ recall d(false positive rate), from 0 to 1 − the least specificity",
        meaning="The area under the part of the ROC curve where false positives are few enough.",
        chance="w² / 2, where w is the width of the range",
        misleads="areas over different ranges are compared, or few negatives fall in the range",
        highest=width,
        in_digits=True,
        ignores_prevalence=True,
        compute=lambda steps: least + scale * partial_area.partial_auc(steps, width),
        influence=lambda ranking, _: scale * partial_area.influence(ranking, width),
        interval=interval,
    )
    if not standardized:
        return raw
    return replace(
        raw,
        key="partial_auc_standardized",
        name=f"Standardised partial AUC ({where})",
        aliases=("McClish's correction",),
        formula="(1 + (partial AUC − w² / 2) / (w − w² / 2)) / 2, for a range of width w",
        meaning="The partial AUC on the scale of the whole one: 0.5 is guessing, and 1 perfect.",
        chance="0.5",
        misleads="the curve lies under the line of guessing, where the scale has no meaning",
        lowest=least,
        highest=1.0,
        in_digits=False,
    )
