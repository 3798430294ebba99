"""The charts of the live views as figures, at the rule in force."""

from collections.abc import Iterator
from dataclasses import dataclass

from cutline.analysis.choices import Choices
from cutline.analysis.model_result import BinaryResult, ClassResult
from cutline.metrics.catalogue import F1
from cutline.metrics.decision.wording import at_cuts
from cutline.metrics.metric import CountMetric
from cutline.metrics.multiclass.confusions import ordered
from cutline.present import figures
from cutline.present.blocks import Figure


@dataclass(frozen=True)
class Switches:
    """How a live view's own switches stand. An empty `share_of` means a matrix's default."""

    share_of: str = ""
    order: str = "name"
    one_scale: bool = False


def of_two_classes(result: BinaryResult, choices: Choices, switches: Switches) -> Iterator[Figure]:
    model, at, rule = result.model, result.threshold, result.rule
    options, lower = result.parameters.curves, rule.review_from
    if model.has_scores:
        yield Figure(
            "distribution",
            "The scores of each class",
            lambda: figures.plots.distribution_figure(
                model, at, review_from=lower, as_shares=not switches.one_scale
            ),
        )
    if model.defined_at is not None:
        return
    counts, share_of = result.assessment.counts, switches.share_of or "row"
    yield Figure(
        "matrix",
        "Confusion matrix",
        lambda: figures.matrix.counts_figure(model, counts, at_cuts(rule), share_of),
    )
    if 0 < model.prevalence < 1:
        yield Figure(
            "roc",
            "ROC curve",
            lambda: figures.plots.roc_figure(model, threshold=at, options=options),
        )
        yield Figure(
            "pr",
            "Precision-recall curve",
            lambda: figures.plots.pr_figure(model, threshold=at, options=options),
        )
    if model.has_scores:
        own = result.parameters.own_metrics
        f_score = next((each for each in own if isinstance(each, CountMetric)), F1)
        yield Figure(
            "threshold",
            f"Precision, recall and {f_score.name} at every threshold",
            lambda: figures.plots.threshold_figure(model, at, f_score=f_score),
        )
    if model.has_scores and model.cost_model is not None:
        # Two cuts have no place on the curve of one.
        marks = (result.decision, at) if lower is None else ()
        title = "Cost at every threshold"
        yield Figure("cost", title, lambda: figures.decision.cost_figure(model, *marks))
    yield Figure(
        "workload",
        f"{'Cost' if model.cost_model else 'Catches'} against workload",
        lambda: figures.decision.workload_figure(
            model, result.parameters.words, choices.every, counts.flagged, result.goal.max_flagged
        ),
    )


def of_many_classes(result: ClassResult, switches: Switches) -> Iterator[Figure]:
    rightness, at = result.model.rightness, result.threshold
    yield Figure(
        "matrix",
        "Confusion matrix",
        lambda: figures.matrix.classes_figure(
            ordered(result.model.matrix, switches.order), switches.share_of
        ),
    )
    if rightness.has_scores:
        yield Figure(
            "distribution",
            "The confidence of right and wrong answers",
            lambda: figures.plots.distribution_figure(
                rightness, at, as_shares=not switches.one_scale
            ),
        )
        title = "Fewer cases kept, more of them right"
        yield Figure("threshold", title, lambda: figures.classes.coverage_figure(rightness, at))
