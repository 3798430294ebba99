"""The data of the view of scores that have no true labels."""

from typing import Any

import numpy as np

from cutline.metrics.core.cache import cached
from cutline.metrics.core.inputs import LARGEST_SCORE
from cutline.metrics.core.sample import Sample
from cutline.metrics.model import Model
from cutline.metrics.ranking import Ranking
from cutline.readers.column import Column

from .payload import LiveData

_HEADLINE = [
    "At ",
    {"slot": "threshold"},
    " the model flags ",
    {"slot": "flagged"},
    " of ",
    {"slot": "total", "one": " case", "many": " cases"},
    ". Without true labels, no one can say how many of those are right.",
]


@cached
def unlabelled(column: Column) -> LiveData:
    """Return a column of scores as a model whose cases are all of one class."""
    scores = column.numbers.values[np.abs(column.numbers.values) <= LARGEST_SCORE]
    ranking = Ranking(Sample(np.zeros(len(scores), bool)), scores)
    middle = None if ranking.is_probability else float(f"{np.median(scores):.3g}")
    return LiveData(Model(ranking, name=column.name, own_threshold=middle), None)


def scores(live: LiveData, threshold: float) -> dict[str, Any]:
    return live.at(threshold) | {"headline": _HEADLINE, "presets": []}
