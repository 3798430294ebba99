"""The frame of a lesson: its question, its data, its takeaway and a question to check oneself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import streamlit as st

from metrics import Model
from metrics.live.payload import LiveData
from metrics.multiclass import ClassModel

from .. import navigation
from ..state import store
from ..state.session import Session
from . import component, live_view, toolbar

_OWN_DATA = "lessons_use_own_data"


def demo(name: str, model: int = 0) -> LiveData:
    dataset = store.shared()[name]
    return dataset.load(dataset.first_reading).live(model)


def demo_of_classes(name: str) -> ClassModel:
    dataset = store.shared()[name]
    model = dataset.load(dataset.first_reading).analysis.results[0].model
    assert isinstance(model, ClassModel)
    return model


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
                    "Use the loaded data", key=_OWN_DATA, persist_state="session"
                )
            st.markdown(introduction)
        if not wanted:
            return
        toolbar.show(self.state)
        self._has_toolbar = True
        reason = self.state.why_no_curves
        self.uses_own_data = reason is None
        if reason:
            st.info(f"The lesson keeps its own example, because in the loaded data {reason}.")

    def model(self, example: str) -> Model:
        return self.state.model if self.uses_own_data else demo(example).model

    def show(self, module: str, payload: dict[str, Any]) -> None:
        opening = repr((module, self.uses_own_data and self.state.subject))
        component.mount(f"lessons/{module}", payload, key=module, opening=opening)

    def show_with_threshold(
        self, module: str, payload: Callable[[LiveData, float], dict[str, Any]], example: str
    ) -> None:
        if self.uses_own_data:
            live_view.show(self.state, f"lessons/{module}", lambda at: payload(self.state.live, at))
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
