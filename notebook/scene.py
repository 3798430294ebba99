"""All that a cell shows: sentences, and the live views' counts. It holds no row."""

from typing import Any

from cutline.analysis.results import Results
from cutline.live.views import payload_of
from cutline.metrics.errors import Note
from cutline.present.blocks import LiveView, Points, joined, leaves
from cutline.present.document import document_of

from .keywords import as_keywords

_MOST_ANSWERS = 3


def scene(results: Results) -> dict[str, Any]:
    """Return the document's cell. assets/notebook/cell.js describes the same structure."""
    notes, section = results.notes, document_of(results).cell()
    blocks, at = list(leaves(section.blocks)), results.chosen.threshold
    how = {"has_headline": True, "has_presets": True}
    return {
        "models": results.names,
        "model": results.chosen.name,
        "warnings": [_with_answers(note) for note in notes if note.warning],
        "lead": joined(*section.answer),
        "views": [
            {"module": view.module, "payload": payload_of(view, results, at, **how)}
            for view in blocks
            if isinstance(view, LiveView)
        ],
        "atThreshold": [block for block in blocks if isinstance(block, str)],
        "findings": [item for block in blocks if isinstance(block, Points) for item in block.items],
        "notes": [_with_answers(note) for note in notes if not note.warning],
    }


def _with_answers(note: Note) -> str:
    answers = (f"{each.text}: {as_keywords(each)}" for each in note.answers[:_MOST_ANSWERS])
    return "\n".join([note.message, *answers])
