"""What a threshold did on some cases, reduced to what a test against other cases needs."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from scipy.special import ndtr, xlogy

from ..catalogue import CATALOGUE, PREVALENCE, SHARE_FLAGGED
from ..confusion import Confusion
from ..core.definitions import Metric, Ratio
from ..core.selection import SELECTIVE
from ..decision.assessment import Assessment
from ..uncertainty.intervals import Estimate, Z, for_roc_auc, newcombe, wilson

RATES: dict[str, Ratio] = {
    kind.key: kind
    for kind in (*map(CATALOGUE.get, ("recall", "precision", "fpr")), SHARE_FLAGGED, PREVALENCE)
    if isinstance(kind, Ratio)
}
COST_PER_CASE = Metric(
    key="cost",
    name="Cost per case",
    formula="total cost / cases",
    meaning="What the decisions cost, for each case.",
    higher_is_better=False,
    as_money=True,
)
KINDS: dict[str, Metric] = {**RATES, "cost": COST_PER_CASE, "roc_auc": CATALOGUE["roc_auc"]}
# Fewer cases than this behind a share leave its test too rough.
_FEWEST = 5


@dataclass(frozen=True)
class Performance:
    """`sizes` are the independent cases that each of the RATES rests on."""

    counts: Confusion[float]
    sizes: Mapping[str, float] = field(hash=False)
    cost: Estimate
    roc_auc: Estimate
    low_is_positive: bool = False
    cases: int = 0
    # Where labels are missing, only the metrics that are `defined` have a value.
    why_undefined: str | None = None
    defined: frozenset[str] = frozenset()

    @classmethod
    def of(cls, assessed: Assessment) -> "Performance":
        model = assessed.model
        truth, flagged = model.ranking.truth, assessed.acted_on
        every = np.ones_like(truth)
        parts = {
            "recall": (flagged, truth),
            "precision": (truth, flagged),
            "fpr": (flagged, ~truth),
            "share_flagged": (flagged, every),
            "prevalence": (truth, every),
        }
        sizes = {key: model.uncertainty.size_behind(*rows) for key, rows in parts.items()}
        cost = per_case(assessed.cost, model.ranking.total)
        is_low, cases = model.ranking.low_is_positive, model.ranking.sample.cases
        found = cls(assessed.counts, sizes, cost, model.roc_auc, is_low, cases)
        if model.defined_at is None:
            return found
        known = frozenset({"precision"} if assessed.metric("precision").value is not None else ())
        return replace(found, why_undefined=SELECTIVE, defined=known)

    def estimate(self, key: str) -> Estimate:
        if self.why_undefined and key not in self.defined and (key != "cost" or self.cost.value):
            return Estimate(None, reason=self.why_undefined)
        if key == "roc_auc" and (auc := self.roc_auc).value is not None and auc.low is None:
            low, high = for_roc_auc(auc.value, auc.se, self.sizes["recall"], self.sizes["fpr"])
            return Estimate(auc.value, low, high, auc.se)
        if key not in RATES:
            return self.cost if key == "cost" else self.roc_auc
        hits, among = RATES[key].fraction(self.counts)
        if not (among and (size := self.sizes[key])):
            return Estimate(None, reason=RATES[key].undefined_when)
        return Estimate(hits / among, *wilson(hits / among * size, size))


def per_case(total: Estimate, cases: float) -> Estimate:
    if total.value is None or not cases:
        return Estimate(None, reason=total.reason)
    low, high, se = (each and each / cases for each in (total.low, total.high, total.se))
    return Estimate(total.value / cases, low, high, se)


@dataclass(frozen=True)
class Change:
    """Observed minus expected. `z` is its size in standard errors, if it could be tested."""

    expected: Estimate
    observed: Estimate
    difference: float | None = None
    low: float | None = None
    high: float | None = None
    z: float | None = None
    p_adjusted: float | None = None

    @property
    def is_clear(self) -> bool:
        return self.p_adjusted is not None and self.p_adjusted < 0.05

    def p(self, way: int = 0, allowance: float = 0) -> float | None:
        """Of a rise (1) or a fall (−1) beyond some standard errors, or of either (0)."""
        if self.z is None:
            return None
        return float(ndtr(allowance - way * self.z) if way else 2 * ndtr(-abs(self.z)))


def change(key: str, before: Performance, after: Performance) -> Change:
    """A two-sample test, since the expected figure comes from a sample too."""
    old, new = before.estimate(key), after.estimate(key)
    if old.value is None or new.value is None:
        return Change(old, new)
    gap = new.value - old.value
    if key in RATES:
        sizes = before.sizes[key], after.sizes[key]
        z = likelihood_ratio_z(old.value, new.value, *sizes) if min(sizes) >= _FEWEST else None
        ends = newcombe(old.value, new.value, *sizes)
        return Change(old, new, gap, *ends, z)
    if old.se is None or new.se is None:
        return Change(old, new, gap)
    # A lucky small sample shows too little spread, so it gets at least what the reference implies.
    basis = "recall" if key == "roc_auc" else "prevalence"
    implied = old.se * math.sqrt(before.sizes[basis] / max(after.sizes[basis], 1))
    if not (se := math.hypot(old.se, max(new.se, implied))):
        return Change(old, new, gap)
    return Change(old, new, gap, gap - Z * se, gap + Z * se, gap / se)


def likelihood_ratio_z(old: float, new: float, old_size: float, new_size: float) -> float:
    """For two shares. Far in the tails it stays closer to the normal than Pearson's does."""
    pooled = (old * old_size + new * new_size) / (old_size + new_size)
    if not 0 < pooled < 1:
        return 0.0
    deviance = sum(
        2 * size * (xlogy(share, share / pooled) + xlogy(1 - share, (1 - share) / (1 - pooled)))
        for share, size in ((old, old_size), (new, new_size))
    )
    return math.copysign(math.sqrt(max(deviance, 0)), new - old)
