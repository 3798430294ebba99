"""A document's figures and tables, found by their names."""

from collections.abc import Iterator

from cutline.analysis.model_result import BinaryResult
from cutline.analysis.results import Results
from cutline.metrics.errors import InputError, quote, quote_all

from .blocks import Figure, MetricTable, leaves
from .document import document_of
from .footnotes import Exhibit, footnoted
from .text import tables
from .text.tables import TextTable

_NEEDS = {
    "cost": "costs and scores",
    "confirmation": "other cases than the threshold was chosen on",
    "periods": "a column of dates",
    "folds": "a column of folds",
    "options": "today's rule or a pinned option",
    "cases_needed": "an interval that is wider than the width asked for",
    **dict.fromkeys(("models", "differences"), "two models or more"),
    **dict.fromkeys(("segments", "gaps", "segment_roc_auc"), "a column to split by"),
}
_OF_SCORES = "roc", "pr", "matrix", "distribution", "threshold", "gains", "lift", "deciles"
_OF_PROBABILITIES = "calibration", "recalibration", "decision_curve"


def figure_named(results: Results, name: str) -> Figure:
    return _named(results, Figure, name, "figure")


def table_named(results: Results, name: str) -> TextTable:
    return _named(results, TextTable, name, "table")


def _named(results: Results, kind: type[Exhibit], name: str, what: str) -> Exhibit:
    wanted, others = str(name).strip().lower().replace("-", "_"), []
    for each in _every(results, kind):
        if each.key == wanted:
            return footnoted(results, each)
        others.append(each.key)
    why = _why_none(results, wanted)
    raise InputError(
        f"There is no {what} {quote(name)}{why and f' here: {why}'}. "
        f"Choose from {quote_all(dict.fromkeys(others))}.",
        option=what,
    )


def _every(results: Results, kind: type[Exhibit]) -> Iterator[Exhibit]:
    for block in leaves(document_of(results).exhibits()):
        if isinstance(block, MetricTable):
            block = tables.metrics(block.estimates, block.currency)
        if isinstance(block, kind):
            yield block


def _why_none(results: Results, name: str) -> str:
    if name in _NEEDS and results.positive is not None:
        return f"it needs {_NEEDS[name]}"
    if name not in (*_OF_SCORES, *_OF_PROBABILITIES, *_NEEDS):
        return ""
    if isinstance(chosen := results.chosen, BinaryResult) and name in _OF_PROBABILITIES:
        return chosen.why_not_calibrated or ""
    return results.why_no_curves or ""
