"""What the report says, in order. templates/report.html lays it out."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import groupby
from typing import Any

import plotly.graph_objects as go

from .. import plots
from ..findings import Findings, Judged
from ..live.classes import class_matrix, confidence
from ..live.payload import LiveData
from ..multiclass import CLASS_CATALOGUE, ClassModel, confusions
from ..plots.trust import reliability_figure
from ..settings import Settings
from ..text import calibration as calibration_text
from ..text import segments as segment_text
from ..text import tables
from ..text.tables import TextTable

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


def of_two_classes(findings: Findings, judged: Judged) -> Iterator[Section]:
    model, threshold, advice = judged.model, judged.threshold, judged.advice
    decision, words = judged.decision, findings.settings.words
    live = LiveData(model, advice.label).variant(model, words, decision)
    payload = live.with_charts(threshold)
    points = [
        *advice.savings(findings.settings.goal),
        advice.capacity(decision) if decision else "",
    ]
    pictured = {key: payload[key] for key in ("outcomes", "positives", "negatives", "cases")}
    yield Section(
        advice.action(),
        [advice.outcome(), advice.what_if(), advice.about_scores(searched=decision is not None)],
        list(filter(None, points)),
        ("picture", pictured | {"counts": asdict(model.at(threshold))}),
    )
    invitation = "Drag the slider to see what another threshold would do."
    title = "Try another threshold" if model.has_scores else "The answers in detail"
    yield Section(title, [invitation * model.has_scores], view=("view", payload))
    if decision is not None:
        yield Section("How sure is this?", points=[advice.aim(decision), *advice.honesty(decision)])
    estimates = model.metrics(threshold)
    yield Section(
        "All metrics", [_INTERVALS], tables=[tables.metrics(estimates, currency=words.currency)]
    )
    yield from _trust(findings, judged)


def _trust(findings: Findings, judged: Judged) -> Iterator[Section]:
    words = findings.settings.words
    if findings.comparisons:
        models = [each.model for each in findings.compared]
        thresholds = [each.threshold for each in findings.compared]
        has_curves = judged.model.roc_auc.value is not None
        yield Section(
            "The models compared",
            findings.verdict,
            figures=[
                _drawn(draw(*models)) for draw in (plots.roc_figure, plots.pr_figure) if has_curves
            ],
            tables=[
                tables.models(models, thresholds, words.currency),
                tables.differences(findings.comparisons, words.currency),
            ],
        )
    if found := judged.calibration:
        yield Section(
            "Can the scores be read as probabilities?",
            [
                f"{calibration_text.verdict(found)} {calibration_text.example(found, words)}",
                calibration_text.price_of_trust(found, words),
            ],
            figures=[_drawn(reliability_figure(found))],
            tables=[tables.calibration(found)],
        )
    # Another column appears only if it was asked for, since the report may be sent on.
    if segments := judged.segments:
        columns = [list(group) for _, group in groupby(segments, lambda segment: segment.column)]
        yield Section(
            "Segments",
            [segment_text.verdict(segments)],
            [gap for column in columns for gap in segment_text.gaps(column, judged.threshold)],
            tables=[tables.segments(column, judged.threshold) for column in columns],
        )


def of_many_classes(model: ClassModel, settings: Settings) -> Iterator[Section]:
    mistakes = [
        confusions.in_words(model.matrix, *cell) for cell in confusions.commonest(model.matrix)
    ]
    yield Section(
        confusions.headline(model), points=mistakes, view=("classes", class_matrix(model))
    )
    if (rightness := model.rightness).has_scores:
        payload = confidence(
            LiveData(rightness, None), rightness.threshold_in_force(settings.threshold)
        )
        invitation = "Drag the slider to set how sure the model must be to answer alone."
        yield Section(
            "Hand the unsure cases to a person", [invitation], view=("confidence", payload)
        )
    yield Section("Each class", [_INTERVALS], tables=[tables.classes(model)])
    yield Section("All metrics", tables=[tables.metrics(model.metrics(), CLASS_CATALOGUE)])


def _drawn(figure: go.Figure) -> dict[str, Any]:
    """Without the thresholds at each point, which are many and are single cases' scores."""
    drawn: dict[str, Any] = json.loads(figure.to_json())
    for trace in drawn["data"]:
        trace.pop("text", None)
    return drawn
