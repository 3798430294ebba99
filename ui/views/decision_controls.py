"""The Decide page's inputs: costs, the goal and its limits, the words and the what-if."""

from dataclasses import replace

import streamlit as st

from metrics import Costs, InputError
from metrics.confusion import Cell
from metrics.settings import PRESETS, Scenario, read_cost
from metrics.text.number_formats import format_threshold
from metrics.text.terms import PLAIN_WORDS

from ..state.session import Session
from ..widgets import bound

_COSTS: dict[Cell, str] = {
    "fn": "Cost of a miss",
    "fp": "Cost of a false alarm",
    "tp": "Cost of a catch",
    "tn": "Cost of a right pass",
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
    "case": ("One case is a", "customer, or person/people"),
    "positive": ("A positive is a", "churner"),
    "action": ("For a flagged case, you", "call"),
    "currency": ("Currency", "$ or CHF"),
}


def show(state: Session) -> None:
    with st.container(border=True, key="decision_controls", gap="xsmall"):
        with st.container(horizontal=True):
            for cell in _COSTS:
                _cost(state, cell)
            if state.model.has_scores:
                _goal(state)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.caption("Start from example costs:", width="content")
            for name in PRESETS:
                st.button(name.capitalize(), on_click=state.choice.use_preset, args=(name,))
            _words(state)
            _what_if(state)


def adopt_button(state: Session, threshold: float) -> None:
    def adopt() -> None:
        state.threshold = threshold

    shown, is_in_force = format_threshold(threshold), state.threshold == threshold
    label = f"{shown} is in use on every page" if is_in_force else f"Use {shown} on every page"
    st.button(label, type="primary", icon=":material/check:", disabled=is_in_force, on_click=adopt)


def _cost(state: Session, cell: Cell) -> None:
    costs = state.choice.settings.scenario.costs or Costs()

    def change(text: str) -> None:
        before = state.choice.settings.scenario.costs or Costs()
        try:
            after = replace(before, **{str(cell): read_cost(text, f"cost_{cell}")})
            state.result.under(Scenario(after))
        except InputError as error:
            hint = "A cost is a number, or the name of a column of numbers."
            state.problem = f"{_COSTS[cell]} was not changed. {hint} {error}"
            return
        state.choice.change_scenario(costs=None if after == Costs() else after)

    price = getattr(costs, cell)
    st.text_input(
        _COSTS[cell],
        placeholder="0",
        help="A number, or the name of a column with one for each row. A gain is negative.",
        **bound(
            f"cost_{cell}",
            price if isinstance(price, str) else f"{price:.15g}" * bool(price),
            change,
        ),
    )


def _goal(state: Session) -> None:
    choice, goal = state.choice, state.choice.goal
    aims = [aim for aim in _AIMS if aim != "cost" or choice.settings.scenario.costs]
    chosen = bound("objective", goal.objective, lambda aim: choice.change_goal(objective=aim))
    st.selectbox("Aim for", aims, format_func=_AIMS.__getitem__, filter_mode=None, **chosen)
    most = None if goal.max_flagged is None else int(goal.max_flagged)
    limit = bound("max_flagged", most, lambda cases: choice.change_goal(max_flagged=cases))
    st.number_input("Act on at most", 0, 10**12, None, 100, placeholder="No limit", **limit)
    _percent("Catch at least, %", "min_recall", state, "A floor on recall.")
    _percent("Be right at least, %", "min_precision", state, "A floor on precision.")


def _percent(label: str, name: str, state: Session, help_text: str) -> None:
    choice = state.choice
    floor = bound(
        name,
        _in_percent(getattr(choice.goal, name)),
        lambda percent: choice.change_goal(**{name: _as_share(percent)}),
    )
    st.number_input(
        label, 0.0, 100.0, None, 5.0, "%g", help=help_text, placeholder="No floor", **floor
    )


def _in_percent(share: float | None) -> float | None:
    return None if share is None else round(100 * share, 10)


def _as_share(percent: float | None) -> float | None:
    return None if percent is None else round(percent / 100, 12)


def _words(state: Session) -> None:
    choice = state.choice
    with st.popover("Your own words", icon=":material/edit:"):
        for name, (label, example) in _WORDS.items():

            def change(text: str, name: str = name) -> None:
                word = " ".join(text.split()).strip("/") or getattr(PLAIN_WORDS, name)
                choice.change(words=replace(choice.settings.words, **{name: word}))

            typed = bound(f"word_{name}", getattr(choice.settings.words, name), change)
            st.text_input(label, max_chars=40, placeholder=f"such as {example}", **typed)


def _what_if(state: Session) -> None:
    choice, scenario = state.choice, state.choice.settings.scenario
    is_on = scenario.prevalence is not None or scenario.volume is not None
    with st.popover(
        "What if: on" if is_on else "What if", icon=":material/alt_route:", key="what_if"
    ):
        st.markdown(
            "In production, positives may be rarer or commoner, and the cases more or fewer."
        )
        share = bound(
            "prevalence",
            _in_percent(scenario.prevalence),
            lambda percent: choice.change_scenario(prevalence=_as_share(percent)),
        )
        as_now = "As in the data"
        st.number_input(
            "Share of positives, %", 0.0001, 99.9999, None, 1.0, "%g", placeholder=as_now, **share
        )
        cases = None if scenario.volume is None else int(scenario.volume)
        volume = bound("volume", cases, lambda number: choice.change_scenario(volume=number))
        st.number_input("Number of cases", 1, 10**12, None, 1000, placeholder=as_now, **volume)
