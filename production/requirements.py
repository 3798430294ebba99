"""Requirements on a model's metrics, such as recall>=0.8. They are parsed, and never run."""

import math
import operator
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from cutline.analysis.results import Results
from cutline.metrics.confirming.confirmation import UNCHECKED
from cutline.metrics.errors import InputError, quote, quote_all
from cutline.metrics.intervals import Estimate
from cutline.metrics.planning import times_to_settle
from cutline.readers.options import read_number
from cutline.readers.vocabulary import normalize_name

_SIGNS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_FORM = re.compile(r"\s*(\w+(?:\[.+\])?)(?:\.(low|high))?\s*(>=|<=|>|<)([^<>=]+)", re.IGNORECASE)
# A recall of 4 in 5 must keep a floor of 0.8, however either was rounded.
_DIGITS = 12
_OF_THE_FLAGGED = "precision", "share_flagged", "micro_precision"


@dataclass(frozen=True)
class Outcome:
    """The result of checking one requirement.

    An undefined metric, or an end that its interval lacks, has a `reason` and fails.

    `sure` is true or false where the whole interval keeps or breaks the requirement, else None.
    """

    requirement: str
    metric: str
    value: float | None
    met: bool
    reason: str | None
    sure: bool | None = None


@dataclass(frozen=True)
class Requirement:
    text: str
    key: str
    end: str | None
    sign: str
    bound: float

    @classmethod
    def of(cls, text: str) -> "Requirement":
        """Parse a requirement.

        >>> Requirement.of("Recall.low ≥ 80%").bound
        0.8
        """
        advice = "Write it like 'recall>=0.8' or 'recall.low>=0.8', in quotation marks."
        if not (found := _FORM.fullmatch(text.replace("≥", ">=").replace("≤", "<="))):
            raise InputError(f"{quote(text)} is not a requirement. {advice}", option="require")
        try:
            bound = read_number(found[4])
        except InputError as error:
            raise InputError(f"In {quote(text)}: {error}", option="require") from error
        key, bracket, label = found[1].partition("[")
        end = found[2] and found[2].lower()
        return cls(text.strip(), key.lower() + bracket + label, end, found[3], bound)

    def for_each_label(self, estimates: Mapping[str, Estimate]) -> list["Requirement"]:
        """Return one for each of several labels, if it is on a label's metric and names none."""
        if self.key not in estimates and "[" in self.key:
            alike = (key for key in estimates if normalize_name(key) == normalize_name(self.key))
            return [replace(self, key=next(alike, self.key))]
        keys = [key for key in estimates if key.startswith(f"{self.key}[")]
        own = [replace(self, key=key, text=key + self.text[len(self.key) :]) for key in keys]
        return own or [self]

    def against(self, estimates: Mapping[str, Estimate]) -> Outcome:
        if (estimate := estimates.get(self.key)) is None:
            raise InputError(
                f"There is no metric {quote(self.key)}. Choose from {_choices(estimates)}.",
                option="require",
            )
        value: float | None = getattr(estimate, self.end or "value")
        if value is None:
            reason = estimate.reason or "its interval cannot be estimated"
            return Outcome(self.text, self.key, None, False, reason)

        def keeps(number: float) -> bool:
            return bool(_SIGNS[self.sign](round(number, _DIGITS), round(self.bound, _DIGITS)))

        ends = {keeps(end) for end in (estimate.low, estimate.high) if end is not None}
        sure = ends.pop() if len(ends) == 1 else None
        return Outcome(self.text, self.key, value, keeps(value), None, sure)

    def times_to_settle(self, estimates: Mapping[str, Estimate]) -> float:
        """Return how many times as many cases would put the interval on one side, or else 0."""
        found = estimates[self.key]
        if found.value is None or found.low is None or found.high is None or self.key == "cost":
            return 0.0
        gap, end = found.value - self.bound, found.low if found.value > self.bound else found.high
        return times_to_settle(gap, abs(found.value - end)) if round(gap, _DIGITS) else math.inf


def _choices(estimates: Mapping[str, Estimate]) -> str:
    parts = [key.partition("[") for key in estimates]
    metrics, labels = (dict.fromkeys(part[at] for part in parts if part[at]) for at in (0, 2))
    named = quote_all((label[:-1] for label in labels), 12)
    return quote_all(metrics) + (f", with any of {named} in brackets" if labels else "")


def estimates_of(results: Results, model: str) -> dict[str, Estimate]:
    """Return what can be required of a model. A label's own metric is as in "recall[spam]"."""
    estimates = dict(results.named(model).estimates)
    if results.unchecked_notes:
        kept = {key: estimates[key] for key in _OF_THE_FLAGGED if key in estimates}
        estimates = dict.fromkeys(estimates, Estimate(None, reason=UNCHECKED)) | kept
    for label, own in results.per_label.items() if results.has_labels else ():
        estimates |= {f"{key}[{label}]": each for key, each in estimates_of(own, model).items()}
    if results.overlap_notes:
        return dict.fromkeys(estimates, Estimate(None, reason="the saved cases are mixed in"))
    return estimates
