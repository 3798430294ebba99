"""One class against the other: the threshold's four counts, and every metric."""

from collections.abc import Iterator

from cutline.analysis.model_result import BinaryResult, ModelResult
from cutline.metrics.decision.wording import after_reviews, at_cuts
from cutline.metrics.errors import quote
from cutline.present.blocks import Blocks, Caption, LiveView, MetricTable, Section, Slot, joined
from cutline.present.text import options, planning

from . import write_up


def explore(result: BinaryResult) -> Iterator[Section]:
    reviews = None
    if result.rule.review_from is not None:
        reviews = Caption(
            f"The current rule is {at_cuts(result.rule)}. This picture and its tiles are of the "
            "flagged cases alone. The table of all metrics and the other pages include the reviews."
        )
    yield Section("", [reviews, LiveView("view"), Slot("weakness")])
    yield all_metrics(result)
    yield Section("Choose the metrics", [Slot("metrics")], is_folded=True)
    yield from write_up.post_test(result)
    yield write_up.cases_needed(result)
    yield Section("The cases behind the matrix", [Slot("rows")], key="rows")


def to_try(result: BinaryResult) -> Section:
    """Return the live view, for a reader who has no dashboard."""
    still: Blocks = [options.matrix(result), after_reviews(result.rule)]
    if result.review_from is not None:
        invitation = Caption("Drag either slider to see what other cuts would do.")
        return Section("Try other cuts", [invitation, LiveView("decide", still)])
    view = LiveView("view", still, shows_costs=True)
    if not result.model.has_scores:
        return Section("The answers in detail", [view])
    invitation = Caption("Drag the slider to see what another threshold would do.")
    return Section("Try another threshold", [invitation, view])


def all_metrics(result: BinaryResult) -> Section:
    blocks: Blocks = [
        Caption(joined(about_intervals(result), after_reviews(result.rule))),
        MetricTable(result.metrics, result.parameters.words.currency),
        *(Caption(note.message) for note in result.loss_notes),
        planning.narrowing(result),
    ]
    return Section(f"All metrics {at_cuts(result.rule)}".strip(), blocks)


def about_intervals(result: ModelResult) -> str:
    group = result.rows.predictions.roles.group
    apart = (
        f"that the groups in {quote(group)} are independent, though the rows within each are not"
        if group
        else "that each row is an independent case"
    )
    return (
        "These cases are a sample. The interval shows where each value may well lie on more cases "
        f"of the same kind. The intervals assume {apart}, that the threshold was fixed beforehand, "
        "and that new cases will be like these. They do not allow for a change over time."
    )
