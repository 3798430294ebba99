"""The Compare page's controls: which models, at which thresholds, and which pair's rows."""

from itertools import combinations

import streamlit as st

from cutline.metrics import plots
from cutline.metrics.analysis.comparison import ClassComparison, Comparison
from cutline.metrics.plots import style
from cutline.metrics.text import tables, tiles
from cutline.metrics.text.comparison import HOW_TO_READ
from cutline.metrics.text.number_formats import format_count
from cutline.metrics.trust.difference import MOST_MODELS

from .. import widgets
from ..state.session import Session
from ..widgets import bound, bound_to_view
from . import rows

_MOST_BESIDE_CURVES = 4


def choose_models(state: Session) -> None:
    results = state.results
    compared = [result.name for result in results.compared]
    if len(results.names) > 2 or len(compared) < 2:
        with st.popover(f"{len(compared)} of {len(results.names)} models"):
            chosen = bound("compare", compared, lambda names: state.change(compare=tuple(names)))
            st.multiselect("Models", results.names, max_selections=MOST_MODELS, width=420, **chosen)


def show_curves(comparison: Comparison) -> None:
    models = comparison.models
    if len(models) <= _MOST_BESIDE_CURVES:
        names, *places = st.columns([3, 4, 4], gap="xsmall")
    else:
        places, names = list(st.columns(2, gap="xsmall")), st.container()
    with names:
        widgets.tiles(tiles.of_models(models, [style.line_in_css(at) for at in range(len(models))]))
    curves = {
        "ROC curves": (plots.roc_figure, "Nearer the top left is better."),
        "Precision-recall curves": (plots.pr_figure, "Nearer the top right is better."),
    }
    for place, (title, (draw, how)) in zip(places, curves.items(), strict=True):
        with place, widgets.panel(title, draw.__name__, how):
            figure = draw(*models).update_layout(showlegend=False, margin=style.TIGHT)
            widgets.chart(figure, title, 360)


def choose_operating_point(state: Session) -> None:
    results = state.results
    chosen, point = results.chosen, results.spec.compare_at
    if not chosen.observed.has_scores:
        return
    is_shared = all(result.rule.cuts == chosen.rule.cuts for result in results.compared)
    flagged = format_count(chosen.assessment.before_reviews.flagged)
    ways = {
        "own": "Each at its own threshold",
        "threshold": "The same threshold",
        "flagged": f"The same number flagged ({flagged})",
        "best": "Each model's own best, by the aim on Decide",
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
        **bound("operating_point", point, lambda way: state.change(compare_at=way)),
    )


def show_disagreements(state: Session, comparison: Comparison) -> None:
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


def show_classes(comparison: ClassComparison) -> None:
    with widgets.panel("The models side by side", "models", "With 95% intervals."):
        widgets.table(tables.class_models(comparison.models))
    st.header("Are the differences real?", anchor=False)
    st.caption(
        f"{HOW_TO_READ} The classes come clearest first, {tables.MOST_CLASS_DIFFERENCES} at most. "
        "To compare them on one class against the rest, choose it at the top."
    )
    widgets.table(tables.class_differences(comparison.differences))
