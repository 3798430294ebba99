"""A view whose threshold is the one that all pages share."""

import math
import secrets
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from metrics import Model
from metrics.confusion import OUTCOMES

from ..state.session import Session
from . import component
from .rows import CELL

_KEY = "live_view"
_OPENING = "live_view_opening"


@dataclass
class _Opening:
    """What the view was opened on, and the threshold that it is known to be `showing`.

    `threshold` does not follow a drag: any change sends the whole payload again, and a late
    echo would pull a held thumb back.
    """

    id: str
    subject: object
    threshold: float
    showing: float
    # Counts the answers, since one that repeats the last threshold must still be sent.
    answers: int = 0


def show(
    state: Session,
    module: str,
    payload_at: Callable[[float], dict[str, Any]],
    *,
    with_rows: bool = False,
    model: Model | None = None,
) -> None:
    """`model` is the one that the payload counts, if that is not the session's own."""
    opening: _Opening | None = st.session_state.get(_OPENING)
    subject = (module, state.subject)
    if (
        opening is None
        or (opening.subject, opening.showing) != (subject, state.threshold)
        or _KEY not in st.session_state
    ):
        opening = _Opening(secrets.token_hex(8), subject, state.threshold, state.threshold)
        st.session_state[_OPENING] = opening
    with st.container(key="preparing"), st.spinner("Working out the curves", show_time=True):
        payload = payload_at(opening.threshold)

    # A callback outlives the run, so it must not hold an upload's rows.
    imagined = None if model is None else weakref.ref(model)

    def grant() -> None:
        if opening.subject == (module, state.subject):
            _grant(state, opening, imagined() if imagined else None)

    component.mount(
        module,
        payload,
        key=_KEY,
        opening=opening.id,
        answers=opening.answers,
        on_wish=grant,
        on_cell=_choose_cell if with_rows else None,
    )


def _grant(state: Session, opening: _Opening, counted: Model | None) -> None:
    wish = st.session_state[_KEY].get("wish") or {}
    number = wish.get("top", wish.get("threshold"))
    if wish.get("opening") != opening.id:
        return
    if not isinstance(number, int | float) or not math.isfinite(number):
        return
    model = counted or state.model
    state.threshold = model.threshold_for_top(max(number, 0)) if "top" in wish else float(number)
    opening.showing = state.threshold
    if wish.get("needsCounts"):
        opening.threshold = state.threshold
        opening.answers += 1


def _choose_cell() -> None:
    if (cell := st.session_state[_KEY].get("cell")) in OUTCOMES:
        st.session_state[CELL] = cell
