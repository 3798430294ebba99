"""Calibration in plain words."""

import numpy as np

from ..core.pools import pool
from ..decision import decide
from ..errors import InputError, counted
from ..trust.calibration import Calibration
from ..uncertainty.intervals import Z
from ..uncertainty.multiple import SIGNIFICANT
from .number_formats import format_count, format_percent, format_threshold
from .terms import PLAIN_WORDS, Words

# A proven gap is trifling if the scores are off by under three points and a fifth of the rarer
# class, on average, and recalibrating could remove under 2% of the Brier score.
_SMALL, _SMALL_SHARE, _SMALL_GAIN = 0.03, 0.2, 0.02
_TOO_SURE, _TOO_CAUTIOUS = "they are too sure of themselves", "they are too cautious"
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
    removable = calibration.decomposition.miscalibration / (model.metric("brier").value or 1)
    if gap < min(_SMALL, _SMALL_SHARE * min(share, 1 - share)) and removable < _SMALL_GAIN:
        return (
            "The scores are close enough to probabilities for most uses: they are off by "
            f"{format_percent(gap).replace('%', ' points')} on average, which is real but small."
        )
    slope = calibration.slope
    if abs(bias) > max(gap / 2, Z * calibration.mean_score_error):
        fault = (
            f"they run too {'high' if bias > 0 else 'low'}, averaging "
            f"{format_percent(calibration.mean_score)} where {format_percent(share)} are positive"
        )
    elif slope.low is None or slope.high is None or calibration.certain:
        fault = _TOO_SURE if calibration.is_too_spread else _TOO_CAUTIOUS
    elif slope.high < 1 or slope.low > 1:
        fault = _TOO_SURE if slope.high < 1 else _TOO_CAUTIOUS
    else:
        fault = "they are off in places"
    return f"The scores cannot be read as probabilities: {fault}."


def recalibrating(calibration: Calibration) -> str:
    """Whether recalibrating would help. It raises if the cases are too few to try."""
    if (best := calibration.best_recalibration) is None:
        return "Not as far as this data shows: neither method clearly improves the scores."
    name, gain = best
    share = gain / (calibration.model.metric("brier").value or 1)
    method = {"Platt": "Platt scaling", "Isotonic": "isotonic regression"}[name]
    return (
        f"{'Yes' if share >= _SMALL_GAIN else 'Only a little'}: {method} takes "
        f"{format_percent(share)} off the scores' error (the Brier score), on cases that it was "
        "not fitted to."
    )


def remedy(calibration: Calibration) -> str:
    """For a report, which asks the question only if the scores are off."""
    if calibration.p >= SIGNIFICANT:
        return ""
    try:
        return f"Would recalibrating help? {recalibrating(calibration)}"
    except InputError as error:
        return str(error)


def left_out(calibration: Calibration) -> str:
    return (
        f"The slope and the intercept leave out {counted(calibration.certain, 'case')} scored "
        "exactly 0 or 1."
    ) * bool(calibration.certain)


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
    share = format_percent(float(bins.rate[at]))
    if calibration.model.ranking.sample.weighted:
        # The weights' total would make a few rows sound like many.
        return (
            f"Of the {words.cases.many} scored near {near}, {share} were positive. That is as "
            f"sure as if {bins.cases[at]:,.0f} had been seen."
        )
    cases = words.cases.counted(float(bins.amount[at]))
    return f"Of the {cases} scored near {near}, {share} were positive."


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
