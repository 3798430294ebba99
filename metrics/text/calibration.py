"""Calibration in plain words."""

import numpy as np

from ..core.pools import pool
from ..decision import decide
from ..trust.calibration import Calibration
from ..trust.comparison import SIGNIFICANT
from .number_formats import format_count, format_percent, format_threshold
from .terms import PLAIN_WORDS, Words

# A proven gap is still called small if it is under a point, and under a tenth of the rarer class.
_SMALL, _SMALL_SHARE = 0.01, 0.1
_ENOUGH_CASES = 200
_FEWEST_IN_AN_EXAMPLE = 5


def verdict(calibration: Calibration) -> str:
    model = calibration.model
    share, gap = model.prevalence, model.metric("ece").value or 0
    if calibration.p >= SIGNIFICANT:
        if model.ranking.total < _ENOUGH_CASES and not model.ranking.sample.weighted:
            return (
                "Nothing shows that the scores are wrong as probabilities, but the cases are few."
            )
        return "The scores can be read as probabilities, as far as this data shows."
    bias = calibration.mean_score - share
    if gap < min(_SMALL, _SMALL_SHARE * min(share, 1 - share)):
        return "The scores are close to true probabilities: the gap is real, but small."
    slope = calibration.slope
    if abs(bias) > gap / 2:
        fault = (
            f"they run too {'high' if bias > 0 else 'low'}, averaging "
            f"{format_percent(calibration.mean_score)} where {format_percent(share)} are positive"
        )
    elif slope.high is not None and slope.high < 1:
        fault = "they are too sure of themselves"
    elif slope.value is None or (slope.low is not None and slope.low > 1):
        fault = "they are too cautious"
    else:
        fault = "they are off in places"
    return f"The scores cannot be read as probabilities: {fault}."


def example(calibration: Calibration, words: Words = PLAIN_WORDS) -> str:
    """About the tenth of the scale where the evidence of a gap is strongest, or a high one."""
    bins = pool(calibration.model.ranking, np.append(0, np.arange(10) / 10 + 0.05))
    is_off = calibration.p < SIGNIFICANT
    interest = bins.cases * ((bins.rate - bins.score) ** 2 if is_off else bins.score**2)
    at = int(np.argmax(np.where(bins.cases >= min(20, bins.cases.max()), interest, -1)))
    if bins.cases[at] < _FEWEST_IN_AN_EXAMPLE:
        return ""
    score = float(bins.score[at])
    near = (
        f"{score:.1f}"
        if 0.05 <= score <= 0.95
        else f"{score:.2g}"
        if score < 0.5
        else f"{score:.3g}"
    )
    return (
        f"Of the {words.cases.counted(float(bins.amount[at]))} scored near {near}, "
        f"{format_percent(float(bins.rate[at]))} were positive."
    )


def price_of_trust(calibration: Calibration, words: Words = PLAIN_WORDS) -> str:
    if (trusting := calibration.cost_of_trusting) is None:
        return ""
    best = decide(calibration.model)
    extra = trusting - (best.value or 0)
    relation = (
        "the same as"
        if abs(extra) < 0.005
        else (f"{words.money(abs(extra))} {'more' if extra > 0 else 'less'} than")
    )
    return (
        f"Taking the scores at face value, and acting wherever that pays, costs "
        f"{words.money(trusting)}. That is {relation} the best threshold in hindsight "
        f"({format_threshold(best.threshold)}, with {format_count(best.counts.flagged)} flagged "
        "and no limit)."
    )
