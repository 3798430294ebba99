"""Paired differences between models that scored the same rows."""

from collections.abc import Callable, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from cutline.metrics.catalogue import ACCURACY, AVERAGE_PRECISION, COST, RECALL, ROC_AUC
from cutline.metrics.core.arrays import Bools, Floats, Ints
from cutline.metrics.core.display import Records
from cutline.metrics.core.threads import parallel_map
from cutline.metrics.decision.assessment import Assessment
from cutline.metrics.difference import Difference, adjusted, check_number, with_test
from cutline.metrics.errors import InputError
from cutline.metrics.metric import Area, CountMetric, Metric
from cutline.metrics.model import Model
from cutline.metrics.multiclass.model import ClassModel

from .multiclass import compare_classes

# A standard error, and McNemar's p-value if there is one.
_Test = tuple[float | None, float | None]


def compare(
    *models: Model | ClassModel,
    thresholds: ArrayLike | Sequence[float | None] | None = None,
    areas: Sequence[Area] = (),
) -> list[Difference]:
    """Compare each pair of models on both areas, and on accuracy, recall and cost at thresholds.

    `thresholds` is one for all the models, or one for each. A model is priced with its own
    costs, or with the first that are given if it has none. `areas` are further ones, such as a
    partial AUC. Models of many classes are compared on accuracy, macro F1 and each class's F1.
    """
    binary = [model for model in models if isinstance(model, Model)]
    many = [model for model in models if isinstance(model, ClassModel)]
    if len(models) not in (len(binary), len(many)):
        raise InputError(
            "Give models that all come from evaluate, or all from evaluate_classes, each as an "
            "argument of its own."
        )
    if many and thresholds is not None:
        raise InputError("Models of many classes are compared without thresholds. Leave them out.")
    if many:
        return Records(compare_classes(many))
    ranked, cuts = compare_areas(binary, areas), _one_each(thresholds, len(binary))
    first = next((model.cost_model for model in binary if model.cost_model), None)
    priced = [m.with_costs(first.costs) if first and not m.cost_model else m for m in binary]
    return Records([*ranked, *compare_rules([*map(Assessment.at, priced, cuts)])])


def _one_each(thresholds: object, models: int) -> list[float | None]:
    given = np.asarray(thresholds, object)
    refusal = InputError(
        f"Give one number as the threshold, or one for each of the {models} models.",
        option="threshold",
    )
    if given.shape not in ((), (0,), (models,)):
        raise refusal
    try:
        cuts = [None if cut is None else float(cut) for cut in given.flat] or [None]
    except (TypeError, ValueError):
        raise refusal from None
    return cuts * (models // len(cuts))


def compare_areas(models: Sequence[Model], more: Sequence[Area] = ()) -> list[Difference]:
    _check(models)
    uncertainty = models[0].uncertainty
    widening = uncertainty.widening(models[0].ranking.truth)

    def on_area(metric: Area) -> list[Difference]:
        def effects_of(model: Model) -> Floats:
            area = model.metric(metric).value
            return np.empty(0) if area is None else metric.influence(model.ranking, area)

        def test(a: int, b: int) -> _Test:
            se = uncertainty.standard_error(
                effects[a] - effects[b], by_class=metric.ignores_prevalence
            )
            return se and se * widening, None

        effects = parallel_map(effects_of, models, len(models[0].ranking.scores))
        return _pairs([*map(Assessment.at, models)], metric, test)

    return [each for area in (ROC_AUC, AVERAGE_PRECISION, *more) for each in on_area(area)]


def compare_rules(assessed: Sequence[Assessment], aim: Metric = COST) -> list[Difference]:
    """Compare each pair of rules on accuracy, recall, any cost, and what they `aim` for."""
    _check([each.model for each in assessed])
    ranking, uncertainty = assessed[0].model.ranking, assessed[0].model.uncertainty
    rights = [(each.acted_on == ranking.truth).view(np.int8) for each in assessed]

    def mcnemar(among: Bools) -> Callable[[int, int], _Test]:
        total = float(np.sum(ranking.sample.amounts, where=among))

        def test(a: int, b: int) -> _Test:
            wins = (rights[a] - rights[b]) * among
            lead = np.einsum("i,i", wins, ranking.sample.amounts) / total
            se = uncertainty.standard_error(wins - among * lead)
            return se and se / total, uncertainty.paired_p(wins)

        return test

    def cost(a: int, b: int) -> _Test:
        return uncertainty.standard_error(assessed[a].row_costs - assessed[b].row_costs), None

    def on_aim(metric: CountMetric) -> list[Difference]:
        effects = [_influence(metric, each) for each in assessed]
        widening = uncertainty.widening(ranking.truth)

        def test(a: int, b: int) -> _Test:
            se = uncertainty.standard_error(effects[a] - effects[b])
            return se and se * widening, None

        return _pairs(assessed, metric, test)

    return [
        *_pairs(assessed, ACCURACY, mcnemar(np.ones_like(ranking.truth))),
        *_pairs(assessed, RECALL, mcnemar(ranking.truth)),
        *(_pairs(assessed, COST, cost) if assessed[0].model.cost_model else []),
        *(on_aim(aim) if isinstance(aim, CountMetric) and aim is not RECALL else []),
    ]


def _influence(metric: CountMetric, assessed: Assessment) -> Floats:
    """Return how much one more case of each row would move a metric of the counts."""
    cell = 2 * ~assessed.acted_on + ~assessed.model.ranking.truth
    return np.asarray(metric.slopes(assessed.counts)[cell])


def _pairs(
    assessed: Sequence[Assessment], metric: Metric, test: Callable[[int, int], _Test]
) -> list[Difference]:
    models = [each.model for each in assessed]
    estimates = [each.metric(metric) for each in assessed]

    def difference(pair: tuple[int, int]) -> Difference:
        a, b = pair
        names, first, second = (models[a].name, models[b].name), estimates[a], estimates[b]
        if first.value is None or second.value is None:
            reason = first.reason or second.reason
            return Difference(metric.key, a=names[0], b=names[1], reason=reason, kind=metric)
        return with_test(*names, metric, first.value - second.value, *test(a, b))

    pairs = combinations(range(len(models)), 2)
    doing = f"{metric.name}, pairs of models"
    return adjusted(parallel_map(difference, pairs, len(models[0].ranking.scores), doing))


def _check(models: Sequence[Model]) -> None:
    check_number(models)
    for model in models[1:]:
        if part := models[0].ranking.sample.differs_in(model.ranking.sample):
            raise InputError(f"The models' {part} differ. Give the same rows in the same order.")


def disagreements(a: Assessment, b: Assessment) -> Ints:
    """Return the rows that two rules treat differently, those ranked furthest apart first."""
    rows = np.flatnonzero((a.flagged != b.flagged) | (a.reviewed != b.reviewed))
    rankings = a.model.ranking, b.model.ranking
    ranks = [ranking.from_each(ranking.scores[rows]).flagged for ranking in rankings]
    return rows[np.argsort(-np.abs(ranks[0] - ranks[1]), kind="stable")]
