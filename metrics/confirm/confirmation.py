"""Did the threshold hold? What it did where it was chosen, against what it does on other cases."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..uncertainty.multiple import holm
from .performance import KINDS, Change, Performance, change

# The way in which each of these gets worse. The verdict rests on them alone.
TESTED = {"recall": -1, "precision": -1, "cost": 1}
FEWEST_POSITIVES = 20
# A threshold flatters the cases that it was tuned on, by some standard errors that shrink with the
# sixth root of their number, as for any best cut. The factor is from benchmarks/holding.py.
_OPTIMISM = 1.2


@dataclass(frozen=True)
class Confirmation:
    """`held` is None where the cases cannot tell, for a `reason`.

    `changes` has every metric; those that are TESTED have an adjusted p-value.
    """

    held: bool | None
    reason: str | None = None
    changes: Mapping[str, Change] | None = None
    causes: tuple[str, ...] = ()

    @property
    def failed(self) -> list[str]:
        return [key for key, each in (self.changes or {}).items() if each.is_clear]


def confirm(before: Performance, after: Performance) -> Confirmation:
    changes = {key: change(key, before, after) for key in KINDS}
    allowance = _OPTIMISM * max(before.sizes["recall"], 1) ** (-1 / 6)
    adjusted = holm([changes[key].p(way, allowance) for key, way in TESTED.items()])
    changes |= {k: replace(changes[k], p_adjusted=p) for k, p in zip(TESTED, adjusted, strict=True)}
    if any(each.is_clear for each in changes.values()):
        return Confirmation(False, None, changes, causes(before, after))
    for where, sample in (("here", after), ("where it was chosen", before)):
        if (positives := sample.sizes["recall"]) < FEWEST_POSITIVES:
            worth = "" if positives == sample.counts.positives else "what amounts to "
            reason = (
                f"That takes {FEWEST_POSITIVES} positive cases {where}, rather than "
                f"{worth}{min(math.ceil(positives), FEWEST_POSITIVES - 1)}."
            )
            return Confirmation(None, reason, changes)
    return Confirmation(True, None, changes)


def causes(before: Performance, after: Performance) -> tuple[str, ...]:
    """Those of "ranking", "ranking_better", "scores_down", "scores_up", "rarer" and "commoner"
    that are clear.
    """
    found = {key: change(key, before, after) for key in ("roc_auc", "fpr", "recall", "prevalence")}
    adjusted = holm([each.p() for each in found.values()])
    ways = {
        key: 1 if (each.difference or 0) > 0 else -1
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
