"""One threshold over time: each period against a reference, and those that really changed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from cutline.metrics.core.dates import Calendar
from cutline.metrics.core.threads import parallel_map
from cutline.metrics.decision.assessment import Assessment
from cutline.metrics.difference import Difference
from cutline.metrics.uncertainty.multiple_testing import holm

from .confirmation import causes
from .performance import Performance, change

FOLLOWED = ("recall", "precision", "share_flagged", "prevalence", "cost")
# With no other reference, the earliest periods that hold this share of the cases are it.
_EARLIEST = 0.25
# An interval wider than this could hide a collapse.
_WIDEST = 0.25
# Where a reference comes from, "saved" or "tuning", and the reference.
Against = tuple[str, Performance]


@dataclass(frozen=True)
class Period:
    """One period's results. One that `is_reference` is part of the baseline, and is not tested."""

    start: str
    name: str
    assessment: Assessment
    is_reference: bool
    metrics: Mapping[str, Difference]
    labelled: float = 1.0
    # So many of its labels are missing that it is not judged.
    is_incomplete: bool = False

    @property
    def can_tell(self) -> bool:
        recall = self.metrics["recall"]
        return recall.low is not None and (recall.high or 0) - recall.low < _WIDEST

    @property
    def is_worse(self) -> bool:
        rates = (self.metrics[key] for key in ("recall", "precision"))
        return any(each.is_clear and each.sign < 0 for each in rates)

    @property
    def is_tested(self) -> bool:
        return any(each.p_adjusted is not None for each in self.metrics.values())

    @property
    def changes(self) -> list[str]:
        return [key for key, each in self.metrics.items() if each.is_clear]


@dataclass(frozen=True)
class Timeline:
    """Every period, held against a reference.

    `against` is "saved", "tuning" or "earliest". `causes` are of the periods that changed.
    """

    every: str
    against: str
    reference: Performance
    periods: list[Period]
    causes: tuple[str, ...]
    late: tuple[str, ...] = ()

    @property
    def latest(self) -> Period | None:
        """The last period that is large enough to tell. A few days of a new month are not."""
        tested = (period for period in reversed(self.periods) if period.is_tested)
        return next((p for p in tested if p.is_worse or p.can_tell), None)

    @property
    def changed(self) -> list[Period]:
        return [period for period in self.periods if period.changes]


def follow(whole: Assessment, calendar: Calendar, given: Against | None) -> Timeline:
    """Test each period against the reference, two-sided, adjusting over all periods and metrics."""
    model, rows, first = whole.model, calendar.rows, 0
    labelled, is_late = calendar.labelled, [name in calendar.late_names for name in calendar.names]

    def together(some: list[int]) -> Performance:
        return Performance.of(whole.among(np.concatenate([rows[at] for at in some])))

    if given is None:
        cases = np.cumsum([model.ranking.sample.among(each).cases for each in rows])
        first = int(np.searchsorted(cases, _EARLIEST * cases[-1])) + 1
    against, reference = given or ("earliest", together(list(range(first))))

    def period(at: int) -> Period:
        part = whole.among(rows[at])
        own = Performance.of(part)
        metrics = {key: change(key, reference, own) for key in FOLLOWED}
        when = calendar.starts[at], calendar.names[at]
        return Period(*when, part, at < first, metrics, labelled[at], is_late[at])

    periods = parallel_map(period, range(len(rows)), len(model.ranking.scores), "Periods")
    tests = [
        None if p.is_reference or p.is_incomplete else each.p
        for p in periods
        for each in p.metrics.values()
    ]
    adjusted = iter(holm(tests))
    periods = [
        replace(p, metrics={k: replace(c, p_adjusted=next(adjusted)) for k, c in p.metrics.items()})
        for p in periods
    ]
    changed = [at for at, each in enumerate(periods) if each.changes]
    why = causes(reference, together(changed)) if changed else ()
    shares = [period.metrics["prevalence"] for period in periods if not period.is_incomplete]
    usual = np.median([each.value.value or 0 for each in shares[:-1]] or [0])
    last = shares[-1]
    if last.is_clear and last.sign < 0 and (last.value.value or 0) < 0.85 * usual:
        why = ("late_labels", *why)
    return Timeline(calendar.every, against, reference, periods, why, tuple(calendar.late_names))
