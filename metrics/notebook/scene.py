"""All that a cell shows: sentences, and the live views' counts. It holds no row."""

from typing import Any

from ..analysis.arguments import has_goal
from ..analysis.model_result import BinaryResult, ClassResult
from ..analysis.opening import opening_of
from ..analysis.results import Results
from ..errors import Note
from ..live.classes import class_matrix, confidence
from ..live.deciding import for_deciding
from ..live.payload import live_data
from ..text import confusions
from ..text import segments as segment_text
from ..text.headlines import headline
from .keywords import as_keywords

_MOST_ANSWERS = 3


def scene(results: Results) -> dict[str, Any]:
    """assets/notebook/cell.js describes the same structure."""
    notes = [*results.saved_notes, *results.notes]
    return {
        "models": results.names,
        "model": results.chosen.name,
        "warnings": [_with_answers(note) for note in notes if note.warning],
        "lead": answer(results) if results.has_many_classes else "",
        "views": [{"module": module, "payload": data} for module, data in _views(results).items()],
        "atThreshold": _at_threshold(results),
        "findings": _findings(results),
        "notes": [_with_answers(note) for note in notes if not note.warning],
    }


def answer(results: Results) -> str:
    """The one sentence."""
    if isinstance(result := results.chosen, ClassResult):
        return confusions.headline(result.model)
    assert isinstance(result, BinaryResult)
    return headline(result.model, result.threshold, result.rows.label, results.words)


def decides(results: Results) -> bool:
    return bool(results.binary) and has_goal(results.spec) and not results.choices.why_none


def _views(results: Results) -> dict[str, dict[str, Any]]:
    result, threshold = results.chosen, results.chosen.threshold
    live = live_data(result.rows)
    if isinstance(result, ClassResult):
        views = {"classes": class_matrix(result.model)}
        has_scores = result.model.rightness.has_scores
        return views | ({"confidence": confidence(live, threshold)} if has_scores else {})
    assert isinstance(result, BinaryResult)
    if not decides(results):
        return {"view": live.variant(result.unpriced, results.words).with_charts(threshold)}
    return {"decide": for_deciding(results, threshold, has_headline=True, has_presets=True)}


def _at_threshold(results: Results) -> list[str]:
    """What holds only at the threshold in force."""
    said = list(opening_of(results)) if results.binary and has_goal(results.spec) else []
    if compared := results.comparison or results.class_comparison:
        said.append(" ".join(compared.verdict))
    return [" ".join(said[:4]).strip(), *said[4:]] if len(said) > 1 else said


def _findings(results: Results) -> list[str]:
    if isinstance(result := results.chosen, ClassResult):
        return list(confusions.mistakes(result.model.matrix, 3))
    assert isinstance(result, BinaryResult)
    return [segment_text.weakness(segment) for segment in result.weak_segments[:2]]


def _with_answers(note: Note) -> str:
    answers = (f"{each.text}: {as_keywords(each)}" for each in note.answers[:_MOST_ANSWERS])
    return "\n".join([note.message, *answers])
