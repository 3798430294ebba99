"""Did the rule hold? What it did where it was chosen, against what it does on other cases."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import scipy

from cutline.metrics.difference import Difference
from cutline.metrics.formatting import format_confidence, format_percent
from cutline.metrics.intervals import Z, wilson
from cutline.metrics.metric import Ratio
from cutline.metrics.planning import times_to_settle
from cutline.metrics.uncertainty.multiple_testing import critical_z, holm

from .performance import METRICS, Performance, change

# The way in which each of these gets worse. The verdict rests on them alone.
TESTED = {"recall": -1, "precision": -1, "cost": 1}
FALL_THAT_MATTERS, _UNDER_A_FLOOR = 0.1, 0.03
UNCHECKED = "the cases that were not flagged seem not to have been checked"
# A threshold flatters the cases that it was tuned on, by some standard errors that shrink with the
# sixth root of their number, as for any best cut. The factor is from benchmarks/holding.py.
_OPTIMISM = 1.2
_BEYOND_LUCK, _SHARE_OF_MISSES, _NO_NUMBER_OF_CASES = 2.6, 0.25, 1e300


@dataclass(frozen=True)
class Criteria:
    """What a rule must keep: no rate may `fall` by this much, nor lie under its floor.

    A failure must stand out among so many `tests`, as of several labels.
    """

    fall: float = FALL_THAT_MATTERS
    floors: Mapping[Ratio, float] = field(default_factory=dict)
    tests: int = 1


@dataclass(frozen=True)
class Confirmation:
    """The verdict on a rule. `held` is None where the cases cannot tell, for a `reason`.

    `changes` has every metric; those that are TESTED have an adjusted p-value. A rule that did not
    hold has a `reason` if that is a floor or the latest period.
    """

    held: bool | None
    reason: str | None = None
    changes: Mapping[str, Difference] | None = None
    causes: tuple[str, ...] = ()
    criteria: Criteria = field(default_factory=Criteria)

    @property
    def failed(self) -> list[str]:
        return [key for key, each in (self.changes or {}).items() if each.is_clear]


def confirm(
    before: Performance, after: Performance, criteria: Criteria | None = None
) -> Confirmation:
    criteria, doubt = criteria or Criteria(), _doubt_about_labels(before, after)
    if doubt and not after.why_undefined:
        after = replace(after, why_undefined=UNCHECKED, defined=frozenset({"precision"}))
    changes = {key: change(key, before, after) for key in METRICS}
    allowance = _OPTIMISM * max(before.sizes["recall"], 1) ** (-1 / 6)
    worse = ((changes[key].z, way) for key, way in TESTED.items())
    adjusted = holm(
        [None if z is None else float(scipy.special.ndtr(allowance - way * z)) for z, way in worse]
    )
    adjusted = [p and min(p * criteria.tests, 1) for p in adjusted]
    changes |= {k: replace(changes[k], p_adjusted=p) for k, p in zip(TESTED, adjusted, strict=True)}
    under = _under_floors(after, criteria)
    broken = " ".join(said for said, is_clear in under if is_clear) or None
    if broken or any(each.is_clear for each in changes.values()):
        return Confirmation(False, broken, changes, causes(before, after), criteria)
    doubts = [doubt, *(said for said, _ in under)]
    unsure = (_unsure(k, changes[k], before, after, criteria) for k in ("recall", "precision"))
    # The rate that takes the most cases to settle decides what the verdict would take.
    doubts.append(max(unsure, key=lambda each: each[0])[1])
    reason = next(filter(None, doubts), None)
    return Confirmation(None if reason else True, reason, changes, criteria=criteria)


def seems_unchecked(before: Performance, after: Performance) -> bool:
    """Return whether far fewer positives were passed than the reference expects."""
    old, new = before.counts, after.counts
    if before.why_undefined or not (old.tp and old.passed and new.positives):
        return False
    expected = old.fn / old.tp * new.tp
    # A file of the flagged cases alone has no others for the rate among them to go by.
    if new.passed > _SHARE_OF_MISSES**2 * old.passed / old.total * new.total:
        expected = min(expected, old.fn / old.passed * new.passed)
    is_clear = (change("recall", before, after).z or 0) > _BEYOND_LUCK
    return is_clear and new.fn <= _SHARE_OF_MISSES * expected


def _doubt_about_labels(before: Performance, after: Performance) -> str:
    remedy = "To judge recall, label some of the cases that were not flagged too, chosen at random."
    if why := after.why_undefined or before.why_undefined:
        where = "Here" if after.why_undefined else "Where the rule was chosen"
        return f"{where}, {why}. {remedy}"
    if seems_unchecked(before, after):
        return (
            "Far fewer of the cases that were not flagged are positive than the reference expects. "
            f"They may have been left out, or written as negatives unchecked. {remedy}"
        )
    return ""


def _under_floors(after: Performance, criteria: Criteria) -> list[tuple[str, bool]]:
    """Return a sentence for each rate that may be under its floor, and whether it clearly is."""
    found = []
    for metric, floor in criteria.floors.items():
        rate, least = after.estimate(metric.key), format_confidence(floor)
        if rate.value is None or rate.low is None or rate.high is None:
            continue
        said = f"{metric.name} is {format_percent(rate.value)}"
        allowed = floor - min(_UNDER_A_FLOOR, criteria.fall)
        size = after.sizes.get(metric.key, after.sizes["fpr"])
        if wilson(rate.value * size, size, critical_z(None, None, criteria.tests))[1] < floor:
            found.append((f"{said}, under the minimum of {least}.", True))
        elif rate.value < floor - 1e-12:
            more = after.times(times_to_settle(floor - rate.value, rate.high - rate.value))
            doubt = f"though that may be luck. If it is so, about {more} would show it"
            found.append((f"{said}, under the minimum of {least}, {doubt}.", False))
        elif rate.low <= allowed:
            more = after.times(times_to_settle(rate.value - allowed, rate.value - rate.low))
            doubt = f"but may be as low as {format_percent(rate.low)}, against a minimum of {least}"
            found.append((f"{said}, {doubt}. It takes about {more} to be sure.", False))
    return found


def _unsure(
    key: str, found: Difference, before: Performance, after: Performance, criteria: Criteria
) -> tuple[float, str]:
    """Return how many times the cases would settle a fall that is not ruled out, and why."""
    old, new, name = found.reference.value, found.value.value, METRICS[key].name.lower()
    if old is None or new is None or found.low is None:
        # A rule that flagged nobody has no precision to lose.
        if key == "precision" and old is None:
            return 0, ""
        why = found.value.reason or found.reference.reason
        return math.inf, f"Its {name} is undefined, since {why}."
    if found.low > -criteria.fall or old <= criteria.fall:
        return 0, ""
    said = f"Its {name} may have fallen by as much as {-100 * found.low:.1f} points."
    if has_fallen := new - old <= -criteria.fall:
        said += f" It fell by {100 * (old - new):.1f} here, on too few cases to be sure. That"
        room = 1 / times_to_settle(old - new, Z)
    else:
        said += f" To rule out {100 * criteria.fall:g} points"
        room = ((criteria.fall + min(new - old, 0)) / Z) ** 2
    spread = max(old * (1 - old), new * (1 - new), 0.05)
    # The reference's share of the doubt does not shrink.
    if (room := room - spread / before.sizes[key]) <= 0:
        return _NO_NUMBER_OF_CASES, f"{said} takes more cases where the rule was chosen, too."
    needed = after.times(times := spread / room / after.sizes[key])
    cases = needed if has_fallen else f"{needed.cases:,} cases like these ({needed})"
    return times, f"{said} takes about {cases}."


def causes(before: Performance, after: Performance) -> tuple[str, ...]:
    """Return the clear causes of a change.

    They are among "ranking", "ranking_better", "scores_down", "scores_up", "rarer", "commoner".
    """
    found = {key: change(key, before, after) for key in ("roc_auc", "fpr", "recall", "prevalence")}
    adjusted = holm([each.p for each in found.values()])
    ways = {
        key: 1 if each.sign > 0 else -1
        for (key, each), p in zip(found.items(), adjusted, strict=True)
        if p is not None and p < 0.05
    }
    named = ["ranking_better" if ways["roc_auc"] > 0 else "ranking"] if "roc_auc" in ways else []
    # A worse ranking moves the classes towards each other, and a shift moves both one way.
    moves = {ways[key] for key in ("fpr", "recall") if key in ways}
    is_shift = ways.keys() >= {"fpr", "recall"} or ("fpr" in ways and not named)
    if is_shift and len(moves) == 1 and (found["recall"].difference or 0) * ways["fpr"] > 0:
        is_up = (ways["fpr"] > 0) != after.low_is_positive
        named.append("scores_up" if is_up else "scores_down")
    if "prevalence" in ways:
        named.append("commoner" if ways["prevalence"] > 0 else "rarer")
    return tuple(named)
