"""The values of the truth and of the predictions side by side, to match, merge or set aside."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from cutline.analysis.option_text import read_option, write_options
from cutline.metrics.core.labels import as_people_sort, twins
from cutline.metrics.errors import InputError, quote
from cutline.readers import Table
from cutline.readers.roles.coding import renamed
from cutline.ui.state.editing import Editing
from cutline.ui.text import field_label, plain
from cutline.ui.widgets import bound

_MOST_VALUES, _LONGEST_BESIDE = 24, 16
_NO_LABEL = "(no label)"


def show(editing: Editing, table: Table) -> None:
    spec, shown = editing.spec, editing.shown
    if (label := table.get(shown.label or "")) is None:
        return
    predicted = [column for column in map(table.get, shown.predictions or ()) if column]
    is_open = bool(spec.map or spec.map_prediction or spec.missing)
    with st.expander("Match or merge the values", is_open or editing.asks("map_prediction")):
        is_few = all(c.variety <= _MOST_VALUES and c.holds_classes for c in (label, *predicted))
        if is_few and spec.cutoff is None:
            truths = _in_order(label.spellings)
            answers = _in_order([name for column in predicted for name in column.spellings])
            left, right = st.columns(2, gap="large")
            with left:
                st.markdown(plain(f"In the truth, {quote(label.name, 30)}"))
                _match(editing, "map", truths, [*truths, *answers, _NO_LABEL])
            if predicted:
                with right:
                    st.markdown(plain(f"In the predictions, {quote(predicted[0].name, 30)}"))
                    _match(editing, "map_prediction", answers, [*truths, *answers])
        else:
            example = "Type OLD=NEW, such as kitten=cat or cat*=cat"
            _typed(editing, "map", "Rename or merge classes", example)
            _typed(editing, "map_prediction", "Rename in the predictions alone", example)
        _typed(editing, "missing", "Values that mark a missing label or score", "Such as 999")


def _in_order(spellings: Sequence[str]) -> list[str]:
    return sorted(set(spellings) - {""}, key=lambda name: (as_people_sort(name), name))


def _match(editing: Editing, option: str, values: list[str], classes: list[str]) -> None:
    spec = editing.spec
    now = dict(zip(values, renamed(values, getattr(spec, option), twins(values)), strict=True))

    def choose(value: str, meant: str) -> None:
        missing = tuple(each for each in spec.missing if each != value)
        if meant == _NO_LABEL:
            editing.apply(spec.replace(missing=(*missing, value)))
        else:
            pairs = tuple(
                p for p in (now | {value: meant}).items() if p[0] in (value, *_moved(now))
            )
            editing.apply(spec.replace(missing=missing, **{option: pairs}))

    # Long names go above their lists, so that neither is cut short.
    is_long = any(name[_LONGEST_BESIDE:] for name in classes)
    for at, value in enumerate(values):
        meant = _NO_LABEL if option == "map" and value in spec.missing else now[value]
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            if not is_long:
                st.text(f"{quote(value)} is", width=150)
            st.selectbox(
                field_label(f"{quote(value)} is"),
                list(dict.fromkeys([*classes, meant])),
                accept_new_options=True,
                label_visibility="visible" if is_long else "collapsed",
                **bound(f"{option}_{at}", meant, partial(choose, value)),
            )


def _moved(now: dict[str, str]) -> list[str]:
    return [old for old, new in now.items() if old != new]


def _typed(editing: Editing, option: str, label: str, example: str) -> None:
    def read(texts: list[str]) -> None:
        try:
            editing.assign(option, read_option(option, texts))
        except InputError as error:
            editing.state.problem = f"“{label}” was not changed. {error}"

    texts = [text for _, text in write_options(editing.spec, [option]) if text]
    chosen = bound(f"typed_{option}", texts, read)
    st.multiselect(label, texts, accept_new_options=True, placeholder=example, **chosen)
