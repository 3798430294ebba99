"""The Compare page's choices: which models, at which thresholds, and which pair's rows."""

from collections.abc import Sequence
from itertools import combinations

import streamlit as st

from metrics.analysis import ModelResult
from metrics.text.number_formats import format_count
from metrics.trust.comparison import MOST_MODELS, disagreements

from ..state.session import Session
from . import rows


def choose_models(state: Session) -> list[ModelResult]:
    results = state.analysis.results
    if len(results) == 2:
        return results
    names = [result.name for result in results]
    chosen = st.multiselect("Models", names, names[:MOST_MODELS], max_selections=MOST_MODELS)
    if len(chosen) < 2:
        st.info("Choose at least two models.")
        st.stop()
    return [result for result in results if result.name in chosen]


def choose_thresholds(state: Session, results: Sequence[ModelResult]) -> list[float]:
    if not state.model.has_scores:
        return [state.threshold_of(result.model) for result in results]
    flagged = state.model.at(state.threshold).flagged
    ways = {
        "flagged": f"The same number flagged ({format_count(flagged)})",
        "threshold": "The same threshold",
        "best": "Each model's own best, by the aim on Decide",
    }
    # One threshold means the same for two models only if both give probabilities.
    if not all(result.model.ranking.is_probability for result in results):
        del ways["threshold"]
    way = st.segmented_control(
        "Compare at",
        list(ways),
        default="flagged",
        format_func=ways.__getitem__,
        required=True,
        label_visibility="collapsed",
        key="operating_point",
        persist_state="session",
    )
    if way == "best":
        return [result.decision(state.costs, state.choice.goal).threshold for result in results]
    if way == "threshold":
        return [state.threshold] * len(results)
    return [result.model.threshold_for_top(flagged) for result in results]


def show_disagreements(results: Sequence[ModelResult], thresholds: Sequence[float]) -> None:
    names = [result.name for result in results]
    bar = st.container(horizontal=True, vertical_alignment="bottom")
    a, b = 0, 1
    if len(results) > 2:
        pairs = list(combinations(range(len(results)), 2))
        a, b = bar.selectbox(
            "Pair", pairs, format_func=lambda p: f"{names[p[0]]} and {names[p[1]]}"
        )
    found = disagreements(results[a].model, results[b].model, (thresholds[a], thresholds[b]))
    order = "each flagged by just one of the two, those that they rank furthest apart first"
    rows.show_some(bar, found, results[a].view, "disagreements", order)
