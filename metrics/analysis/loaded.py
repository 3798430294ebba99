"""One reading of a file: its cases and models, before any threshold or cost."""

import hashlib

import numpy as np
import pandas as pd

from ..core.cache import cached, cached_property
from ..errors import Note
from ..io import ClassPredictions, Predictions
from ..model import Model
from ..text import notes
from ..trust import Difference, comparison
from .model_rows import BinaryRows, ClassRows


class Loaded:
    """Every Spec that reads the file alike shares one, so nothing here is computed twice."""

    def __init__(self, predictions: Predictions | ClassPredictions) -> None:
        self.predictions = predictions
        self.models: list[BinaryRows] | list[ClassRows]
        if isinstance(predictions, Predictions):
            self.models = [BinaryRows(predictions, output) for output in predictions.outputs]
        else:
            self.models = [ClassRows(predictions, output) for output in predictions.outputs]
        self.names = [output.name for output in predictions.outputs]

    @cached_property
    def notes(self) -> list[Note]:
        """The notes that hold for every model and threshold."""
        first = self.models[0]
        if isinstance(first, BinaryRows):
            return [*self.predictions.notes, *notes.on_one_class(first.predictions)]
        return [*self.predictions.notes, *notes.on_absent_classes(first.model)]

    @cached
    def compare_areas(self, models: tuple[Model, ...]) -> list[Difference]:
        return comparison.compare_areas(models)

    @cached_property
    def fingerprint(self) -> str:
        """The same for the same cases, whatever their order, the format or the other columns."""
        data = self.predictions
        columns = [data.truth, data.counts, data.weights]
        if isinstance(data, Predictions):
            columns += [output.scores for output in data.outputs]
        else:
            for output in data.outputs:
                scores = () if output.probabilities is None else output.probabilities
                columns += [output.predicted, output.confidence, *scores]
        # Adding zero makes floats of them all, and 0.0 of -0.0.
        cases = pd.DataFrame(dict(enumerate(c + 0.0 for c in columns if c is not None)), copy=False)
        hashes = pd.util.hash_pandas_object(cases, index=False).to_numpy()
        return hashlib.sha256(np.sort(hashes).astype("<u8").tobytes()).hexdigest()[:16]
