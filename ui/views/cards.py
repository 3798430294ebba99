"""Rows as cards to read or look at, a few at a time, which can be marked as wrongly labelled."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape

import numpy as np
import pandas as pd
import streamlit as st

from cutline.analysis.pictures import Pictures
from cutline.metrics.core.arrays import Ints
from cutline.metrics.errors import counted
from cutline.readers import Table
from cutline.ui.state.session import Session
from cutline.ui.widgets import bound, bound_to_view

View = Callable[[Ints], pd.DataFrame]
_ACROSS, _PICTURES, _TEXTS = 4, 8, 5
_PROSE_LETTERS, _LONGEST_SHOWN, _ROWS_SEARCHED = 30, 100_000, 50_000


def marks_of(state: Session) -> dict[int, str]:
    """Return the note on each row whose label is marked as wrong. No figure depends on these."""
    every = state.selection.view.setdefault("marks", {})
    marks: dict[int, str] = every.setdefault(
        (state.source, state.spec.sheet, state.results.predictions.roles.label), {}
    )
    return marks


def with_marks(rows: pd.DataFrame, marks: dict[int, str]) -> pd.DataFrame:
    if not marks:
        return rows
    more = {
        "label is wrong": rows.index.isin(marks),
        "note on the label": rows.index.map(lambda n: marks.get(n, "")),
    }
    return pd.concat([rows, pd.DataFrame(more, rows.index)], axis=1)


def prose_columns(table: Table) -> list[str]:
    """Return the columns of running text."""

    def is_prose(texts: Sequence[str]) -> bool:
        return any(" " in each for each in texts) and sum(map(len, texts)) > _PROSE_LETTERS * len(
            texts
        )

    return [
        c.name
        for c in table.columns.values()
        if not c.is_numeric and is_prose(c.sampled_values[:50])
    ]


def _matching(rows: Ints, view: View, wanted: str) -> Ints:
    found = []
    for part in np.array_split(rows, len(rows) // _ROWS_SEARCHED + 1):
        cells = (column.astype("string[pyarrow]") for _, column in view(part).items())
        has = [
            own.str.contains(wanted, case=False, regex=False, na=False).to_numpy(bool)
            for own in cells
        ]
        found.append(part[np.any(has, axis=0)])
    return np.concatenate(found)


def show(state: Session, rows: Ints, view: View, name: str, pictures: Pictures) -> None:
    kept, data = state.selection.view, state.results.predictions
    bar = st.container(horizontal=True, vertical_alignment="center")
    with bar:
        looks = {"label_visibility": "collapsed", "placeholder": "Search these cases", "width": 280}
        wanted = st.text_input("Search", **looks, **bound_to_view(state, f"search_{name}", ""))  # type: ignore[call-overload]
        shows_all = st.toggle("All columns", **bound_to_view(state, f"all_columns_{name}", False))
    subject = state.source, state.spec, wanted, len(rows), int(rows[0])
    if kept.get(f"cards_{name}", (None,))[0] != subject:
        found = _matching(rows, view, wanted.strip()) if wanted.strip() else None
        st.session_state[f"found_{name}"] = subject, found
        kept[f"cards_{name}"] = subject, 0
    searched, found = st.session_state.get(f"found_{name}", (None, None))
    if wanted.strip():
        rows = found if searched == subject else _matching(rows, view, wanted.strip())
    size, start = _PICTURES if pictures.column else _TEXTS, kept[f"cards_{name}"][1]
    with bar:
        for label, key, to in (("Previous", "P", start - size), ("Next", "N", start + size)):
            turn = partial(kept.update, {f"cards_{name}": (subject, to)})
            is_past = not 0 <= to < len(rows)
            st.button(label, key=f"{label}_{name}", on_click=turn, shortcut=key, disabled=is_past)
        last = min(start + size, len(rows))
        st.caption(
            f"{start + 1:,} to {last:,} of {counted(len(rows), 'row')}"
            if len(rows)
            else "None matches."
        )
    shown, prose = view(rows[start : start + size]), prose_columns(data.table)
    of_the_model = {*data.roles.columns()} | ({*shown.columns} - {*data.table.names})
    # With nothing to read or look at, the other columns are all that there is.
    shows_all = shows_all or not (prose or pictures.column)
    places = (
        [p for _ in range(0, size, _ACROSS) for p in st.columns(_ACROSS)] if pictures.column else []
    )
    for at, (number, cells) in enumerate(
        zip(shown.index, shown.astype("string").fillna("").to_numpy().tolist(), strict=True)
    ):
        named = list(zip(shown.columns, cells, strict=True))
        texts = [text for column, text in named if column in prose and column not in of_the_model]
        facts = [
            (c, text) for c, text in named if c in of_the_model or (shows_all and c not in prose)
        ]
        with (places[at] if places else st).container(
            border=True, gap="xsmall", height="stretch" if places else "content"
        ):
            st.html(_card(int(number), pictures, texts, facts))
            _marking(marks_of(state), int(number), name)
    st.caption(
        "A mark goes with the download, and changes no figure: to correct only a "
        "model's mistakes would flatter it."
    )


def _card(number: int, pictures: Pictures, texts: list[str], facts: list[tuple[str, str]]) -> str:
    address = pictures.address(number)
    picture = f'<img alt="The picture of row {number}" src="{address}">' if address else ""
    picture = picture or (
        "<p><small>No picture can be shown.</small></p>" if pictures.column else ""
    )
    read = "".join(
        f'<p dir="auto" tabindex="0">{escape(_within_reason(text))}</p>' for text in texts
    )
    listed = (("Row", str(number)), *facts)
    pairs = "".join(
        f"<div><dt>{escape(n)}</dt><dd>{escape(_within_reason(t))}</dd></div>" for n, t in listed
    )
    return f'<div class="cl-record">{picture}{read}<dl>{pairs}</dl></div>'


def _within_reason(text: str) -> str:
    return (
        text
        if len(text) <= _LONGEST_SHOWN
        else f"{text[:_LONGEST_SHOWN]}… (the download has the rest)"
    )


def _marking(marks: dict[int, str], number: int, name: str) -> None:
    def mark(is_wrong: bool) -> None:
        if is_wrong:
            marks.setdefault(number, "")
        else:
            marks.pop(number, None)

    st.checkbox("The label is wrong", **bound(f"wrong_{name}_{number}", number in marks, mark))
    if number in marks:
        typed = bound(
            f"note_{name}_{number}", marks[number], lambda note: marks.update({number: note})
        )
        st.text_input(
            "Note", placeholder="A note", label_visibility="collapsed", max_chars=500, **typed
        )
