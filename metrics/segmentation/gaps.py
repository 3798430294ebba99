"""Who bears the mistakes: each segment's rates at a threshold, against a reference segment's."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cutline.metrics.confirming.performance import Performance, change
from cutline.metrics.decision.assessment import Assessment
from cutline.metrics.difference import Difference
from cutline.metrics.intervals import Estimate, newcombe
from cutline.metrics.uncertainty.multiple_testing import consistent_with_p, critical_z, holm

from .segments import LEAST_OF_EACH_CLASS, Segment

KEYS = ("share_flagged", "recall", "fnr", "fpr", "precision")
# The share missed is one minus recall, so the two are one test.
_TESTED = ("share_flagged", "recall", "fpr", "precision")


@dataclass(frozen=True)
class Breakdown:
    """One column's segments under the `whole`'s rule. `gaps` are by segment and rate."""

    segments: Sequence[Segment]
    reference: Segment
    whole: Assessment
    gaps: Mapping[str, Mapping[str, Difference]]

    @property
    def column(self) -> str:
        return self.reference.column


def breakdowns(
    columns: Sequence[tuple[Sequence[Segment], Segment]], whole: Assessment
) -> list[Breakdown]:
    """Test each column's segments against its reference, adjusting all the gaps together."""
    rates = {
        (each.column, each.value): Performance.of(whole.on(each.model))
        for segments, _ in columns
        for each in segments
    }
    pairs = {
        (each.column, each.value, key): (
            rates[each.column, base.value],
            rates[each.column, each.value],
        )
        for segments, base in columns
        for each in segments
        for key in _TESTED
        if each is not base
    }
    tests = {name: _tested(name[2], *pair) for name, pair in pairs.items()}
    ps = [gap.p for gap in tests.values()]
    made = sum(p is not None for p in ps)
    found: dict[str, dict[str, dict[str, Difference]]] = {base.column: {} for _, base in columns}
    for (name, gap), p in zip(tests.items(), holm(ps), strict=True):
        column, value, key = name
        sizes, z = [each.sizes[key] for each in pairs[name]], critical_z(gap.p, p, made)
        own = found[column].setdefault(value, {})
        own[key] = _with_intervals(replace(gap, p_adjusted=p), sizes, z)
        if key == "recall":
            missed = replace(gap, value=_rest(gap.value), reference=_rest(gap.reference))
            own["fnr"] = _with_intervals(replace(missed, metric="fnr", p_adjusted=p), sizes, z)
    return [Breakdown(segments, base, whole, found[base.column]) for segments, base in columns]


def _rest(rate: Estimate) -> Estimate:
    return rate if rate.value is None else Estimate(1 - rate.value)


def _tested(key: str, reference: Performance, own: Performance) -> Difference:
    found = change(key, reference, own)
    why = found.reference.reason
    reason = found.value.reason or (why and f"{why} in the reference")
    if not reason and min(reference.sizes[key], own.sizes[key]) < LEAST_OF_EACH_CLASS:
        reason = "too few cases to test"
    return replace(found, low=None, high=None, p=None if reason else found.p, reason=reason)


def _with_intervals(gap: Difference, sizes: Sequence[float], z: float) -> Difference:
    own, base = gap.value.value, gap.reference.value
    if own is None or base is None:
        return gap
    gap = replace(gap, difference=own - base, ratio=Estimate(own / base if base else None))
    if (p := gap.p) is None:
        return gap
    low, high = consistent_with_p(own - base, newcombe(base, own, sizes[0], sizes[1], z), p, z)
    gap = replace(gap, low_adjusted=low, high_adjusted=high)
    if not (own and base):
        return gap
    centre = math.log(own / base)
    half = z * math.sqrt((1 - base) / (base * sizes[0]) + (1 - own) / (own * sizes[1]))
    ends = map(math.exp, consistent_with_p(centre, (centre - half, centre + half), p, z))
    return replace(gap, ratio=Estimate(own / base, next(ends), next(ends))) if half else gap


def as_record(gap: Difference) -> dict[str, Any]:
    """Return a gap under the names that the JSON and the download give its parts."""
    rates = {"value": gap.value.value, "reference": gap.reference.value}
    ends = {"difference": gap.difference, "low": gap.low_adjusted, "high": gap.high_adjusted}
    ratio = {"ratio": gap.ratio.value, "ratio_low": gap.ratio.low, "ratio_high": gap.ratio.high}
    test = {"p": gap.p, "p_adjusted": gap.p_adjusted, "reason": gap.reason, "clear": gap.is_clear}
    return rates | ends | ratio | test
