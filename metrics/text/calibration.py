"""Calibration in plain words."""

import numpy as np

from ..core.pools import pool
from ..decision import decide
from ..errors import InputError, counted
from ..trust.calibration import SMALL_GAIN, Calibration
from ..uncertainty.intervals import Z
from .number_formats import format_count, format_percent, format_threshold
from .terms import PLAIN_WORDS, Words

_TOO_SURE, _TOO_CAUTIOUS = "they are too sure of themselves", "they are too cautious"
# Beside a fault of the average, a slope that is nearer to 1 than this is not worth naming.
_SLIGHT_SLOPE = 0.1
_FEWEST_IN_AN_EXAMPLE = 5


def verdict(calibration: Calibration) -> str:
    gap = calibration.gap
    if calibration.calibrated is None:
        return (
            "This data cannot tell whether the scores are right as probabilities: "
            f"{why_unsure(calibration)}."
        )
    if not calibration.calibrated:
        return f"The scores cannot be read as probabilities: {_faults(calibration)}."
    if calibration.is_off:
        return (
            "The scores are close enough to probabilities for most uses: they are off by "
            f"about {_points(gap.seen)} on average, which is real but small."
        )
    return (
        "The scores can be read as probabilities: on average they are off by "
        f"{_points(gap.most or 0)} at most."
    )


def why_unsure(calibration: Calibration) -> str | None:
    """Why there is neither a yes nor a no, and what it would take."""
    if calibration.calibrated is not None:
        return None
    gap, is_grouped = calibration.gap, calibration.model.ranking.sample.groups is not None
    unit = "independent groups" if is_grouped else "cases"
    if gap.most is None or gap.needed is None:
        return (
            f"all the cases of a class are in one {'group' if is_grouped else 'row'}. It would "
            f"take dozens of {unit} at the least"
        )
    size = (
        f"they are off by about {_points(gap.seen)} on average, perhaps by {_points(gap.most)}"
        if calibration.is_off
        else f"no gap is clear, but on average they could be off by {_points(gap.most)}"
    )
    return (
        f"{size}, and {_points(gap.matters)} would matter. It would take about "
        f"{gap.needed:,.0f} {unit} in all"
    )


def _points(gap: float) -> str:
    number = np.format_float_positional(100 * gap, 2, fractional=False, trim="-")
    return f"{number} point{'s' * (number != '1')}"


def _faults(calibration: Calibration) -> str:
    share, slope = calibration.model.prevalence, calibration.slope
    bias, spread = calibration.mean_score - share, ""
    if slope.low is not None and slope.high is not None and not slope.low <= 1 <= slope.high:
        spread = _TOO_SURE if slope.high < 1 else _TOO_CAUTIOUS
    if abs(bias) <= max(calibration.gap.seen / 2, Z * calibration.mean_score_error):
        if slope.low is None or calibration.certain:
            return _TOO_SURE if calibration.is_too_spread else _TOO_CAUTIOUS
        return spread or "they are off in places"
    way, other = ("high", "low") if bias > 0 else ("low", "high")
    fault = (
        f"they run too {way}, averaging {format_percent(calibration.mean_score)} where "
        f"{format_percent(share)} are positive"
    )
    if not spread or abs((slope.value or 0) - 1) < _SLIGHT_SLOPE:
        return fault
    end = other if spread == _TOO_SURE else way
    reversal = f", so the {end} ones run too {other}" * calibration.errs_both_ways
    return f"{fault}. Also, {spread}{reversal}"


def recalibrating(calibration: Calibration) -> str:
    """Whether recalibrating would help. It raises if the cases are too few to try."""
    if (best := calibration.best_recalibration) is None:
        return "Not as far as this data shows: neither method clearly improves the scores."
    name, gain = best
    share = gain / (calibration.model.metric("brier").value or 1)
    method = {"Platt": "Platt scaling", "Isotonic": "isotonic regression"}[name]
    return (
        f"{'Yes' if share >= SMALL_GAIN else 'Only a little'}: {method} takes "
        f"{format_percent(share)} off the scores' error (the Brier score), on cases that it was "
        "not fitted to."
    )


def remedy(calibration: Calibration) -> str:
    """For a report, which asks the question only if the scores are off."""
    if not calibration.is_off:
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
    is_off = calibration.is_off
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
