"""What a comparison of models comes to, in words."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import groupby

from cutline.analysis.comparison import Comparison
from cutline.analysis.label_result import LabelResult
from cutline.metrics.catalogue import CATALOGUE, COST, RECALL
from cutline.metrics.comparison.crossing import crossing, lead_at
from cutline.metrics.difference import Difference
from cutline.metrics.errors import quote, quote_all
from cutline.metrics.formatting import format_confidence, format_value
from cutline.metrics.metric import Metric
from cutline.metrics.model import Model
from cutline.metrics.multiclass.model import ClassModel
from cutline.metrics.multilabel.catalogue import LABEL_CATALOGUE

from .advice import Advice
from .planning import settling

HOW_TO_READ = (
    "Each difference is on the same cases. It is clear if its 95% interval leaves out 0. Where "
    "several pairs are compared, the intervals and p-values allow for that."
)
_MOST_CLASSES_NAMED = 5
_DEPENDS = "No model is better on every count."
_AT_THE_TOP = "is better than {} at the top of the ranking, by average precision"
_F1S = "macro_f1", "micro_f1"
_POOLED = "is better than {} with every decision counting equally, by micro F1"
_AS_THEY_STAND = "is better than {} at these thresholds, by macro F1"
_CHEAPER = "clearly costs less than {}, as they are used here"
_EQUALLY = "is better than {} with every class counting equally, by macro F1"


def winner(difference: Difference) -> str | None:
    """Return the better model's name, if this data shows which it is."""
    if not difference.is_clear or not difference.difference or difference.kind is None:
        return None
    a_wins = (difference.difference > 0) == difference.kind.higher_is_better
    return difference.a if a_wins else difference.b


def judgement(difference: Difference) -> str:
    """Say whether `a` is better or worse than `b`."""
    if difference.difference is None:
        return f"undefined: {difference.reason}"
    if difference.p is None:
        return "no test is possible"
    better = winner(difference)
    if better is None:
        return "this data cannot tell them apart"
    return "better" if better == difference.a else "worse"


def verdict(comparison: Comparison) -> list[str]:
    """Return which model to use, then whatever qualifies that."""
    models = comparison.models if comparison.has_curves else [r.model for r in comparison.in_play]
    if len(models) < 2:
        return ["Fewer than two models meet the limits, so there is nothing to compare."]
    opening, *ranking = verdict_on(models, comparison.differences)
    for area in comparison.in_play[0].parameters.partial_areas[1:] if comparison.in_play else ():
        ranking += _on_part(models, comparison.differences, area)
    if len(comparison.assessed) < 2 or not comparison.has_curves:
        return [opening, *ranking]
    best, here = _at_the_thresholds(comparison)
    if here and comparison.is_at_goal:
        opening = f"For your goal, use {quote(best)}." if best else "No clear choice for your goal."
        return [opening, here, *(said for said in ranking if "as they are used here" not in said)]
    leader = max(models, key=lambda model: model.roc_auc.value or 0).name
    if best and (opening == _DEPENDS or (best != leader and opening.startswith("Use"))):
        return [f"At this workload, use {quote(best)}.", here, *ranking]
    if opening == _DEPENDS:
        opening = f"{quote(leader)} has the highest ROC AUC, but is not better everywhere."
    return [opening, *ranking, *filter(None, [here])]


def _on_part(models: Sequence[Model], found: Sequence[Difference], area: Metric) -> list[str]:
    """Say which model is better by a partial AUC."""
    values = {model.name: model.metric(area).value for model in models}
    if None in values.values():
        return []
    names = sorted(values, key=lambda name: -(values[name] or 0))
    first, second = (format_value(area, values[name]) for name in names[:2])
    task = f"by {area.in_sentence}: {first} against {'at most ' if names[2:] else ''}{second}"
    return _choice(names, found, area.key, task, [], partial(settling, model=models[0]))[1:]


def _at_the_thresholds(comparison: Comparison) -> tuple[str | None, str]:
    """Return the model that is clearly best where they are compared, and by how much it leads."""
    result, found = comparison.in_play[0], comparison.differences
    words = result.parameters.words
    if (metric := comparison.deciding_metric) is None:
        return None, ""
    values = {each.model.name: each.metric(metric).value or 0 for each in comparison.assessed}
    first, second, *_ = sorted(values, key=values.__getitem__, reverse=metric.higher_is_better)
    pairs = (each for each in found if each.metric == metric.key)
    gap = next(each for each in pairs if {each.a, each.b} == {first, second})
    if gap.difference is None:
        return None, ""
    way = (1 if gap.a == first else -1) * (1 if metric.higher_is_better else -1)
    ends = sorted(way * end for end in (gap.low_adjusted, gap.high_adjusted) if end is not None)
    if metric == COST:
        se = (ends[1] - ends[0]) / 4 if ends else None
        size, *shown = (words.rough_money(each, se) for each in (abs(gap.difference), *ends))
        lead = f"costs about {size}{words.per} less than {quote(second)}"
        lead = f"costs about the same as {quote(second)}" if size == words.money(0) else lead
    elif metric != RECALL:
        shown = [f"{end:z.3f}".replace("-", "−") for end in ends]
        lead = f"leads {quote(second)} by {abs(gap.difference):.3f} in {metric.in_sentence}"
    else:
        shown = [f"{100 * end:z.1f}".replace("-", "−") for end in ends]
        more = Advice(result).positives.counted(
            abs(gap.difference) * result.model.ranking.positives.total
        )
        size, _, noun = more.partition(" ")
        lead = (
            f"catches {size} more {noun} than {quote(second)}: its recall is "
            f"{100 * abs(gap.difference):.1f} points higher"
            if gap.difference
            else f"catches as many as {quote(second)}"
        )
    flagged = {round(each.before_reviews.flagged) for each in comparison.assessed}
    where = f"With each flagging {'about ' if len(flagged) > 1 else ''}{max(flagged):,}"
    where = "At each one's best threshold" if comparison.is_at_goal else where
    interval = f" (95% interval {' to '.join(shown)})" if shown else ""
    is_clear = all(best == first for best in _winners(first, found, metric.key).values())
    doubt = "" if gap.is_clear or not gap.difference else ", which may be luck"
    more = settling(gap, result.model) if comparison.is_at_goal else ""
    said = f"{where}, {quote(first)} {lead}{interval}{doubt}. {more}"
    return first if is_clear else None, said.strip()


def verdict_on(models: Sequence[Model], differences: Sequence[Difference]) -> list[str]:
    settle = partial(settling, model=models[0])
    if any(model.roc_auc.value is None for model in models):
        names = _by_lead([model.name for model in models], differences, "accuracy")
        doubts = _dissent(names[0], differences, "accuracy", "cost", _CHEAPER)
        return _choice(names, differences, "accuracy", "on accuracy", doubts, settle)
    ranked = sorted(models, key=lambda model: -(model.roc_auc.value or 0))
    names, areas = [model.name for model in ranked], [model.roc_auc.value for model in ranked]
    figures = _figures(CATALOGUE["roc_auc"], areas)
    doubts = [
        *_dissent(names[0], differences, "roc_auc", "average_precision", _AT_THE_TOP),
        *_crossing(ranked[0], ranked[1]),
        *_dissent(names[0], differences, "roc_auc", "cost", _CHEAPER),
    ]
    task = f"at ranking the cases{' by value' if ranked[0].ranking.is_gain else ''} {figures}"
    return _choice(names, differences, "roc_auc", task, doubts, settle)


def class_verdict(models: Sequence[ClassModel], differences: Sequence[Difference]) -> list[str]:
    accuracy = {model.name: model.matrix_metrics["accuracy"].value for model in models}
    names = sorted(accuracy, key=lambda name: -(accuracy[name] or 0))
    figures = _figures(CATALOGUE["accuracy"], [accuracy[name] for name in names])
    doubts = _dissent(names[0], differences, "accuracy", "macro_f1", _EQUALLY)
    settle = partial(settling, model=models[0].rightness, by_class=False)
    sentences = _choice(
        names, differences, "accuracy", f"over all the cases {figures}", doubts, settle
    )
    return [*sentences, *_better_in_parts(names, differences)]


def label_verdict(results: Sequence[LabelResult], differences: Sequence[Difference]) -> list[str]:
    """Return which model to use: by its ranking of each label, or else by macro F1."""
    has_areas = all(each.model.ranked for each in results)
    key, second = ("macro_roc_auc", "macro_average_precision") if has_areas else _F1S
    values = {each.name: each.metrics[key].value for each in results}
    names = sorted(values, key=lambda name: -(values[name] or 0))
    task = "at ranking the cases" if has_areas else "with every label counting equally"
    task += f" {_figures(LABEL_CATALOGUE[key], [values[name] for name in names])}"
    doubts = _dissent(names[0], differences, key, second, _AT_THE_TOP if has_areas else _POOLED)
    if has_areas:
        doubts += _dissent(names[0], differences, key, _F1S[0], _AS_THEY_STAND)
    settle = partial(settling, model=results[0].observed, by_class=False)
    sentences = _choice(names, differences, key, task, doubts, settle)
    return [*sentences, *_better_in_parts(names, differences)]


def _better_in_parts(names: Sequence[str], differences: Sequence[Difference]) -> list[str]:
    """Name the classes or labels on which another model beats the first."""
    sentences = []
    for other in names[1:]:
        pair = [
            d for d in differences if d.of_class is not None and {d.a, d.b} == {names[0], other}
        ]
        if won := [each.of_class for each in pair if winner(each) == other]:
            classes = quote_all(won, _MOST_CLASSES_NAMED)
            sentences.append(f"{quote(other)} is clearly better on {classes}.")
    return sentences


def _choice(
    names: Sequence[str],
    found: Sequence[Difference],
    key: str,
    task: str,
    doubts: Sequence[str],
    settle: Callable[[Difference], str],
) -> list[str]:
    """Say which model to use. `names` are the best first, and `doubts` point another way."""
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
    pairs = (each for each in found if each.metric == key and each.of_class is None)
    needed = next((settle(each) for each in pairs if {each.a, each.b} == {leader, *level[:1]}), "")
    return [
        _DEPENDS if doubts else opening,
        f"{reason} {needed}".strip(),
        *([worse] if level and beaten else []),
        *doubts,
    ]


def _winners(leader: str, found: Sequence[Difference], key: str) -> Mapping[str, str | None]:
    """Return, for each other model, which of it and the leader is clearly better."""
    pairs = (d for d in found if d.metric == key and d.of_class is None and leader in (d.a, d.b))
    return {each.b if each.a == leader else each.a: winner(each) for each in pairs}


def _figures(kind: Metric, values: Sequence[float | None]) -> str:
    first, second = (format_value(kind, value) for value in values[:2])
    return f"({kind.in_sentence} {first} against {'at most ' if values[2:] else ''}{second})"


def _by_lead(names: Sequence[str], found: Sequence[Difference], key: str) -> list[str]:
    behind = {d.b: d.difference or 0 for d in found if d.metric == key and d.a == names[0]}
    return sorted(names, key=lambda name: behind.get(name, 0))


def _dissent(leader: str, found: Sequence[Difference], main: str, key: str, how: str) -> list[str]:
    """Say where a second metric clearly tells another story than the `main` one."""
    told = _winners(leader, found, main)
    return [
        f"{quote(best)} {how.format(quote(leader if best == other else other))}."
        for other, best in _winners(leader, found, key).items()
        if best is not None and best != told.get(other)
    ]


def _crossing(a: Model, b: Model) -> list[str]:
    ahead, stretches = crossing(a, b), []
    for name, run in groupby(ahead, ahead.__getitem__):
        rates = list(run)
        most = 100 * max(abs(lead_at(a, b, rate)) for rate in rates)
        low, high = map(format_confidence, (rates[0], rates[-1]))
        where = f"from {low} to {high}" if rates[1:] else f"near {low}"
        stretches.append(
            f"{quote(name)} at false positive rates {where} (by up to {most:.0f} points)"
        )
    said = f"The ROC curves cross. Recall is clearly higher for {', and for '.join(stretches)}."
    return [said] if ahead else []
