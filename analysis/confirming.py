"""One model's threshold on other cases than it was chosen on: all of them, by period, by fold."""

from dataclasses import replace

from cutline.metrics.comparison.binary import compare_rules
from cutline.metrics.confirming.confirmation import (
    FALL_THAT_MATTERS,
    Confirmation,
    Criteria,
    confirm,
    seems_unchecked,
)
from cutline.metrics.confirming.folds import Fold
from cutline.metrics.confirming.performance import RATES, Performance, per_case
from cutline.metrics.confirming.periods import Against, Timeline
from cutline.metrics.confirming.wording import latest_fall
from cutline.metrics.confusion import OUTCOMES, Confusion
from cutline.metrics.core.cache import cached_property
from cutline.metrics.core.labels import class_keys, find_class
from cutline.metrics.core.selection import SELECTIVE
from cutline.metrics.decision.goal import Goal
from cutline.metrics.decision.wording import at_cuts
from cutline.metrics.errors import quote
from cutline.metrics.intervals import Estimate, bounded_sum_interval
from cutline.metrics.metric import NO_SCORES
from cutline.metrics.uncertainty.multiple_testing import SIGNIFICANT

from .by_value import by_value
from .loaded import Loaded
from .model_result import BinaryResult
from .parameters import gain_of, prices_of
from .saved import Reference, SavedAnalysis
from .scales import has_other_range, is_converted

OVERLAP = "Some of these cases were already in the saved analysis. Keep the new ones with a filter."
_LATE = (
    "The share of positives drops at the very end, so the latest outcomes may not be in yet. "
    "Leave those cases unlabelled, or wait for them."
)
_OTHER_COSTS = "it was not saved with these costs"


class Confirming:
    """One model's tests on other cases. They are `is_new` if the analysis was `saved` from others.

    `overlaps` says that some of them are among those all the same.
    """

    def __init__(
        self,
        result: BinaryResult,
        loaded: Loaded,
        saved: SavedAnalysis | None,
        *,
        is_new: bool,
        overlaps: bool,
        whole: Loaded,
        tests: int = 1,
    ) -> None:
        self._whole, self._tests = whole, tests
        self.result, self.name, self._spec = result, result.name, result.spec
        self._loaded, self._saved, self._overlaps = loaded, saved if is_new else None, overlaps

    @cached_property
    def _reference(self) -> Against | str | None:
        """What these cases are held against, or why the saved results will not do."""
        if (tuned := self.result.tuned) is not None:
            return "tuning", tuned.rows.performance(tuned.assessed)
        if self._overlaps and isinstance(self._saved_results, tuple):
            return OVERLAP
        return self._saved_results

    @cached_property
    def _saved_results(self) -> Against | str | None:
        result, saved = self.result, self._saved
        if saved is None:
            return None
        known = {each.model: each for each in saved.reference}
        if (found := known.get(self.name)) is None:
            return f"The saved analysis has no results for {quote(self.name)}."
        data, then = result.rows.predictions, saved.spec.positive
        keys = class_keys(data.classes)
        # Where the saved class is gone, the user may have said how it is now spelled.
        meant = find_class(then, keys) or find_class(self._spec.positive or "", keys)
        if meant != find_class(data.positive, keys):
            return f"The saved results are for the class {quote(then)}."
        if result.gain != gain_of(saved.spec, self.name):
            return (
                "The saved results are for a different ranking, or for an expected gain with "
                "different costs."
            )
        if found.counted_at is not None and not self._has_cuts_of(found):
            if found.review_from is None and self.name in dict(saved.spec.review_from):
                return (
                    "The saved results leave out the reviews. Save the analysis again from its "
                    "original file."
                )
            cuts = at_cuts(result.rule.at(found.counted_at, found.review_from))
            return f"The saved results are for the rule {cuts}, not for the current rule."
        return "saved", self._as_performance(found, saved)

    def _has_cuts_of(self, found: Reference) -> bool:
        rows = self.result.rows
        is_rescaled = found.in_unit_range != rows.in_unit_range or has_other_range(
            self.result.rule, rows.scores, found
        )
        return all(
            then == now
            or (is_rescaled and then is not None and now is not None and is_converted(then, now))
            for then, now in zip(
                (found.counted_at, found.review_from), self.result.rule.cuts, strict=True
            )
        )

    def _as_performance(self, found: Reference, saved: SavedAnalysis) -> Performance:
        counts = Confusion(*(getattr(found.counts, cell) for cell in ("tp", "fp", "fn", "tn")))
        behind = found.effective_counts or found.counts
        cells = Confusion(behind.tp, behind.fp, behind.fn, behind.tn)
        sizes = {key: kind.fraction(cells)[1] for key, kind in RATES.items()} | (found.sizes or {})
        auc = Estimate(None, reason=NO_SCORES if found.counted_at is None else "it was undefined")
        if found.roc_auc is not None:
            auc = Estimate(found.roc_auc.value, se=found.roc_auc.se)
        performance = Performance(counts, sizes, Estimate(None, reason=_OTHER_COSTS), auc)
        if found.is_selective:
            known = frozenset({"precision"})
            return replace(performance, why_undefined=SELECTIVE, defined=known)
        if found.cost is not None and prices_of(saved.spec) == prices_of(self._spec):
            total = bounded_sum_interval(
                self._least_price * counts.total, found.cost.value, found.cost.se
            )
            return replace(performance, cost=per_case(total, counts.total))
        return replace(
            performance, cost=self._repriced(counts, found.reviewed, sizes["prevalence"])
        )

    @property
    def _least_price(self) -> float:
        cost_model = self.result.observed.cost_model
        return min(float(p.min()) for p in cost_model.prices.values()) if cost_model else 0.0

    def _repriced(
        self, counts: Confusion[float], reviewed: tuple[float, float], size: float
    ) -> Estimate:
        """Return the saved counts at today's costs, which is possible if each is one number."""
        cost_model = self.result.observed.cost_model
        if cost_model is None or self._spec.cost_columns or not (counts.total and size):
            return Estimate(None, reason=_OTHER_COSTS)
        review, checked = self._spec.cost_review or 0, {"tp": reviewed[0], "tn": reviewed[1]}
        priced = [
            (cases / counts.total, float(cost_model.prices[cell]) + extra)
            for cell in OUTCOMES
            for cases, extra in (
                (counts[cell] - checked.get(cell, 0), 0),
                (checked.get(cell, 0), review),
            )
        ]
        mean = sum(share * price for share, price in priced)
        return bounded_sum_interval(
            self._least_price,
            mean,
            (sum(share * (p - mean) ** 2 for share, p in priced) / size) ** 0.5,
        )

    @cached_property
    def confirmation(self) -> Confirmation | None:
        """The verdict, or None where the threshold has met no other cases."""
        if (reference := self._reference) is None:
            return None
        if isinstance(reference, str):
            return Confirmation(None, reference)
        result, goal = self.result, self.result.goal
        criteria = Criteria(self._spec.max_fall or FALL_THAT_MATTERS, goal.floors, self._tests)
        found = confirm(
            reference[1],
            result.rows.performance(result.assessed),
            criteria,
        )
        timeline = self.timeline
        if timeline is None:
            return found
        latest = timeline.latest
        # Late labels make positives look rarer, but do not hide those that were caught.
        has_lost_recall = "recall" in found.failed or (
            latest and latest.is_worse and "recall" in latest.changes
        )
        if "late_labels" in timeline.causes and not (has_lost_recall or self.seems_unchecked):
            return replace(found, held=None, reason=_LATE, causes=("late_labels",))
        if found.held is False or latest is None or not latest.is_worse:
            return found
        return replace(found, held=False, reason=latest_fall(latest), causes=timeline.causes)

    @property
    def has_saved_reference(self) -> bool:
        """Whether these are later cases, under the rule that the saved results are for."""
        return self.result.tuned is None and isinstance(self._saved_results, tuple)

    @property
    def seems_unchecked(self) -> bool:
        """Whether the cases that were not flagged seem to have been written as negatives."""
        result, saved = self.result, self._saved
        if result.rows.selection is not None:
            return False
        if isinstance(reference := self._reference, tuple):
            return seems_unchecked(reference[1], result.rows.performance(result.assessed))
        found = next((r for r in saved.reference if r.model == self.name), None) if saved else None
        if (
            not (saved and found)
            or found.counted_at is None
            or saved.spec.positive != result.rule.score.positive
            or result.gain != gain_of(saved.spec, self.name)
        ):
            return False
        # The labels were made under the saved rule, whichever is in force now.
        then = result.rule.at(found.counted_at, found.review_from)
        now = result.rows.performance((result.observed, then, 0))
        return seems_unchecked(self._as_performance(found, saved), now)

    def is_clearly_ahead(self, other: "Confirming", key: str, other_models: int) -> bool:
        """Return whether it leads on a metric, allowing for its being picked from several."""
        pair = self.result, other.result
        models = tuple(result.observed for result in pair)
        found = (
            compare_rules([result.as_observed for result in pair])
            if key == "cost"
            else self._loaded.compare_areas(models)
        )
        p = next(each.p for each in found if each.metric == key)
        return p is not None and p * other_models < SIGNIFICANT

    @property
    def timeline(self) -> Timeline | None:
        if (spec := self._spec).time is None:
            return None
        calendar = self._whole.calendar(spec.time, spec.every, spec.date_order)
        against = self._reference if isinstance(self._reference, tuple) else None
        rows = (self._whole.without_late_blanks(calendar) or self._whole).binary_named(self.name)
        rows = by_value(rows, gain, None, False) if (gain := self.result.gain) else rows
        model = rows.priced(rows.model, self.result.parameters.costs)
        return rows.timeline((model, *self.result.assessed[1:]), calendar, against)

    @property
    def is_tuned_by_fold(self) -> bool:
        result = self.result
        searches = (self._spec.optimize or self._spec.aim) and not result.is_set_by_hand
        return bool(searches) and result.observed.has_scores and result.tuned is None

    @property
    def folds(self) -> list[Fold]:
        if self._spec.fold is None:
            return []
        result, folds = self.result, self._loaded.folds(self._spec.fold)
        return result.rows.folds(result.assessed, folds, self.goal_of_folds)

    @property
    def goal_of_folds(self) -> Goal | None:
        """The goal for the real cases, of which a what-if may have more or fewer."""
        result = self.result
        share = result.observed.ranking.total / result.model.ranking.total
        return result.goal.for_share(share) if self.is_tuned_by_fold else None
