"""The difference between two estimates, and the allowance for testing several."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from .core.display import Displayed
from .errors import InputError
from .intervals import Estimate, Z, normal_interval
from .metric import Metric
from .uncertainty.multiple_testing import SIGNIFICANT, consistent_with_p, critical_z, holm

MOST_MODELS = 10


NOT_MEASURED = Estimate(None)


@dataclass(frozen=True)
class Difference(Displayed):
    """One `value` of a metric minus a `reference`, or the `reason` why there is none.

    They may be those of the models `a` and `b`, over all the cases or `of_class`; of later cases
    and earlier ones; or of two segments. `low` and `high` are the 95% interval of this difference
    alone, and `z` its size in standard errors. `p_adjusted`, `low_adjusted` and `high_adjusted`
    allow for all that was tested together, and agree with `is_clear`. So does any `ratio`.
    Between models, `kind` is the metric itself, of which `metric` is the key.
    """

    metric: str
    difference: float | None = None
    low: float | None = None
    high: float | None = None
    p: float | None = None
    a: str = ""
    b: str = ""
    of_class: str | None = None
    value: Estimate = NOT_MEASURED
    reference: Estimate = NOT_MEASURED
    ratio: Estimate = NOT_MEASURED
    z: float | None = None
    p_adjusted: float | None = None
    low_adjusted: float | None = None
    high_adjusted: float | None = None
    reason: str | None = None
    kind: Metric | None = field(default=None, repr=False)

    @property
    def is_clear(self) -> bool:
        """Whether luck alone would rarely give a difference as large."""
        return self.p_adjusted is not None and self.p_adjusted < SIGNIFICANT

    @property
    def sign(self) -> int:
        """The direction: 1 for a rise, −1 for a fall, and else 0."""
        return int(np.sign(self.difference or 0))

    def to_dict(self) -> dict[str, Any]:
        """Return the fields that describe a pair of models."""
        tests = "p", "p_adjusted", "reason", "low_adjusted", "high_adjusted", "of_class"
        names = "a", "b", "metric", "difference", "low", "high", *tests
        return {name: getattr(self, name) for name in names}

    def _record(self) -> dict[str, Any]:
        return self.to_dict() | {"is_clear": self.is_clear}


def with_test(
    a: str, b: str, metric: Metric, gap: float, se: float | None, p: float | None = None
) -> Difference:
    """Return a difference with its interval, and with the normal test's p unless `p` is given."""
    if p is None and (se or gap == 0):
        p = math.erfc(abs(gap) / (se or 1) / math.sqrt(2))
    interval = normal_interval(gap, se)
    return Difference(metric.key, gap, interval.low, interval.high, p, a=a, b=b, kind=metric)


def adjusted(family: Sequence[Difference]) -> list[Difference]:
    tests = sum(each.p is not None for each in family)
    found = []
    for each, p in zip(family, holm([each.p for each in family]), strict=True):
        ends: tuple[float | None, float | None] = None, None
        if each.difference is not None and each.high is not None and each.p is not None:
            gap, z = each.difference, critical_z(each.p, p, tests)
            half = (each.high - gap) * z / Z
            ends = consistent_with_p(gap, (gap - half, gap + half), each.p, z)
        found.append(replace(each, p_adjusted=p, low_adjusted=ends[0], high_adjusted=ends[1]))
    return found


def check_number(models: Sequence[object]) -> None:
    if not 2 <= len(models) <= MOST_MODELS:
        raise InputError(f"Give 2 to {MOST_MODELS} models to compare.", option="score")
