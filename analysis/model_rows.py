"""A model with the rows that it was judged on, and whatever is costly to work out twice."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from cutline.metrics.calibration import Calibration
from cutline.metrics.calibration.reliability import why_not_calibrated
from cutline.metrics.confirming.folds import Fold, cross_validate
from cutline.metrics.confirming.performance import Performance
from cutline.metrics.confirming.periods import Against, Timeline, follow
from cutline.metrics.confusion import OUTCOMES, Cell
from cutline.metrics.core.arrays import Bools, Floats, Ints
from cutline.metrics.core.cache import cached, cached_property
from cutline.metrics.core.dates import Calendar
from cutline.metrics.core.levels import MISSING, Levels
from cutline.metrics.core.sample import Sample
from cutline.metrics.core.score import Pairs, Score
from cutline.metrics.core.selection import Selection
from cutline.metrics.costs import ActionCosts, Costs
from cutline.metrics.decision.assessment import Assessment
from cutline.metrics.decision.decision import Decision
from cutline.metrics.decision.goal import Goal
from cutline.metrics.decision.rule import DecisionRule
from cutline.metrics.errors import Note
from cutline.metrics.model import Model
from cutline.metrics.multiclass.model import ClassModel
from cutline.metrics.ranking import Ranking
from cutline.metrics.segmentation.segments import Segment, segments
from cutline.metrics.thresholds import best_threshold
from cutline.readers import ClassPredictions, Predictions
from cutline.readers.roles.class_outputs import ClassOutput
from cutline.readers.roles.coding import numbers_among
from cutline.readers.roles.filters import passes_filters
from cutline.readers.roles.outputs import Output

from . import notes
from .segmenting import Split

_SLIPS = 0.2
QUANTILES = (0, 0.05, 0.5, 0.95, 1)
# The arguments of an Assessment, which unlike it can be the key of a cache.
Assessed = tuple[Model, DecisionRule, float]


class _Rows:
    """What two classes and many have in common: where a model's scores come from."""

    def __init__(
        self, predictions: Predictions | ClassPredictions, output: Output | ClassOutput
    ) -> None:
        self.predictions, self.output = predictions, output
        self.name, self.label = output.name, predictions.roles.label

    @cached_property
    def score(self) -> Score:
        data, formula = self.predictions, self.output.formula
        roles = data.roles
        return replace(
            formula,
            classes=data.real_classes,
            positive=data.positive if isinstance(data, Predictions) else None,
            low_is_positive=bool(roles.low_is_positive) and formula.has_numbers,
            renamings=(roles.map_prediction, roles.map),
            missing=numbers_among(roles.missing),
            sums=tuple(name for name in formula.columns if name not in data.table.columns),
        )

    @property
    def scores(self) -> Floats:
        raise NotImplementedError

    @cached_property
    def quantiles(self) -> tuple[float, float, float, float, float]:
        least, low, middle, high, most = np.quantile(self.scores, QUANTILES).tolist()
        return least, low, middle, high, most

    @cached_property
    def in_unit_range(self) -> bool:
        """Whether all scores lie within 0 and 1. It needs no sorting, unlike the ranking's."""
        return bool(0 <= self.scores.min() <= self.scores.max() <= 1)

    @cached_property
    def where(self) -> Pairs:
        """The values that pick this model's rows, where models are stacked."""
        data = self.predictions
        first = int(data.positions_of(self.output)[0])
        stacked = (data.table.find(name, "model_column") for name in data.roles.model_columns or ())
        return tuple((column.name, column.text(first) or MISSING) for column in stacked)


class BinaryRows(_Rows):
    """A model of one class against the other. Its methods take the models that it made."""

    predictions: Predictions
    output: Output
    held_out: Floats | None = None

    @cached_property
    def model(self) -> Model:
        data, output = self.predictions, self.output
        return Model(
            Ranking.of(data.sample, output.scores, low_is_positive=self._is_flipped),
            name=output.name,
            positive=data.positive,
            negative=data.negative,
            has_scores=output.has_scores,
            own_threshold=self._own_threshold(),
            defined_at=self.selection.defined_at if self.selection else None,
        )

    @cached_property
    def selection(self) -> Selection | None:
        """Which cases have a label, if that depends on this model's scores."""
        data, output, way = self.predictions, self.output, -1 if self._is_flipped else 1
        rows = data.unlabelled[passes_filters(data.table, data.unlabelled, self.where)]
        rows = rows[np.isfinite(output.all_scores[rows])]
        if not len(rows):
            return None
        scores, blank = way * output.scores, way * output.all_scores[rows]
        return Selection.find(data.sample, scores, blank, data.counts_at(rows))

    def _own_threshold(self) -> float | None:
        """Return the cut behind the file's own decisions: the usual one, if that does as well."""
        usual, agreement, best = (
            self.output.usual_threshold,
            self._against_own_flags,
            self.implied_threshold,
        )
        if agreement is None or best is None:
            return usual
        plain = 0.5 if usual is None and self.is_probability else usual
        at_best = agreement.at(best)
        # Decisions that no cut comes close to were not made from these scores.
        if at_best.fp + at_best.fn > _SLIPS * min(at_best.tp + at_best.fn, at_best.tn + at_best.fp):
            return usual
        at_plain = None if plain is None else agreement.at(plain)
        return plain if at_plain and at_plain.fp + at_plain.fn <= at_best.fp + at_best.fn else best

    @property
    def thresholded(self) -> Model:
        return self.model

    @property
    def scores(self) -> Floats:
        return self.output.scores

    @property
    def is_probability(self) -> bool:
        return not self._is_flipped and self.in_unit_range

    @property
    def _is_flipped(self) -> bool:
        return bool(self.predictions.roles.low_is_positive) and self.output.has_scores

    @cached
    def what_if(self, prevalence: float | None, volume: float | None) -> Model:
        if prevalence is None and volume is None:
            return self.model
        return self.model.what_if(prevalence, volume)

    @cached
    def priced(self, model: Model, costs: Costs | ActionCosts | None) -> Model:
        """Return the model with costs, of which any text names a column."""
        data = self.predictions

        def read(price: ArrayLike, option: str, needed: Bools | bool = True) -> ArrayLike:
            return data.numbers(price, option, needed) if isinstance(price, str) else price

        if costs is None:
            return model
        if isinstance(costs, ActionCosts):
            amounts = read(costs.action_cost, "action_cost"), read(costs.loss, "loss", data.truth)
            return model.with_costs(Costs.of_action(*amounts, costs.success_rate))
        prices = {
            str(cell): read(getattr(costs, cell), f"cost_{cell}", data.truth == outcome.positive)
            for cell, outcome in OUTCOMES.items()
        }
        return model.with_costs(Costs(**prices))

    @cached
    def decision(self, model: Model, goal: Goal) -> Decision:
        return Decision(model, goal)

    @cached
    def performance(self, key: Assessed) -> Performance:
        return Performance.of(Assessment(*key))

    @cached
    def timeline(self, key: Assessed, calendar: Calendar, against: Against | None) -> Timeline:
        return follow(Assessment(*key), calendar, against)

    @cached
    def folds(self, key: Assessed, folds: Levels, goal: Goal | None) -> list[Fold]:
        return cross_validate(Assessment(*key), folds, goal)

    @cached
    def calibration(self, model: Model, logits: bool) -> Calibration | None:
        if why_not_calibrated(self.model, logits=logits):
            return None
        return Calibration(model, logits=logits)

    @cached
    def segments(
        self, splits: tuple[Split, ...], costs: Costs | ActionCosts | None
    ) -> list[Segment]:
        """Return the segments of all the splits, tested together."""
        levels = {split.name: split.levels(self.predictions) for split in splits}
        return segments(self.priced(self.model, costs), levels)

    @cached
    def scan(self, splits: tuple[Split, ...]) -> list[Segment]:
        """Return the same without costs, cached apart so that no other question evicts it."""
        return segments(
            self.model, {split.name: split.levels(self.predictions) for split in splits}
        )

    @cached_property
    def _against_own_flags(self) -> Ranking | None:
        flags = self.output.own_flags
        if flags is None or not (given := ~np.isnan(flags)).any():
            return None
        counted = Sample(flags == 1, self.predictions.counts)
        scores = self.output.scores[given]
        return Ranking.of(counted.among(given), scores, low_is_positive=self._is_flipped)

    @cached_property
    def implied_threshold(self) -> float | None:
        """The threshold that best reproduces the file's own predicted classes, if it has any."""
        if self._against_own_flags is None:
            return None
        return best_threshold(self._against_own_flags, lambda counts: counts.tp + counts.tn)

    def threshold_notes(self, threshold: float) -> list[Note]:
        agreement, implied = self._against_own_flags, self.implied_threshold
        if agreement is None or implied is None:
            return []
        column = self.output.own_column
        return notes.on_own_predictions(self.name, column, agreement, threshold, implied)

    def rows_in(self, cell: Cell, threshold: float) -> Ints:
        """Return the rows behind a cell, those that the model was surest of first."""
        outcome, ranking = OUTCOMES[cell], self.model.ranking
        side = ranking.positives if outcome.positive else ranking.negatives
        cut = int(np.searchsorted(side.scores, ranking.flipped(threshold)))
        rows = side.rows[cut:][::-1] if outcome.flagged else side.rows[:cut]
        return rows if self.model.has_scores else np.sort(rows)

    def by_rank(self, chosen: Bools) -> Ints:
        """Return some rows, those that the model was surest of first."""
        rows = np.flatnonzero(chosen)
        return rows[np.argsort(-self.model.ranking.scores[rows], kind="stable")]

    def view(self, rows: Ints) -> pd.DataFrame:
        """Return rows with all their columns, after their scores if those were converted."""
        data = self.predictions
        view = data.table.view(data.positions_of(self.output)[rows])
        if self.output.converted:
            name = "Expected gain" if self.score.gain else "Score used"
            view.insert(0, name, self.output.scores[rows], allow_duplicates=True)
        return view

    def with_recalibrated_scores(self, calibration: Calibration) -> pd.DataFrame:
        rows = self.view(np.arange(len(self.output.scores)))
        for name, new in calibration.recalibrated.items():
            rows.insert(len(rows.columns), f"{name} score", new.scores, allow_duplicates=True)
        return rows


class ClassRows(_Rows):
    """A model of more than two classes together."""

    predictions: ClassPredictions
    output: ClassOutput
    implied_threshold = None

    @cached_property
    def model(self) -> ClassModel:
        data, output = self.predictions, self.output
        return ClassModel(
            data.classes,
            data.truth,
            output.predicted,
            probabilities=output.probabilities,
            confidence=output.confidence,
            counts=data.counts,
            weights=data.weights,
            groups=data.groups,
            name=output.name,
        )

    @property
    def thresholded(self) -> Model:
        """The model of being right, since the threshold cuts the confidence in the answer."""
        return self.model.rightness

    @property
    def is_probability(self) -> bool:
        return self.thresholded.ranking.is_probability

    @property
    def scores(self) -> Floats:
        return self.thresholded.ranking.scores

    def rows_in(self, actual: str, predicted: str) -> Ints:
        """Return the rows behind a cell, those that the model was surest of first."""
        model, index = self.model, self.model.classes.index
        rows = np.flatnonzero(
            (model.truth == index(actual)) & (model.predicted == index(predicted))
        )
        return rows[np.argsort(-model.rightness.ranking.scores[rows], kind="stable")]

    def unsure_rows(self, threshold: float) -> Ints:
        """Return the rows that go to a person, those that the model was least sure of first."""
        ranking = self.thresholded.ranking
        rows = np.flatnonzero(~ranking.flags(threshold))
        return rows[np.argsort(ranking.scores[rows], kind="stable")]

    def with_answers(self, rows: Ints) -> pd.DataFrame:
        """Return rows with all their columns, after the model's answer and its confidence."""
        view, model = self.view(rows), self.model
        answers = np.array(model.classes, object)[model.predicted[rows]]
        view.insert(0, "Confidence", model.rightness.ranking.scores[rows], allow_duplicates=True)
        view.insert(0, "Model's answer", answers, allow_duplicates=True)
        return view

    def view(self, rows: Ints) -> pd.DataFrame:
        return self.predictions.table.view(self.predictions.positions_of(self.output)[rows])
