"""What a comparison of models comes to, in words."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from ..catalogue import CATALOGUE
from ..errors import quote, quote_all
from ..model import Model
from ..trust.comparison import Difference
from .number_formats import format_percent, format_value


def winner(difference: Difference) -> str | None:
    """The better model's name, if this data shows which it is."""
    if not difference.is_clear or not difference.difference:
        return None
    a_is_higher = difference.difference > 0
    return (
        difference.a
        if a_is_higher == CATALOGUE[difference.metric].higher_is_better
        else difference.b
    )


def judgement(difference: Difference) -> str:
    """Of `a`, against `b`."""
    if difference.difference is None:
        return f"undefined: {difference.reason}"
    if difference.p is None:
        return "no test is possible"
    better = winner(difference)
    if better is None:
        return "this data cannot tell them apart"
    return "better" if better == difference.a else "worse"


def verdict(models: Sequence[Model], differences: Sequence[Difference]) -> list[str]:
    """The answer first, then whatever qualifies it."""
    has_curves = all(model.roc_auc.value is not None for model in models)
    metric = CATALOGUE["roc_auc" if has_curves else "accuracy"]
    leader, *others = sorted(models, key=lambda model: -(model.metric(metric.key).value or 0))
    if not has_curves:
        leader, *others = _by_wins(models, differences, metric.key)

    def against(other: Model, key: str) -> Difference:
        names = {leader.name, other.name}
        return next(d for d in differences if d.metric == key and {d.a, d.b} == names)

    beaten = [m.name for m in others if winner(against(m, metric.key)) == leader.name]
    level = [m.name for m in others if m.name not in beaten]
    figures = ""
    if has_curves:
        values = [format_value(metric, model.roc_auc.value) for model in (leader, others[0])]
        figures = f" (ROC AUC {values[0]} against {'at most ' * (len(others) > 1)}{values[1]})"
    task = "at ranking the cases" if has_curves else "on accuracy"
    if not level:
        opening = f"{quote(leader.name)} is better than {quote_all(beaten)} {task}{figures}."
    else:
        pair = f"{quote(leader.name)} and {quote_all(level)}"
        opening = f"This data cannot tell {pair} apart {task}{figures}."
    sentences = [opening]
    if level and beaten:
        sentences.append(f"{quote_all(beaten)} {'is' if len(beaten) == 1 else 'are'} worse.")
    if has_curves:
        for other in others:
            sentences += _dissent(leader, other, against(other, "average_precision"), beaten)
        sentences += crossing(leader, others[0])
    return sentences


def _by_wins(models: Sequence[Model], differences: Sequence[Difference], key: str) -> list[Model]:
    first = models[0].name
    behind = {d.b: d.difference or 0 for d in differences if d.metric == key and d.a == first}
    return sorted(models, key=lambda model: behind.get(model.name, 0))


def _dissent(leader: Model, other: Model, precision: Difference, beaten: list[str]) -> list[str]:
    """Where the precision-recall curve tells another story than the ROC curve."""
    best = max(leader, other, key=lambda model: model.average_precision.value or 0)
    is_beaten = other.name in beaten
    if precision.is_clear and (best is other or not is_beaten):
        strength = "is better"
    elif best is other and is_beaten:
        strength = "is ahead, though within the noise,"
    else:
        return []
    low, high = (
        format_value(CATALOGUE[precision.metric], value)
        for value in sorted(model.average_precision.value or 0 for model in (leader, other))
    )
    return [
        f"ROC and PR disagree: {quote(best.name)} {strength} at the top of the ranking (average "
        f"precision {high} against {low} for {quote((other if best is leader else leader).name)})."
    ]


def crossing(a: Model, b: Model) -> list[str]:
    """Where each model catches more, if each does so somewhere by more than noise."""
    rates = np.union1d(np.geomspace(0.001, 0.1, 41), np.arange(10, 100) / 100)
    first, second = (np.interp(rates, c.x, c.y) for c in (a.roc_curve(), b.roc_curve()))
    positives = a.uncertainty.effective_size(a.ranking.truth)
    noise = np.sqrt((first * (1 - first) + second * (1 - second)) / positives)
    lead = np.sign(first - second) * (np.abs(first - second) > np.maximum(noise, 2 / positives))
    if lead.min() >= 0 or lead.max() <= 0:
        return []
    stretches = []
    for way, run in groupby(np.flatnonzero(lead), key=lambda index: lead[index]):
        places = list(run)
        start, end = (format_percent(rates[index]) for index in (places[0], places[-1]))
        where = f"from {start} to {end}" if start != end else f"near {start}"
        stretches.append(f"{quote((a if way > 0 else b).name)} {where}")
    return [
        "The curves cross. By the share of negatives flagged, the model that catches more is "
        f"{', then '.join(stretches)}."
    ]
