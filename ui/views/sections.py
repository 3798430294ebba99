"""Renders a document's sections on a page. A page fills their slots with its own controls."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import TypeVar

import streamlit as st

from cutline.analysis.model_result import BinaryResult
from cutline.live.views import payload_of
from cutline.metrics.catalogue import ROC_AUC
from cutline.metrics.errors import Note
from cutline.metrics.plots.style import TIGHT
from cutline.present import blocks
from cutline.present.text import tables
from cutline.present.text.tables import TextTable
from cutline.ui import widgets
from cutline.ui.state.session import Session
from cutline.ui.text import plain

from . import exporting, live_view, metric_table, notes, rows

Part = TypeVar("Part")
Slots = Mapping[str, Callable[[], object]]


def show(state: Session, sections: Iterable[blocks.Section], **slots: Callable[[], object]) -> None:
    """Show sections as they are worked out. The slot "opening" follows the first answer."""
    folded: list[blocks.Section] = []
    for at, section in enumerate(_waiting(sections)):
        if section.is_folded:
            folded.append(section)
            continue
        _fold(state, folded, slots)
        folded = []
        if section.key == "rows":
            rows.fold(section.title, partial(_show, state, section.blocks, slots))
            continue
        if section.answer:
            widgets.answer(*section.answer, key=section.key if at else "answer")
        elif section.title:
            st.header(plain(section.title), anchor=False)
        if not at and "opening" in slots:
            slots["opening"]()
        _show(state, section.blocks, slots)
    _fold(state, folded, slots)


def _fold(state: Session, sections: Sequence[blocks.Section], slots: Slots) -> None:
    """Show neighbouring sections under one fold, and work them out only once it is open."""
    if not sections:
        return
    titles = [section.title for section in sections]
    place = st.expander(" · ".join(titles), key=f"fold_{titles[0]}", on_change="rerun")
    if place.open:
        parts = place.tabs(titles, key=f"tabs_{titles[0]}") if titles[1:] else [place]
        for part, section in zip(parts, sections, strict=True):
            with part:
                _show(state, section.blocks, slots)


def table(state: Session, shown: TextTable) -> None:
    with exporting.around(state, shown):
        widgets.table(shown)
    _on_areas(state, [*shown.heads, *(cell.text for row in shown.rows for cell in row)])


def _on_areas(state: Session, texts: Iterable[str]) -> None:
    """Say what an AUC among these texts is of, where that is not the score."""
    chosen = state.results.chosen
    if isinstance(chosen, BinaryResult) and chosen.gain and any(ROC_AUC.name in t for t in texts):
        st.caption("The cases are ranked by value, so the AUC is that of the expected gain.")


def _waiting(parts: Iterable[Part]) -> Iterator[Part]:
    """Yield the parts, with a spinner while the next is worked out."""
    remaining = iter(parts)
    while True:
        with st.spinner("Working it out", show_time=True):
            found = list(islice(remaining, 1))
        if not found:
            return
        yield found[0]


def _show(state: Session, listed: blocks.Blocks, slots: Slots) -> None:
    for block in filter(None, listed if isinstance(listed, list) else _waiting(listed)):
        match block:
            case str():
                st.markdown(plain(block))
            case blocks.Caption(text) if text:
                st.caption(plain(text))
            case blocks.Points(items) if any(items):
                widgets.bullets(filter(None, items))
            case Note():
                notes.show_warnings([block])
            case blocks.ToCopy(text):
                st.code(text, language=None, wrap_lines=True)
            case TextTable():
                table(state, block)
            case blocks.MetricTable(estimates, currency):
                with exporting.around(state, tables.metrics(estimates, currency)):
                    metric_table.show(estimates, currency)
                _on_areas(state, (metric.name for metric in estimates.by_metric))
            case blocks.Tiles(tiles):
                widgets.tiles(tiles)
                _on_areas(state, (name for tile in tiles for name in tile.figures))
            case blocks.Figure(_, title, draw, height, ""):
                with exporting.around(state, block):
                    widgets.chart(draw(), title, height)
            case blocks.Figure(_, title, draw, height, how):
                with exporting.around(state, block), widgets.panel(title, title, how):
                    widgets.chart(draw().update_layout(margin=TIGHT), title, height)
                    _on_areas(state, [title])
            case blocks.LiveView("classes"):
                rows.class_matrix(state, payload_of(block, state.results, state.threshold))
            case blocks.LiveView(module):
                payload = partial(payload_of, block, state.results)
                live_view.show(state, module, payload, with_rows=module == "view")
            case blocks.Slot(name):
                slots[name]()
            case blocks.Columns(widths, columns):
                for place, column in zip(st.columns(widths, gap="xsmall"), columns, strict=True):
                    with place:
                        _show(state, column, slots)
            case blocks.Details(title, folded, has_rows=True):
                rows.fold(title, partial(_show, state, folded, slots), key="other_rows")
            case blocks.Details(title, folded):
                with st.expander(title):
                    _show(state, folded, slots)
