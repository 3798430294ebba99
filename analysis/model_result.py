"""One model under a Spec: its threshold, and all that follows from it."""

from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd

from cutline.metrics.calibration import Calibration
from cutline.metrics.calibration.reliability import why_not_calibrated
from cutline.metrics.catalogue import COST, PREVALENCE, SHARE_FLAGGED
from cutline.metrics.confirming.wording import said_of
from cutline.metrics.confusion import OUTCOMES, Confusion
from cutline.metrics.core.arrays import Ints
from cutline.metrics.core.cache import cached_property
from cutline.metrics.core.gain import ExpectedGain
from cutline.metrics.core.score import NOBODY, Score
from cutline.metrics.decision.assessment import Assessment
from cutline.metrics.decision.decision import Decision
from cutline.metrics.decision.gains import ks_statistic
from cutline.metrics.decision.goal import Goal
from cutline.metrics.decision.rule import DecisionRule
from cutline.metrics.decision.wording import at_cuts
from cutline.metrics.errors import InputError, Note, quote_all
from cutline.metrics.metric import Estimates
from cutline.metrics.model import Model
from cutline.metrics.multiclass.model import ClassModel
from cutline.metrics.multilabel.model import LabelModel
from cutline.metrics.planning import PLANNED, Needed, to_narrow
from cutline.metrics.ranking import areas
from cutline.metrics.segmentation.gaps import Breakdown, breakdowns
from cutline.metrics.segmentation.segments import Segment, weakest_first

from . import notes
from .by_value import by_value, fitted_gain
from .loaded import Loaded
from .model_rows import Assessed, BinaryRows, ClassRows
from .parameters import Parameters, gain_of
from .segmenting import Split, asked_columns, reference_among, wished_reference
from .spec import LIMITS, Spec


class ModelResult(ABC):
    """What two classes and many have in common: a threshold, and the model that it cuts."""

    def __init__(self, rows: BinaryRows | ClassRows, spec: Spec, parameters: Parameters) -> None:
        self.scored, self.spec, self.parameters, self.name = rows, spec, parameters, rows.name

    @cached_property
    def rows(self) -> BinaryRows | ClassRows:
        """The rows in the order that the threshold cuts."""
        return self.scored

    @property
    def observed(self) -> Model:
        """The model on the cases that were really seen."""
        return self.rows.thresholded

    @property
    def thresholded(self) -> Model:
        """The model whose counts are shown: the observed one, unless there is a what-if."""
        return self.observed

    @property
    def standing(self) -> float:
        """A quick figure to rank many models by: ROC AUC, which is defined for answers too."""
        ranking = self.scored.thresholded.ranking
        return float(np.nan_to_num(areas.roc_auc(ranking.steps)))

    @cached_property
    def rule(self) -> DecisionRule:
        """The rule in force."""
        own = dict(self.spec.model_thresholds).get(self.name)
        return self.rule_at(self._common_threshold() if own is None else own, self._lower_cut())

    def rule_at(self, threshold: float | None, review_from: float | None = None) -> DecisionRule:
        if not self.observed.has_scores:
            threshold, review_from = None, None
        cut = NOBODY if threshold == NOBODY else self.observed.threshold_in_force(threshold)
        rows = (*self.parameters.filters, *self.rows.where)
        return DecisionRule(cut, review_from, self.rows.score, rows, self.name)

    def _common_threshold(self) -> float | None:
        return self.spec.threshold

    def _lower_cut(self) -> float | None:
        return None

    @property
    def has_one_threshold(self) -> bool:
        """Whether the `rule` is all there is, unlike that of one among several labels."""
        return True

    @property
    def at_cuts(self) -> str:
        """The cuts in a few words."""
        return at_cuts(self.rule)

    @cached_property
    def threshold(self) -> float:
        """Where the rule's threshold stands on the slider."""
        return self.observed.threshold_in_force(self.rule.threshold)

    @cached_property
    def assessment(self) -> Assessment:
        return Assessment(self.thresholded, self.rule)

    @property
    def counts(self) -> Confusion[float]:
        return self.assessment.counts

    @cached_property
    def as_observed(self) -> Assessment:
        """The rule's assessment on the cases that were really seen."""
        return self.assessment.on(self.observed)

    @cached_property
    def metrics(self) -> Estimates:
        """The metrics that are reported, under the rule in force."""
        return self.assessment.measure(self.parameters.metrics)

    @property
    def estimates(self) -> Estimates:
        """The metrics, and the shares that are positive and flagged."""
        return self.assessment.measure([*self.parameters.metrics, PREVALENCE, SHARE_FLAGGED])

    @property
    def review_from(self) -> float | None:
        """Where the lower cut stands on the slider, or None if there is no such slider."""
        return None

    @property
    def ranking_notes(self) -> list[Note]:
        return []

    @property
    def threshold_notes(self) -> list[Note]:
        return []

    @property
    @abstractmethod
    def model(self) -> Model | ClassModel | LabelModel:
        """The model for the library's functions."""

    @property
    @abstractmethod
    def matrix(self) -> pd.DataFrame:
        """The real cases by their true classes, in the rows, and the predicted ones."""

    @abstractmethod
    def rows_behind(self, cell: object, predicted: object = None) -> Ints:
        """Return the rows behind a cell of the matrix, the model's surest first."""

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
    def standing(self) -> float:
        """The accuracy."""
        return self.observed.prevalence

    @cached_property
    def metrics(self) -> Estimates:
        return self.model.metrics()

    @property
    def estimates(self) -> Estimates:
        return self.metrics

    @property
    def matrix(self) -> pd.DataFrame:
        # Blank predictions have a column, and no case is really of that class.
        return self.model.matrix.loc[list(self.rows.predictions.real_classes)]

    def rows_behind(self, cell: object, predicted: object = None) -> Ints:
        if predicted is None and cell == "unsure":
            return self.rows.unsure_rows(self.threshold)
        if predicted is None:
            raise InputError("Give the true class and the predicted one, or “unsure”.")
        true, taken = (self.model.against_rest(name).name for name in (cell, predicted))
        return self.rows.rows_in(true, taken)

    def weakest_classes(self, most: int) -> tuple[list[Model], int]:
        """Return the classes with the lowest ROC AUC, and how many classes have one."""
        areas = {name: found["roc_auc"].value for name, found in self.model.per_class.items()}
        judged = {name: area for name, area in areas.items() if area is not None}
        weakest = sorted(judged, key=judged.__getitem__)[:most]
        return [self.model.against_rest(name) for name in judged if name in weakest], len(judged)


class BinaryResult(ModelResult):
    """One class against the other. A threshold that is `chosen_elsewhere` is from other cases.

    `tuned` is the same model on the rows that its threshold is chosen on, if those are others.
    `share` is the part of each capacity that falls to these rows.
    """

    scored: BinaryRows

    def __init__(
        self,
        rows: BinaryRows,
        spec: Spec,
        parameters: Parameters,
        loaded: Loaded,
        *,
        chosen_elsewhere: bool = False,
        share: float = 1.0,
    ) -> None:
        super().__init__(rows, spec, parameters)
        self.chosen_elsewhere, self._loaded, self.share = chosen_elsewhere, loaded, share
        self.tuned = None
        if (tuning := loaded.tuning) is not None:
            # A what-if makes each part as large as the whole.
            whole = None if spec.volume else loaded.amount + tuning.amount
            self.share, rest = (each.amount / (whole or each.amount) for each in (loaded, tuning))
            # A column of today's decisions need not be filled in where the rule is tuned.
            own = spec.without("baseline") if spec.rule_columns else spec
            self.tuned = BinaryResult(
                tuning.binary_named(self.name), own, parameters, tuning, share=rest
            )

    @cached_property
    def gain(self) -> ExpectedGain | None:
        """What the cases are ranked by in place of their scores, if anything."""
        costs = self.parameters.costs
        if not (self.parameters.by_value and costs and self.scored.output.has_scores):
            return None
        fitted = self.tuned or self
        return gain_of(self.spec, self.name) or fitted_gain(
            fitted.scored, costs, self.spec.prevalence
        )

    @cached_property
    def rows(self) -> BinaryRows:
        if self.gain is None:
            return self.scored
        is_fitted_here = False
        if self.tuned is None and not self.chosen_elsewhere and (costs := self.parameters.costs):
            with suppress(InputError):
                is_fitted_here = self.gain == fitted_gain(self.scored, costs, self.spec.prevalence)
        return by_value(self.scored, self.gain, self.spec.prevalence, is_fitted_here)

    @cached_property
    def other_ranking(self) -> "BinaryResult | None":
        """The model at its lowest cost under the other ranking, where a cost is a column."""
        spec, given = self.spec, self.parameters
        if not spec.cost_columns or given.goal.objective != COST or self.chosen_elsewhere:
            return None
        spec = spec.overridden(rank_by="score" if given.by_value else "value", optimize="cost")
        given = replace(given, by_value=not given.by_value)
        other = BinaryResult(self.scored, spec, given, self._loaded)
        with suppress(InputError):
            return other if other.decision else None
        return None

    @property
    def goal(self) -> Goal:
        return self.parameters.goal.for_share(self.share)

    @property
    def observed(self) -> Model:
        return self.rows.priced(self.rows.model, self.parameters.costs)

    @property
    def unpriced(self) -> Model:
        """The model without costs, whose results stay when those change."""
        return self.rows.what_if(self.spec.prevalence, self.spec.volume)

    @property
    def model(self) -> Model:
        return self.rows.priced(self.unpriced, self.parameters.costs)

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
        if self.tuned is None:
            return self.rows.decision(self.model, self.goal)
        try:
            return self.tuned.recommendation
        except InputError as error:
            cause = said_of("the tuning data", error.cause)
            raise InputError(cause, option=error.option, context=error.context) from error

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
        is_offered = self.parameters.goal.cost_review is not None and self.observed.has_scores
        lower = self.rule.review_from
        return self.threshold if lower is None and is_offered else lower

    @cached_property
    def assessment(self) -> Assessment:
        return self.assess(self.rule)

    def assess(self, rule: DecisionRule) -> Assessment:
        return Assessment(
            self.model, rule, self.spec.cost_review or 0, self._today, self.rows.held_out
        )

    @cached_property
    def _today(self) -> Assessment | None:
        spec, loaded = self.spec, self._loaded
        if isinstance(today := spec.baseline, str):
            rule = DecisionRule(0.5, score=Score("answer", answer=today))
            return Assessment(loaded.baseline_model(today, self.model), rule)
        if today is None:
            return None
        # Today's threshold is one of the scores, however the proposal ranks the cases.
        rows = loaded.binary_named(spec.baseline_model or self.name)
        owner = BinaryResult(rows, spec, replace(self.parameters, by_value=False), loaded)
        return Assessment(owner.model, owner.rule_at(today))

    @property
    def matrix(self) -> pd.DataFrame:
        names = [self.observed.positive, self.observed.negative]
        cells = self.observed.at(self.threshold).to_frame().to_numpy()
        return pd.DataFrame(cells, names, names)

    def rows_behind(self, cell: object, predicted: object = None) -> Ints:
        for known, outcome in OUTCOMES.items():
            if str(cell).lower() == known and predicted is None:
                # A review finds the positives, and clears the negatives.
                lower = self.rule.review_from if outcome.positive else None
                return self.rows.rows_in(known, self.threshold if lower is None else lower)
        raise InputError(f"There is no such cell. Choose one of {quote_all(OUTCOMES)}.")

    @property
    def assessed(self) -> Assessed:
        return self.observed, self.rule, self.as_observed.review_cost

    @property
    def is_set_by_hand(self) -> bool:
        """Whether the rule was given, and is not the best for any aim."""
        spec = self.spec
        is_given = spec.threshold is not None or self.name in dict(spec.model_thresholds)
        return is_given and spec.optimize is None and self.decision is None

    @cached_property
    def cases_needed(self) -> list[Needed]:
        """The cases that would narrow each of the main intervals, of those that are too wide."""
        counts, width = self.assessment.counts, self.parameters.interval_width
        found = (to_narrow(self.model, counts, m, self.metrics[m.key], width) for m in PLANNED)
        return [needed for needed in found if needed]

    @property
    def has_curves(self) -> bool:
        return self.rows.model.roc_auc.value is not None

    @property
    def ks(self) -> tuple[float, float] | None:
        """The KS statistic, and the threshold at which it is reached."""
        return ks_statistic(self.model) if self.has_curves else None

    @property
    def calibration(self) -> Calibration | None:
        rows = self.scored
        model = rows.priced(
            rows.what_if(self.spec.prevalence, self.spec.volume), self.parameters.costs
        )
        return rows.calibration(model, self.spec.logits)

    @property
    def why_not_calibrated(self) -> str | None:
        return why_not_calibrated(self.scored.model, logits=self.spec.logits)

    @property
    def before_and_after_recalibrating(self) -> dict[str, Calibration]:
        """The scores as given and recalibrated. It raises if the cases are too few."""
        given = self.calibration or Calibration(self.model)
        return {"As given": given} | {
            k: Calibration(r.model) for k, r in given.recalibrated.items()
        }

    @property
    def segment_columns(self) -> list[str]:
        """The columns that were asked for."""
        return asked_columns(self.rows.predictions, self.spec)

    def split(self, column: str) -> Split:
        return Split.of(self.rows.predictions, self.spec, column, self.spec.cross)

    @property
    def segments(self) -> list[Segment]:
        """The segments of the columns that were asked for."""
        splits = tuple(map(self.split, self.segment_columns))
        return self.rows.segments(splits, self.parameters.costs)

    @property
    def scan(self) -> list[Segment]:
        """The segments of every suitable column, tested together."""
        data = self.rows.predictions
        # Within a range of the amounts, a ranking by value is weaker whatever the model does.
        amounts = {name.casefold() for name in self.gain.columns} if self.gain else set()
        columns = (name for name in data.segment_columns if name.casefold() not in amounts)
        return self.rows.scan(tuple(Split.of(data, self.spec, name) for name in columns))

    @cached_property
    def breakdowns(self) -> list[Breakdown]:
        """The gaps in the columns that were asked for, adjusted together."""
        return self._breakdowns(self.segment_columns, self.segments)

    def breakdown_of(self, column: str) -> Breakdown:
        """Return one column's gaps, tested with the others that were asked for or else scanned."""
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
        """The weak ones among the columns asked for, or among all suitable ones if none was."""
        return weakest_first(self.segments if self.segment_columns else self.scan)

    @property
    def ranking_notes(self) -> list[Note]:
        selection = self.scored.selection
        return (
            [notes.on_selection(self.name, selection)]
            if selection
            else notes.on_ranking(self.scored.model)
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
