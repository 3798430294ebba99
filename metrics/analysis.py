"""One result for a whole file. The pages and the commands both read it, so they agree."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from .confusion import OUTCOMES, Cell
from .core.arrays import Ints
from .core.cache import cached
from .core.losses import LEAST_PROBABILITY, certain_mistakes
from .core.ranking import Ranking
from .core.sample import Sample
from .core.thresholds import best_threshold
from .costs import Costs
from .decision import Decision, Goal
from .errors import Note, quote
from .io import Predictions
from .io.roles.outputs import Output
from .model import Model
from .settings import Scenario
from .text.number_formats import format_count, format_decimal, format_threshold
from .trust import Calibration, Difference, Segment, comparison, segments
from .trust.calibration import why_not_calibrated


class ModelResult:
    """A model, together with the rows that it was judged on."""

    def __init__(self, predictions: Predictions, output: Output) -> None:
        self._predictions = predictions
        self._output = output
        self.name, self.label = output.name, predictions.roles.label

    @cached_property
    def model(self) -> Model:
        data, output = self._predictions, self._output
        return Model(
            Ranking(data.sample, output.scores),
            name=output.name,
            positive=data.positive,
            negative=data.negative,
            has_scores=output.has_scores,
        )

    @cached
    def under(self, scenario: Scenario) -> Model:
        model = self.model
        if scenario.prevalence is not None or scenario.volume is not None:
            model = model.what_if(scenario.prevalence, scenario.volume)
        return self._priced(model, scenario.costs)

    def _priced(self, model: Model, costs: Costs | None) -> Model:
        if costs is None:
            return model
        prices = {
            cell: self._predictions.numbers(price, f"cost_{cell}")
            if isinstance(price, str)
            else price
            for cell, price in vars(costs).items()
        }
        return model.with_costs(Costs(**prices))

    @cached
    def decision(self, scenario: Scenario, goal: Goal) -> Decision:
        return Decision(self.under(scenario), goal)

    @cached
    def calibration(self, scenario: Scenario, logits: bool) -> Calibration | None:
        if why_not_calibrated(self.model, logits=logits):
            return None
        return Calibration(self.under(scenario), logits=logits)

    @cached
    def segments(self, columns: tuple[str, ...], costs: Costs | None = None) -> list[Segment]:
        data = self._predictions
        levels = {data.table.find(name, "segment").name: data.levels(name) for name in columns}
        return segments(self._priced(self.model, costs), levels)

    def scan(self) -> list[Segment]:
        """The segments of every suitable column, tested together."""
        return self.segments(self._predictions.segment_columns)

    @cached_property
    def _against_own_flags(self) -> Ranking | None:
        flags = self._output.own_flags
        if flags is None or not (given := ~np.isnan(flags)).any():
            return None
        counts = self._predictions.counts
        counts = None if counts is None else counts[given]
        return Ranking(Sample(flags[given] == 1, counts), self._output.scores[given])

    @cached_property
    def implied_threshold(self) -> float | None:
        """The threshold that best reproduces the file's own predicted classes, if it has any."""
        if self._against_own_flags is None:
            return None
        return best_threshold(self._against_own_flags, lambda counts: counts.tp + counts.tn)

    def notes(self, threshold: float | None = None) -> list[Note]:
        return [*self.ranking_notes(), *self.loss_notes(), *self.threshold_notes(threshold)]

    def loss_notes(self) -> list[Note]:
        ranking = self.model.ranking
        if not (self.model.has_scores and ranking.is_probability and certain_mistakes(ranking)):
            return []
        message = (
            f"{quote(self.name)} gives the true class a probability of 0 in "
            f"{format_count(certain_mistakes(ranking))} of the cases. The log loss would be "
            f"infinite, so it takes each such 0 as {LEAST_PROBABILITY:.0e}."
        )
        return [Note("log_loss_clipped", message)]

    def ranking_notes(self) -> list[Note]:
        auc = self.model.roc_auc.value
        if auc is None or auc >= 0.5:
            return []
        message = (
            f"{quote(self.name)} ranks the cases worse than chance "
            f"(ROC AUC {format_decimal(auc)}). Check that high scores point to "
            f"{quote(self.model.positive)}; they were not flipped."
        )
        return [Note("worse_than_chance", message, warning=True)]

    def threshold_notes(self, threshold: float | None = None) -> list[Note]:
        ranking, implied = self._against_own_flags, self.implied_threshold
        if ranking is None or implied is None:
            return []
        threshold = self.model.threshold_in_force(threshold)
        now, at_best = (ranking.at(cut).fp + ranking.at(cut).fn for cut in (threshold, implied))
        if now == 0:
            return []
        fit = f"comes closest, with {format_count(at_best)}" if at_best else "reproduces it"
        message = (
            f"At {format_threshold(threshold)}, {quote(self.name)} and the file's own "
            f"{quote(self._output.own_column)} disagree on {format_count(now)} of the cases. "
            f"A threshold of {format_threshold(implied)} {fit}."
        )
        return [Note("prediction_disagrees", message, warning=True)]

    def rows_in(self, cell: Cell, threshold: float | None = None) -> Ints:
        """The rows behind a cell, those that the model was surest of first."""
        outcome, ranking = OUTCOMES[cell], self.model.ranking
        side = ranking.positives if outcome.positive else ranking.negatives
        cut = int(np.searchsorted(side.scores, self.model.threshold_in_force(threshold)))
        rows = side.rows[cut:][::-1] if outcome.flagged else side.rows[:cut]
        return rows if self.model.has_scores else np.sort(rows)

    def flagged_rows(self, threshold: float) -> Ints:
        """From the highest score down."""
        scores = self.model.ranking.scores
        rows = np.flatnonzero(scores >= threshold)
        return rows[np.argsort(-scores[rows], kind="stable")]

    def view(self, rows: Ints) -> pd.DataFrame:
        """Rows with all their columns, after their scores if those were converted."""
        data = self._predictions
        view = data.table.view(data.positions[rows])
        if self._output.converted:
            view.insert(0, "Score used", self._output.scores[rows], allow_duplicates=True)
        return view


class Analysis:
    """Every model in a file, each computed when it is first asked for."""

    def __init__(self, predictions: Predictions) -> None:
        self.predictions = predictions
        self.results = [ModelResult(predictions, output) for output in predictions.outputs]
        self.cases = predictions.total

    @cached_property
    def data_notes(self) -> list[Note]:
        """The notes that hold for every model and threshold."""
        data = self.predictions
        if data.truth.any() and not data.truth.all():
            return list(data.notes)
        only = data.positive if data.truth.all() else data.negative
        message = (
            f"Every case is {quote(only)}, so there are no curves and some metrics are undefined. "
            "Add cases of the other class to get them."
        )
        return [*data.notes, Note("one_class", message, warning=True)]

    @cached
    def compare_areas(self, models: Sequence[Model]) -> list[Difference]:
        return comparison.compare_areas(models)

    @cached_property
    def positives(self) -> int:
        data = self.predictions
        return int(data.truth.sum() if data.counts is None else data.counts[data.truth].sum())
