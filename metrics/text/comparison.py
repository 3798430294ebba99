"""What a comparison of models comes to, in words."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from ..catalogue import CATALOGUE
from ..core.definitions import Metric
from ..errors import quote, quote_all
from ..model import Model
from ..multiclass import CLASS_CATALOGUE, ClassModel
from ..trust.crossing import crossing
from ..trust.difference import Difference
from .number_formats import format_confidence, format_value

KINDS: dict[str, Metric] = CLASS_CATALOGUE | CATALOGUE
HOW_TO_READ = (
    "Each difference is on the same cases. It is clear if its 95% interval leaves out 0. Where "
    "several pairs are compared, the intervals and p-values allow for that."
)
_MOST_CLASSES_NAMED = 5
_AT_THE_TOP = "is better than {} at the top of the ranking, by average precision"
_CHEAPER = "clearly costs less than {}, as they are used here"
_EQUALLY = "is better than {} with every class counting equally, by macro F1"


def winner(difference: Difference) -> str | None:
    """The better model's name, if this data shows which it is."""
    if not difference.is_clear or not difference.difference:
        return None
    a_wins = (difference.difference > 0) == KINDS[difference.metric].higher_is_better
    return difference.a if a_wins else difference.b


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
    """Which model to use, then whatever qualifies that."""
    if any(model.roc_auc.value is None for model in models):
        names = _by_lead([model.name for model in models], differences, "accuracy")
        doubts = _dissent(names[0], differences, "accuracy", "cost", _CHEAPER)
        return _choice(names, differences, "accuracy", "on accuracy", doubts)
    ranked = sorted(models, key=lambda model: -(model.roc_auc.value or 0))
    names, areas = [model.name for model in ranked], [model.roc_auc.value for model in ranked]
    figures = _figures(CATALOGUE["roc_auc"], areas)
    doubts = [
        *_dissent(names[0], differences, "roc_auc", "average_precision", _AT_THE_TOP),
        *_crossing(ranked[0], ranked[1]),
        *_dissent(names[0], differences, "roc_auc", "cost", _CHEAPER),
    ]
    return _choice(names, differences, "roc_auc", f"at ranking the cases {figures}", doubts)


def class_verdict(models: Sequence[ClassModel], differences: Sequence[Difference]) -> list[str]:
    accuracy = {model.name: model.matrix_metrics["accuracy"].value for model in models}
    names = sorted(accuracy, key=lambda name: -(accuracy[name] or 0))
    figures = _figures(CATALOGUE["accuracy"], [accuracy[name] for name in names])
    doubts = _dissent(names[0], differences, "accuracy", "macro_f1", _EQUALLY)
    sentences = _choice(names, differences, "accuracy", f"over all the cases {figures}", doubts)
    for other in names[1:]:
        pair = [
            d for d in differences if d.of_class is not None and {d.a, d.b} == {names[0], other}
        ]
        if won := [each.of_class for each in pair if winner(each) == other]:
            classes = quote_all(won, _MOST_CLASSES_NAMED)
            sentences.append(f"{quote(other)} is clearly better on {classes}.")
    return sentences


def _choice(
    names: Sequence[str], found: Sequence[Difference], key: str, task: str, doubts: Sequence[str]
) -> list[str]:
    """`names` are the best first. `doubts` are clear findings that point another way."""
    leader, *others = names
    winners = _winners(leader, found, key)
    beaten = [name for name in others if winners.get(name) == leader]
    level = [name for name in others if name not in beaten]
    opening = "No clear choice." if level else f"Use {quote(leader)}."
    reason = (
        f"This data cannot tell {quote(leader)} from any of {quote_all(level)} {task}."
        if level[1:]
        else f"This data cannot tell {quote(leader)} and {quote_all(level)} apart {task}."
        if level
        else f"{quote(leader)} is better than {quote_all(beaten)} {task}."
    )
    worse = f"{quote_all(beaten)} {'is' if len(beaten) == 1 else 'are'} worse."
    return [
        "Which to use depends on what you need." if doubts else opening,
        reason,
        *[worse] * bool(level and beaten),
        *doubts,
    ]


def _winners(leader: str, found: Sequence[Difference], key: str) -> Mapping[str, str | None]:
    """For each other model, which of it and the leader is clearly better."""
    pairs = (d for d in found if d.metric == key and d.of_class is None and leader in (d.a, d.b))
    return {each.b if each.a == leader else each.a: winner(each) for each in pairs}


def _figures(kind: Metric, values: Sequence[float | None]) -> str:
    first, second = (format_value(kind, value) for value in values[:2])
    name = kind.name if kind.name.isupper() else kind.name.lower()
    return f"({name} {first} against {'at most ' * (len(values) > 2)}{second})"


def _by_lead(names: Sequence[str], found: Sequence[Difference], key: str) -> list[str]:
    behind = {d.b: d.difference or 0 for d in found if d.metric == key and d.a == names[0]}
    return sorted(names, key=lambda name: behind.get(name, 0))


def _dissent(leader: str, found: Sequence[Difference], main: str, key: str, how: str) -> list[str]:
    """Where a second metric clearly tells another story than the `main` one."""
    told = _winners(leader, found, main)
    return [
        f"{quote(best)} {how.format(quote(leader if best == other else other))}."
        for other, best in _winners(leader, found, key).items()
        if best is not None and best != told.get(other)
    ]


def _crossing(a: Model, b: Model) -> list[str]:
    ahead, stretches = crossing(a, b), []
    for name, run in groupby(ahead, ahead.__getitem__):
        rates = [format_confidence(rate) for rate in run]
        where = f"from {rates[0]} to {rates[-1]}" if len(rates) > 1 else f"near {rates[0]}"
        stretches.append(f"{quote(name)} {where}")
    return [
        "The curves cross. By the share of negatives flagged, the model that clearly catches more "
        f"is {', then '.join(stretches)}."
    ] * bool(ahead)
