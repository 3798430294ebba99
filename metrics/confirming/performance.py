"""What a threshold did on some cases, reduced to what a test against other cases needs."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import scipy

from cutline.metrics.catalogue import (
    FPR,
    PRECISION,
    PREVALENCE,
    RECALL,
    ROC_AUC,
    SHARE_FLAGGED,
    SPECIFICITY,
)
from cutline.metrics.confusion import Confusion
from cutline.metrics.core.selection import SELECTIVE
from cutline.metrics.decision.assessment import Assessment
from cutline.metrics.difference import Difference
from cutline.metrics.intervals import NO_INTERVAL, Estimate, Z, for_roc_auc, newcombe, wilson
from cutline.metrics.metric import Metric
from cutline.metrics.planning import Needed

RATES = {rate.key: rate for rate in (RECALL, PRECISION, FPR, SHARE_FLAGGED, PREVALENCE)}
COST_PER_CASE = Metric(
    key="cost",
    name="Cost per case",
    formula="total cost / cases",
    meaning="What the decisions cost, for each case.",
    higher_is_better=False,
    as_money=True,
)
METRICS: dict[str, Metric] = {**RATES, "cost": COST_PER_CASE, "roc_auc": ROC_AUC}
# Fewer cases than this behind a share leave its test too rough.
_FEWEST = 5


@dataclass(frozen=True)
class Performance:
    """A rule's results, with the effective sample `sizes` behind each of the RATES."""

    counts: Confusion[float]
    sizes: Mapping[str, float] = field(hash=False)
    cost: Estimate
    roc_auc: Estimate
    low_is_positive: bool = False
    cases: int = 0
    # Where labels are missing, only the metrics that are `defined` have a value.
    why_undefined: str | None = None
    defined: frozenset[str] = frozenset()
    positives: int = 0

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
        sizes = {key: model.uncertainty.effective_trials(*rows) for key, rows in parts.items()}
        cost = per_case(assessed.cost, model.ranking.total)
        is_low, cases = model.ranking.low_is_positive, model.ranking.sample.cases
        positives = model.ranking.sample.among(truth).cases
        found = cls(assessed.counts, sizes, cost, model.roc_auc, is_low, cases, positives=positives)
        if model.defined_at is None:
            return found
        known = frozenset({"precision"} if assessed.metric(PRECISION).value is not None else ())
        return replace(found, why_undefined=SELECTIVE, defined=known)

    def estimate(self, key: str) -> Estimate:
        if self.why_undefined and key not in self.defined and (key != "cost" or self.cost.value):
            return Estimate(None, reason=self.why_undefined)
        if key == "roc_auc" and (auc := self.roc_auc).value is not None and auc.low is None:
            low, high = for_roc_auc(auc.value, auc.se, self.sizes["recall"], self.sizes["fpr"])
            return Estimate(auc.value, low, high, auc.se)
        if key in ("cost", "roc_auc"):
            return self.cost if key == "cost" else self.roc_auc
        rate = RATES.get(key, SPECIFICITY)
        hits, among = rate.fraction(self.counts)
        if not (among and (size := self.sizes["fpr" if rate is SPECIFICITY else key])):
            return Estimate(None, reason=rate.undefined_when)
        return Estimate(hits / among, *wilson(hits / among * size, size))

    def times(self, times: float) -> Needed:
        """Return the rows of a sample that is so many times as large, or else a fifth larger."""
        times = max(times, 1.2)
        return Needed.of("", times * self.positives, times * (self.cases - self.positives))


def per_case(total: Estimate, cases: float) -> Estimate:
    if total.value is None or not cases:
        return Estimate(None, reason=total.reason)
    low, high, se = (each and each / cases for each in (total.low, total.high, total.se))
    return Estimate(total.value / cases, low, high, se)


def change(key: str, before: Performance, after: Performance) -> Difference:
    """Test a change on two samples, since the expected figure comes from a sample too."""
    old, new = before.estimate(key), after.estimate(key)
    found = Difference(key, value=new, reference=old)
    if old.value is None or new.value is None:
        return found
    gap, z, ends = new.value - old.value, None, NO_INTERVAL
    if key in RATES:
        sizes = before.sizes[key], after.sizes[key]
        z = likelihood_ratio_z(old.value, new.value, *sizes) if min(sizes) >= _FEWEST else None
        ends = newcombe(old.value, new.value, *sizes)
    elif old.se is not None and new.se is not None:
        # A lucky small sample shows too little spread, so it gets at least the reference's.
        basis = "recall" if key == "roc_auc" else "prevalence"
        implied = old.se * math.sqrt(before.sizes[basis] / max(after.sizes[basis], 1))
        if se := math.hypot(old.se, max(new.se, implied)):
            z, ends = gap / se, (gap - Z * se, gap + Z * se)
    p = None if z is None else float(2 * scipy.special.ndtr(-abs(z)))
    return replace(found, difference=gap, low=ends[0], high=ends[1], z=z, p=p)


def likelihood_ratio_z(old: float, new: float, old_size: float, new_size: float) -> float:
    """Return the G-test's signed root for two shares: in the tails, more normal than Pearson's."""
    pooled = (old * old_size + new * new_size) / (old_size + new_size)
    if not 0 < pooled < 1:
        return 0.0
    deviance = sum(
        2
        * size
        * (scipy.special.rel_entr(share, pooled) + scipy.special.rel_entr(1 - share, 1 - pooled))
        for share, size in ((old, old_size), (new, new_size))
    )
    return math.copysign(math.sqrt(max(deviance, 0)), new - old)


def share_has_moved(
    then: float, now: float, then_size: float, now_size: float, tests: int = 1
) -> bool:
    """Return whether a share moved beyond chance at 1%, and by over a twentieth of itself."""
    is_clear = abs(likelihood_ratio_z(then, now, then_size, now_size)) > -scipy.special.ndtri(
        0.005 / tests
    )
    return is_clear and abs(now - then) > 0.05 * min(then, 1 - then)
