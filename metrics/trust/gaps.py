"""Who bears the mistakes: each segment's rates at a threshold, against a reference segment's."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..confirm.performance import Performance, change
from ..decision.assessment import Assessment
from ..uncertainty.intervals import newcombe
from ..uncertainty.multiple import SIGNIFICANT, agreeing, critical_z, holm
from .segments import LEAST_OF_EACH_CLASS, Segment

KEYS = ("share_flagged", "recall", "fnr", "fpr", "precision")
# The share missed is one minus recall, so the two are one test.
_TESTED = ("share_flagged", "recall", "fpr", "precision")


@dataclass(frozen=True)
class Gap:
    """A segment's rate (`value`) minus the reference's, and over it, or the `reason` for none.

    The intervals and `p_adjusted` allow for all the gaps that were found together.
    """

    value: float | None
    reference: float | None
    difference: float | None = None
    low: float | None = None
    high: float | None = None
    ratio: float | None = None
    ratio_low: float | None = None
    ratio_high: float | None = None
    p: float | None = None
    p_adjusted: float | None = None
    reason: str | None = None

    @property
    def clear(self) -> bool:
        return self.p_adjusted is not None and self.p_adjusted < SIGNIFICANT


@dataclass(frozen=True)
class Breakdown:
    """One column's segments under the `whole`'s rule. `gaps` are by segment and rate."""

    segments: Sequence[Segment]
    reference: Segment
    whole: Assessment
    gaps: Mapping[str, Mapping[str, Gap]]

    @property
    def column(self) -> str:
        return self.reference.column


def breakdowns(
    columns: Sequence[tuple[Sequence[Segment], Segment]], whole: Assessment
) -> list[Breakdown]:
    """For each column's segments and its reference. All the gaps are adjusted together."""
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
    found: dict[str, dict[str, dict[str, Gap]]] = {base.column: {} for _, base in columns}
    for (name, gap), p in zip(tests.items(), holm(ps), strict=True):
        column, value, key = name
        sizes, z = [each.sizes[key] for each in pairs[name]], critical_z(gap.p, p, made)
        own = found[column].setdefault(value, {})
        own[key] = _with_intervals(replace(gap, p_adjusted=p), sizes, z)
        if key == "recall":
            missed = [None if rate is None else 1 - rate for rate in (gap.value, gap.reference)]
            turned = replace(gap, value=missed[0], reference=missed[1], p_adjusted=p)
            own["fnr"] = _with_intervals(turned, sizes, z)
    return [Breakdown(segments, base, whole, found[base.column]) for segments, base in columns]


def _tested(key: str, reference: Performance, own: Performance) -> Gap:
    found = change(key, reference, own)
    reason = found.observed.reason or (
        found.expected.reason and f"{found.expected.reason} in the reference"
    )
    if not reason and min(reference.sizes[key], own.sizes[key]) < LEAST_OF_EACH_CLASS:
        reason = "too few cases to test"
    p = None if reason else found.p()
    return Gap(found.observed.value, found.expected.value, p=p, reason=reason)


def _with_intervals(gap: Gap, sizes: Sequence[float], z: float) -> Gap:
    own, base = gap.value, gap.reference
    if own is None or base is None:
        return gap
    gap = replace(gap, difference=own - base, ratio=own / base if base else None)
    if (p := gap.p) is None:
        return gap
    low, high = agreeing(own - base, newcombe(base, own, sizes[0], sizes[1], z), p, z)
    gap = replace(gap, low=low, high=high)
    if not (own and base):
        return gap
    centre = math.log(own / base)
    half = z * math.sqrt((1 - base) / (base * sizes[0]) + (1 - own) / (own * sizes[1]))
    low, high = agreeing(centre, (centre - half, centre + half), p, z)
    return replace(gap, ratio_low=math.exp(low), ratio_high=math.exp(high)) if half else gap
