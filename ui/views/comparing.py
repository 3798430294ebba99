"""The Compare page's controls: which models, at which thresholds, and which pair's rows."""

from itertools import combinations

import streamlit as st

from cutline.metrics.difference import MOST_MODELS
from cutline.metrics.formatting import format_count
from cutline.ui.state.session import Session
from cutline.ui.widgets import bound, bound_to_view

from . import rows


def choose_models(state: Session) -> None:
    results = state.results
    compared = [result.name for result in results.compared]
    if len(results.names) > 2 or len(compared) < 2:
        with st.popover(f"{len(compared)} of {len(results.names)} models"):
            chosen = bound("compare", compared, lambda names: state.change(compare=tuple(names)))
            st.multiselect("Models", results.names, max_selections=MOST_MODELS, width=420, **chosen)


def choose_operating_point(state: Session) -> None:
    results = state.results
    chosen, point = results.chosen, results.compare_at
    if not chosen.observed.has_scores:
        return
    is_shared = all(result.rule.cuts == chosen.rule.cuts for result in results.compared)
    flagged = format_count(chosen.assessment.before_reviews.flagged)
    ways = {
        "own": "Each at its own threshold",
        "threshold": "The same threshold",
        "flagged": f"Equal workload ({flagged})",
        "best": "Each at its best for your goal",
    }
    if is_shared and point != "threshold":
        ways["own"] = ways.pop("threshold")
    # One threshold means the same for two models only if both give probabilities.
    elif point != "threshold" and not all(each.rows.is_probability for each in results.compared):
        del ways["threshold"]
    st.segmented_control(
        "Compare at",
        list(ways),
        format_func=ways.__getitem__,
        required=True,
        label_visibility="collapsed",
        wrap=True,
        **bound("operating_point", point, lambda way: state.change(compare_at=way)),
    )


def show_disagreements(state: Session) -> None:
    comparison = state.results.comparison
    assert comparison is not None
    names = [result.name for result in comparison.in_play]
    pairs = list(combinations(names, 2))
    pair = pairs[0]
    if len(pairs) > 1:
        kept = bound_to_view(state, "disagreeing_pair", pair, among=pairs)
        pair = st.selectbox("Pair", pairs, format_func=" and ".join, **kept)
    a, b = map(names.index, pair)
    order = "each decided differently by the two, those that they rank furthest apart first"
    view = comparison.in_play[a].rows.view
    rows.show_some(comparison.disagreements(a, b), view, "disagreements", order)
