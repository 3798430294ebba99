"""From Results to the analysis that is saved."""

from dataclasses import replace

import msgspec
import numpy as np

from cutline.metrics.confirming.performance import Performance
from cutline.metrics.confusion import OUTCOMES
from cutline.metrics.core.labels import class_key
from cutline.metrics.decision.assessment import Assessment
from cutline.metrics.intervals import Estimate
from cutline.readers.column import label_keys

from .model_result import BinaryResult, ModelResult
from .parameters import prices_of
from .resolve import resolve_all
from .results import Results
from .saved import (
    NO_REVIEWS,
    PLAINLY_WRITTEN,
    Counts,
    Data,
    Measured,
    Reference,
    SavedAnalysis,
    SavedScore,
    Written,
)
from .seen_rows import marks_of
from .spec import Spec

_MOST_SPELLINGS = 50
_OF_THE_RULE = ("counted_at", "review_from", "score", "in_unit_range", "score_quantiles", "written")


def to_save(results: Results) -> SavedAnalysis:
    """Return the analysis. Its reference stays the cases that the rule was last chosen on."""
    named, spec, earlier = results.provenance, resolve_all(results), results.saved
    loaded = results.family or results.loaded
    data = Data(
        named.name,
        loaded.predictions.total,
        loaded.fingerprint,
        named.labels_from,
        marks_of(loaded),
    )
    asked = results.spec
    # Another part of the very file that it was saved from is no later file.
    is_new = bool(asked.new_reference or asked.optimize or asked.top is not None) or (
        results.overlaps and not results.overlap_notes
    )
    references, is_later = [], False
    for label, own in (results.per_label or {"": results}).items():
        kept = None if is_new else _kept_references(own, spec)
        found = kept or [_reference(_standard_of(own, each)) for each in own.models]
        references += [msgspec.structs.replace(each, label=label or None) for each in found]
        is_later = is_later or kept is not None
    if earlier is not None and results.per_label:
        # A label whose truth these cases never give keeps its rule.
        absent = {*loaded.predictions.classes} - results.per_label.keys()
        references += [each for each in earlier.reference if each.label in absent]
    if earlier is not None and is_later:
        latest = results.whole.predictions.total, results.whole.fingerprint
        data = msgspec.structs.replace(earlier.data, latest=latest)
    return SavedAnalysis(spec, data, tuple(references))


def _kept_references(results: Results, spec: Spec) -> list[Reference] | None:
    """Return the earlier references with the rule as it is now, if these are later cases."""
    confirming, earlier = results.confirming, results.earlier
    if not (earlier and confirming and confirming[results.chosen.name].has_saved_reference):
        return None
    references = [_reference(_standard_of(results, each)) for each in results.models]
    known = {each.model: each for each in earlier.reference}
    # The saved totals of cost hold only at the saved prices.
    cost = {} if prices_of(spec) == prices_of(earlier.spec) else {"cost": None}
    for at, now in enumerate(references):
        if confirming[now.model].has_saved_reference:
            own = {name: getattr(now, name) for name in _OF_THE_RULE}
            references[at] = msgspec.structs.replace(known[now.model], **own, **cost)
    return references


def to_carry(results: Results) -> SavedAnalysis:
    """Return the analysis for the next upload, whose matrix may have its sides exchanged."""
    saved = to_save(results)
    return replace(saved, spec=saved.spec.without("matrix_rows"))


def _standard_of(results: Results, result: ModelResult) -> ModelResult:
    """Return the rows that were judged or, if the rule failed there, those that it was tuned on."""
    if not isinstance(result, BinaryResult) or result.tuned is None or results.spec.new_reference:
        return result
    found = results.confirming[result.name].confirmation
    return result.tuned if found and found.held is False else result


def _reference(result: ModelResult) -> Reference:
    assessed, model = result.as_observed, result.observed
    sample = model.ranking.sample
    return Reference(
        result.name,
        result.rule.threshold if model.has_scores else None,
        Counts(**vars(assessed.counts)),
        _effective_counts(assessed) if sample.weighted else None,
        _measured(model.roc_auc),
        _measured(assessed.cost),
        dict(Performance.of(assessed).sizes)
        if sample.weighted or sample.groups is not None
        else None,
        _saved_score(result),
        result.rows.in_unit_range,
        result.rule.review_from,
        # The file leaves out what is the very default.
        assessed.bands.counts["review"] if assessed.reviews else NO_REVIEWS,
        PLAINLY_WRITTEN if (cells := written(result)) == PLAINLY_WRITTEN else cells,
        model.defined_at is not None,
        result.rows.quantiles if model.has_scores else None,
    )


def _saved_score(result: ModelResult) -> SavedScore:
    score, roles = result.rule.score, result.rows.predictions.roles
    return SavedScore(
        score.kind,
        tuple(tuple(map((roles.scores or ()).index, score.parts_of(c))) for c in score.columns),
        None if score.answer is None else (roles.predictions or ()).index(score.answer),
        score.scale,
        score.classes,
        result.rows.where,
        score.positive,
        roles.scores_for,
    )


def written(result: ModelResult) -> Written:
    rule, data = result.rule, result.rows.predictions
    table, score = data.table, rule.score
    numbers = score.parts
    values: dict[str, tuple[str, ...]] = {name: (value,) for name, value in rule.rows}
    values |= {} if score.answer is None else {score.answer: score.classes}
    spellings = {}
    for name, own in values.items():
        if (column := table.get(name)) is not None and column.holds_classes:
            # Other cells may be a case's own words, which a saved analysis never holds.
            keys, cells = {*map(class_key, own)}, column.categories(data.positions[:0]).categories
            pairs = zip(map(str, cells), label_keys(column.spellings), strict=True)
            if odd := [cell for cell, key in pairs if key in keys and cell not in own]:
                spellings[name] = tuple(odd[:_MOST_SPELLINGS])
    first = table.columns[numbers[0]].sampled_numbers if numbers else np.empty(0)
    with np.errstate(over="ignore"):
        are_singles = np.array_equal(first, first.astype(np.float32), equal_nan=True)
    origins = {
        name: table.origins[name]
        for name in (*numbers, *values, *score.amounts)
        if name in table.origins
    }
    in_percent = tuple(name for name in numbers if table.columns[name].is_headed_as_percent)
    return Written(origins, spellings, bool(numbers) and are_singles, in_percent)


def _effective_counts(assessed: Assessment) -> Counts:
    truth, acted_on = assessed.model.ranking.truth, assessed.acted_on
    size_of = assessed.model.uncertainty.effective_size
    sizes = {
        str(cell): size_of((truth == outcome.positive) & (acted_on == outcome.flagged))
        for cell, outcome in OUTCOMES.items()
    }
    return Counts(**sizes)


def _measured(estimate: Estimate) -> Measured | None:
    return None if estimate.value is None else Measured(estimate.value, estimate.se)
