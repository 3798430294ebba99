"""One result for a whole file with more than two classes."""

from functools import cached_property

import numpy as np
import pandas as pd

from .analysis import Analysis
from .core.arrays import Ints
from .errors import Note, quote_all
from .io import ClassPredictions, Predictions
from .io.roles.class_outputs import ClassOutput
from .multiclass import ClassModel


class ClassResult:
    """A model, together with the rows that it was judged on."""

    def __init__(self, predictions: ClassPredictions, output: ClassOutput) -> None:
        self._predictions, self._output, self.name = predictions, output, output.name

    @cached_property
    def model(self) -> ClassModel:
        data, output = self._predictions, self._output
        return ClassModel(
            data.classes,
            data.truth,
            output.predicted,
            probabilities=output.probabilities,
            confidence=output.confidence,
            counts=data.counts,
            weights=data.weights,
            name=output.name,
        )

    def rows_in(self, actual: str, predicted: str) -> Ints:
        """The rows behind a cell, those that the model was surest of first."""
        model, index = self.model, self.model.classes.index
        rows = np.flatnonzero(
            (model.truth == index(actual)) & (model.predicted == index(predicted))
        )
        return rows[np.argsort(-model.rightness.ranking.scores[rows], kind="stable")]

    def view(self, rows: Ints) -> pd.DataFrame:
        return self._predictions.table.view(self._predictions.positions[rows])


class ClassAnalysis:
    def __init__(self, predictions: ClassPredictions) -> None:
        self.predictions = predictions
        self.results = [ClassResult(predictions, output) for output in predictions.outputs]
        self.cases = predictions.total

    @cached_property
    def data_notes(self) -> list[Note]:
        if not (absent := self.results[0].model.absent):
            return list(self.predictions.notes)
        message = f"Left out of the averages, for having no cases: {quote_all(absent, 10)}."
        return [*self.predictions.notes, Note("class_absent", message, warning=True)]


def analyse(predictions: Predictions | ClassPredictions) -> Analysis | ClassAnalysis:
    return (
        Analysis(predictions)
        if isinstance(predictions, Predictions)
        else ClassAnalysis(predictions)
    )
