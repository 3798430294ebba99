"""From Results to the analysis that is saved."""

from dataclasses import replace

import msgspec

from cutline.readers.rule import Rule

from ..confirm.performance import Performance
from ..confusion import OUTCOMES
from ..model import Model
from ..text.reading import real_classes
from ..uncertainty.intervals import Estimate
from .arguments import costs_of
from .fixing import with_all_fixed
from .model_result import ModelResult
from .model_rows import BinaryRows, ClassRows
from .results import Results
from .saved import Counts, Data, Measured, Reference, SavedAnalysis


def to_save(results: Results) -> SavedAnalysis:
    named = results.provenance
    data = Data(named.name, results.cases, results.loaded.fingerprint, named.labels_from)
    return SavedAnalysis(with_all_fixed(results), data, tuple(map(_reference, results.models)))


def to_carry(results: Results) -> SavedAnalysis:
    """For the next upload, which is held against the same reference while the threshold stays."""
    now, earlier = to_save(results), results.saved
    # The next matrix may have its sides the other way round.
    now = replace(now, spec=now.spec.without("matrix_rows"))
    if earlier is None or results.loaded.tuning is not None:
        return now
    uses = (
        (s.spec.positive, s.spec.only, [(r.model, r.counted_at, r.rule) for r in s.reference])
        for s in (now, earlier)
    )
    if next(uses) != next(uses):
        return now
    # The saved totals of cost hold only at the saved prices.
    is_alike = costs_of(now.spec) == costs_of(earlier.spec)
    kept = (r if is_alike else msgspec.structs.replace(r, cost=None) for r in earlier.reference)
    return SavedAnalysis(now.spec, earlier.data, tuple(kept))


def _reference(result: ModelResult) -> Reference:
    model, threshold = result.observed, result.threshold
    is_uneven = model.ranking.sample.weighted or model.ranking.sample.groups is not None
    scores = model.ranking.turned(model.ranking.distinct_scores)
    return Reference(
        result.name,
        threshold if model.has_scores else None,
        Counts(**vars(model.at(threshold))),
        _effective_counts(model, threshold) if model.ranking.sample.weighted else None,
        _measured(model.roc_auc),
        _measured(model.metric("cost", threshold)),
        dict(Performance.of(model, threshold).sizes) if is_uneven else None,
        rule_of(result.rows),
        bool(scores.min() >= 0 and scores.max() <= 1),
    )


def rule_of(rows: BinaryRows | ClassRows) -> Rule:
    data, rule = rows.predictions, rows.output.rule
    first = int(data.positions_of(rows.output)[0])
    stacked = (data.table.columns[name] for name in data.roles.model_columns or ())
    where = tuple((column.name, column.text(first)) for column in stacked)
    return replace(rule, classes=real_classes(data), where=where)


def _effective_counts(model: Model, threshold: float) -> Counts:
    truth, flagged = model.ranking.truth, model.ranking.flags(threshold)
    sizes = {
        str(cell): model.uncertainty.effective_size((truth == o.positive) & (flagged == o.flagged))
        for cell, o in OUTCOMES.items()
    }
    return Counts(**sizes)


def _measured(estimate: Estimate) -> Measured | None:
    return None if estimate.value is None else Measured(estimate.value, estimate.se)
