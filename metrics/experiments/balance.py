"""What the class balance, and the scores behind the answers, do to each metric."""

from dataclasses import dataclass

import numpy as np
import scipy

from cutline.metrics.confusion import Confusion
from cutline.metrics.core.arrays import Floats
from cutline.metrics.core.display import Displayed
from cutline.metrics.core.sample import Sample
from cutline.metrics.intervals import SEED
from cutline.metrics.model import Model
from cutline.metrics.ranking import Ranking, Steps, areas

from .samples import sample_cases

_SLICES = 2000


def rebalanced(counts: Confusion[float], prevalence: float) -> Confusion[float]:
    """Return the nearest whole counts if positives made up this share, and each class fared as now.

    >>> rebalanced(Confusion(tp=94, fp=50, fn=6, tn=850), 0.5)
    Confusion(tp=470, fp=28, fn=30, tn=472)
    """
    positives = round(counts.total * prevalence)
    negatives = round(counts.total) - positives
    tp = round(positives * counts.tp / counts.positives)
    fp = round(negatives * counts.fp / counts.negatives)
    return Confusion(tp, fp, positives - tp, negatives - fp)


def with_muddled_scores(model: Model, threshold: float) -> Model:
    """Return a model with the same answers, its scores shuffled on each side of the threshold."""
    truth, scores = sample_cases(model, round(model.ranking.total))
    rng = np.random.default_rng(SEED)
    for side in (scores >= threshold, scores < threshold):
        scores[side] = rng.permutation(scores[side])
    ranking = Ranking(Sample(truth), scores)
    return Model(ranking, name="muddled", positive=model.positive, negative=model.negative)


@dataclass(frozen=True)
class Binormal(Displayed):
    """An ideal model: standard normal negatives, and positives at `separation` with a `spread`."""

    separation: float
    spread: float

    def fpr_at(self, recall: Floats) -> Floats:
        return np.asarray(
            scipy.special.ndtr(self.spread * scipy.special.ndtri(recall) - self.separation)
        )

    def areas(self, prevalence: float) -> tuple[float, float]:
        """Return ROC AUC and average precision, taking each slice of positives at its middle."""
        recall = (np.arange(_SLICES) + 0.5) / _SLICES
        tp, fp = prevalence * recall, (1 - prevalence) * self.fpr_at(recall)
        sizes = np.asarray(prevalence), np.asarray(1 - prevalence)
        steps = Steps(tp, fp, tp - prevalence / _SLICES, fp, *sizes)
        return float(areas.roc_auc(steps)), float(areas.average_precision(steps))


def binormal(separation: float, spread: float = 1.0) -> Binormal:
    """Return an ideal model with endless cases.

    >>> [round(area, 3) for area in binormal(0).areas(prevalence=0.1)]
    [0.5, 0.1]
    """
    return Binormal(separation, spread)
