"""The Confirm page's inputs: another file, a split, dates or folds."""

from functools import partial
from typing import Any

import streamlit as st

from cutline.analysis.parameters import goal_of
from cutline.metrics.confirming.performance import METRICS
from cutline.metrics.core.dates import PERIODS
from cutline.metrics.errors import Answer, quote
from cutline.present.text.confirming import followed
from cutline.ui import widgets
from cutline.ui.state.session import Session
from cutline.ui.text import plain
from cutline.ui.widgets import answer_buttons, bound, bound_to_view, typed_option

from . import uploader

PLOTTED, _QUESTION = "timeline_metric", "confirm_question"
_MOST_PARTS = 12


def untested(state: Session) -> None:
    """Say so, and show a button for each test that this file's own columns allow."""
    widgets.answer(
        "Not yet tested on new data.",
        "A threshold looks best on the data that it was tuned on. Test it on later data, or on a "
        "held-out part of this file.",
    )
    found = state.results.loaded.split_columns
    over_parts = [
        *(Answer(f"Follow it over {quote(name, 20)}", time=name) for name in found.dates[:2]),
        *(Answer(f"Try each {quote(name, 20)}", fold=name) for name in found.folds[:1]),
    ]
    answers = [*found.answers, *(over_parts if state.results.binary else [])]
    with st.container(horizontal=True):
        answer_buttons(answers, partial(_settle, state), "offer")
    show(state)


def _settle(state: Session, answer: Answer) -> None:
    """Apply an answer. A doubt about dates is asked here, beside the control that raised it."""
    asked = st.session_state.pop(_QUESTION, None)
    spec = (asked[0] if asked and answer in asked[2] else state.spec).answered(answer)
    if spec.fold != state.spec.fold and spec.fold is not None and not state.result.is_set_by_hand:
        # With an aim, each fold gets the threshold that the others would choose.
        spec = spec.replace(aim=goal_of(spec).objective.key)
    if (error := state.try_spec(spec)) and error.answers:
        st.session_state[_QUESTION] = spec, error.cause, error.answers, state.source
    elif error:
        state.problem = f"Nothing was changed. {error}"


def show(state: Session) -> None:
    if (asked := st.session_state.get(_QUESTION)) and asked[3] == state.source:
        st.info(plain(asked[1]), icon=":material/help:")
        with st.container(horizontal=True):
            answer_buttons(asked[2], partial(_settle, state), "date_order")
    with st.container(border=True, horizontal=True, vertical_alignment="bottom", key="confirming"):
        with st.container(key="later_file", width="content"):
            uploader.file_input("Later cases, with or without outcomes", is_later=True)
        if state.results.predictions.other_columns:
            _columns(state)
        _standard(state)


def _standard(state: Session) -> None:
    results = state.results
    # What holds for the first of several labels holds for them all.
    first = next(iter(results.per_label.values())) if results.has_labels else results
    confirming = first.confirming[results.chosen.name]
    if confirming.confirmation is not None:
        label = "Largest acceptable drop, points"
        looks: dict[str, Any] = {"placeholder": "10", "width": 240}
        typed_option(
            state,
            "max_fall",
            label,
            lambda fall: state.change(max_fall=fall),
            state.spec,
            percent=10,
            **looks,
        )
    if confirming.has_saved_reference:
        chosen = bound(
            "new_reference", state.spec.new_reference, lambda on: state.change(new_reference=on)
        )
        about = "Until then, later files are compared with the data that the rule was tuned on."
        st.toggle("Make this file the reference", help=about, **chosen)


def _columns(state: Session) -> None:
    def choose(name: str, value: Any) -> None:
        again = {"date_order": None} if name == "time" else {}
        _settle(state, Answer("", **{name: value}, **again))

    def select(name: str, label: str, options: list[Any], **looks: Any) -> None:
        value = getattr(state.spec, name)
        options = list(dict.fromkeys([*options, *filter(None, [value])]))
        chosen = bound(name, value, partial(choose, name))
        st.selectbox(label, options, index=None, width=220, **looks, **chosen)

    data, found = state.results.predictions, state.results.loaded.split_columns
    few = {
        name: column.sampled_values
        for name in (*found.splits, *data.segment_columns)
        if 1 < (column := data.table.columns[name]).variety <= _MOST_PARTS
    }
    parts = [(name, value) for name, values in (few | found.splits).items() for value in values]
    if parts or state.spec.tune_on:
        label, written = "Tune the threshold where", "{0[0]} is {0[1]}".format
        select("tune_on", label, parts, format_func=written, placeholder="All rows")
    if state.results.has_labels:
        return
    select("time", "Dates", [*found.dates, *data.other_columns], placeholder="None")
    if state.spec.time:
        select("every", "By", list(PERIODS), placeholder="What fits")
    if found.folds or state.spec.fold:
        select("fold", "Folds", [*found.folds, *few], placeholder="None")


def choose_plotted(state: Session) -> None:
    timeline = state.results.confirming[state.result.name].timeline
    keys = followed(timeline) if timeline else []
    st.segmented_control(
        "Plot",
        keys,
        format_func=lambda key: METRICS[key].name,
        required=True,
        label_visibility="collapsed",
        **bound_to_view(state, PLOTTED, keys[0], among=keys),
    )
