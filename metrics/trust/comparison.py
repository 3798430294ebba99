"""Paired differences between models that scored the same rows."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from ..core.arrays import Bools, Floats, Ints
from ..core.ranking import Ranking
from ..core.threads import side_by_side
from ..errors import InputError
from ..model import Model
from ..uncertainty import influence
from ..uncertainty.intervals import LEVEL, around
from ..uncertainty.multiple import holm

MOST_MODELS = 10
SIGNIFICANT = 1 - LEVEL
_Influence = Callable[[Ranking, float], Floats]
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

        def effects_of(model: Model, key: str = key, on: _Influence = effects_on) -> Floats:
            area = model.metric(key).value
            return np.empty(0) if area is None else on(model.ranking, area)

        effects = side_by_side(effects_of, models, len(models[0].ranking.scores))

        def error(a: int, b: int, key: str = key, effects: list[Floats] = effects) -> _Test:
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

    rights = [(flagged == ranking.truth).view(np.int8) for flagged in flags]

    def mcnemar(among: Bools) -> Callable[[int, int], _Test]:
        total = float(np.sum(ranking.sample.amounts, where=among))

        def test(a: int, b: int) -> _Test:
            wins = (rights[a] - rights[b]) * among
            lead = np.einsum("i,i", wins, ranking.sample.amounts) / total
            se = uncertainty.standard_error(wins - among * lead)
            return se and se / total, uncertainty.exact_paired_p(wins)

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

    def difference(pair: tuple[int, int]) -> Difference:
        a, b = pair
        names, first, second = (models[a].name, models[b].name), estimates[a], estimates[b]
        if first.value is None or second.value is None:
            return Difference(*names, key, None, reason=first.reason or second.reason)
        gap = first.value - second.value
        se, p = test(a, b)
        if p is None and (se or gap == 0):
            p = math.erfc(abs(gap) / (se or 1) / math.sqrt(2))
        interval = around(gap, se)
        return Difference(*names, key, gap, interval.low, interval.high, p)

    pairs = combinations(range(len(models)), 2)
    return _holm(side_by_side(difference, pairs, len(models[0].ranking.scores)))


def _holm(differences: list[Difference]) -> list[Difference]:
    adjusted = holm([each.p for each in differences])
    return [replace(each, p_adjusted=p) for each, p in zip(differences, adjusted, strict=True)]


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
