"""Results as text for a terminal."""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby

from metrics import Note
from metrics.analysis import Analysis
from metrics.class_analysis import ClassAnalysis
from metrics.errors import quote
from metrics.findings import Findings, Judged
from metrics.multiclass import CLASS_CATALOGUE, ClassModel, confusions
from metrics.settings import Settings
from metrics.text import calibration as calibration_text
from metrics.text import segments as segment_text
from metrics.text import tables
from metrics.text.headlines import confidence_headline, headline
from metrics.text.number_formats import format_count
from metrics.text.tables import Entry, TextTable

_WIDTH = 96
_MOST_IN_MATRIX = 15


def summary(analysis: Analysis | ClassAnalysis, settings: Settings) -> str:
    data = analysis.predictions
    if isinstance(analysis, ClassAnalysis):
        classes = f"{len(data.classes):,} classes in {quote(data.roles.label)}"
        opening = f"{analysis.cases:,} cases, with {classes}."
        blocks = [_with_notes(opening, analysis.data_notes)]
        for result in analysis.results:
            blocks += _class_model(result.model, settings)
        return "\n\n".join(blocks)
    findings = Findings(analysis, settings)
    opening = (
        f"{analysis.cases:,} cases, {analysis.positives:,} of them positive "
        f"({quote(analysis.predictions.positive)} in {quote(data.roles.label)})."
    )
    blocks = [_with_notes(opening, findings.notes)]
    for judged in findings.models:
        blocks += filter(None, _model(judged))
    if findings.comparisons:
        differences = tables.differences(findings.comparisons, settings.words.currency)
        blocks += [f"Comparison\n{_prose(*findings.verdict)}", _table(differences)]
    return "\n\n".join(blocks)


def _with_notes(opening: str, notes: Iterable[Note]) -> str:
    lines = (f"{'Warning' if note.warning else 'Note'}: {note.message}" for note in notes)
    return "\n".join([opening, *(textwrap.fill(n, _WIDTH, subsequent_indent="  ") for n in lines)])


def _prose(*sentences: str) -> str:
    return textwrap.fill(_printable(" ".join(filter(None, sentences))), _WIDTH)


def _model(judged: Judged) -> Iterator[str]:
    model, threshold, advice, words = (
        judged.model,
        judged.threshold,
        judged.advice,
        judged.settings.words,
    )
    if decision := judged.decision:
        answer = _prose(advice.action(), advice.outcome(), *advice.savings(decision.goal))
        yield f"Model {quote(model.name)}\n{answer}"
        yield _prose(advice.aim(decision), advice.capacity(decision), *advice.honesty(decision))
    else:
        answer = _prose(headline(model, threshold, advice.label, words), *advice.savings())
        yield f"Model {quote(model.name)}\n{answer}"
    counts = model.at(threshold)
    rows = [
        [Entry(f"actually {quote(name, 30)}"), *(Entry(format_count(count)) for count in cells)]
        for name, cells in (
            (model.positive, (counts.tp, counts.fn)),
            (model.negative, (counts.fp, counts.tn)),
        )
    ]
    yield _table(TextTable(["", "flagged", "not flagged"], rows))
    yield _table(tables.metrics(model.metrics(threshold), currency=words.currency), asides=False)
    if found := judged.calibration:
        verdict, example = calibration_text.verdict(found), calibration_text.example(found, words)
        yield _prose(verdict, example, calibration_text.price_of_trust(found, words))
    for _, of_column in groupby(judged.segments, lambda segment: segment.column):
        yield _table(tables.segments(list(of_column), threshold))
    yield _prose(*map(segment_text.weakness, judged.weak_segments[:5]))


def _class_model(model: ClassModel, settings: Settings) -> Iterator[str]:
    matrix = model.matrix
    mistakes = (confusions.in_words(matrix, *cell) for cell in confusions.commonest(matrix, 3))
    yield f"Model {quote(model.name)}\n{_prose(confusions.headline(model), *mistakes)}"
    if len(matrix) <= _MOST_IN_MATRIX:
        rows = [
            [Entry(str(name)), *(Entry(format_count(n)) for n in row)]
            for name, row in matrix.iterrows()
        ]
        yield _table(TextTable(["true \\ predicted", *model.classes], rows))
    yield _table(tables.metrics(model.metrics(), CLASS_CATALOGUE), asides=False)
    yield _table(tables.classes(model))
    if model.rightness.has_scores:
        yield _prose(confidence_headline(model.rightness, settings.threshold))


def _printable(text: str) -> str:
    """A file must not be able to send the terminal an escape sequence."""
    return "".join(char if char.isprintable() else " " for char in text)


def _table(table: TextTable, *, asides: bool = True) -> str:
    lines = [list(table.heads)]
    for row in table.rows:
        lines.append([cell.text for cell in row])
        if asides and any(cell.aside for cell in row):
            lines.append([cell.aside and f"({cell.aside})" for cell in row])
    lines = [[_printable(text)[:60] for text in line] for line in lines]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    aligned = (
        (
            text.ljust(width) if index < table.names else text.rjust(width)
            for index, (text, width) in enumerate(zip(line, widths, strict=True))
        )
        for line in lines
    )
    return "\n".join(f"  {'   '.join(line)}".rstrip() for line in aligned)
