"""The frame of a lesson: its question, its data, its takeaway and a question to check oneself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from demos import DEMOS
from metrics import Model
from metrics.analysis.model_rows import BinaryRows, ClassRows
from metrics.live.payload import LiveData, live_data
from metrics.multiclass import ClassModel

from .. import navigation
from ..state import store
from ..state.session import Session
from ..widgets import bound_to_view
from . import component, live_view, toolbar

_OWN_DATA = "lessons_use_own_data"


def _demo_rows(name: str, model: int) -> BinaryRows | ClassRows:
    return store.shared()[name].loaded(DEMOS[name].spec).models[model]


def demo(name: str, model: int = 0) -> LiveData:
    return live_data(_demo_rows(name, model))


def demo_of_classes(name: str) -> ClassModel:
    rows = _demo_rows(name, 0)
    assert isinstance(rows, ClassRows)
    return rows.model


@dataclass
class Lesson:
    state: Session
    name: str
    uses_own_data: bool = False
    _has_toolbar: bool = False

    def start(self, question: str, introduction: str, *, offers_own_data: bool = False) -> None:
        with st.container(key="lesson", gap="xsmall"):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.title(question, anchor=False)
                wanted = offers_own_data and st.toggle(
                    "Use the loaded data", **bound_to_view(self.state, _OWN_DATA, False)
                )
            st.markdown(introduction)
        if not wanted:
            return
        toolbar.show(self.state)
        self._has_toolbar = True
        reason = self.state.results.why_no_curves
        if reason is None and self.state.spec.low_is_positive:
            reason = "low scores mean positive, and the lesson speaks of high ones"
        self.uses_own_data = reason is None
        if reason:
            st.info(f"The lesson keeps its own example, because in the loaded data {reason}.")

    def model(self, example: str) -> Model:
        return self.state.result.rows.model if self.uses_own_data else demo(example).model

    def show(self, module: str, payload: dict[str, Any]) -> None:
        opening = repr((module, self.uses_own_data and self.state.subject))
        component.mount(f"lessons/{module}", payload, key=module, opening=opening)

    def show_with_threshold(
        self, module: str, payload: Callable[[LiveData, float], dict[str, Any]], example: str
    ) -> None:
        if self.uses_own_data:
            live = live_data(self.state.result.rows)
            live_view.show(
                self.state, f"lessons/{module}", partial(payload, live), as_observed=True
            )
        else:
            self.show(module, payload(demo(example), demo(example).model.default_threshold))

    def finish(self, takeaway: str, question: str, answers: Mapping[str, str], right: str) -> None:
        """`answers` gives each choice with its explanation."""
        st.success(f"**Takeaway.** {takeaway}", icon=":material/lightbulb:")
        with st.container(border=True):
            st.subheader("Check yourself", anchor=False)
            chosen = st.radio(question, list(answers), index=None, key=f"answer_{self.name}")
            if chosen == right:
                st.success(f"**Right.** {answers[right]}", icon=":material/check:")
            elif chosen is not None:
                st.info(f"**Not quite.** {answers[chosen]}", icon=":material/replay:")
        following = navigation.after(self.name)
        navigation.link(following.name, f"Next: {following.title}")
        if not self._has_toolbar:
            show_toolbar_below(self.state)


def show_toolbar_below(state: Session) -> None:
    """At the top, it would seem to name the data of the lesson."""
    st.divider()
    st.caption("The data on the other pages")
    toolbar.show(state)
