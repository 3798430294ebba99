"""Choosing among the options on Decide, and pinning the selected one."""

import streamlit as st

from cutline.analysis import resolve
from cutline.analysis.choices import MOST_PINS
from cutline.present.text.options import name_of
from cutline.ui.state import deciding
from cutline.ui.state.session import Session
from cutline.ui.text import plain
from cutline.ui.widgets import bound


def switch(state: Session) -> None:
    choices = state.results.choices
    options = {each.mark: each for each in [choices.recommended, *choices.pinned] if each}
    names = {mark: plain(name_of(each)) for mark, each in options.items()}

    def select(mark: str | None) -> None:
        now = state.results.choices
        for option in filter(None, [now.recommended, *now.pinned]):
            if option.mark == mark:
                deciding.select(state, option)

    # Alone and selected, the recommendation leaves nothing to choose.
    if choices.pinned or options.keys() - {choices.selected.mark}:
        st.segmented_control(
            "Selected option",
            list(options),
            format_func=names.__getitem__,
            label_visibility="collapsed",
            **bound("option", choices.selected.mark or None, select),
        )


def pin(state: Session) -> None:
    choices = state.results.choices
    is_pinned, taken = choices.selected in choices.pinned, [each.name for each in choices.pinned]

    def name_it(name: str) -> None:
        state.change(pins=resolve.with_pin(state.results, " ".join(name.split())).pins)

    if is_pinned:
        named = bound("pin_name", choices.selected.name, name_it)
        st.text_input(
            "Name of this option", max_chars=30, label_visibility="collapsed", width=180, **named
        )
        st.button("Unpin", icon=":material/keep_off:", on_click=name_it, args=("",))
        return
    free = next(name for n in range(1, MOST_PINS + 2) if (name := f"Option {n}") not in taken)
    st.button(
        "Pin this option",
        icon=":material/keep:",
        disabled=len(taken) >= MOST_PINS,
        help=f"Keep up to {MOST_PINS} side by side, from any model, and give each a name.",
        on_click=name_it,
        args=(free,),
    )
