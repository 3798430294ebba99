"""From Results to the analysis that is saved."""

from ..confusion import OUTCOMES
from ..model import Model
from ..uncertainty.intervals import Estimate
from .fixing import with_all_fixed
from .model_result import ModelResult
from .results import Results
from .saved import Counts, Data, Measured, Reference, SavedAnalysis


def to_save(results: Results) -> SavedAnalysis:
    named = results.provenance
    data = Data(named.name, results.cases, results.loaded.fingerprint, named.labels_from)
    return SavedAnalysis(with_all_fixed(results), data, tuple(map(_reference, results.models)))


def _reference(result: ModelResult) -> Reference:
    model, threshold = result.observed, result.threshold
    return Reference(
        result.name,
        threshold if model.has_scores else None,
        Counts(**vars(model.at(threshold))),
        _effective_counts(model, threshold) if model.ranking.sample.weighted else None,
        _measured(model.roc_auc),
        _measured(model.metric("cost", threshold)),
    )


def _effective_counts(model: Model, threshold: float) -> Counts:
    truth, flagged = model.ranking.truth, model.ranking.flags(threshold)
    sizes = {
        str(cell): model.uncertainty.effective_size((truth == o.positive) & (flagged == o.flagged))
        for cell, o in OUTCOMES.items()
    }
    return Counts(**sizes)


def _measured(estimate: Estimate) -> Measured | None:
    return None if estimate.value is None else Measured(estimate.value, estimate.se)
