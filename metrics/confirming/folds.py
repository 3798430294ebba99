"""Each fold of a cross-validation, judged by a rule that the other folds chose."""

from dataclasses import dataclass, replace

import numpy as np

from cutline.metrics.core.levels import Levels
from cutline.metrics.core.threads import parallel_map
from cutline.metrics.decision.assessment import Assessment
from cutline.metrics.decision.decision import Decision
from cutline.metrics.decision.goal import Goal
from cutline.metrics.errors import InputError
from cutline.metrics.model import Model


@dataclass(frozen=True)
class Fold:
    """One fold's `assessment`, or a `reason` if the other folds cannot keep the limits."""

    value: str
    model: Model
    assessment: Assessment | None
    reason: str | None = None


def cross_validate(whole: Assessment, folds: Levels, goal: Goal | None) -> list[Fold]:
    """Assess each fold under the rule that the other folds choose.

    The `goal`'s capacities are for all the cases. Without one, every fold gets the same rule.
    """

    def judged(code: int) -> Fold:
        is_own = folds.codes == code
        name, own = folds.names[code], whole.among(np.flatnonzero(is_own))
        own.model.name = f"Fold {name}" if name.isdigit() else name
        if goal is None:
            return Fold(name, own.model, own)
        others = whole.model.among(np.flatnonzero(~is_own))
        try:
            best = Decision(
                others, goal.for_share(others.ranking.total / whole.model.ranking.total)
            )
        except InputError as error:
            return Fold(name, own.model, None, error.cause)
        return Fold(name, own.model, replace(own, rule=own.rule.at(*best.rule.cuts)))

    return parallel_map(judged, range(len(folds.names)), len(folds.codes), "Folds")
