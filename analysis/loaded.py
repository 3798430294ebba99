"""One reading of a file: its cases and models, before any threshold or cost."""

import hashlib
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from cutline.metrics.comparison import binary as comparison
from cutline.metrics.core.arrays import Bools
from cutline.metrics.core.cache import cached, cached_property
from cutline.metrics.core.dates import Calendar, Days
from cutline.metrics.core.levels import Levels
from cutline.metrics.core.sample import amounts_of
from cutline.metrics.difference import Difference
from cutline.metrics.errors import InputError, Note, quote, quote_all
from cutline.metrics.metric import Area
from cutline.metrics.model import Model
from cutline.metrics.multiclass.model import ClassModel
from cutline.readers import AnyPredictions, ClassPredictions, LabelPredictions, Predictions
from cutline.readers.dates import read_days
from cutline.readers.roles.baseline import read_baseline
from cutline.readers.roles.segment_columns import values_in
from cutline.readers.roles.split_columns import MOST_FOLDS, SplitColumns

from . import label_notes, notes
from .label_rows import LabelRows
from .model_rows import BinaryRows, ClassRows


class Loaded:
    """Every Spec that reads the file alike shares one, so nothing here is computed twice.

    `tuning` are the rows that thresholds are chosen on, where those are kept apart from these.
    Of several `labels`, each is a reading of its own, and is known by the cases of `all_labels`.
    """

    def __init__(
        self,
        predictions: AnyPredictions,
        tuning: "Loaded | None" = None,
        all_labels: LabelPredictions | None = None,
    ) -> None:
        self.predictions, self.tuning, self._all_labels = predictions, tuning, all_labels
        self.models: list[BinaryRows] | list[ClassRows] = []
        self.labels: dict[str, Loaded] = {}
        self.label_models: list[LabelRows] = []
        if isinstance(predictions, Predictions):
            self.models = [BinaryRows(predictions, output) for output in predictions.outputs]
        elif isinstance(predictions, ClassPredictions):
            self.models = [ClassRows(predictions, output) for output in predictions.outputs]
        else:
            self._part_labels(predictions)
        self.names = [output.name for output in predictions.outputs]
        if tuning is not None and sorted(tuning.names) != sorted(self.names):
            raise InputError(
                "The tuning data and the held-out data do not have the same models. Split on "
                "another column.",
                option="tune_on",
            )

    def _part_labels(self, data: LabelPredictions) -> None:
        for label in data.known:
            if self.tuning is not None and label not in self.tuning.labels:
                message = f"No tuning row has a known truth for {quote(label)}."
                raise InputError(f"{message} Split on another column.", option="tune_on")
            tuning = self.tuning and self.tuning.labels[label]
            self.labels[label] = Loaded(data.of_label(label), tuning, data)
        for at, output in enumerate(data.outputs):
            each = {label: own.binary[at] for label, own in self.labels.items()}
            self.label_models.append(LabelRows(data, output.name, each))

    @property
    def binary(self) -> list[BinaryRows]:
        return [rows for rows in self.models if isinstance(rows, BinaryRows)]

    def binary_named(self, name: str) -> BinaryRows:
        return self.binary[self.names.index(name)]

    @cached_property
    def notes(self) -> list[Note]:
        """The notes that hold for every model and threshold."""
        if isinstance(data := self.predictions, LabelPredictions):
            return [*data.notes, *label_notes.on_coverage(data, self.label_models[0].model)]
        first = self.models[0]
        if isinstance(first, BinaryRows):
            one_class = notes.on_one_class(first.predictions, is_held_out=self.tuning is not None)
            return [*self.predictions.notes, *one_class]
        return [*self.predictions.notes, *notes.on_absent_classes(first.model)]

    @cached_property
    def split_columns(self) -> SplitColumns:
        return SplitColumns.of(self.predictions)

    @cached
    def calendar(self, column: str, every: str | None, order: str | None) -> Calendar:
        return Calendar.of(self._days(column, order), every, len(self.predictions.unlabelled))

    @cached
    def without_late_blanks(self, calendar: Calendar) -> "Loaded | None":
        """Return these cases without the blanks of periods whose labels are not in yet, if any."""
        data, late, known = self.predictions, calendar.late_rows, len(self.predictions.positions)
        if not len(late):
            return None
        blanks = np.delete(data.unlabelled, late[late >= known] - known)
        return Loaded(replace(data, unlabelled=blanks), self.tuning)

    @cached
    def without_late_periods(self, calendar: Calendar) -> "Loaded | None":
        """Return these cases without the periods whose labels are not in yet, if there are any."""
        if (rest := self.without_late_blanks(calendar)) is None:
            return None
        data, late, known = rest.predictions, calendar.late_rows, len(self.predictions.positions)
        names = quote_all(calendar.late_names, 6)
        message = f"Left out {names}, where far fewer of the cases have a label."
        notes = (*data.notes, Note("late_periods_left_out", message, warning=True))
        kept = data.of_rows(np.delete(np.arange(known), late[late < known]))
        return Loaded(replace(kept, notes=notes, unlabelled=data.unlabelled), self.tuning)

    @cached
    def _days(self, column: str, order: str | None) -> Days:
        data = self.predictions
        return read_days(data.table.find(column, "time"), order)[
            np.append(data.positions, data.unlabelled)
        ]

    @cached
    def folds(self, column: str) -> Levels:
        data = self.predictions
        found = data.table.find(column, "fold")
        folds = values_in(found, data.positions) if found.variety <= MOST_FOLDS else None
        if folds is None or not 2 <= len(folds.names) <= MOST_FOLDS:
            raise InputError(
                f"{quote(found.name)} must hold 2 to {MOST_FOLDS} folds. Choose another column.",
                option="fold",
            )
        return folds

    @cached
    def baseline(self, column: str) -> tuple[Bools, Note]:
        assert isinstance(self.predictions, Predictions)
        return read_baseline(self.predictions, column)

    @cached
    def baseline_model(self, column: str, like: Model) -> Model:
        """Return today's yes and no as the answers of a model with the same cases and costs."""
        return like.with_predictions(lambda _: self.baseline(column)[0])

    @cached_property
    def amount(self) -> float:
        """The cases, with their counts and weights."""
        data = self.predictions
        return float(amounts_of(len(data.positions), data.counts, data.weights).sum())

    @cached
    def compare_areas(
        self, models: tuple[Model, ...], more: tuple[Area, ...] = ()
    ) -> list[Difference]:
        return comparison.compare_areas(models, more)

    @cached
    def compare_classes(self, models: tuple[ClassModel, ...]) -> list[Difference]:
        return comparison.compare(*models)

    @property
    def fingerprint(self) -> str:
        """The same for the same cases, whatever their order, the format or the other columns."""
        return _fingerprint(self._all_labels or self.predictions)


@cached
def _fingerprint(data: AnyPredictions) -> str:
    columns: list[Any] = [data.truth, data.counts, data.weights]
    if isinstance(data, Predictions):
        columns += [output.scores for output in data.outputs]
    elif isinstance(data, ClassPredictions):
        for output in data.outputs:
            scores = () if output.probabilities is None else output.probabilities
            columns += [output.predicted, output.confidence, *scores]
    else:
        # One number for each case, so that a hundred labels are not copied at once.
        mixed = np.zeros(len(data.positions), np.uint64)
        for at in np.argsort(data.classes):
            own = [each.each[at].scores[data.positions_of(each)] for each in data.outputs]
            for values in (data.marks[at][data.positions], *own):
                mixed = pd.util.hash_array(mixed ^ pd.util.hash_array(values + 0.0))
        columns[0] = mixed >> np.uint64(11)
    # Adding zero makes floats of them all, and 0.0 of -0.0.
    cases = pd.DataFrame(dict(enumerate(c + 0.0 for c in columns if c is not None)), copy=False)
    hashes = pd.util.hash_pandas_object(cases, index=False).to_numpy()
    return hashlib.sha256(np.sort(hashes).astype("<u8").tobytes()).hexdigest()[:16]
