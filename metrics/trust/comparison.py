"""Paired differences between models that scored the same rows."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from ..core.arrays import Bools, Floats, Ints
from ..errors import InputError
from ..model import Model
from ..uncertainty import influence
from ..uncertainty.intervals import LEVEL, around

MOST_MODELS = 10
SIGNIFICANT = 1 - LEVEL
_AREAS = {"roc_auc": influence.on_roc_auc, "average_precision": influence.on_average_precision}


@dataclass(frozen=True)
class Difference:
    """`a`'s metric minus `b`'s. `p_adjusted` allows for all the pairs compared on that metric."""

    a: str
    b: str
    metric: str
    difference: float | None
    low: float | None = None
    high: float | None = None
    p: float | None = None
    p_adjusted: float | None = None
    reason: str | None = None

    @property
    def is_clear(self) -> bool:
        return self.p_adjusted is not None and self.p_adjusted < SIGNIFICANT


def compare(*models: Model, thresholds: Sequence[float | None] | None = None) -> list[Difference]:
    """Every pair, on both areas and, at each model's threshold, on accuracy, recall and cost."""
    return [*compare_areas(models), *compare_at(models, thresholds or [None] * len(models))]


def compare_areas(models: Sequence[Model]) -> list[Difference]:
    _check(models)
    differences = []
    for key, effects_on in _AREAS.items():
        estimates = [model.metric(key) for model in models]
        effects = {
            index: effects_on(model.ranking, estimate.value)
            for index, (model, estimate) in enumerate(zip(models, estimates, strict=True))
            if estimate.value is not None
        }

        def error(a: int, b: int, key: str = key, effects: dict[int, Floats] = effects) -> _Test:
            gaps = effects[a] - effects[b]
            return models[a].uncertainty.standard_error(gaps, by_class=key == "roc_auc"), None

        differences += _pairs(models, [None] * len(models), key, error)
    return differences


def compare_at(models: Sequence[Model], thresholds: Sequence[float | None]) -> list[Difference]:
    _check(models)
    ranking, cost_model = models[0].ranking, models[0].cost_model
    uncertainty = models[0].uncertainty
    flags = [
        model.ranking.flags(model.threshold_in_force(threshold))
        for model, threshold in zip(models, thresholds, strict=True)
    ]

    def mcnemar(among: Bools) -> Callable[[int, int], _Test]:
        def test(a: int, b: int) -> _Test:
            wins = ((flags[a] == ranking.truth) * 1.0 - (flags[b] == ranking.truth)) * among
            total = float(np.sum(ranking.sample.amounts * among))
            se = uncertainty.standard_error(
                (wins - among * (wins @ ranking.sample.amounts) / total) / total
            )
            return se, uncertainty.exact_paired_p(wins)

        return test

    differences = [
        *_pairs(models, thresholds, "accuracy", mcnemar(np.ones_like(ranking.truth))),
        *_pairs(models, thresholds, "recall", mcnemar(ranking.truth)),
    ]
    if cost_model is None:
        return differences

    def cost(a: int, b: int) -> _Test:
        return uncertainty.standard_error(
            cost_model.of_rows(flags[a]) - cost_model.of_rows(flags[b])
        ), None

    priced = [model.with_costs(cost_model.costs) for model in models]
    return differences + _pairs(priced, thresholds, "cost", cost)


# A standard error, and an exact p-value if there is one.
_Test = tuple[float | None, float | None]


def _pairs(
    models: Sequence[Model],
    thresholds: Sequence[float | None],
    key: str,
    test: Callable[[int, int], _Test],
) -> list[Difference]:
    estimates = [model.metric(key, cut) for model, cut in zip(models, thresholds, strict=True)]
    found = []
    for a, b in combinations(range(len(models)), 2):
        names, first, second = (models[a].name, models[b].name), estimates[a], estimates[b]
        if first.value is None or second.value is None:
            found.append(Difference(*names, key, None, reason=first.reason or second.reason))
            continue
        gap = first.value - second.value
        se, p = test(a, b)
        if p is None and (se or gap == 0):
            p = math.erfc(abs(gap) / (se or 1) / math.sqrt(2))
        interval = around(gap, se)
        found.append(Difference(*names, key, gap, interval.low, interval.high, p))
    return _holm(found)


def _holm(differences: list[Difference]) -> list[Difference]:
    rising = sorted((each.p, index) for index, each in enumerate(differences) if each.p is not None)
    adjusted, floor = list(differences), 0.0
    for rank, (p, index) in enumerate(rising):
        floor = min(1.0, max(floor, p * (len(rising) - rank)))
        adjusted[index] = replace(differences[index], p_adjusted=floor)
    return adjusted


def _check(models: Sequence[Model]) -> None:
    if not 2 <= len(models) <= MOST_MODELS:
        raise InputError(f"Give 2 to {MOST_MODELS} models to compare.", option="score")
    for model in models[1:]:
        if part := models[0].ranking.sample.differs_in(model.ranking.sample):
            raise InputError(f"The models' {part} differ. Give the same rows in the same order.")


def disagreements(a: Model, b: Model, thresholds: Sequence[float]) -> Ints:
    """The rows that just one of the two flags, those that they rank furthest apart first."""
    flags = [model.ranking.flags(cut) for model, cut in zip((a, b), thresholds, strict=True)]
    rows = np.flatnonzero(flags[0] != flags[1])
    ranks = [model.ranking.from_each(model.ranking.scores[rows]).flagged for model in (a, b)]
    return rows[np.argsort(-np.abs(ranks[0] - ranks[1]), kind="stable")]
