"""How a metric moved, in words."""

from collections.abc import Sequence

from cutline.metrics.difference import Difference
from cutline.metrics.formatting import format_value

from .performance import METRICS
from .periods import Period

_MOST_NAMED = 6


def listed(items: Sequence[str]) -> str:
    if len(items) > _MOST_NAMED:
        items = [*items[: _MOST_NAMED - 1], f"{len(items) - _MOST_NAMED + 1} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def moved(key: str, change: Difference, currency: str = "") -> str:
    values = change.reference.value, change.value.value
    old, new = (format_value(METRICS[key], value, currency) for value in values)
    way = "rose" if change.sign > 0 else "fell"
    return f"{METRICS[key].name.lower()} {way} from {old} to {new}"


def latest_fall(period: Period) -> str:
    worse = (key for key in period.changes if key in ("recall", "precision"))
    falls = [moved(k, period.metrics[k]) for k in worse if period.metrics[k].sign < 0]
    return f"In {period.name}, the latest, {listed(falls)}."
