"""More than two classes together."""

from collections.abc import Iterator

from cutline.analysis.model_result import ClassResult
from cutline.metrics.multiclass.confusions import ordered
from cutline.metrics.multiclass.model import ClassModel
from cutline.present import figures
from cutline.present.blocks import (
    Blocks,
    Caption,
    Columns,
    Details,
    Figure,
    LiveView,
    MetricTable,
    Points,
    Section,
    Slot,
)
from cutline.present.text import confusions, planning, tables
from cutline.present.text.headlines import confidence_headline
from cutline.present.text.tables import TextTable

from .overview import about_intervals

_MOST_CURVES, _MOST_IN_TEXT, _MOST_BESIDE_TEXT = 10, 15, 30


def classes(result: ClassResult) -> Iterator[Section]:
    model, size = result.model, len(result.model.classes)
    view = LiveView("classes", [matrix(model)])
    mistakes = Points(confusions.mistakes(model.matrix) or ["There are none."])
    beside: Blocks = ["The most frequent confusions:", mistakes, Slot("report")]
    blocks: Blocks = (
        [Columns([2, 1], [[view], beside])] if size <= _MOST_BESIDE_TEXT else [view, *beside]
    )
    yield Section("", blocks, [confusions.headline(model)])
    yield Section("Each class", _each_class(result))
    if model.rightness.has_scores:
        view = LiveView("confidence", [confidence_headline(model.rightness, result.threshold)])
        rows = Details("The cases that go to a person", [Slot("unsure_rows")], has_rows=True)
        how = Caption("Drag the slider to set how sure the model must be to answer alone.")
        yield Section("Hand the unsure cases to a person", [how, view, rows])
    yield Section("All metrics", [MetricTable(result.metrics)])


def matrix(model: ClassModel) -> TextTable | None:
    fits = len(model.classes) <= _MOST_IN_TEXT
    return tables.matrix(ordered(model.matrix, "name")) if fits else None


def _each_class(result: ClassResult) -> Blocks:
    yield Caption(about_intervals(result))
    yield tables.classes(result.model)
    yield planning.narrowing_of_classes(result)
    if result.model.probabilities is None:
        return
    drawn, judged = result.weakest_classes(_MOST_CURVES)
    options = result.parameters.curves
    which = f"The curves are of the {_MOST_CURVES} classes of {judged:,} with the lowest ROC AUC."
    yield Caption(which := which if len(drawn) < judged else "")
    roc = Figure(
        "roc",
        "ROC curve of each class",
        lambda: figures.plots.roc_figure(*drawn, options=options),
        460,
        note=which,
    )
    pr = Figure(
        "pr",
        "PR curve of each class",
        lambda: figures.plots.pr_figure(*drawn, baseline=False, options=options),
        460,
        note=which,
    )
    yield Columns([1, 1], [[roc], [pr]]) if drawn else None
