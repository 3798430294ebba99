"""Each fold of a cross-validation, judged at a threshold that the other folds chose."""

from dataclasses import dataclass

import numpy as np

from ..core.levels import Levels
from ..core.threads import side_by_side
from ..decision import Decision, Goal
from ..errors import InputError
from ..model import Model


@dataclass(frozen=True)
class Fold:
    """It has a `reason` instead of a `threshold` if the other folds cannot keep the limits."""

    value: str
    model: Model
    threshold: float | None
    reason: str | None = None


def cross_validate(model: Model, folds: Levels, goal: Goal | float) -> list[Fold]:
    """`goal` may instead be one threshold for them all."""

    def judged(code: int) -> Fold:
        is_own = folds.codes == code
        name, own = folds.names[code], model.among(np.flatnonzero(is_own))
        own.name = f"Fold {name}" if name.isdigit() else name
        if not isinstance(goal, Goal):
            return Fold(name, own, goal)
        try:
            return Fold(name, own, Decision(model.among(np.flatnonzero(~is_own)), goal).threshold)
        except InputError as error:
            return Fold(name, own, None, error.cause)

    return side_by_side(judged, range(len(folds.names)), len(folds.codes))
