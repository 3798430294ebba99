"""What the Decide view needs beyond the counts: the chart of options, and any second cut."""

from typing import Any

from cutline.analysis.model_result import BinaryResult
from cutline.analysis.results import Results
from cutline.metrics.errors import quote
from cutline.present.figures.decision import point_of, workload_figure

from .drawing import drawing
from .payload import live_data


def for_deciding(
    results: Results, threshold: float, *, has_headline: bool = False, has_presets: bool = False
) -> dict[str, Any]:
    """Return the Decide view's payload. To send little, only the review cut follows a drag."""
    result, choices = results.chosen, results.choices
    assert isinstance(result, BinaryResult)
    marked = [each for each in choices.every if each.mark]
    points = [point_of(each.assessment) for each in marked]
    most, lower = result.goal.max_flagged, result.review_from
    opening = result.model.at(threshold).flagged
    figure = workload_figure(result.model, results.words, marked, opening, most)
    live = live_data(result.rows).variant(result.model, results.words)
    # With two cuts, one threshold does not bring an option back.
    best = choices.recommended if has_presets and lower is None else None
    cuts = [best.assessment.threshold] if best else []
    why = "The best threshold for your goal"
    return live.at(threshold, *(cut for cut in (lower, *cuts) if cut is not None)) | {
        "presets": [{"label": "Recommended", "threshold": cut, "help": why} for cut in cuts],
        "oneScale": True,
        "hasHeadline": has_headline,
        "reviewFrom": lower,
        "reviewCost": result.spec.cost_review or 0,
        "figure": drawing(figure),
        "markers": [
            {"mark": each.mark, "name": quote(each.name, 30)[1:-1], "x": x, "y": y}
            for each, (x, y) in zip(marked, points, strict=True)
        ],
    }
