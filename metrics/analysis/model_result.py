"""One model under a Spec: its threshold, and all that follows from it."""

from contextlib import suppress

from cutline.readers.roles.filters import filter_on

from ..core.cache import cached_property
from ..core.options import NOBODY
from ..core.score import Score
from ..decision import Decision, Goal, ks_statistic
from ..decision.assessment import Assessment
from ..decision.rule import DecisionRule
from ..errors import InputError, Note
from ..model import Model
from ..multiclass import ClassModel
from ..text import notes
from ..text.advice import Advice
from ..text.reasons import Reasons
from ..text.segments import weakest_first
from ..trust import Calibration, Segment
from ..trust.calibration import why_not_calibrated
from ..trust.gaps import Breakdown, breakdowns
from ..uncertainty.intervals import Estimate
from .arguments import costs_of, goal_of, words_of
from .loaded import Loaded
from .model_rows import Assessed, BinaryRows, ClassRows
from .segmenting import Split, asked_columns, reference_among, wished_reference
from .spec import LIMITS, Spec


class ModelResult:
    """What two classes and many have in common: a threshold, and the model that it cuts."""

    rows: BinaryRows | ClassRows

    def __init__(self, rows: BinaryRows | ClassRows, spec: Spec) -> None:
        self.rows, self.spec, self.name = rows, spec, rows.name

    @property
    def observed(self) -> Model:
        """The model on the cases that were really seen."""
        return self.rows.thresholded

    @property
    def thresholded(self) -> Model:
        """The model whose counts are shown: the observed one, unless there is a what-if."""
        return self.observed

    @cached_property
    def rule(self) -> DecisionRule:
        """The rule in force."""
        own = dict(self.spec.model_thresholds).get(self.name)
        return self.rule_at(self._common_threshold() if own is None else own, self._lower_cut())

    def rule_at(self, threshold: float | None, review_from: float | None = None) -> DecisionRule:
        if not self.observed.has_scores:
            threshold, review_from = None, None
        cut = NOBODY if threshold == NOBODY else self.observed.threshold_in_force(threshold)
        rows = (*self.spec.case_filters, *self.rows.where)
        named = tuple(filter_on(self.rows.predictions.table, *each) for each in rows)
        return DecisionRule(cut, review_from, self.rows.score, named, self.name)

    def _common_threshold(self) -> float | None:
        return self.spec.threshold

    def _lower_cut(self) -> float | None:
        return None

    @cached_property
    def threshold(self) -> float:
        """Where the rule's threshold stands on the slider."""
        return self.observed.threshold_in_force(self.rule.threshold)

    @cached_property
    def assessment(self) -> Assessment:
        return Assessment(self.thresholded, self.rule)

    @cached_property
    def as_observed(self) -> Assessment:
        """On the cases that were really seen."""
        return self.assessment.on(self.observed)

    @property
    def estimates(self) -> dict[str, Estimate]:
        """Every metric, and the shares that are positive and flagged."""
        return self.assessment.metrics | self.assessment.estimates

    @property
    def notes(self) -> list[Note]:
        return []


class ClassResult(ModelResult):
    """More than two classes together. The threshold keeps the answers that are this confident."""

    rows: ClassRows

    @property
    def model(self) -> ClassModel:
        return self.rows.model

    @property
    def estimates(self) -> dict[str, Estimate]:
        return self.model.metrics()

    def weakest_classes(self, most: int) -> tuple[list[Model], int]:
        """Those with the lowest ROC AUC, each against the rest, and how many classes have one."""
        areas = {name: found["roc_auc"].value for name, found in self.model.per_class.items()}
        judged = {name: area for name, area in areas.items() if area is not None}
        weakest = sorted(judged, key=judged.__getitem__)[:most]
        return [self.model.against_rest(name) for name in judged if name in weakest], len(judged)


class BinaryResult(ModelResult):
    """`chosen_elsewhere` says that the threshold is known to come from other cases.

    `tuned` is the same model on the rows that its threshold is chosen on, if those are others.
    `share` is the part of each capacity that falls to these rows.
    """

    rows: BinaryRows

    def __init__(
        self,
        rows: BinaryRows,
        spec: Spec,
        loaded: Loaded,
        *,
        chosen_elsewhere: bool = False,
        share: float = 1.0,
    ) -> None:
        super().__init__(rows, spec)
        self.chosen_elsewhere, self._loaded, self.share = chosen_elsewhere, loaded, share
        self.tuned = None
        if (tuning := loaded.tuning) is not None:
            # A what-if makes each part as large as the whole.
            whole = None if spec.volume else loaded.amount + tuning.amount
            self.share, rest = (each.amount / (whole or each.amount) for each in (loaded, tuning))
            # A column of today's decisions need not be filled in where the rule is tuned.
            own = spec.without("baseline") if spec.rule_columns else spec
            self.tuned = BinaryResult(tuning.binary_named(self.name), own, tuning, share=rest)

    @property
    def goal(self) -> Goal:
        return goal_of(self.spec).for_share(self.share)

    @property
    def observed(self) -> Model:
        return self.rows.priced(self.rows.model, costs_of(self.spec))

    @property
    def unpriced(self) -> Model:
        """For what costs do not change, so that it is not worked out again when they do."""
        return self.rows.what_if(self.spec.prevalence, self.spec.volume)

    @property
    def model(self) -> Model:
        return self.rows.priced(self.unpriced, costs_of(self.spec))

    @property
    def thresholded(self) -> Model:
        return self.model

    def _common_threshold(self) -> float | None:
        if self.tuned is not None:
            return self.tuned.rule.threshold
        if self._is_searched:
            return self.recommendation.rule.threshold
        if (top := self.spec.top) is not None:
            return self.model.threshold_for_top(top * self.share) if top else NOBODY
        return self.spec.threshold

    def _lower_cut(self) -> float | None:
        if self._is_searched:
            return self.recommendation.rule.review_from
        given = dict(self.spec.review_from)
        return given.get(self.name, given.get(""))

    @property
    def _is_searched(self) -> bool:
        return self.spec.optimize is not None and not self.breaks_limits

    @property
    def recommendation(self) -> Decision:
        """The best cuts for the goal, whether or not they are in force."""
        where = self.tuned or self
        return where.rows.decision(where.model, where.goal)

    @cached_property
    def breaks_limits(self) -> InputError | None:
        """Why no threshold of this model keeps the limits, if none does."""
        if all(getattr(self.spec, name) is None for name in LIMITS):
            return None
        try:
            self.recommendation  # noqa: B018
        except InputError as error:
            return error.with_traceback(None) if error.option in LIMITS else None
        return None

    @cached_property
    def decision(self) -> Decision | None:
        """The recommendation, if it is the reason for the threshold in force."""
        spec = self.spec
        if spec.optimize is not None or (spec.aim is not None and not self.chosen_elsewhere):
            with suppress(InputError):
                if self.recommendation.rule.cuts == self.rule.cuts:
                    return self.recommendation
        return None

    @property
    def review_from(self) -> float | None:
        """Where the lower cut stands on the slider, or None if there is no such slider."""
        is_offered = goal_of(self.spec).cost_review is not None and self.observed.has_scores
        lower = self.rule.review_from
        return self.threshold if lower is None and is_offered else lower

    @cached_property
    def assessment(self) -> Assessment:
        return self.assess(self.rule)

    def assess(self, rule: DecisionRule) -> Assessment:
        return Assessment(self.model, rule, self.spec.cost_review or 0, self._today)

    @cached_property
    def _today(self) -> Assessment | None:
        spec, loaded = self.spec, self._loaded
        if isinstance(today := spec.baseline, str):
            rule = DecisionRule(0.5, score=Score("answer", answer=today))
            return Assessment(loaded.baseline_model(today, self.model), rule)
        if today is None:
            return None
        owner = BinaryResult(loaded.binary_named(spec.baseline_model or self.name), spec, loaded)
        return Assessment(owner.model, owner.rule_at(today))

    @property
    def assessed(self) -> Assessed:
        return self.observed, self.rule, self.as_observed.review_cost

    @property
    def is_set_by_hand(self) -> bool:
        """Whether the rule was given, and is not the best for any aim."""
        spec = self.spec
        is_given = spec.threshold is not None or self.name in dict(spec.model_thresholds)
        return is_given and spec.optimize is None and self.decision is None

    @property
    def advice(self) -> Advice:
        spec = self.spec
        return Advice(self.assessment, self.goal, costs_of(spec), self.rows.label, words_of(spec))

    @property
    def reasons(self) -> Reasons | None:
        """None unless the threshold in force is the recommended one."""
        if self.decision is None:
            return None
        return Reasons(self.decision, words_of(self.spec), self.tuned is not None)

    @property
    def has_curves(self) -> bool:
        return self.rows.model.roc_auc.value is not None

    @property
    def ks(self) -> tuple[float, float] | None:
        """The KS statistic, and the threshold at which it is reached."""
        return ks_statistic(self.model) if self.has_curves else None

    @property
    def calibration(self) -> Calibration | None:
        return self.rows.calibration(self.model, self.spec.logits)

    @property
    def why_not_calibrated(self) -> str | None:
        return why_not_calibrated(self.rows.model, logits=self.spec.logits)

    @property
    def before_and_after_recalibrating(self) -> dict[str, Calibration]:
        """It raises if the cases are too few, or calibration cannot be judged."""
        given = self.calibration or Calibration(self.model)
        return {"As given": given} | {
            k: Calibration(r.model) for k, r in given.recalibrated.items()
        }

    @property
    def segment_columns(self) -> list[str]:
        """Those that were asked for."""
        return asked_columns(self.rows.predictions, self.spec)

    def split(self, column: str) -> Split:
        return Split.of(self.rows.predictions, self.spec, column, self.spec.cross)

    @property
    def segments(self) -> list[Segment]:
        """Those of the columns that were asked for."""
        splits = tuple(map(self.split, self.segment_columns))
        return self.rows.segments(splits, costs_of(self.spec))

    @property
    def scan(self) -> list[Segment]:
        """The segments of every suitable column, tested together."""
        data = self.rows.predictions
        return self.rows.scan(tuple(Split.of(data, self.spec, c) for c in data.segment_columns))

    @cached_property
    def breakdowns(self) -> list[Breakdown]:
        """Those of the columns that were asked for, with their gaps adjusted together."""
        return self._breakdowns(self.segment_columns, self.segments)

    def breakdown_of(self, column: str) -> Breakdown:
        """One column's, tested along with the others that were asked for, or else scanned."""
        if column in self.segment_columns:
            return self.breakdowns[self.segment_columns.index(column)]
        split = self.split(column)
        is_scanned = any(segment.column == split.name for segment in self.scan)
        found = self.scan if is_scanned else self.rows.segments((split,), None)
        return self._breakdowns([column], found)[0]

    def _breakdowns(self, columns: list[str], found: list[Segment]) -> list[Breakdown]:
        parts = []
        for split in map(self.split, columns):
            own = [segment for segment in found if segment.column == split.name]
            wished = wished_reference(self.rows.predictions, self.spec, split)
            parts.append((own, reference_among(own, wished)))
        return breakdowns(parts, self.as_observed)

    @property
    def weak_segments(self) -> list[Segment]:
        """Among those asked for, or among all the suitable columns if none was."""
        return weakest_first(self.segments if self.segment_columns else self.scan)

    @property
    def ranking_notes(self) -> list[Note]:
        selection = self.rows.selection
        return (
            [notes.on_selection(self.name, selection)]
            if selection
            else notes.on_ranking(self.rows.model)
        )

    @property
    def loss_notes(self) -> list[Note]:
        return notes.on_log_loss(self.rows.model)

    @property
    def threshold_notes(self) -> list[Note]:
        return self.rows.threshold_notes(self.threshold)

    @property
    def notes(self) -> list[Note]:
        return [*self.ranking_notes, *self.loss_notes, *self.threshold_notes]
