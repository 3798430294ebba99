"""Which model is better, and whether the data can tell."""

from collections.abc import Iterator
from dataclasses import replace

from cutline.analysis.comparison import ClassComparison, Comparison
from cutline.analysis.results import Results
from cutline.metrics.decision.wording import after_reviews
from cutline.present import figures
from cutline.present.blocks import (
    Blocks,
    Caption,
    Columns,
    Details,
    Figure,
    Section,
    Slot,
    Tiles,
    joined,
)
from cutline.present.text import tables, tiles
from cutline.present.text.comparison import HOW_TO_READ, class_verdict, verdict
from cutline.present.text.methods import where_models_stand

_TITLE, _REAL = "The models compared", "Are the differences real?"
_MOST_BESIDE_CURVES = 4


def of_two_classes(results: Results, comparison: Comparison) -> Iterator[Section]:
    currency, assessed = results.words.currency, comparison.assessed
    yield Section(_TITLE, curves(comparison), verdict(comparison))
    stand = where_models_stand(comparison)
    blocks: Blocks = [
        Slot("operating_point"),
        *results.set_aside_notes,
        *comparison.notes,
        replace(tables.models(assessed, currency, results.parameters.own_metrics), note=stand),
        next((Caption(said) for each in assessed if (said := after_reviews(each.rule))), None),
    ]
    where = "At equal workload" if comparison.is_at_equal_workload else "At the threshold"
    where = "At your goal" if comparison.is_at_goal else where
    has_scores = any(model.has_scores for model in comparison.models)
    yield Section(where if has_scores else "Their predictions", blocks)
    rows = Details("The cases on which two models disagree", [Slot("disagreements")], has_rows=True)
    differences = tables.differences(comparison.differences, currency)
    differences = replace(differences, note=joined(stand, differences.note))
    yield Section(_REAL, [Caption(HOW_TO_READ), differences, rows if assessed[1:] else None])


def curves(comparison: Comparison) -> Blocks:
    if not comparison.has_curves:
        return
    models, options = comparison.models, comparison.results[0].parameters.curves
    names, how = (
        Tiles(tiles.of_models(models)),
        "Nearer the top {} is better. Thresholds are marked.",
    )
    at = {each.model.name: each.threshold for each in comparison.assessed}
    cuts = [at.get(model.name) for model in models]
    roc = Figure(
        "roc",
        "ROC curves",
        lambda: figures.plots.roc_figure(*models, threshold=cuts, options=options),
        360,
        how.format("left"),
        where_models_stand(comparison),
    )
    pr = Figure(
        "pr",
        "Precision-recall curves",
        lambda: figures.plots.pr_figure(*models, threshold=cuts, options=options),
        360,
        how.format("right"),
        where_models_stand(comparison),
    )
    both = [[roc], [pr]]
    if len(models) <= _MOST_BESIDE_CURVES:
        yield Columns([3, 4, 4], [[names], *both])
    else:
        yield from (Columns([1, 1], both), names)


def of_many_classes(comparison: ClassComparison) -> Iterator[Section]:
    models, found = comparison.models, comparison.differences
    yield Section(_TITLE, [tables.class_models(models)], class_verdict(models, found))
    order = f"The classes come clearest first, {tables.MOST_CLASS_DIFFERENCES} at most."
    yield Section(_REAL, [Caption(f"{HOW_TO_READ} {order}"), tables.class_differences(found)])
