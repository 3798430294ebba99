"""What the report says, in order. templates/report.html lays it out."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import plotly.graph_objects as go

from .. import plots
from ..analysis.model_result import BinaryResult, ClassResult, ModelResult
from ..analysis.results import Results
from ..errors import quote
from ..live.classes import class_matrix, confidence
from ..live.deciding import for_deciding
from ..live.payload import live_data
from ..multiclass import CLASS_CATALOGUE
from ..plots.confirming import timeline_figure
from ..plots.trust import reliability_figure
from ..text import calibration as calibration_text
from ..text import confirming as confirming_text
from ..text import confusions, segment_tables, tables
from ..text import segments as segment_text
from ..text.comparison import HOW_TO_READ
from ..text.rules import after_reviews
from ..text.tables import TextTable
from ..text.terms import Words

_INTERVALS = (
    "These cases are a sample. The interval shows where each value may well lie on more cases of "
    "the same kind."
)


@dataclass(frozen=True)
class Section:
    """`view` is a module of the live view, with its payload."""

    title: str
    text: Sequence[str] = ()
    points: Sequence[str] = ()
    view: tuple[str, dict[str, Any]] | None = None
    figures: Sequence[dict[str, Any]] = ()
    tables: Sequence[TextTable] = ()
    starts_appendix: bool = False


def sections(results: Results) -> Iterator[Section]:
    if isinstance(results.chosen, BinaryResult):
        yield _to_try(results, results.chosen)
        yield from _confirming(results)
        yield from _statistics(results.chosen, results.words)
        yield from _trust(results, results.chosen)
    elif isinstance(results.chosen, ClassResult):
        yield from _of_many_classes(results.chosen)
    if compared := results.class_comparison:
        shown = tables.class_models(compared.models), tables.class_differences(compared.differences)
        yield Section(
            "The models compared", [" ".join(compared.verdict), HOW_TO_READ], tables=shown
        )


def _to_try(results: Results, result: BinaryResult) -> Section:
    model, threshold = result.model, result.threshold
    if result.review_from is not None:
        invitation = "Drag either slider to see what other cuts would do."
        payload = for_deciding(results, threshold)
        return Section("Try other cuts", [invitation], view=("decide", payload))
    live = live_data(result.rows).variant(model, results.words, result.decision)
    view = "view", live.with_charts(threshold) | {"oneScale": True}
    if not model.has_scores:
        return Section("The answers in detail", view=view)
    invitation = "Drag the slider to see what another threshold would do."
    return Section("Try another threshold", [invitation], view=view)


def _statistics(result: BinaryResult, words: Words) -> Iterator[Section]:
    origin = "This threshold was set by hand or on other cases, and not searched for here."
    reasons, points = result.reasons, result.advice.savings()[1:]
    yield Section(
        "Appendix: the statistics",
        [reasons.aim() if reasons else origin * result.model.has_scores],
        list(filter(None, [*points, *([reasons.capacity(), reasons.floors()] if reasons else [])])),
        starts_appendix=True,
    )
    if reasons:
        yield Section("How sure is this?", points=reasons.honesty())
    estimates = result.assessment.metrics
    yield Section(
        "All metrics",
        [_INTERVALS, _assumed(result), after_reviews(result.rule)],
        tables=[tables.metrics(estimates, currency=words.currency)],
    )


def _confirming(results: Results) -> Iterator[Section]:
    confirming, words = results.confirming[results.chosen.name], results.words
    everyone = list(results.confirming.values())
    for part in confirming_text.parts(confirming, words):
        text, shown, figures = [" ".join(filter(None, part.more))], [part.table], []
        if part.kind == "confirmation":
            text.append(confirming_text.reversal(everyone, words))
            shown.append(confirming_text.models(everyone, words))
        elif part.kind == "timeline" and (timeline := confirming.timeline):
            figures = [
                timeline_figure(timeline, key) for key in confirming_text.followed(timeline)[:2]
            ]
        drawn = [_drawn(figure) for figure in figures]
        yield Section(part.verdict, text, figures=drawn, tables=list(filter(None, shown)))


def _trust(results: Results, result: BinaryResult) -> Iterator[Section]:
    words = results.words
    if comparison := results.comparison:
        models = comparison.models
        yield Section(
            "The models compared",
            [
                " ".join(comparison.verdict),
                *(note.message for note in (*results.set_aside_notes, *comparison.notes)),
                HOW_TO_READ,
            ],
            figures=[
                _drawn(draw(*models))
                for draw in (plots.roc_figure, plots.pr_figure)
                if comparison.has_curves
            ],
            tables=[
                tables.models(comparison.assessed, words.currency),
                tables.differences(comparison.differences, words.currency),
            ],
        )
    if found := result.calibration:
        yield Section(
            "Can the scores be read as probabilities?",
            [
                f"{calibration_text.verdict(found)} {calibration_text.example(found, words)}",
                calibration_text.price_of_trust(found, words),
                calibration_text.remedy(found),
                calibration_text.left_out(found),
            ],
            figures=[_drawn(reliability_figure(found))],
            tables=[tables.calibration(found)],
        )
    # Another column appears only if it was asked for, since the report may be sent on.
    for breakdown in result.breakdowns:
        verdict, has_gaps = segment_text.verdict(breakdown), bool(breakdown.gaps)
        more = segment_text.base_rates(breakdown), segment_text.how_gaps_are_read(breakdown)
        yield Section(
            f"Segments of {quote(breakdown.column)}",
            [" ".join(verdict), *more * has_gaps],
            [gap for gap in segment_text.clear_gaps(breakdown).values() if gap not in verdict],
            tables=[
                segment_tables.segments(breakdown),
                *[segment_tables.gaps(breakdown)] * has_gaps,
            ],
        )


def _of_many_classes(result: ClassResult) -> Iterator[Section]:
    model, mistakes = result.model, confusions.mistakes(result.model.matrix)
    yield Section(
        confusions.headline(model), points=mistakes, view=("classes", class_matrix(model))
    )
    if model.rightness.has_scores:
        payload = confidence(live_data(result.rows), result.threshold)
        invitation = "Drag the slider to set how sure the model must be to answer alone."
        yield Section(
            "Hand the unsure cases to a person", [invitation], view=("confidence", payload)
        )
    yield Section("Each class", [_INTERVALS, _assumed(result)], tables=[tables.classes(model)])
    yield Section("All metrics", tables=[tables.metrics(model.metrics(), CLASS_CATALOGUE)])


def _assumed(result: ModelResult) -> str:
    group = result.rows.predictions.roles.group
    apart = (
        f"that the groups in {quote(group)} are independent, though the rows within each are not"
        if group
        else "that each row is an independent case"
    )
    return (
        f"The intervals assume {apart}, that the threshold was fixed beforehand, and that new "
        "cases will be like these. They do not allow for a change over time."
    )


def _drawn(figure: go.Figure) -> dict[str, Any]:
    """Without the thresholds at each point, which are many and are single cases' scores."""
    drawn: dict[str, Any] = json.loads(figure.to_json())
    for trace in drawn["data"]:
        trace.pop("text", None)
    return drawn
