"""Results as text for a terminal or a notebook."""

import textwrap
from collections.abc import Iterator

from cutline.readers.roles.segment_columns import AN_ID, AN_OUTPUT

from ..errors import printable, quote
from ..multiclass import CLASS_CATALOGUE
from ..multiclass.confusions import ordered
from ..text import calibration as calibration_text
from ..text import confirming as confirming_text
from ..text import confusions, options, segment_tables, tables
from ..text import segments as segment_text
from ..text.advice import LIKELY
from ..text.headlines import confidence_headline, headline
from ..text.number_formats import format_count
from ..text.plain_notes import WIDTH, Spelling, with_notes
from ..text.reading import real_classes
from ..text.rules import after_reviews
from ..text.tables import Entry, TextTable
from ..text.terminal import laid_out
from .model_result import BinaryResult, ClassResult, ModelResult
from .results import Results

_MOST_IN_MATRIX = 15


def summary(results: Results, spelled: Spelling) -> str:
    data, label = results.predictions, quote(results.predictions.roles.label)
    opening = (
        f"{results.cases:,} cases, with {len(real_classes(data)):,} classes in {label}."
        if results.has_many_classes
        else f"{results.cases:,} cases, {results.positives:,} of them positive "
        f"({quote(results.positive)} in {label})."
    )
    models = [block for blocks in results.of_each_model(_model) for block in blocks]
    blocks = [with_notes(opening, [*results.saved_notes, *results.notes], spelled), *models]
    if isinstance(chosen := results.chosen, BinaryResult) and chosen.model.cost_model:
        blocks.append(LIKELY)
    if isinstance(chosen, BinaryResult) and (chosen.spec.pins or chosen.spec.baseline is not None):
        blocks.append(laid_out(results.choices.table("proposed")))
    blocks += filter(None, _confirming(results))
    if comparison := results.comparison:
        blocks.append(f"Comparison\n{_prose(*comparison.verdict)}")
        currency = results.words.currency
        if results.spec.compare_at != "own":
            blocks.append(laid_out(tables.models(comparison.assessed, currency)))
        blocks.append(laid_out(tables.differences(comparison.differences, currency)))
    if compared := results.class_comparison:
        blocks.append(f"Comparison\n{_prose(*compared.verdict)}")
        blocks.append(laid_out(tables.class_differences(compared.differences)))
    if isinstance(chosen, BinaryResult) and not chosen.segment_columns:
        # Ids and outputs are no surprise, unlike a column that was too varied or one too many.
        skipped = {k: v for k, v in data.unscanned.items() if v not in (AN_ID, AN_OUTPUT)}
        blocks += [_prose(segment_text.extent_of_scan(data.segment_columns, skipped))] * bool(
            skipped
        )
    return "\n\n".join(blocks)


def _model(result: ModelResult) -> list[str]:
    if isinstance(result, BinaryResult):
        return list(filter(None, _binary_model(result)))
    assert isinstance(result, ClassResult)
    return list(_class_model(result))


def _prose(*sentences: str) -> str:
    return textwrap.fill(printable(" ".join(filter(None, sentences))), WIDTH)


def _binary_model(result: BinaryResult) -> Iterator[str]:
    model, threshold, advice = result.model, result.threshold, result.advice
    words = advice.words
    bands, reasons = result.review_from is not None, result.reasons
    opening = (
        [advice.action(), advice.outcome()]
        if reasons or bands
        else [headline(model, threshold, advice.label, words)]
    )
    savings = advice.savings()
    answer = _prose(*opening, advice.against_today(), *advice.assumptions(), *savings)
    yield f"Model {quote(model.name)}\n{answer}"
    if reasons:
        yield _prose(reasons.aim(), reasons.floors(), reasons.capacity(), *reasons.honesty())
    counts = result.assessment.counts
    rows = [
        [Entry(f"actually {quote(name, 30)}"), *(Entry(format_count(count)) for count in cells)]
        for name, cells in (
            (model.positive, (counts.tp, counts.fn)),
            (model.negative, (counts.fp, counts.tn)),
        )
    ]
    matrix = TextTable(["", "flagged", "not flagged"], rows)
    yield laid_out(options.three_bands(result.assessment) if bands else matrix)
    yield after_reviews(result.rule)
    yield laid_out(tables.metrics(result.assessment.metrics, currency=words.currency), asides=False)
    if found := result.calibration:
        verdict, example = calibration_text.verdict(found), calibration_text.example(found, words)
        yield _prose(verdict, example, calibration_text.price_of_trust(found, words))
    for breakdown in result.breakdowns:
        yield _prose(*segment_text.verdict(breakdown))
        yield laid_out(segment_tables.segments(breakdown))
        if breakdown.gaps:
            yield _prose(segment_text.how_gaps_are_read(breakdown))
            yield laid_out(segment_tables.gaps(breakdown))
            yield _prose(segment_text.base_rates(breakdown))
    if not result.breakdowns:
        yield _prose(*map(segment_text.weakness, result.weak_segments[:5]))


def _confirming(results: Results) -> Iterator[str]:
    for confirming in results.confirming.values():
        for part in confirming_text.parts(confirming, results.words):
            yield _prose(f"{quote(confirming.name)}: {part.verdict}", *part.more)
            yield laid_out(part.table) if part.table else ""
    yield _prose(confirming_text.reversal(list(results.confirming.values()), results.words))


def _class_model(result: ClassResult) -> Iterator[str]:
    model, matrix = result.model, ordered(result.model.matrix, "name")
    mistakes = confusions.mistakes(matrix, 3)
    yield f"Model {quote(model.name)}\n{_prose(confusions.headline(model), *mistakes)}"
    if len(matrix) <= _MOST_IN_MATRIX:
        rows = [
            [Entry(str(name)), *(Entry(format_count(n)) for n in row)]
            for name, row in matrix.iterrows()
        ]
        yield laid_out(TextTable(["true \\ predicted", *matrix.columns], rows))
    yield laid_out(tables.metrics(model.metrics(), CLASS_CATALOGUE), asides=False)
    yield laid_out(tables.classes(model))
    if model.rightness.has_scores:
        yield _prose(confidence_headline(model.rightness, result.threshold))
