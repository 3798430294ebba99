"""A document as plain text, for a terminal or a notebook."""

import io
import textwrap
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from rich.console import Console, JustifyMethod
from rich.style import Style
from rich.table import Table
from rich.text import Text

from cutline.analysis.model_result import ModelResult
from cutline.analysis.results import Results
from cutline.metrics.errors import printable, quote

from .blocks import Blocks, LiveView, MetricTable, Points, Section, ToCopy, joined, leaves
from .document import document_of
from .plain_notes import WIDTH, Spelling, with_notes
from .text import tables
from .text.tables import Entry, TextTable

_WIDEST = 80


def summary(
    results: Results, spelled: Spelling, *, full: bool = False, styled: bool = False
) -> str:
    """Return the verdicts, the matrix and one table, or with `full` all the rest too."""
    document, text = document_of(results), partial(_text, styled=styled)

    def of_model(result: ModelResult) -> str:
        return (
            f"{_heading(f'Model {quote(result.name)}', styled)}\n{text(document.of_model(result))}"
        )

    parts = (
        [*results.of_each_model(of_model), text(document.of_all_models())]
        if full
        else [text(document.at_a_glance())]
    )
    return "\n\n".join(filter(None, [with_notes(document.cases, results.notes, spelled), *parts]))


def _text(sections: Iterable[Section], *, styled: bool) -> str:
    parts = []
    for section in (each for each in sections if not each.is_slow):
        own = "\n\n".join(filter(None, [_prose(*section.answer), *_blocks(section.blocks, styled)]))
        parts.append("\n".join(filter(None, [_heading(section.title, styled), own])))
    return "\n\n".join(filter(None, parts))


def _heading(title: str, styled: bool) -> str:
    return Style(bold=styled).render(printable(title))


def _blocks(blocks: Blocks, styled: bool) -> Iterator[str]:
    for block in leaves(blocks):
        match block:
            case str():
                yield _prose(block)
            case ToCopy(text):
                yield _prose(text)
            case Points(items):
                lines = (printable(item) for item in items if item)
                yield "\n".join(
                    textwrap.fill(f"- {line}", WIDTH, subsequent_indent="  ") for line in lines
                )
            case TextTable():
                yield format_table(block, styled=styled)
            case MetricTable(estimates, currency):
                yield format_table(tables.metrics(estimates, currency), styled=styled)
            case LiveView(still=still):
                yield from _blocks(still, styled)


def _prose(*sentences: str) -> str:
    return textwrap.fill(printable(joined(*sentences)), WIDTH)


def format_table(table: TextTable, *, styled: bool = False) -> str:
    """Lay a table out in columns, with each aside under its cell."""
    laid = Table(box=None, padding=(0, 1, 0, 2), header_style="bold")
    for at, head in enumerate(table.heads):
        side: JustifyMethod = "left" if at < table.names else "right"
        laid.add_column(Text(printable(head)[:_WIDEST]), justify=side, no_wrap=True)

    def text(cell: Entry) -> Text:
        has_room = not table.is_explained and 0 < len(cell.aside) < _WIDEST
        aside = f"\n({printable(cell.aside)})" if has_room else ""
        return Text.assemble(printable(cell.text)[:_WIDEST], (aside, "dim"))

    for row in table.rows:
        laid.add_row(*map(text, row))
    out = io.StringIO()
    plain: dict[str, Any] = {"force_jupyter": False, "legacy_windows": False, "width": 10_000}
    Console(
        file=out, force_terminal=styled, color_system="standard" if styled else None, **plain
    ).print(laid)
    return "\n".join(line.rstrip() for line in out.getvalue().splitlines())
