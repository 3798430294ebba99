"""One model under a Spec: its threshold, and all that follows from it."""

from contextlib import suppress

from ..confirm.performance import Performance
from ..core.cache import cached_property
from ..decision import Decision, ks_statistic
from ..decision.assessment import Assessment
from ..errors import InputError, Note
from ..model import Model
from ..multiclass import ClassModel
from ..text import notes
from ..text.advice import Advice
from ..text.segments import weakest_first
from ..trust import Calibration, Segment
from ..trust.calibration import why_not_calibrated
from ..uncertainty.intervals import Estimate
from .arguments import costs_of, goal_of, words_of
from .model_rows import BinaryRows, ClassRows
from .spec import Spec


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
    def threshold(self) -> float:
        own = dict(self.spec.model_thresholds).get(self.name)
        return self.observed.threshold_in_force(self._common_threshold() if own is None else own)

    def _common_threshold(self) -> float | None:
        return self.spec.threshold

    @cached_property
    def assessment(self) -> Assessment:
        return Assessment(self.thresholded, self.threshold)

    @property
    def estimates(self) -> dict[str, Estimate]:
        """Every metric, and the shares that are positive and flagged."""
        return self.assessment.metrics | self.thresholded.shares(self.threshold)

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
    """

    rows: BinaryRows

    def __init__(
        self,
        rows: BinaryRows,
        spec: Spec,
        *,
        chosen_elsewhere: bool = False,
        tuning: BinaryRows | None = None,
    ) -> None:
        super().__init__(rows, spec)
        self.chosen_elsewhere = chosen_elsewhere
        self.tuned = None if tuning is None else BinaryResult(tuning, spec)

    def under(self, spec: Spec) -> "BinaryResult":
        return BinaryResult(self.rows, spec, tuning=self.tuned.rows if self.tuned else None)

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
            return self.tuned.threshold
        if self.spec.optimize is not None:
            return self.recommendation.threshold
        if self.spec.top is not None:
            return self.model.threshold_for_top(self.spec.top)
        return self.spec.threshold

    @property
    def recommendation(self) -> Decision:
        """The best threshold for the goal, whether or not it is in force."""
        where = self.tuned or self
        return where.rows.decision(where.model, goal_of(self.spec))

    @cached_property
    def decision(self) -> Decision | None:
        """The recommendation, if it is the reason for the threshold in force."""
        threshold, spec = self.threshold, self.spec
        if spec.optimize is not None or (spec.aim is not None and not self.chosen_elsewhere):
            with suppress(InputError):
                if self.recommendation.threshold == threshold:
                    return self.recommendation
        return None

    @property
    def performance(self) -> Performance:
        """On the cases that were really seen."""
        return self.rows.performance(self.observed, self.threshold)

    @property
    def advice(self) -> Advice:
        return Advice(self.model, self.threshold, self.rows.label, words_of(self.spec))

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
    def segments(self) -> list[Segment]:
        """Those of the columns that were asked for."""
        return self.rows.segments(self.spec.segments, costs_of(self.spec))

    def segments_of(self, column: str) -> list[Segment]:
        """One column's, tested along with the others that were asked for, or else scanned."""
        found = self.segments if column in self.spec.segments else self.rows.scan
        return [s for s in found if s.column == column] or self.rows.segments((column,), None)

    @property
    def weak_segments(self) -> list[Segment]:
        """Among those asked for, or among all the suitable columns if none was."""
        return weakest_first(self.segments if self.spec.segments else self.rows.scan)

    @property
    def ranking_notes(self) -> list[Note]:
        return notes.on_ranking(self.rows.model)

    @property
    def loss_notes(self) -> list[Note]:
        return notes.on_log_loss(self.rows.model)

    @property
    def threshold_notes(self) -> list[Note]:
        return self.rows.threshold_notes(self.threshold)

    @property
    def notes(self) -> list[Note]:
        return [*self.ranking_notes, *self.loss_notes, *self.threshold_notes]
