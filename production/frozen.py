"""A frozen estimator whose scores are the very numbers that a file of them is read as."""

from functools import wraps
from typing import Any

import numpy as np
from sklearn.frozen import FrozenEstimator

from cutline.metrics.core.arrays import float32_as_written


class FrozenAt64Bits(FrozenEstimator):  # type: ignore[misc]
    """A frozen estimator that gives 64-bit scores.

    Beside 32-bit scores, NumPy would round a threshold just past a tie back onto it.
    """

    def __getattr__(self, name: str) -> Any:
        found = super().__getattr__(name)
        if name not in ("predict_proba", "decision_function"):
            return found

        @wraps(found)
        def score(*arguments: Any, **keywords: Any) -> Any:
            scores = np.asarray(found(*arguments, **keywords))
            return float32_as_written(scores) if scores.dtype == np.float32 else scores

        return score
