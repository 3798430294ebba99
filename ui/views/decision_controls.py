"""The Decide page's inputs: costs, the goal and its limits, the words and the what-if."""

from typing import Any

import streamlit as st

from metrics import InputError
from metrics.analysis.arguments import costs_of, goal_of
from metrics.analysis.as_text import read_option
from metrics.analysis.fixing import at_recommendation
from metrics.analysis.presets import PRESETS
from metrics.analysis.spec import DEFAULTS
from metrics.text.number_formats import format_confidence, format_threshold
from metrics.uncertainty.intervals import LEVEL

from ..state.session import Session
from ..text import plain
from ..widgets import bound, typed_option

_COSTS = {
    "cost_fn": "Cost of a miss",
    "cost_fp": "Cost of a false alarm",
    "cost_tp": "Cost of a catch",
    "cost_tn": "Cost of a right pass",
}
_AIMS = {
    "cost": "Lowest cost",
    "f1": "Best F1",
    "youden": "Best Youden's J",
    "mcc": "Best correlation",
    "precision": "Best precision",
    "recall": "Best recall",
}
_WORDS = {
    "case_word": ("One case is a", "customer, or person/people"),
    "positive_word": ("A positive is a", "churner"),
    "action_word": ("For a flagged case, you", "call"),
    "currency": ("Currency", "$ or CHF"),
}


def show(state: Session, about_floors: str = "") -> None:
    with st.container(border=True, key="decision_controls", gap="xsmall"):
        with st.container(horizontal=True):
            for name in _COSTS:
                _cost(state, name)
            if state.result.model.has_scores:
                _goal(state)
        if goal_of(state.spec).has_floor:
            _guarantee(state, about_floors)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.caption("Start from example costs:", width="content")
            for name, preset in PRESETS.items():
                st.button(name.capitalize(), on_click=state.change, kwargs=preset | {"aim": "cost"})
            _words(state)
            _what_if(state)


def _guarantee(state: Session, sentence: str) -> None:
    """Under the floors, once there is one."""

    def turn(is_on: bool) -> None:
        state.change(guarantee=LEVEL if is_on else None)

    level = state.spec.guarantee
    with st.container(horizontal=True, vertical_alignment="center", key="guarantee"):
        st.toggle(
            f"Must hold on new cases ({format_confidence(level or LEVEL)} sure)",
            **bound("guaranteed", bool(level), turn),
        )
        if sentence:
            st.caption(plain(sentence), width="stretch")


def adopt_button(state: Session, threshold: float) -> None:
    shown, is_in_force = format_threshold(threshold), state.threshold == threshold
    st.button(
        f"{shown} is in use on every page" if is_in_force else f"Use {shown} on every page",
        type="primary",
        icon=":material/check:",
        disabled=is_in_force,
        on_click=lambda: state.change(**vars(at_recommendation(state.results).spec)),
    )


def _cost(state: Session, name: str) -> None:
    def change(text: str) -> None:
        try:
            error = state.try_spec(state.spec.but(**{name: read_option(name, [text]) or None}))
        except InputError as unreadable:
            error = unreadable
        if error is not None:
            hint = "A cost is a number, or the name of a column of numbers."
            state.problem = f"{_COSTS[name]} was not changed. {hint} {error}"

    price = getattr(state.spec, name) or ""
    st.text_input(
        _COSTS[name],
        placeholder="0",
        help="A number, or the name of a column with one for each row. A gain is negative.",
        **bound(name, price if isinstance(price, str) else f"{price:.15g}", change),
    )


def _goal(state: Session) -> None:
    aims = [aim for aim in _AIMS if aim != "cost" or costs_of(state.spec)]
    chosen = bound("objective", goal_of(state.spec).objective, lambda aim: state.change(aim=aim))
    st.selectbox("Aim for", aims, format_func=_AIMS.__getitem__, filter_mode=None, **chosen)
    _number(state, "max_flagged", "Act on at most", placeholder="No limit")
    floor = {"in_percent": True, "placeholder": "No floor"}
    _number(state, "min_recall", "Catch at least, %", help="A floor on recall.", **floor)
    _number(state, "min_precision", "Be right at least, %", help="A floor on precision.", **floor)


def _number(state: Session, name: str, label: str, **looks: Any) -> None:
    typed_option(state, name, label, lambda new: state.change(**{name: new}), state.spec, **looks)


def _words(state: Session) -> None:
    with st.popover("Your own words", icon=":material/edit:"):
        for name, (label, example) in _WORDS.items():

            def change(text: str, name: str = name) -> None:
                state.change(**{name: " ".join(text.split()).strip("/") or getattr(DEFAULTS, name)})

            typed = bound(name, getattr(state.spec, name), change)
            st.text_input(label, max_chars=40, placeholder=f"such as {example}", **typed)


def _what_if(state: Session) -> None:
    label = "What if: on" if state.results.what_if_notes else "What if"
    with st.popover(label, icon=":material/alt_route:", key="what_if"):
        st.markdown(
            "In production, positives may be rarer or commoner, and the cases more or fewer. "
            "Explore, Compare and Calibration follow."
        )
        as_now = "As in the data"
        _number(state, "prevalence", "Share of positives, %", in_percent=True, placeholder=as_now)
        _number(state, "volume", "Number of cases", placeholder=as_now)
