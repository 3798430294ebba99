"""One model's threshold on other cases than it was chosen on: all of them, by period, by fold."""

from dataclasses import replace

from ..confirm.confirmation import (
    FALL_THAT_MATTERS,
    Confirmation,
    Standard,
    confirm,
    seems_unchecked,
)
from ..confirm.folds import Fold
from ..confirm.performance import RATES, Performance, per_case
from ..confirm.periods import Against, Timeline
from ..confusion import OUTCOMES, Confusion
from ..core.cache import cached_property
from ..core.definitions import NO_SCORES
from ..core.labels import class_keys, find_class
from ..core.selection import SELECTIVE
from ..decision import Goal
from ..errors import quote
from ..text.confirming import latest_fall
from ..text.rules import at_cuts
from ..trust.comparison import compare_rules
from ..uncertainty.intervals import Estimate, above
from ..uncertainty.multiple import SIGNIFICANT
from .arguments import costs_of, prices_of
from .loaded import Loaded
from .model_result import BinaryResult
from .saved import Reference, SavedAnalysis
from .scales import is_converted

OVERLAP = (
    "Some of these cases are among those that the analysis was saved from. Keep the new ones with "
    "a filter."
)
_LATE = (
    "The positives get rarer at the very end, as when the latest outcomes are not in yet. Leave "
    "those cases unlabelled, or wait for them."
)
_OTHER_COSTS = "it was not saved with these costs"


class Confirming:
    """`is_new` says that these are not the cases that the analysis was `saved` from.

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
    ) -> None:
        self._whole = whole
        self.result, self.name, self._spec = result, result.name, result.spec
        self._loaded, self._saved, self._overlaps = loaded, saved if is_new else None, overlaps

    @cached_property
    def _reference(self) -> Against | str | None:
        """Or why the saved one will not do."""
        result, saved = self.result, self._saved
        if result.tuned is not None:
            return "tuning", result.tuned.rows.performance(result.tuned.assessed)
        if saved is None:
            return None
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
        if found.counted_at is not None and not self._has_cuts_of(found):
            if found.review_from is None and self.name in dict(saved.spec.review_from):
                return "The saved results leave out the reviews. Save it again from its own file."
            cuts = at_cuts(result.rule.at(found.counted_at, found.review_from))
            return f"The saved results are for the rule {cuts}, and this is another."
        return "saved", self._as_performance(found, saved)

    def _has_cuts_of(self, found: Reference) -> bool:
        scores = self.result.rows.scores
        is_rescaled = found.in_unit_range != bool(0 <= scores.min() <= scores.max() <= 1)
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
            total = above(self._least_price * counts.total, found.cost.value, found.cost.se)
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
        """The saved counts at today's costs, which is possible if each is one number."""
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
        return above(
            self._least_price,
            mean,
            (sum(share * (p - mean) ** 2 for share, p in priced) / size) ** 0.5,
        )

    @cached_property
    def confirmation(self) -> Confirmation | None:
        """None where the threshold has met no other cases."""
        if (reference := self._reference) is None:
            return None
        if isinstance(reference, str):
            return Confirmation(None, reference)
        result, goal = self.result, self.result.goal
        floors = {"recall": goal.min_recall, "precision": goal.min_precision}
        standard = Standard(
            self._spec.max_fall or FALL_THAT_MATTERS, {k: v for k, v in floors.items() if v}
        )
        found = confirm(
            reference[1],
            result.rows.performance(result.assessed),
            standard,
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
        ):
            return False
        # The labels were made under the saved rule, whichever is in force now.
        then = result.rule.at(found.counted_at, found.review_from)
        now = result.rows.performance((result.observed, then, 0))
        return seems_unchecked(self._as_performance(found, saved), now)

    def is_clearly_ahead(self, other: "Confirming", key: str, rivals: int) -> bool:
        """On "cost" or "roc_auc", allowing for its having been picked from several `rivals`."""
        pair = self.result, other.result
        models = tuple(result.observed for result in pair)
        found = (
            compare_rules([result.as_observed for result in pair])
            if key == "cost"
            else self._loaded.compare_areas(models)
        )
        p = next(each.p for each in found if each.metric == key)
        return p is not None and p * rivals < SIGNIFICANT

    @property
    def timeline(self) -> Timeline | None:
        if (spec := self._spec).time is None:
            return None
        calendar = self._whole.calendar(spec.time, spec.every, spec.date_order)
        against = self._reference if isinstance(self._reference, tuple) else None
        rows = (self._whole.without_late_labels(calendar, True) or self._whole).binary_named(
            self.name
        )
        model = rows.priced(rows.model, costs_of(self._spec))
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
        """For the real cases, of which a what-if may have more or fewer."""
        result = self.result
        share = result.observed.ranking.total / result.model.ranking.total
        return result.goal.for_share(share) if self.is_tuned_by_fold else None
