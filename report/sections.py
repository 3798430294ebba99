"""A document's sections, as the plain data that templates/report.html lays out."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from cutline.analysis.results import Results
from cutline.live.views import payload_of
from cutline.metrics.errors import Note
from cutline.present import blocks
from cutline.present.document import document_of
from cutline.present.footnotes import footnoted
from cutline.present.text import tables

from . import attachments

Part = tuple[str, Any]


def sections(results: Results) -> Iterator[dict[str, Any]]:
    """Yield each section's title, and its runs of parts of one kind."""
    for section in document_of(results).report():
        title, answer = section.title, list(section.answer)
        parts = _parts(section.blocks, results)
        title = title or answer.pop(0)
        shown = (part for part in [("text", blocks.joined(*answer)), *parts] if part[1])
        runs = [(kind, [each for _, each in run]) for kind, run in groupby(shown, lambda p: p[0])]
        yield {"title": title, "key": section.key, "runs": runs}


def _parts(listed: blocks.Blocks, results: Results) -> Iterator[Part]:
    for block in blocks.leaves(listed):
        if isinstance(block, blocks.MetricTable):
            block = tables.metrics(block.estimates, block.currency)
        match block:
            case str():
                yield "text", block
            case blocks.ToCopy(text):
                yield "text", text
            case blocks.Caption(text) | Note(message=text):
                yield "caption", text
            case blocks.Points(items):
                yield from (("point", item) for item in items)
            case tables.TextTable():
                yield "table", footnoted(results, block)
            case blocks.LiveView(module):
                yield "view", (module, payload_of(block, results, results.chosen.threshold))
            case blocks.Figure():
                yield "figure", attachments.of_figure(footnoted(results, block))
