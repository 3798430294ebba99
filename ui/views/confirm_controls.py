"""The Confirm page's inputs: another file, a split, dates or folds."""

from functools import partial
from typing import Any

import streamlit as st

from cutline.metrics.analysis.arguments import goal_of
from cutline.metrics.core.dates import PERIODS
from cutline.metrics.errors import Answer, quote

from ..state.session import Session
from ..text import plain
from ..widgets import answer_buttons, bound, typed_option
from . import uploader

_QUESTION = "confirm_question"
_MOST_PARTS = 12


def offers(state: Session) -> None:
    """What this file's own columns allow, each as one press."""
    found = state.results.loaded.occasions
    answers = [
        *found.answers,
        *(Answer(f"Follow it over {quote(name, 20)}", time=name) for name in found.dates[:2]),
        *(Answer(f"Try each {quote(name, 20)}", fold=name) for name in found.folds[:1]),
    ]
    with st.container(horizontal=True):
        answer_buttons(answers, partial(_settle, state), "offer")


def _settle(state: Session, answer: Answer) -> None:
    """A doubt about dates is asked here, beside the control that raised it."""
    asked = st.session_state.pop(_QUESTION, None)
    spec = (asked[0] if asked and answer in asked[2] else state.spec).answered(answer)
    if spec.fold != state.spec.fold and spec.fold is not None and not state.result.is_set_by_hand:
        # With an aim, each fold gets the threshold that the others would choose.
        spec = spec.but(aim=goal_of(spec).objective)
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
    confirming = state.results.confirming[state.result.name]
    if confirming.confirmation is not None:
        label = "A fall that matters, points"
        looks: dict[str, Any] = {"placeholder": "10", "width": 180}
        typed_option(
            state,
            "max_fall",
            label,
            lambda fall: state.change(max_fall=fall),
            state.spec,
            in_percent=True,
            **looks,
        )
    if confirming.has_saved_reference:
        chosen = bound(
            "new_reference", state.spec.new_reference, lambda on: state.change(new_reference=on)
        )
        about = "Until then, later files are held against the cases that the rule was chosen on."
        st.toggle("Hold later files against this one", help=about, **chosen)


def _columns(state: Session) -> None:
    def choose(name: str, value: Any) -> None:
        again = {"date_order": None} if name == "time" else {}
        _settle(state, Answer("", **{name: value}, **again))

    def select(name: str, label: str, options: list[Any], **looks: Any) -> None:
        value = getattr(state.spec, name)
        options = list(dict.fromkeys([*options, *filter(None, [value])]))
        chosen = bound(name, value, partial(choose, name))
        st.selectbox(label, options, index=None, width=220, **looks, **chosen)

    data, found = state.results.predictions, state.results.loaded.occasions
    few = {
        name: column.sampled_values
        for name in (*found.splits, *data.segment_columns)
        if 1 < (column := data.table.columns[name]).variety <= _MOST_PARTS
    }
    parts = [(name, value) for name, values in (few | found.splits).items() for value in values]
    if parts or state.spec.tune_on:
        label, written = "Choose the threshold where", "{0[0]} is {0[1]}".format
        select("tune_on", label, parts, format_func=written, placeholder="All rows")
    select("time", "Dates", [*found.dates, *data.other_columns], placeholder="None")
    if state.spec.time:
        select("every", "By", list(PERIODS), placeholder="What fits")
    if found.folds or state.spec.fold:
        select("fold", "Folds", [*found.folds, *few], placeholder="None")
