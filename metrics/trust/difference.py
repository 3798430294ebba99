"""A paired difference between two models, and the allowance for comparing several pairs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..core.display import Displayed
from ..errors import InputError
from ..uncertainty.intervals import Z, around
from ..uncertainty.multiple import SIGNIFICANT, agreeing, critical_z, holm

MOST_MODELS = 10


@dataclass(frozen=True)
class Difference(Displayed):
    """`a`'s metric minus `b`'s, over all the cases or `of_class`.

    `low` and `high` are the 95% interval of this difference alone. `p_adjusted`, `low_adjusted`
    and `high_adjusted` allow for all that was compared on the metric, and agree with `is_clear`.
    """

    a: str
    b: str
    metric: str
    difference: float | None
    low: float | None = None
    high: float | None = None
    p: float | None = None
    p_adjusted: float | None = None
    reason: str | None = None
    low_adjusted: float | None = None
    high_adjusted: float | None = None
    of_class: str | None = None

    @property
    def is_clear(self) -> bool:
        """Whether luck alone would rarely give a difference as large."""
        return self.p_adjusted is not None and self.p_adjusted < SIGNIFICANT

    def _record(self) -> dict[str, Any]:
        return vars(self) | {"is_clear": self.is_clear}


def with_test(
    a: str, b: str, metric: str, gap: float, se: float | None, p: float | None = None
) -> Difference:
    """Without a `p` of its own, the difference is taken to be normal."""
    if p is None and (se or gap == 0):
        p = math.erfc(abs(gap) / (se or 1) / math.sqrt(2))
    interval = around(gap, se)
    return Difference(a, b, metric, gap, interval.low, interval.high, p)


def adjusted(family: Sequence[Difference]) -> list[Difference]:
    tests = sum(each.p is not None for each in family)
    found = []
    for each, p in zip(family, holm([each.p for each in family]), strict=True):
        ends: tuple[float | None, float | None] = None, None
        if each.difference is not None and each.high is not None and each.p is not None:
            gap, z = each.difference, critical_z(each.p, p, tests)
            half = (each.high - gap) * z / Z
            ends = agreeing(gap, (gap - half, gap + half), each.p, z)
        found.append(replace(each, p_adjusted=p, low_adjusted=ends[0], high_adjusted=ends[1]))
    return found


def check_number(models: Sequence[object]) -> None:
    if not 2 <= len(models) <= MOST_MODELS:
        raise InputError(f"Give 2 to {MOST_MODELS} models to compare.", option="score")
