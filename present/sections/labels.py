"""Several labels together."""

from collections.abc import Iterator

from cutline.analysis.label_result import LabelResult
from cutline.analysis.results import Results
from cutline.metrics.model import Model
from cutline.present import figures
from cutline.present.blocks import (
    Blocks,
    Caption,
    Columns,
    Figure,
    LiveView,
    MetricTable,
    Section,
    Slot,
)
from cutline.present.text import labels as text
from cutline.present.text import tables
from cutline.present.text.comparison import HOW_TO_READ, label_verdict

_MOST_CURVES = 10


def overview(result: LabelResult) -> Iterator[Section]:
    view = LiveView("labels", [text.headline(result), text.each_label(result)])
    yield Section("", [view])
    how = (
        "In these cases the model missed one label and wrongly gave another. Far more than chance "
        "would give suggests that it mistakes the one for the other."
    )
    swaps = text.substitutions(result)
    none = "No case has both a missed label and a false one."
    yield Section("Labels given in place of others", [Caption(how), swaps] if swaps else [none])
    yield Section(
        "The averages",
        [Caption(text.coverage(result)), MetricTable(result.metrics), Slot("report")],
    )


def each_label(result: LabelResult) -> Section:
    def blocks() -> Blocks:
        yield text.each_label(result)
        if drawn := list(curves(result)):
            yield Caption(drawn[0].note)
            yield Columns([1, 1], [drawn[:1], drawn[1:2]])
            yield from drawn[2:]

    return Section("Each label's intervals and curves", blocks(), is_slow=True, is_folded=True)


def curves(result: LabelResult) -> Iterator[Figure]:
    ranked, options = result.model.ranked, result.parameters.curves
    labels = [label for label in result.by_label if label in ranked][:_MOST_CURVES]
    if not labels:
        return
    note = f"The curves are of the {len(labels)} labels of {len(ranked):,} with the lowest F1."
    note = note if len(labels) < len(ranked) else ""
    cuts = [result.each[label].threshold for label in labels]

    def models() -> list[Model]:
        return [result.model.label(label).called(label) for label in labels]

    yield Figure(
        "roc",
        "ROC curve of each label",
        lambda: figures.plots.roc_figure(*models(), threshold=cuts, options=options),
        460,
        note=note,
    )
    yield Figure(
        "pr",
        "PR curve of each label",
        lambda: figures.plots.pr_figure(*models(), threshold=cuts, baseline=False, options=options),
        460,
        note=note,
    )
    title = "The averages as the thresholds move together"
    yield Figure("threshold", title, lambda: figures.labels.sweep_figure(result))


def tuning(result: LabelResult) -> Iterator[Section]:
    if not result.tuned:
        return
    unseen = result.out_of_sample
    blocks: Blocks = [
        *(note for note in result.notes if note.code == "labels_untuned"),
        text.tuned_labels(result),
        text.tuned_averages(result, unseen) if unseen else None,
        Caption(text.about_folds() if unseen else ""),
    ]
    yield Section("Each label's threshold", blocks, text.tuning(result), "tuning")


def confirmation(results: Results) -> Iterator[Section]:
    if found := results.confirmations:
        how = "Each verdict allows for the number of labels. Open a label to see why it changed."
        blocks: Blocks = [text.confirmed_labels(found), Caption(how)]
        yield Section("On other cases", blocks, text.confirmation(found), "confirmation")


def comparison(results: Results) -> Iterator[Section]:
    if found := results.label_differences:
        compared = [each for each in results.compared if isinstance(each, LabelResult)]
        at = (
            Caption("Each model is at its own thresholds.")
            if compared[0].model.has_scores
            else None
        )
        yield Section(
            "Comparing the models", [text.models(compared), at], label_verdict(compared, found)
        )
        order = f"The labels come clearest first, {tables.MOST_CLASS_DIFFERENCES} at most."
        blocks: Blocks = [Caption(f"{HOW_TO_READ} {order}"), tables.class_differences(found)]
        yield Section("Are the differences real?", blocks)
