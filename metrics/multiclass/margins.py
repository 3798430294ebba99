"""The metrics that follow from a matrix's diagonal and its totals, and their resamples."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ..catalogue import F1, PRECISION, RECALL
from ..confusion import Confusion
from ..core.arrays import Floats, Ints, divide
from ..uncertainty.intervals import SEED

_RESAMPLES = 1000
_MOST_DRAWS = 20_000_000


@dataclass(frozen=True)
class Margins:
    """The last axis runs over the classes, any other over resamples."""

    right: Floats
    actual: Floats
    predicted: Floats

    @classmethod
    def of(cls, matrix: Floats) -> "Margins":
        return cls(np.diag(matrix), matrix.sum(axis=1), matrix.sum(axis=0))

    def against_rest(self) -> Confusion[Floats]:
        total = self.actual.sum(axis=-1, keepdims=True)
        fp, fn = self.predicted - self.right, self.actual - self.right
        return Confusion(self.right, fp, fn, np.maximum(total - self.actual - fp, 0))

    def metrics(self) -> dict[str, Floats]:
        """NaN where undefined. A class with no cases is left out of every average."""
        total = self.actual.sum(axis=-1, keepdims=True)
        actual, predicted = divide(self.actual, total), divide(self.predicted, total)
        accuracy = divide(self.right.sum(axis=-1), total[..., 0])
        found = {"accuracy": accuracy}
        for kind in (F1, PRECISION, RECALL):
            values = np.where(self.actual > 0, kind.of(self.against_rest()), 0)
            found[f"macro_{kind.key}"] = divide(values.sum(axis=-1), (self.actual > 0).sum(axis=-1))
            found[f"weighted_{kind.key}"] = (values * actual).sum(axis=-1)
            found[f"micro_{kind.key}"] = accuracy
        by_chance = (actual * predicted).sum(axis=-1)
        spreads = ((shares * (1 - shares)).sum(axis=-1) for shares in (actual, predicted))
        scale = np.sqrt(np.prod(list(spreads), axis=0).clip(0))
        return found | {
            "balanced_accuracy": found["macro_recall"],
            "mcc": divide(accuracy - by_chance, scale).clip(-1, 1),
            "kappa": divide(accuracy - by_chance, 1 - by_chance),
        }


def resample(matrix: Floats, variances: Floats) -> Margins:
    """Each cell drawn as a Poisson number of cases, with the cell's own mean and variance."""
    rows, columns = np.nonzero(variances)
    unit = variances[rows, columns] / matrix[rows, columns]
    shape = (max(50, min(_RESAMPLES, _MOST_DRAWS // len(rows))), len(rows))
    drawn = unit * np.random.default_rng(SEED).poisson(matrix[rows, columns] / unit, shape)

    def summed(classes: Ints, included: Floats) -> Floats:
        members = (included, (np.arange(len(rows)), classes))
        return np.asarray(drawn @ csr_array(members, shape=(len(rows), len(matrix))))

    everything = np.ones(len(rows))
    return Margins(
        summed(rows, (rows == columns) * 1.0), summed(rows, everything), summed(columns, everything)
    )


def resample_bundles(
    bundle: Ints, times: Floats, truth: Ints, predicted: Ints, amounts: Floats, classes: int
) -> Margins:
    """Each row is in a `bundle`, and `times` says how often each resample draws each bundle."""

    def summed(of_class: Ints, included: Floats) -> Floats:
        sums = np.bincount(bundle * classes + of_class, included, times.shape[1] * classes)
        return times @ sums.reshape(-1, classes)

    right = summed(truth, amounts * (truth == predicted))
    return Margins(right, summed(truth, amounts), summed(predicted, amounts))
