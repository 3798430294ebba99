"""Calibration in plain words."""

import numpy as np

from cutline.analysis.words import PLAIN_WORDS, Words
from cutline.metrics.calibration import Calibration
from cutline.metrics.calibration.reliability import SMALL_GAIN
from cutline.metrics.decision.decision import decide
from cutline.metrics.errors import counted
from cutline.metrics.formatting import format_count, format_percent, format_threshold
from cutline.metrics.ranking.pools import pool

_FEWEST_IN_AN_EXAMPLE = 5


def recalibrating(calibration: Calibration) -> str:
    """Return whether recalibrating would help. It raises if the cases are too few to try."""
    if (best := calibration.best_recalibration) is None:
        return "Not as far as this data shows: neither method clearly improves the scores."
    name, gain = best
    share = gain / (calibration.model.metric("brier").value or 1)
    method = {"Platt": "Platt scaling", "Isotonic": "isotonic regression"}[name]
    return (
        f"{'Yes' if share >= SMALL_GAIN else 'Only a little'}: {method} lowers the Brier score "
        f"(the scores' mean squared error) by {format_percent(share)} on held-out data."
    )


def left_out(calibration: Calibration) -> str:
    return (
        (
            f"The slope and the intercept leave out {counted(calibration.certain, 'case')} scored "
            "exactly 0 or 1."
        )
        if calibration.certain
        else ""
    )


def example(calibration: Calibration, words: Words = PLAIN_WORDS) -> str:
    """Describe the tenth of the scale where a gap is clearest, or else a high one."""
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
            f"Of the {words.cases.many} scored near {near}, {share} were positive. The effective "
            f"sample size is {bins.cases[at]:,.0f}."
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
        f"{words.money(trusting)}. That is {relation} the best threshold on the scores in "
        f"hindsight ({format_threshold(best.threshold)}, with "
        f"{format_count(best.counts.flagged)} flagged and no limit)."
    )
