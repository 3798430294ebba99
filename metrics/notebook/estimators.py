"""A fitted scikit-learn classifier's scores on some cases."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core.arrays import Floats
from ..core.labels import class_keys, find_class
from ..core.thresholds import shortest_decimal
from ..errors import InputError, quote, quote_all
from ..production.classifier import classes_of, name_of, response_method


def is_estimator(given: object) -> bool:
    return any(hasattr(type(given), name) for name in ("fit", "predict", "predict_proba"))


def own_threshold(estimator: Any, features: Any, scored: "Scored", of_class: str) -> float | None:
    """Return the cut on a class's scores at which an estimator decides, if that is not 0.5."""
    usual = 0.0 if scored.method == "decision_function" else None
    own = getattr(estimator, "best_threshold_", getattr(estimator, "threshold", None))
    if not isinstance(own, float) or len(scored.classes) != 2:
        return usual
    # Its threshold may be for the other class, or for another method.
    scores, answers = scored.of_class(of_class), np.asarray(estimator.predict(features)).astype(str)
    says_so = answers == answers[scores.argmax()]
    if says_so.all() or np.array_equal(says_so, scores >= own):
        return float(own)
    return shortest_decimal(scores[~says_so].max(), scores[says_so].min())


@dataclass(frozen=True)
class Scored:
    """`scores` has a row for each of the `classes`."""

    name: str
    classes: list[str]
    scores: Floats
    method: str

    @classmethod
    def of(cls, estimator: Any, features: Any, name: str | None = None) -> "Scored":
        name = name or name_of(estimator)
        classes = [str(each) for each in classes_of(estimator, name)]
        method = response_method(estimator, name)
        try:
            scores = np.asarray(getattr(estimator, method)(features))
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise InputError(
                f"{quote(name)} cannot score these cases: {quote(error, 300)}. Give the estimator, "
                "then X with the columns that it was fitted on, then y."
            ) from error
        if scores.ndim == 1:
            scores = np.column_stack([0 - scores, scores])
        if scores.shape[1] != len(classes) or _scores_pairs(estimator, method, classes):
            raise InputError(
                f"{quote(name)} does not give one score for each of its {len(classes)} classes. "
                "For an SVC, set decision_function_shape='ovr'."
            )
        return cls(name, classes, scores.T, method)

    def of_class(self, name: str) -> Floats:
        keys = class_keys(self.classes)
        if (key := find_class(name, keys)) is None:
            raise InputError(
                f"{quote(self.name)} knows the classes {quote_all(self.classes, 12)}, and not "
                f"{quote(name)}. Use the labels as they were when it was fitted."
            )
        return np.asarray(self.scores[keys.index(key)])


def _scores_pairs(estimator: Any, method: str, classes: list[str]) -> bool:
    """With three classes, one score for each pair looks like one for each class."""
    estimator = getattr(estimator, "best_estimator_", estimator)
    settings = estimator.get_params() if hasattr(estimator, "get_params") else {}
    shapes = [value for name, value in settings.items() if name.endswith("decision_function_shape")]
    return method == "decision_function" and len(classes) > 2 and "ovo" in shapes
