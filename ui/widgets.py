"""Widgets that show a value kept elsewhere, and report changes to it."""

import html
import secrets
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from cachetools import FIFOCache

from cutline.analysis.option_text import read_option, write_options
from cutline.analysis.spec import Spec
from cutline.metrics.errors import Answer, InputError, quote
from cutline.metrics.plots import CONFIG, style
from cutline.present.text.tables import TextTable
from cutline.present.text.tiles import Tile
from cutline.readers.formats.header import usable_names
from cutline.report.markup import TEMPLATES, table_html
from cutline.writers.export import to_csv

from .state import session, store
from .state.offers import Offer
from .state.session import Session
from .text import plain

if TYPE_CHECKING:
    from streamlit.delta_generator import DeltaGenerator

_MOST_ANSWERS = 6
# A field that has missed more runs than this is out of sight, and cannot have been edited.
_MOST_STAMPS = 32
_LONGEST_SHOWN = 5000
_LONGEST_NAME = 40
_ROW_PIXELS = 35
# From here to under 1, a share is in the range of every option.
_LEAST_SHARE = 0.0001
_PLAIN_NUMBER = r"-?(?:0|[1-9]\d{0,14})(?:\.\d+)?(?:[eE][+-]?\d+)?"


def bound(key: str, value: object, change: Callable[[Any], object]) -> dict[str, Any]:
    """Return the arguments that make a widget show `value`, and call `change` on an edit.

    The browser sends every field with every rerun, also one that has missed a newer value: in a
    closed popover, or while that value is on its way. So a hidden stamp is drawn beside the field,
    to miss what it misses, and an edit is what differs from the value drawn with the stamp that
    comes back. Call this in the popover, expander or tab that holds the widget.
    """
    stamp_key, stamp = f"stamp_of_{key}", secrets.randbits(48)
    drawn = st.session_state.setdefault(f"drawn_as_{key}", FIFOCache(_MOST_STAMPS))
    drawn[stamp] = value

    def report() -> None:
        seen, new = st.session_state.get(stamp_key), st.session_state.get(key, value)
        if drawn.get(seen, new) != new:
            drawn[seen] = new
            change(new)

    def report_return() -> None:
        # Streamlit sees no change in an edit back to what it last heard from the field.
        if st.session_state.get(key, value) != value:
            report()

    st.session_state.update({key: value, stamp_key: stamp})
    st.number_input("Stamp", step=1, key=stamp_key, on_change=report_return)
    return {"key": key, "on_change": report}


def bound_to_view(
    state: Session, key: str, default: object, among: Collection[object] | None = None
) -> dict[str, Any]:
    """Bind a choice that changes no number, and still outlasts a page change and a refresh."""
    view = state.selection.view
    value = view.get(key, default)
    shown = value if among is None or value in among else default
    return bound(key, shown, lambda new: view.update({key: new}))


def typed_option(
    state: Session,
    name: str,
    label: str,
    change: Callable[[Any], object],
    spec: Spec,
    *,
    percent: int | None = None,
    **looks: Any,
) -> None:
    """Show a field that is read as the option's flag is, whatever the browser's language.

    One in percent has an example of a `percent`, since its flag's advice is in shares.
    """

    def read(text: str) -> None:
        text = text.strip()
        advice = f"“{label}” was not changed. {percent_advice(percent or 0)}"
        try:
            value = read_option(name, [f"{text.removesuffix('%')}%" if percent and text else text])
        except InputError as error:
            state.problem = advice if percent else f"“{label}” was not changed. {error}"
            return
        change(value)
        if state.problem and percent and text and not _LEAST_SHARE <= value < 1:
            state.problem = advice

    [(_, text)] = write_options(spec, [name])
    shown = f"{100 * float(text):.12g}" if percent and text else text
    st.text_input(label, **looks, **bound(name, shown, read))


def percent_advice(example: int) -> str:
    return f"Give a percentage between 0 and 100, such as {example}."


def numbered(rows: pd.DataFrame) -> pd.DataFrame:
    """Return rows after their numbers in the file, whose own columns keep their names."""
    *own, number = usable_names([*rows.columns, "Row"])
    return rows.set_axis(own, axis="columns").reset_index(names=number)


def show_rows(rows: pd.DataFrame, description: str, most_visible: int = 10) -> None:
    """Show rows after their numbers in the file. Columns of plain numbers sort as numbers."""
    shown, formats = numbered(rows), {}
    for name, cells in shown.items():
        texts = cells.astype("string")
        if (is_long := texts.str.len().gt(_LONGEST_SHOWN).fillna(False)).any():
            shown[name] = texts.mask(is_long, texts.str[:_LONGEST_SHOWN] + "…")
        elif texts.str.fullmatch(_PLAIN_NUMBER).fillna(False).all():
            shown[name] = texts.map(float)
            formats[str(name)] = st.column_config.NumberColumn(format="%.15g")
    height = _ROW_PIXELS * (min(len(shown), most_visible) + 1) + 2
    st.dataframe(shown, hide_index=True, column_config=formats, height=height, alt=description)


def chart(figure: go.Figure, description: str, height: int = 340) -> None:
    """Show a figure in the page's own colours, with no button that sends it anywhere."""
    # Clear, so that a panel shows through.
    figure.update_layout(paper_bgcolor="rgba(0,0,0,0)", plot_bgcolor="rgba(0,0,0,0)")
    figure.update_layout(height=height).update_xaxes(automargin=True).update_yaxes(automargin=True)
    if names := figure.layout.yaxis.ticktext:
        short = (quote(html.unescape(name), _LONGEST_NAME)[1:-1] for name in names)
        figure.update_layout(yaxis_ticktext=[*map(style.plain, short)])
    config = CONFIG | {"displayModeBar": False}
    st.plotly_chart(figure, config=config, key=description, alt=description)


def panel(title: str, key: str, aside: str = "") -> "DeltaGenerator":
    """Return a titled frame, as those of the live view."""
    frame = st.container(border=True, height="stretch", gap="xsmall", key=f"panel_{key}")
    with frame.container(gap=None):
        st.subheader(title, anchor=False)
        if aside:
            st.caption(aside)
    return frame


def tiles(shown: Iterable[Tile]) -> None:
    st.html(TEMPLATES.get_template("tiles.html").render(tiles=shown, line_in_css=style.line_in_css))


def download(label: str, name: str, rows: Callable[[], pd.DataFrame], **looks: Any) -> None:
    """Offer rows as CSV. They are only made when the button is pressed."""
    download_file(label, f"{name}.csv", "text/csv", lambda: to_csv(rows()), **looks)


def download_file(
    label: str,
    name: str,
    mime: str,
    make: Callable[[], str | bytes],
    icon: str = "download",
    **looks: Any,
) -> None:
    """Offer a file made of the data in force or the draft. It goes when their upload does."""
    state = session.current()
    selection, visitor = state.selection, state.visitor
    sources = {selection.source, (selection.draft or selection).source}
    uploads = sources - store.shared(has_token=visitor.has_token).keys()
    offer = Offer(make, name, mime, (store.uploads().offers(visitor.id, key) for key in uploads))
    st.download_button(
        label,
        offer,
        file_name=name,
        mime=mime,
        icon=f":material/{icon}:",
        on_click="ignore",
        **looks,
    )


def table(shown: TextTable) -> None:
    st.html(table_html(shown))


def answer(sentence: str, *more: str, key: str = "answer") -> None:
    """Show what a page opens with, or under another `key` a part of it."""
    with st.container(key=key, gap="xsmall"):
        st.header(plain(sentence), anchor=False)
        if any(more):
            st.markdown(plain(" ".join(filter(None, more))))


def answer_buttons(answers: Sequence[Answer], choose: Callable[[Answer], None], key: str) -> None:
    """Show a button for each answer. None stands out, since the order is only a guess."""
    for index, each in enumerate(answers[:_MOST_ANSWERS]):
        st.button(plain(each.text), key=f"{key}_{index}", on_click=choose, args=(each,))


def bullets(sentences: Iterable[str]) -> None:
    st.markdown("\n".join(f"- {plain(sentence)}" for sentence in sentences))
