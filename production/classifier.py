"""A saved analysis as a scikit-learn classifier."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from cutline.analysis.saved import SavedAnalysis
from cutline.analysis.saved_rule import saved_rule
from cutline.metrics.core.arrays import complement
from cutline.metrics.core.labels import class_key, same_class
from cutline.metrics.core.score import NOBODY
from cutline.metrics.decision.rule import DecisionRule
from cutline.metrics.errors import InputError, quote, quote_all

_METHODS = ("predict_proba", "decision_function")
_WRAPPED = ("best_estimator_", "final_estimator_", "estimator_", "estimator")
_BINARIZERS = ("label_binarizer_", "_label_binarizer")


def at_saved_threshold(
    estimator: Any, saved: SavedAnalysis, model: str | None = None, method: str | None = None
) -> Any:
    """Return the FixedThresholdClassifier that `cutline.classifier` gives."""
    from sklearn.frozen import FrozenEstimator  # noqa: PLC0415 - slow to import
    from sklearn.model_selection import FixedThresholdClassifier  # noqa: PLC0415

    from .frozen import FrozenAt64Bits  # noqa: PLC0415

    classes = classes_of(estimator, name := name_of(estimator))
    known = [each.model for each in saved.reference]
    if model is None and name not in known and len(known) > 1:
        message = f"The analysis has the models {quote_all(known)}. Say which this estimator is."
        raise InputError(message, option="model")
    spec = saved.spec.replace(model=model or (name if name in known else None))
    rule, reference = saved_rule(saved, spec)
    threshold, score = _one_cut(rule, len(classes)), rule.score
    method = _method(estimator, name, method, reference.in_unit_range)
    keys = [class_key(each) for each in classes]
    if (key := same_class(class_key(score.positive), keys)) is None:
        raise InputError(
            f"The analysis flags {quote(score.positive)}, but {quote(name)} knows "
            f"{quote_all(classes)}. Use the estimator whose scores were judged."
        )
    side, frozen = keys.index(key), FrozenEstimator(estimator)
    if threshold == NOBODY:
        frozen = FrozenAt64Bits(estimator)
    elif score.low_is_positive or score.kind == "one_minus":
        # The scores were the other class's, and a tie with the cut must fall as it does there.
        side, threshold = 1 - side, _lowest_passed(rule)
        frozen = FrozenAt64Bits(estimator)
    return FixedThresholdClassifier(
        frozen, threshold=threshold, pos_label=classes[side], response_method=method
    )


def _method(estimator: Any, name: str, wanted: str | None, in_unit_range: bool | None) -> str:
    """Return the method whose scores are on the scale that the threshold was chosen on."""
    if wanted is not None or in_unit_range is None:
        return response_method(estimator, name, wanted)
    if not hasattr(estimator, method := _METHODS[0 if in_unit_range else 1]):
        raise InputError(
            f"The threshold is for scores {'within' if in_unit_range else 'outside'} 0 to 1, but "
            f"{quote(name)} has no {method}. Use the estimator whose scores were judged, or name "
            "the method that gave them.",
            option="method",
        )
    return method


def _one_cut(rule: DecisionRule, classes: int) -> float:
    if rule.score.positive is None or classes > 2:
        lack = "decides between two classes only"
    elif not rule.score.has_numbers:
        lack = "needs a threshold, and this analysis has only predicted classes"
    elif rule.score.gain:
        lack = "applies a threshold to a score, and this analysis ranks the cases by value"
    elif rule.review_from is not None:
        lack = "has one threshold, and this analysis sends some cases for review"
    elif rule.score.low_is_positive and rule.score.kind != "score":
        lack = "cannot reverse scores that were already converted from the other class"
    else:
        return rule.threshold
    raise InputError(f"A FixedThresholdClassifier {lack}. Use cutline apply instead.")


def _lowest_passed(rule: DecisionRule) -> float:
    """Return the lowest score of the other class at which a case is not flagged."""
    threshold = rule.threshold
    if rule.score.low_is_positive:
        return math.nextafter(threshold, math.inf)
    flagged, passed = -1.0, 2.0
    while flagged < (middle := (flagged + passed) / 2) < passed:
        is_flagged = complement(np.array([middle]))[0] >= threshold
        flagged, passed = (middle, passed) if is_flagged else (flagged, middle)
    return passed


def name_of(estimator: Any) -> str:
    """Return the name of the estimator's class, or of a pipeline's last step."""
    steps = getattr(estimator, "steps", None)
    return name_of(steps[-1][1]) if steps else type(estimator).__name__


def layers_of(estimator: Any) -> Iterator[Any]:
    """Yield the estimator, and each one inside it that its answers come from."""
    yield estimator
    # Its own attributes, since a wrapper may pass on those of what it wraps.
    own = getattr(estimator, "__dict__", {})
    inner = [own[name] for name in _WRAPPED if own.get(name) is not None]
    if inner := inner or [step for _, step in own.get("steps", ())[-1:]]:
        yield from layers_of(inner[0])


def multilabel_error(name: str) -> InputError:
    return InputError(
        f"{quote(name)} was fitted on several targets or labels. Show it with a y that has a "
        "column of 0 and 1 for each label, and put its thresholds to work with cutline apply."
    )


def _is_multilabel(estimator: Any) -> bool:
    """Return whether it was fitted on several labels, which its classes_ then number."""
    binarizers = (getattr(estimator, name, None) for name in _BINARIZERS)
    return any(getattr(each, "y_type_", "") == "multilabel-indicator" for each in binarizers)


def classes_of(estimator: Any, name: str) -> list[Any]:
    from sklearn.base import BaseEstimator, is_classifier  # noqa: PLC0415 - slow to import

    if (classes := getattr(estimator, "classes_", None)) is None:
        if isinstance(estimator, BaseEstimator) and is_classifier(estimator):
            raise InputError(f"{quote(name)} has not been fitted. Call its fit method first.")
        raise InputError(
            f"{quote(name)} has no classes_, so it is not a fitted classifier. Compute its scores "
            "yourself, and pass them with the true labels."
        )
    if np.ndim(classes[0]) or any(map(_is_multilabel, layers_of(estimator))):
        raise multilabel_error(name)
    if len(classes) < 2:
        raise InputError(f"{quote(name)} was fitted on one class. Fit it on two or more.")
    return list(classes)


def response_method(estimator: Any, name: str, wanted: str | None = None) -> str:
    for method in _METHODS:
        if hasattr(estimator, method) and wanted in (None, method):
            return method
    if wanted is not None:
        message = f"{quote(name)} has no {quote(wanted)}. Choose from {quote_all(_METHODS)}."
        raise InputError(message, option="method")
    raise InputError(
        f"{quote(name)} gives no scores: it has neither predict_proba nor decision_function. "
        "Fit one that has, as with voting='soft', or judge its answers alone with "
        "cutline.show(y, estimator.predict(X))."
    )
