"""A fitted scikit-learn classifier's scores on some cases, and where its own answers cut them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from cutline.metrics.core.arrays import Bools, Floats, Ints, complement, float32_as_written
from cutline.metrics.core.decimals import shortest_decimal
from cutline.metrics.core.labels import class_keys, find_class
from cutline.metrics.errors import InputError, Note, counted, quote, quote_all
from cutline.production.classifier import (
    classes_of,
    layers_of,
    multilabel_error,
    name_of,
    response_method,
)


def is_estimator(given: object) -> bool:
    return any(hasattr(type(given), name) for name in ("fit", "predict", "predict_proba"))


@contextmanager
def _scoring(name: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError(
            f"{quote(name)} cannot score these cases: {quote(error, 300)}. Give the estimator, "
            "then X with the columns that it was fitted on, then y."
        ) from error


def gives_labels(estimator: Any, features: Any) -> bool:
    """Return whether its answer for a case is a row of several labels."""
    with _scoring(name_of(estimator)):
        return not hasattr(estimator, "predict") or np.ndim(estimator.predict(features)) == 2


def scores_of_labels(estimator: Any, features: Any, name: str) -> tuple[Any, str]:
    """Return a multi-label estimator's column of scores for each label, and their method."""
    method = response_method(estimator, name)
    with _scoring(name):
        scores = getattr(estimator, method)(features)
    if isinstance(scores, list):
        # A label that had one value in training has one column.
        sides = zip(scores, estimator.classes_, strict=True)
        scores = np.transpose(
            [own @ (np.asarray(each) == 1).astype(own.dtype) for own, each in sides]
        )
    return scores, method


@dataclass(frozen=True)
class Scored:
    """An estimator's `scores`, with a row for each of the `classes`, and any `answers`."""

    estimator: Any
    name: str
    classes: list[str]
    scores: Floats
    method: str
    answers: Ints | None

    @classmethod
    def of(cls, estimator: Any, features: Any, called: object = None) -> "Scored":
        name = name_of(estimator) if called in (None, "") else str(called)
        classes = [str(each) for each in classes_of(estimator, name)]
        method = response_method(estimator, name)
        with _scoring(name):
            scores = np.asarray(getattr(estimator, method)(features))
            said = (
                np.asarray(estimator.predict(features)) if hasattr(estimator, "predict") else None
            )
        if said is not None and said.size > len(said):
            raise multilabel_error(name)
        if scores.ndim == 1:
            scores = np.column_stack([0 - scores, scores])
        scored = cls(estimator, name, classes, scores.T, method, _indices(said, classes))
        if scores.shape[1:] != (len(classes),) or _scores_pairs(scored):
            raise InputError(
                f"{quote(name)} does not give one score for each of its {len(classes)} classes. "
                "For an SVC, set decision_function_shape='ovr'."
            )
        return scored

    def index(self, name: str) -> int:
        keys = class_keys(self.classes)
        if (key := find_class(name, keys)) is None:
            raise InputError(
                f"{quote(self.name)} knows the classes {quote_all(self.classes, 12)}, and not "
                f"{quote(name)}. Use the labels as they were when it was fitted."
            )
        return keys.index(key)

    def of_class(self, name: str) -> Floats:
        return np.asarray(self.scores[self.index(name)])


def own_threshold(
    scored: Scored, of_class: str, low_is_positive: bool
) -> tuple[float | None, list[Note]]:
    """Return the cut on a class's scores that gives most of the estimator's answers.

    None leaves it to the default, which for a probability is 0.5.
    """
    usual = 0.0 if scored.method == "decision_function" else None
    side, scores = scored.index(of_class), scored.of_class(of_class)
    if len(scored.classes) > 2 or scored.answers is None or not np.isfinite(scores).all():
        return usual, []
    scores = float32_as_written(scores) if scores.dtype == np.float32 else scores.astype(float)
    sign, flagged = -1 if low_is_positive else 1, (scored.answers == side) != low_is_positive

    def differing(cut: float) -> int:
        return int(np.count_nonzero((sign * scores >= sign * cut) != flagged))

    # The answers only say between which two scores the cut lies, so a stated one comes first.
    found = 0 + sign * _closest_cut(sign * scores, flagged)
    cut = min([*_stated_cuts(scored, side), 0.5 if usual is None else usual, found], key=differing)
    notes = []
    if cases := differing(cut):
        message = (
            f"No threshold on the {scored.method} of {quote(scored.name)} gives the answers of "
            f"its predict. The nearest, {cut:g}, differs on {counted(cases, 'case')}."
        )
        notes.append(Note("predict_differs", message, warning=True))
    is_default = usual is None and cut == 0.5 and not low_is_positive
    return None if is_default else cut, notes


def _stated_cuts(scored: Scored, side: int) -> list[float]:
    """Return the threshold of a FixedThresholdClassifier or a tuned one, for either class."""
    for layer in layers_of(scored.estimator):
        own = getattr(layer, "best_threshold_", getattr(layer, "threshold", None))
        if isinstance(own, Real) and hasattr(layer, "response_method"):
            cut, is_margin = float(str(own)), scored.method == "decision_function"
            cuts = [cut, 0 - cut if is_margin else float(complement(np.array([cut]))[0])]
            positive = getattr(layer, "pos_label", None)
            is_own = side == 1 if positive is None else str(positive) == scored.classes[side]
            return cuts[:: 1 if is_own else -1] if is_margin or 0 <= cut <= 1 else []
    return []


def _closest_cut(scores: Floats, flagged: Bools) -> float:
    distinct, rank = np.unique(scores, return_inverse=True)
    # What each step up, past one more distinct score, adds to the disagreements.
    added = np.bincount(rank, weights=np.where(flagged, 1, -1))
    at = int(np.append(0, added.cumsum()).argmin())
    room = 0.01 * np.abs(distinct).max(initial=1)
    edges = [distinct[0] - room, *distinct, distinct[-1] + room]
    return shortest_decimal(edges[at], edges[at + 1])


def _indices(said: Any, classes: list[str]) -> Ints | None:
    """Return the answers' places among the classes, or None unless each is one of them."""
    if said is None or not said.size:
        return None
    names, which = np.unique(said.ravel().astype(str), return_inverse=True)
    keys = class_keys(classes)
    found = [find_class(str(name), keys) for name in names]
    return np.array([keys.index(key) for key in found if key])[which] if all(found) else None


def _scores_pairs(scored: Scored) -> bool:
    """Return whether it scores pairs of classes, which for three looks like a score for each."""
    if scored.method != "decision_function" or len(scored.classes) != 3:
        return False
    layers = list(layers_of(scored.estimator))
    is_set = getattr(layers[-1], "decision_function_shape", None) == "ovo"
    if scored.answers is None:
        return is_set
    # Whatever wraps it, the answers say how the scores are meant.
    winners = np.where(scored.scores > 0, [[0], [0], [1]], [[1], [2], [2]])
    by_votes = np.argmax([(winners == each).sum(axis=0) for each in range(3)], axis=0)
    as_pairs, as_classes = (
        np.count_nonzero(reading == scored.answers)
        for reading in (by_votes, scored.scores.argmax(axis=0))
    )
    return is_set if as_pairs == as_classes else bool(as_pairs > as_classes)
