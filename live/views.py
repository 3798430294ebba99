"""The payload of each live view that a document can list."""

from typing import Any

from cutline.analysis.label_result import LabelResult
from cutline.analysis.model_result import BinaryResult, ClassResult
from cutline.analysis.results import Results
from cutline.present.blocks import LiveView

from .classes import class_matrix, confidence
from .deciding import for_deciding
from .labels import labels
from .payload import live_data


def payload_of(view: LiveView, results: Results, threshold: float, **how: bool) -> dict[str, Any]:
    """Return a view's data, opening at a threshold. `how` is for the view that decides."""
    if isinstance(results.chosen, LabelResult):
        return labels(results.chosen)
    result, live = results.chosen, live_data(results.chosen.rows)
    if view.module == "decide":
        return for_deciding(results, threshold, **how)
    if view.module == "confidence":
        return confidence(live, threshold)
    if isinstance(result, ClassResult):
        return class_matrix(result.model)
    assert isinstance(result, BinaryResult)
    shown = threshold, results.parameters.tiles, results.parameters.curves
    if not view.shows_costs:
        return live.variant(result.unpriced, results.words).with_charts(*shown)
    priced = live.variant(result.model, results.words, result.decision)
    return priced.with_charts(*shown) | {"oneScale": True}
