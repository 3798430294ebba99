"""What a figure or a table has to say of itself once it has left the page."""

from dataclasses import replace
from typing import TypeVar

from cutline.analysis.model_result import BinaryResult
from cutline.analysis.results import Results
from cutline.metrics.errors import quote
from cutline.metrics.formatting import format_threshold

from .blocks import Figure, joined
from .text.tables import TextTable

Exhibit = TypeVar("Exhibit", Figure, TextTable)
_LONGEST = 200
_NOT_OF_THE_DATA = "cases_needed_at_assumed_rates"
_AS_OBSERVED = "segments", "gaps", "segment_roc_auc", "confirmation", "confirmed_models", "periods"
_OF_SCORES = "calibration", "recalibration", "rankings"
_OF_ONE_CUT = "roc", "pr", "threshold", "cost", "distribution"
_OF_NO_CUT = *_OF_SCORES, "gains", "lift", "deciles", "decision_curve", "segment_roc_auc"
_OF_MODELS = "models", "differences", "confirmed_models"
_NAMING_THEIR_MODEL = "roc", "pr", "metrics", "options"


def footnoted(results: Results, exhibit: Exhibit) -> Exhibit:
    """Return it with whatever sets its numbers apart from plain counts of the cases."""
    if (key := exhibit.key) == _NOT_OF_THE_DATA:
        return exhibit
    chosen, weight = results.chosen, results.predictions.roles.weight
    is_named = key in (*_OF_MODELS, *(_NAMING_THEIR_MODEL if results.binary else ()))
    said = [f"Model {quote(chosen.name, _LONGEST)}."] if results.names[1:] and not is_named else []
    said += [exhibit.note]
    if weight and chosen.observed.ranking.sample.weighted:
        said.append(f"Cases are weighted by {quote(weight, _LONGEST)}.")
    said += [note.message for note in results.loaded.notes if note.code == "estimated_from_sample"]
    if isinstance(chosen, BinaryResult):
        said += [_by_value(chosen, key), _reviews(chosen, key)]
        if key not in (*_AS_OBSERVED, "cases_needed"):
            said += [note.message for note in results.what_if_notes]
    return replace(exhibit, note=joined(*said))


def _by_value(result: BinaryResult, key: str) -> str:
    if result.gain is None or key in _OF_SCORES:
        return ""
    return "Thresholds and areas are those of each case's expected gain, not of its score."


def _reviews(result: BinaryResult, key: str) -> str:
    if (lower := result.rule.review_from) is None or key in _OF_NO_CUT:
        return ""
    band = f"Cases from {format_threshold(lower)} to the threshold are reviewed"
    if key in _OF_ONE_CUT:
        return f"{band}. The figure shows the scores and single cuts, before any review."
    return f"{band}, and then count as decided rightly."
