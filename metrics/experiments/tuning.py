"""How a threshold that was tuned on a few cases does on the others."""

import numpy as np
import pandas as pd

from ..catalogue import F1
from ..confusion import OUTCOMES, Confusion
from ..model import Model
from ..uncertainty.intervals import SEED


def tuned_and_tried(model: Model, cases: int, tries: int = 200) -> pd.DataFrame:
    """For each random sample of rows: its best `threshold`, and the F1 there and on the rest.

    A sample that lacks a class is drawn again.
    """
    rng, truth, found = np.random.default_rng(SEED), model.ranking.truth, list[list[float]]()
    while len(found) < tries:
        rows = rng.choice(len(truth), cases, replace=False)
        if 0 < truth[rows].sum() < cases:
            sample = model.among(rows)
            threshold = sample.best_threshold("f1")
            own, every = sample.at(threshold), model.at(threshold)
            rest = Confusion(**{str(cell): every[cell] - own[cell] for cell in OUTCOMES})
            found.append([threshold, *(float(F1.of(each.as_arrays())) for each in (own, rest))])
    return pd.DataFrame(found, columns=["threshold", "tuned", "fresh"])
