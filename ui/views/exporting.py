"""The quiet button beside each chart and table, and the dialog that it opens.

The page itself opens the dialog, on every run until it is dismissed, so that it is always of the
results in force.
"""

import base64
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import streamlit as st

from cutline.analysis.parameters import Parameters
from cutline.metrics.errors import InputError
from cutline.metrics.multiclass.confusions import ORDERS
from cutline.present.blocks import Figure
from cutline.present.document import document_of
from cutline.present.footnotes import footnoted
from cutline.present.paper import figures, tables
from cutline.present.sections.live_figures import Switches
from cutline.present.text.tables import TextTable
from cutline.readers.options import read_range
from cutline.ui import widgets
from cutline.ui.state.session import Session
from cutline.ui.text import plain

if TYPE_CHECKING:
    from streamlit.delta_generator import DeltaGenerator

OPEN, _BAD_RANGE = "open_export", "export_bad_range"
_AXES = {
    "roc": ("fpr", "recall"),
    "folds": ("fpr", "recall"),
    "pr": ("recall", "precision"),
}
_AXIS_NAMES = {"fpr": "False positive rate", "recall": "Recall", "precision": "Precision"}


def around(state: Session, shown: Figure | TextTable) -> "DeltaGenerator":
    """Return the place for a chart or a table, with its button in the corner."""
    is_chart = isinstance(shown, Figure)
    title = shown.title if isinstance(shown, Figure) else f"Table of {shown.key.replace('_', ' ')}"
    key = f"export_{'chart' if is_chart else 'table'}_{shown.key}"
    place = st.container(key=key, gap=None, height="stretch" if is_chart else "content")
    place.button(
        f"Export: {title}",
        key=f"open_{key}",
        type="tertiary",
        icon=":material/download:",
        on_click=partial(st.session_state.update, {OPEN: (key, None)}),
    )
    if st.session_state.get(OPEN) == (key, None):
        _open(
            state,
            title,
            lambda: _figure(state, shown) if isinstance(shown, Figure) else _table(state, shown),
        )
    return place


def ask_of_live_view(key: str) -> None:
    if isinstance(wish := st.session_state[key].get("export"), dict):
        st.session_state[OPEN] = key, wish


def of_live_view(state: Session, key: str) -> None:
    """Open the dialog, if it was asked for in the live view with this key."""
    asker, wish = st.session_state.get(OPEN) or (None, None)
    if asker != key or wish is None:
        return
    given = wish["switches"] if isinstance(wish.get("switches"), dict) else {}
    switches = Switches(
        given["share_of"] if given.get("share_of") in ("row", "column") else "",
        given["order"] if given.get("order") in ORDERS else Switches.order,
        bool(given.get("one_scale")),
    )
    for figure in document_of(state.results).live_figures(switches):
        if figure.key == wish.get("name"):
            _open(state, figure.title, partial(_figure, state, figure))


def _open(state: Session, title: str, fill: Callable[[], None]) -> None:
    spec = state.spec

    @st.dialog(plain(title), width="medium", on_dismiss=lambda: st.session_state.pop(OPEN, None))
    def dialog() -> None:
        if state.spec != spec:
            # A control in it has changed the analysis, and the dialog alone was run again.
            st.rerun()
        fill()

    dialog()


def _figure(state: Session, figure: Figure) -> None:
    preview, controls = st.columns([3, 2])
    with controls:
        if figure.key in _AXES:
            _curve_controls(state, _AXES[figure.key])
        with st.container(horizontal=True, gap="xsmall", wrap=False):
            size = figures.Size(
                _number(state, "width", "Width, mm", figures.WIDTHS),
                _number(state, "dpi", "PNG's dpi", figures.RESOLUTIONS),
            )
        if st.session_state.pop(_BAD_RANGE, False):
            st.error("Write a range in percent, from low to high, such as 0 to 10.")
    chart = footnoted(state.results, figure).on_paper()
    drawn = base64.b64encode(figures.figure_file(chart, "svg", size)).decode()
    preview.html(f'<img class="cl-preview" alt="Preview" src="data:image/svg+xml;base64,{drawn}">')
    with st.container(horizontal=True, gap="xsmall"):
        refusals = {kind: figures.refusal(chart, kind, size) for kind in figures.TYPES}
        for kind, mime in figures.TYPES.items():
            make = partial(figures.figure_file, chart, kind, size)
            name = f"{figure.key}.{kind}"
            widgets.download_file(kind.upper(), name, mime, make, disabled=bool(refusals[kind]))
    for refusal in dict.fromkeys(filter(None, refusals.values())):
        st.caption(plain(refusal))


def _number(state: Session, name: str, label: str, ends: tuple[int, int]) -> float:
    chosen = widgets.bound_to_view(state, f"figure_{name}", getattr(figures.Size, name))
    return float(st.number_input(label, *ends, step=5, **chosen))


def _curve_controls(state: Session, axes: tuple[str, str]) -> None:
    switches = {"band": "95% confidence band", "clinical_axes": "Sensitivity and specificity"}
    switches |= {"log_fpr": "Log scale for false positives"} if "fpr" in axes else {}
    for name, label in switches.items():

        def turn(on: bool, name: str = name) -> None:
            state.change(**{name: on})

        st.toggle(label, **widgets.bound(name, getattr(state.spec, name), turn))
    zoom = {axis: ends for axis, *ends in state.spec.zoom}

    def change(axis: str, text: str) -> None:
        try:
            ends: Any = [read_range(f"{text.strip().removesuffix('%')}%")] if text.strip() else []
            others = [each for each in state.spec.zoom if each[0] != axis]
            ranges: Any = (*others, *((axis, *each) for each in ends))
            Parameters.of(replace(state.spec, zoom=ranges), state.results.predictions.table)
        except InputError:
            st.session_state[_BAD_RANGE] = True
        else:
            state.change(zoom=ranges)

    for axis in axes:
        shown = " to ".join(f"{100 * end:.12g}" for end in zoom.get(axis, ()))
        typed = widgets.bound(f"zoom_{axis}", shown, partial(change, axis))
        st.text_input(f"{_AXIS_NAMES[axis]} shown, %", placeholder="0 to 100", **typed)


def _table(state: Session, shown: TextTable) -> None:
    table = footnoted(state.results, shown)
    with st.container(horizontal=True, gap="xsmall"):
        for kind, mime in tables.TYPES.items():
            make = partial(tables.table_file, table, kind)
            widgets.download_file(tables.NAMES[kind], f"{table.key}.{kind}", mime, make)
    kinds = "md", "tex", "csv"
    for tab, kind in zip(
        st.tabs([f"Copy as {tables.NAMES[k]}" for k in kinds]), kinds, strict=True
    ):
        text = tables.table_file(table, kind).decode("utf-8-sig")
        tab.code(text, language=None, height=320 if len(table.rows) > 10 else "content")
