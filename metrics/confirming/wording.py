"""How a metric moved, in words."""

from collections.abc import Sequence

from cutline.metrics.difference import Difference
from cutline.metrics.formatting import format_value
from cutline.metrics.metric import NO_NEGATIVES, NO_POSITIVES

from .performance import METRICS
from .periods import Period

_MOST_NAMED = 6


def listed(items: Sequence[str]) -> str:
    if len(items) > _MOST_NAMED:
        items = [*items[: _MOST_NAMED - 1], f"{len(items) - _MOST_NAMED + 1} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def said_of(part: str, text: str) -> str:
    """Return a text in which a class that is lacking is said to lack in one part of the cases.

    >>> said_of("the tuning data", NO_POSITIVES)
    'there are no positive cases in the tuning data'
    """
    for reason in (NO_POSITIVES, NO_NEGATIVES):
        text = text.replace(reason, f"{reason} in {part}")
    return text


def moved(key: str, change: Difference, currency: str = "") -> str:
    values = change.reference.value, change.value.value
    old, new = (format_value(METRICS[key], value, currency) for value in values)
    way = "rose" if change.sign > 0 else "fell"
    return f"{METRICS[key].name.lower()} {way} from {old} to {new}"


def latest_fall(period: Period) -> str:
    worse = (key for key in period.changes if key in ("recall", "precision"))
    falls = [moved(k, period.metrics[k]) for k in worse if period.metrics[k].sign < 0]
    return f"In {period.name}, the latest, {listed(falls)}."
