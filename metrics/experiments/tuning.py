"""How a threshold that was tuned on a few cases does on the others."""

import numpy as np
import pandas as pd

from cutline.metrics.catalogue import F1
from cutline.metrics.confusion import OUTCOMES, Confusion
from cutline.metrics.intervals import SEED
from cutline.metrics.model import Model


def tuned_and_tried(model: Model, cases: int, tries: int = 200) -> pd.DataFrame:
    """Return each random sample's best `threshold`, and the F1 on that sample and on the rest.

    A sample that lacks a class is drawn again.
    """
    rng, truth, found = np.random.default_rng(SEED), model.ranking.truth, list[list[float]]()
    while len(found) < tries:
        rows = rng.choice(len(truth), cases, replace=False)
        if 0 < truth[rows].sum() < cases:
            sample = model.among(rows)
            threshold = sample.best_threshold(F1)
            own, every = sample.at(threshold), model.at(threshold)
            rest = Confusion(**{str(cell): every[cell] - own[cell] for cell in OUTCOMES})
            found.append([threshold, *(float(F1.of(each.as_arrays())) for each in (own, rest))])
    return pd.DataFrame(found, columns=["threshold", "tuned", "fresh"])
