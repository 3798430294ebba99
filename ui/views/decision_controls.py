"""The Decide page's inputs: costs, limits, today's rule, reviews, the words and the what-if."""

from functools import partial
from typing import Any

import streamlit as st

from cutline.analysis.parameters import implied_aim
from cutline.analysis.presets import EXAMPLES
from cutline.analysis.spec import DEFAULTS, MOST_LETTERS, RANKINGS
from cutline.analysis.words import PERIODS
from cutline.metrics.catalogue import COST, PRECISION, RECALL, SPECIFICITY, objectives_among
from cutline.metrics.costs import ActionCosts
from cutline.metrics.formatting import format_confidence
from cutline.metrics.intervals import LEVEL
from cutline.present.text.reasons import Reasons
from cutline.ui.state import deciding
from cutline.ui.state.session import Session
from cutline.ui.text import plain
from cutline.ui.widgets import bound, typed_option

from . import measures

_BY_ACTION, _BY_OUTCOME = "By action", "By outcome"
_GOAL_OPEN = "goal_open"
_COST_HELP = "A number, or the name of a column with one for each row. A gain is negative."
_COSTS = {
    "cost_fn": "Cost of a false negative",
    "cost_fp": "Cost of a false positive",
    "cost_tp": "Cost of a true positive",
    "cost_tn": "Cost of a true negative",
}
_SHORT_AIMS = {"cost": "Lowest cost", "mcc": "Best MCC", "youden": "Best Youden"}
_WORDS = {
    "case_word": ("One case is a", "customer, or person/people"),
    "positive_word": ("A positive is a", "churner"),
    "action_word": ("For a flagged case, you", "call"),
    "currency": ("Currency", "$ or CHF"),
}


def show(state: Session) -> None:
    has_scores, given = state.result.model.has_scores, state.results.parameters
    with st.container(border=True, key="decision_controls", gap="xsmall"):
        _costs(state)
        # Always there, or the first cost would redraw the fields below and take their focus.
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            if not given.costs:
                st.caption("Examples:", width="content")
                _examples(state)
        if has_scores and (state.spec.cost_columns or given.by_value):
            _ranking(state)
        with st.container(horizontal=True, gap="xsmall"):
            _today(state)
            if has_scores:
                _capacity(state)
        if has_scores:
            _folded_goal(state)
        with st.container(horizontal=True, gap="xsmall"):
            if given.costs:
                with st.popover("Examples"):
                    _examples(state)
            if has_scores and (given.goal.objective == COST or state.review_from is not None):
                _reviews(state)
            _words(state)
            _what_if(state)


def for_labels(state: Session) -> None:
    """Show the aim, the limits and the costs, which apply to each label."""
    with st.container(border=True, key="label_controls", gap="xsmall"):
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom"):
            _capacity(state)
            _goal(state)
            with st.popover(
                "Costs: on" if state.results.parameters.costs else "Costs", key="costs"
            ):
                _costs(state)
        if state.results.parameters.goal.has_floor:
            _guarantee(state)


def _change(state: Session, **changes: object) -> None:
    if error := deciding.reconsider(state, **changes):
        state.problem = f"Nothing was changed. {error}"


def _field(state: Session, name: str, label: str, **looks: Any) -> None:
    def change(value: object) -> None:
        if error := deciding.reconsider(state, **{name: value}):
            state.problem = f"“{label}” was not changed. {error}"

    typed_option(state, name, label, change, state.spec, **looks)


def _costs(state: Session) -> None:
    costs, view = state.results.parameters.costs, state.selection.view
    in_force = _BY_OUTCOME if costs and not isinstance(costs, ActionCosts) else _BY_ACTION
    # Looking at the other kind changes nothing, until a cost is typed there.
    seen_with, kind = view.get("kind_of_costs", (costs, in_force))
    kind = kind if seen_with == costs or costs is None else in_force
    chosen = bound("kind_of_costs", kind, lambda new: view.update(kind_of_costs=(costs, new)))
    st.segmented_control("Costs", [_BY_ACTION, _BY_OUTCOME], required=True, **chosen)
    amount = {"placeholder": "0", "help": _COST_HELP}
    with st.container(horizontal=True, gap="xsmall"):
        if kind == _BY_OUTCOME:
            for name, label in _COSTS.items():
                _field(state, name, label, **amount)
            return
        _field(state, "action_cost", "Cost of an action", **amount)
        at_stake = f"What a positive costs you, unless the action works. {_COST_HELP}"
        _field(state, "loss", "Loss per positive", placeholder="0", help=at_stake)
        _field(
            state,
            "success_rate",
            "Success rate, %",
            help="How often the action prevents the loss.",
            percent=30,
            placeholder="100",
        )


def _examples(state: Session) -> None:
    for name, example in EXAMPLES.items():
        use = partial(_change, state, **example, aim="cost")
        st.button(name.capitalize(), type="tertiary", key=f"example_{name}", on_click=use)


def _ranking(state: Session) -> None:
    st.segmented_control(
        "Rank the cases by",
        RANKINGS,
        format_func=str.capitalize,
        required=True,
        help="By value, those with the highest expected gain come first: the chance of a "
        "positive, times what acting then saves, less its cost.",
        **bound("rank_by", state.spec.rank_by, lambda way: _change(state, rank_by=way)),
    )


def _today(state: Session) -> None:
    results = state.results
    names = [each.name for each in results.binary]

    def change(rule: float | str | None) -> None:
        # Today stays the same whichever model is in view.
        model = state.spec.baseline_model or names[0]
        is_cut = isinstance(rule, float) and len(names) > 1
        state.change(baseline=rule, baseline_model=model if is_cut else None)

    about = "The threshold in use today, or the name of a column that says yes or no for each case."
    example = "0.5, or a column" if results.predictions.other_columns else "such as 0.5"
    looks: dict[str, Any] = {"placeholder": example, "help": about}
    typed_option(state, "baseline", "Today's rule", change, state.spec, **looks)
    if isinstance(state.spec.baseline, float) and len(names) > 1:
        model = state.spec.baseline_model or results.chosen.name
        chosen = bound("baseline_model", model, lambda name: state.change(baseline_model=name))
        st.selectbox("Today's model", names, filter_mode=None, **chosen)


def _capacity(state: Session) -> None:
    _field(state, "max_flagged", "Act on at most", placeholder="No limit")


def _folded_goal(state: Session) -> None:
    spec, has_floor = state.spec, state.results.parameters.goal.has_floor
    # Once open it stays so, and does not close under the hand that has just emptied a field.
    if has_floor or spec.aim not in (None, implied_aim(spec)):
        state.selection.view[_GOAL_OPEN] = True
    with st.expander("Minimum rates, or another aim", _GOAL_OPEN in state.selection.view):
        with st.container(horizontal=True, gap="xsmall"):
            _goal(state)
        if has_floor:
            _guarantee(state)


def _goal(state: Session) -> None:
    given = state.results.parameters
    aims = {
        key: _SHORT_AIMS.get(key, f"Best {metric.in_sentence}")
        for key, metric in objectives_among(given.metrics).items()
        if metric is not COST or given.costs
    }
    aims |= {} if "f_beta" in aims else {"f_beta": "Best F-beta"}
    aim = given.goal.objective.key if given.has_goal else None
    for metric, gloss in (
        (RECALL, "Positives caught"),
        (PRECISION, "Flags that are right"),
        (SPECIFICITY, "Others left alone"),
    ):
        label = f"Minimum {metric.key}, %"
        _field(state, f"min_{metric.key}", label, percent=80, placeholder=gloss)
    st.selectbox(
        "Optimize for",
        aims,
        index=0 if aim else None,
        format_func=aims.__getitem__,
        placeholder="Not chosen",
        filter_mode=None,
        **bound("objective", aim, partial(_aim_for, state)),
    )
    if aim == "f_beta":
        measures.beta(state)


def _aim_for(state: Session, aim: str | None) -> None:
    needs_beta = aim == "f_beta" and state.spec.beta is None
    _change(state, aim=aim, **({"beta": 2.0} if needs_beta else {}))


def _guarantee(state: Session) -> None:
    level = state.spec.guarantee
    st.toggle(
        f"Must hold on new data ({format_confidence(level or LEVEL)} confidence)",
        **bound("guaranteed", bool(level), lambda on: _change(state, guarantee=LEVEL * on or None)),
    )
    reasons = Reasons.of(state.result) if state.results.binary else None
    if reasons and (sentence := reasons.floors()):
        st.caption(plain(sentence))


def _reviews(state: Session) -> None:
    is_on = state.spec.cost_review is not None
    with st.popover(
        "Reviews: on" if is_on or state.review_from is not None else "Reviews", key="reviews"
    ):
        st.markdown("A person can check the doubtful cases. That gives two cuts instead of one.")
        _field(state, "cost_review", "Cost of a review", placeholder="No reviews")
        _field(state, "max_reviewed", "Review at most", placeholder="No limit", disabled=not is_on)
        if (lower := state.review_from) is not None:
            # Read as a threshold is.
            shown, move = (
                state.spec.replace(threshold=lower),
                partial(setattr, state, "review_from"),
            )
            typed_option(state, "threshold", "Review from", move, shown)


def _words(state: Session) -> None:
    with st.popover("Your own words"):
        for name, (label, example) in _WORDS.items():

            def change(text: str, name: str = name) -> None:
                state.change(**{name: " ".join(text.split()).strip("/") or getattr(DEFAULTS, name)})

            typed = bound(name, getattr(state.spec, name), change)
            st.text_input(label, max_chars=40, placeholder=f"such as {example}", **typed)
        period = bound("per", state.spec.per, lambda per: state.change(per=per))
        st.selectbox("The cases are those of one", PERIODS, None, placeholder="period", **period)
        for name, field in (("title", st.text_input), ("notes", st.text_area)):

            def write(text: str, name: str = name) -> None:
                state.change(**{name: text.strip()})

            typed = bound(name, getattr(state.spec, name), write)
            where = "on the one-pager, the slide and the report"
            field(name.capitalize(), max_chars=MOST_LETTERS[name], placeholder=where, **typed)


def _what_if(state: Session) -> None:
    label = "What if: on" if state.results.what_if_notes else "What if"
    with st.popover(label, key="what_if"):
        st.markdown(
            "In production, positives may be rarer or commoner, and the cases more or fewer. "
            "Explore, Compare and Calibration follow."
        )
        as_now = "As in the data"
        _field(state, "prevalence", "Share of positives, %", percent=3, placeholder=as_now)
        _field(state, "volume", "Number of cases", placeholder=as_now)
