"""The controls for how a file becomes a table: its sheet and encoding, and a second file."""

from contextlib import suppress

import streamlit as st

from cutline.analysis.dataset import Counted
from cutline.analysis.spec import OF_SECOND_FILE
from cutline.demos import DEMOS
from cutline.metrics.errors import InputError, quote
from cutline.readers import Table
from cutline.ui.state.editing import Editing
from cutline.ui.text import field_label
from cutline.ui.widgets import bound

from . import uploader
from .encodings import MISFIT, USUAL_ENCODINGS, telling_sample, with_preview


def sheet_or_encoding(editing: Editing, table: Table | None, prefix: str = "") -> None:
    """Show the choice of either. `prefix` is "labels_" for the second file."""
    if table is not None and table.sheets:
        option = f"{prefix}sheet"
        chosen = bound(option, table.sheet, lambda new: editing.read_with(**{option: new}))
        st.selectbox("Sheet", table.sheets, **chosen)
    elif table is None or table.encoding:
        option = f"{prefix}encoding"
        used = getattr(editing.spec, option) or (table.encoding if table is not None else None)
        content = editing.dataset.truth if prefix else editing.dataset.content
        sample = telling_sample(content) if isinstance(content, bytes) else b""
        offered = dict.fromkeys([*USUAL_ENCODINGS, *filter(None, [used])])
        st.selectbox(
            "Text encoding",
            sorted(offered, key=lambda name: with_preview(name, sample).endswith(MISFIT)),
            index=None,
            format_func=lambda name: with_preview(name, sample),
            accept_new_options=True,
            placeholder="Choose the one that reads rightly",
            help="Each shows a piece of the file as it would read. Any other can be typed.",
            **bound(option, used, lambda new: editing.read_with(**{option: new})),
        )


def second_file(editing: Editing) -> None:
    dataset = editing.dataset
    # A counted table has no rows of its own left to join on.
    if editing.source in DEMOS or isinstance(dataset.content, Counted):
        return
    is_asked = editing.asks("label", "score", *OF_SECOND_FILE)
    title = "Two files"
    with st.expander(title, expanded=is_asked or dataset.truth is not None):
        drop, first, second = st.columns([2, 1, 1])
        with drop:
            label = "The other file: the true labels, the predictions, or the other class's scores"
            uploader.file_input(label, truth_for=editing.source)
        if dataset.truth is None:
            return
        own = other = None
        with suppress(InputError):
            own = dataset.own_table(editing.spec)
            other = dataset.second_table(editing.spec)
        join = editing.table.join if editing.table is not None else None
        keys = (join.keys if join else None) or (editing.spec.key, editing.spec.labels_key)
        with first:
            _id(editing, "key", dataset.provenance.name, own, keys[0])
            by_order = editing.spec.by_order or (join is not None and not join.keys)
            turn = bound("by_order", by_order, lambda new: editing.read_with(by_order=new))
            st.toggle("Match by the order of the rows", **turn)
        with second:
            _id(editing, "labels_key", dataset.provenance.labels_from, other, keys[1])
            sheet_or_encoding(editing, other, "labels_")
            is_stacked = editing.table is not None and editing.table.positive is not None
            turn = bound(
                "file_per_class",
                is_stacked,
                lambda new: editing.read_with(file_per_class=new, by_order=not new),
            )
            st.toggle("Each file is one class", **turn)


def _id(
    editing: Editing, option: str, file: str | None, table: Table | None, used: str | None
) -> None:
    def choose(name: str | None) -> None:
        editing.read_with(**{option: name, "by_order": False})

    names = [] if table is None else table.names
    st.selectbox(
        field_label(f"Id in {quote(file, 24)}"),
        names,
        index=None,
        placeholder=used or "None",
        **bound(f"join_{option}", used if used in names else None, choose),
    )
