"""The chance that a case is positive once the model has spoken, at any prevalence."""

from dataclasses import replace

from .catalogue import LR_NEGATIVE, LR_POSITIVE
from .decision.assessment import Assessment
from .intervals import Estimate
from .metric import Quotient


def post_test(assessed: Assessment, prevalence: float) -> dict[str, Estimate]:
    """Return the chance for a case that is "flagged" and for one that is "not_flagged".

    The odds before are multiplied by the likelihood ratio, and by the ends of its interval.
    """
    return {
        "flagged": _after(assessed, LR_POSITIVE, prevalence),
        "not_flagged": _after(assessed, LR_NEGATIVE, prevalence),
    }


def _after(assessed: Assessment, ratio: Quotient, prevalence: float) -> Estimate:
    def chance(odds: float | None) -> float | None:
        return odds and odds / (1 + odds)

    before = prevalence / (1 - prevalence)
    if (found := assessed.metric(ratio)).value is not None:
        value, low, high = (chance(n and before * n) for n in (found.value, found.low, found.high))
        return Estimate(value, low, high)
    # An infinite ratio still has a lower end, which its inverse gives.
    inverse = replace(ratio, numerator=ratio.denominator, denominator=ratio.numerator)
    if (turned := assessed.metric(inverse)).value is None:
        return found
    return Estimate(1.0, chance(before / turned.high), 1.0) if turned.high else Estimate(1.0)
