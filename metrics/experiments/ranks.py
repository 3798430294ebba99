"""A ranking short enough to follow case by case."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from cutline.metrics.catalogue import FPR, PRECISION, RECALL
from cutline.metrics.confusion import Confusion
from cutline.metrics.core.arrays import Bools, Floats
from cutline.metrics.core.display import Displayed
from cutline.metrics.core.sample import Sample
from cutline.metrics.model import Model
from cutline.metrics.ranking import Ranking


@dataclass(frozen=True)
class Walk(Displayed):
    """The counts, and the areas swept so far, as the threshold passes each distinct score."""

    counts: Confusion[Floats]
    roc_area: Floats
    pr_area: Floats

    def to_frame(self) -> pd.DataFrame:
        """Return one row for each step."""
        return self.counts.to_frame().assign(roc_area=self.roc_area, pr_area=self.pr_area)


def walk(truth: Bools, scores: Floats) -> Walk:
    """Walk down the ranking, from nothing flagged to the ROC AUC and the average precision."""
    ranking = Ranking(Sample(truth), scores)
    counts = ranking.at_each(np.append(np.inf, ranking.distinct_scores[::-1]))
    recall = RECALL.of(counts)
    roc_strips = np.diff(FPR.of(counts)) * (recall[1:] + recall[:-1]) / 2
    pr_strips = np.diff(recall) * PRECISION.of(counts)[1:]
    return Walk(counts, np.append(0.0, roc_strips.cumsum()), np.append(0.0, pr_strips.cumsum()))


def ordered_pairs(truth: Bools, scores: Floats) -> Floats:
    """Return a grid of positives (rows) by negatives: 1 if rightly ordered, a half if tied."""
    positive, negative = scores[truth][:, None], scores[~truth]
    return np.asarray((positive > negative) + (positive == negative) / 2)


def transforms(scores: Floats) -> dict[str, Floats]:
    """Return the scores on other scales. One that rounding would put out of order is left out."""
    distinct, ranks = np.unique(scores, return_inverse=True)
    with np.errstate(all="ignore"):
        scales = {
            "As given": scores,
            "× 100": 100 * scores,
            "Cubed": scores**3,
            "Log-odds": np.log(scores / (1 - scores)),
            "Ranks": ranks + 1.0,
        }
    return {
        name: values
        for name, values in scales.items()
        if np.isfinite(values).all() and len(np.unique(values)) == len(distinct)
    }


def arrangements(cases: int, positives: int) -> Iterator[tuple[Bools, Model]]:
    """Return every way to rank so many positives among so many cases, from the top rank down."""
    for places in combinations(range(cases), positives):
        truth = np.isin(np.arange(cases), places)
        yield truth, Model(Ranking(Sample(truth), np.arange(cases, 0.0, -1)))
