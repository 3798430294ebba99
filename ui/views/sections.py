"""Renders a document's sections on a page. A page fills their slots with its own controls."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext
from functools import partial
from itertools import islice
from typing import TypeVar

import streamlit as st

from cutline.live.views import payload_of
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
    for at, section in enumerate(_waiting(sections)):
        if section.is_folded:
            place = st.expander(section.title, key=f"fold_{section.title}", on_change="rerun")
            if place.open:
                with place:
                    _show(state, section.blocks, slots)
            continue
        with st.container(key=section.key) if section.key == "rows" else nullcontext():
            if section.answer:
                widgets.answer(*section.answer, key=section.key if at else "answer")
            elif section.title:
                st.header(plain(section.title), anchor=False)
            if not at and "opening" in slots:
                slots["opening"]()
            _show(state, section.blocks, slots)


def table(state: Session, shown: TextTable) -> None:
    with exporting.around(state, shown):
        widgets.table(shown)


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
            case blocks.Tiles(tiles):
                widgets.tiles(tiles)
            case blocks.Figure(_, title, draw, height, ""):
                with exporting.around(state, block):
                    widgets.chart(draw(), title, height)
            case blocks.Figure(_, title, draw, height, how):
                with exporting.around(state, block), widgets.panel(title, title, how):
                    widgets.chart(draw().update_layout(margin=TIGHT), title, height)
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
            case blocks.Details(title, folded):
                with st.expander(title):
                    _show(state, folded, slots)
