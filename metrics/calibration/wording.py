"""The verdict on calibration, in words."""

import numpy as np

from cutline.metrics.formatting import format_percent
from cutline.metrics.intervals import Z
from cutline.metrics.planning import Needed

from .reliability import Reliability

_TOO_SURE, _TOO_CAUTIOUS = "they are too sure of themselves", "they are too cautious"
# Beside a fault of the average, a slope that is nearer to 1 than this is not worth naming.
_SLIGHT_SLOPE = 0.1


def verdict(calibration: Reliability) -> str:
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


def why_unsure(calibration: Reliability) -> str | None:
    """Return why there is neither a yes nor a no, and what it would take."""
    if calibration.calibrated is not None:
        return None
    gap, is_grouped = calibration.gap, calibration.model.ranking.sample.groups is not None
    unit = "independent groups" if is_grouped else "cases"
    if gap.most is None or gap.needed is None:
        return (
            f"all the cases of a class are in one {'group' if is_grouped else 'row'}. It would "
            f"take dozens of {unit} at the least"
        )
    like = Needed.like(model := calibration.model, gap.needed / model.ranking.sample.cases)
    classes = "" if is_grouped else f", with {like.positives:,} positives among them"
    size = (
        f"they are off by about {_points(gap.seen)} on average, perhaps by {_points(gap.most)}"
        if calibration.is_off
        else f"no gap is clear, but on average they could be off by {_points(gap.most)}"
    )
    return (
        f"{size}, and {_points(gap.matters)} would matter. It would take about "
        f"{gap.needed:,.0f} {unit} in all{classes}"
    )


def _points(gap: float) -> str:
    number = np.format_float_positional(100 * gap, 2, fractional=False, trim="-")
    return "1 point" if number == "1" else f"{number} points"


def _faults(calibration: Reliability) -> str:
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
    reversal = f", so the {end} ones run too {other}" if calibration.errs_both_ways else ""
    return f"{fault}. Also, {spread}{reversal}"
