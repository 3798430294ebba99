"""The controls that choose the metrics, and those that plan a sample."""

import math
from dataclasses import replace
from functools import partial

import streamlit as st

from cutline.analysis.parameters import PARAMETER_OF
from cutline.analysis.spec import DEFAULTS
from cutline.metrics.catalogue import COST
from cutline.metrics.errors import InputError
from cutline.metrics.planning import cases_needed
from cutline.present.text import planning, tables
from cutline.readers.options import read_number
from cutline.ui import widgets
from cutline.ui.state import deciding
from cutline.ui.state.session import Session
from cutline.ui.text import plain

from . import sections

_ASSUMED = {
    "prevalence": "Share of positives, %",
    "recall": "Recall, %",
    "specificity": "Specificity, %",
    "roc_auc": "ROC AUC",
}


def choose_metrics(state: Session) -> None:
    given = state.results.parameters
    names = {metric.key: metric.name for metric in given.metrics if metric is not COST}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        shown = [metric.key for metric in given.tiles]
        chosen = widgets.bound("tiles", shown, lambda keys: state.change(tiles=tuple(keys)))
        st.multiselect("On the tiles", names, format_func=names.__getitem__, width=620, **chosen)
        beta(state)
        widgets.typed_option(
            state,
            "partial_auc",
            "Partial AUC, from a specificity of, %",
            partial(_set_parameter, state, "partial_auc"),
            state.spec,
            percent=90,
            placeholder="such as 90",
        )


def beta(state: Session) -> None:
    about = "How many times as much recall counts as precision."
    change = partial(_set_parameter, state, "beta")
    widgets.typed_option(
        state, "beta", "Beta, for F-beta", change, state.spec, placeholder="such as 2", help=about
    )


def _set_parameter(state: Session, name: str, value: float | None) -> None:
    """Change a metric's parameter. Without it, the metric leaves the tiles and is no aim."""
    spec, changes = state.spec, dict[str, object]({name: value})
    if value is None:
        changes["tiles"] = tuple(key for key in spec.tiles if PARAMETER_OF.get(key) != name)
    if PARAMETER_OF.get(spec.aim or "") != name:
        return state.change(**changes)
    if error := deciding.reconsider(state, **changes, aim=spec.aim if value else DEFAULTS.aim):
        state.problem = f"Nothing was changed. {error}"
    return None


def option(state: Session, name: str, label: str, percent: int, placeholder: str) -> None:
    def change(value: object) -> None:
        state.change(**{name: value})

    widgets.typed_option(
        state, name, label, change, state.spec, percent=percent, placeholder=placeholder, width=280
    )


def assumed_rates(state: Session) -> None:
    st.markdown("**Before there is any data:** assume some rates.")
    with st.container(horizontal=True, gap="xsmall"):
        for name, label in _ASSUMED.items():
            st.text_input(label, width=160, **widgets.bound_to_view(state, f"assumed_{name}", ""))
    typed = {
        name: str(state.selection.view.get(f"assumed_{name}", "")).strip() for name in _ASSUMED
    }
    typed = {name: text for name, text in typed.items() if text}
    if "prevalence" not in typed or len(typed) < 2:
        st.caption("Give the share of positives, and at least one of the others.")
        return
    width = state.results.parameters.interval_width
    rates = {name: _assumed(name, text) for name, text in typed.items()}
    if wrong := next((name for name, rate in rates.items() if not 0 < rate < 1), None):
        of_area = "Give a number between 0 and 1, such as 0.85."
        advice = of_area if wrong == "roc_auc" else widgets.percent_advice(20)
        st.error(plain(f"Check “{_ASSUMED[wrong]}”. {advice}"))
        return
    needed = cases_needed(**rates, width=width)
    st.markdown(planning.of_assumed(needed, width))
    sections.table(state, replace(tables.cases_needed(needed), key="cases_needed_at_assumed_rates"))


def _assumed(name: str, text: str) -> float:
    try:
        return read_number(text if name == "roc_auc" else f"{text.removesuffix('%')}%")
    except InputError:
        return math.nan
