"""The metrics that follow from a matrix's diagonal and its totals, and their resamples."""

from dataclasses import dataclass

import numpy as np
import scipy

from cutline.metrics.catalogue import F1, PRECISION, RECALL
from cutline.metrics.confusion import Confusion
from cutline.metrics.core.arrays import Floats, Ints, divide
from cutline.metrics.intervals import SEED, Z

_RESAMPLES = 1000
_MOST_DRAWS = 20_000_000
_RAREST = 5


@dataclass(frozen=True)
class Margins:
    """A matrix's diagonal and totals. The last axis runs over classes, any other over resamples."""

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

    def with_unseen_cases(self, weights: Floats) -> "Margins":
        """Return the margins with Z² more cases in one cell, for each cell that matters most.

        That is where Wilson's interval ends for a share of 0 or 100%. `weights` are those of one
        case of each class.
        """
        present = np.flatnonzero(self.actual)
        few = (
            np.argsort(each[present] / weights[present]) for each in (self.actual, self.predicted)
        )
        largest = self.actual[present].argmax(), weights[present].argmax()
        chosen = present[np.unique([*(at for order in few for at in order[:_RAREST]), *largest])]
        true, said = np.repeat(chosen, len(chosen)), np.tile(chosen, len(chosen))
        added, classes = Z**2 * weights[true, None], np.arange(len(self.actual))
        is_true, is_said = true[:, None] == classes, said[:, None] == classes
        return Margins(
            self.right + added * (is_true & is_said),
            self.actual + added * is_true,
            self.predicted + added * is_said,
        )

    def metrics(self) -> dict[str, Floats]:
        """Return each metric, NaN where undefined. Averages leave out a class with no cases."""
        total = self.actual.sum(axis=-1, keepdims=True)
        actual, predicted = divide(self.actual, total), divide(self.predicted, total)
        accuracy = divide(self.right.sum(axis=-1), total[..., 0])
        found = {"accuracy": accuracy}
        for metric in (F1, PRECISION, RECALL):
            values = np.where(self.actual > 0, metric.of(self.against_rest()), 0)
            found[f"macro_{metric.key}"] = divide(
                values.sum(axis=-1), (self.actual > 0).sum(axis=-1)
            )
            found[f"weighted_{metric.key}"] = (values * actual).sum(axis=-1)
            found[f"micro_{metric.key}"] = accuracy
        by_chance = (actual * predicted).sum(axis=-1)
        spreads = ((shares * (1 - shares)).sum(axis=-1) for shares in (actual, predicted))
        scale = np.sqrt(np.prod(list(spreads), axis=0).clip(0))
        return found | {
            "balanced_accuracy": found["macro_recall"],
            "mcc": divide(accuracy - by_chance, scale).clip(-1, 1),
            "kappa": divide(accuracy - by_chance, 1 - by_chance),
        }


def resample(matrix: Floats, variances: Floats) -> Margins:
    """Draw each cell as a Poisson number of cases, with the cell's own mean and variance."""
    rows, columns = np.nonzero(variances)
    unit = variances[rows, columns] / matrix[rows, columns]
    shape = (max(50, min(_RESAMPLES, _MOST_DRAWS // len(rows))), len(rows))
    drawn = unit * np.random.default_rng(SEED).poisson(matrix[rows, columns] / unit, shape)

    def summed(classes: Ints, included: Floats) -> Floats:
        members = (included, (np.arange(len(rows)), classes))
        return np.asarray(drawn @ scipy.sparse.csr_array(members, shape=(len(rows), len(matrix))))

    everything = np.ones(len(rows))
    return Margins(
        summed(rows, (rows == columns) * 1.0), summed(rows, everything), summed(columns, everything)
    )


def resample_bundles(
    bundle: Ints, times: Floats, truth: Ints, predicted: Ints, amounts: Floats, classes: int
) -> Margins:
    """Return resampled margins. `times` says how often each resample draws each row's `bundle`."""

    def summed(of_class: Ints, included: Floats) -> Floats:
        sums = np.bincount(bundle * classes + of_class, included, times.shape[1] * classes)
        return times @ sums.reshape(-1, classes)

    right = summed(truth, amounts * (truth == predicted))
    return Margins(right, summed(truth, amounts), summed(predicted, amounts))
