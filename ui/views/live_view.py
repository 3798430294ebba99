"""A view whose threshold is the one that all pages share."""

import math
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from cutline.metrics.confusion import OUTCOMES
from cutline.ui.state.session import Session

from . import component, exporting
from .rows import CELL, OPEN

_KEY = "live_view"
_OPENING = "live_view_opening"


@dataclass
class _Opening:
    """What the view was opened on, and the cuts that it is known to be `showing`.

    `threshold` does not follow a drag: any change sends the whole payload again, and a late
    echo would pull a held thumb back.
    """

    id: str
    subject: object
    threshold: float
    showing: tuple[float, float | None]
    # Counts the answers, since one that repeats the last threshold must still be sent.
    answers: int = 0
    needs_intervals: bool = False


def show(
    state: Session,
    module: str,
    payload_at: Callable[[float], dict[str, Any]],
    *,
    with_rows: bool = False,
    as_observed: bool = False,
) -> None:
    """Show a view. With `as_observed`, it counts the real cases, whatever the what-if."""
    opening: _Opening | None = st.session_state.get(_OPENING)
    subject, cuts = (module, state.subject), (state.threshold, state.review_from)
    if (
        opening is None
        or (opening.subject, opening.showing) != (subject, cuts)
        or _KEY not in st.session_state
    ):
        opening = _Opening(secrets.token_hex(8), subject, state.threshold, cuts)
        st.session_state[_OPENING] = opening
    with st.container(key="preparing"), st.spinner("Working out the curves", show_time=True):
        payload = payload_at(opening.threshold)
    opening.needs_intervals = bool((payload["intervals"] or {}).get("known"))

    def grant() -> None:
        if opening.subject == (module, state.subject):
            _grant(state, opening, as_observed)

    component.mount(
        module,
        payload,
        key=_KEY,
        opening=opening.id,
        answers=opening.answers,
        on_wish=grant,
        on_cell=_choose_cell if with_rows else None,
        on_export=None if as_observed else partial(exporting.ask_of_live_view, _KEY),
    )
    exporting.of_live_view(state, _KEY)


def _grant(state: Session, opening: _Opening, as_observed: bool) -> None:
    wish = st.session_state[_KEY].get("wish") or {}
    number = wish.get("top", wish.get("threshold"))
    if wish.get("opening") != opening.id:
        return
    if wish.get("label") in state.results.parts:
        state.change(positive=wish["label"])
    if not isinstance(number, int | float) or not math.isfinite(number):
        return
    chosen = state.results.chosen
    model = chosen.observed if as_observed else chosen.thresholded
    wished = model.threshold_for_top(max(number, 0)) if "top" in wish else float(number)
    state.threshold = wished
    if state.problem:
        # The view has moved already, so it opens again on the threshold that stayed.
        st.session_state.pop(_OPENING, None)
        return
    if isinstance(lower := wish.get("reviewFrom"), int | float) and math.isfinite(lower):
        state.review_from = float(lower)
    opening.showing = state.threshold, state.review_from
    # The tiles' intervals that have no formula come from here too.
    if wish.get("needsCounts") or state.threshold != wished or opening.needs_intervals:
        opening.threshold = state.threshold
        opening.answers += 1


def _choose_cell() -> None:
    if (cell := st.session_state[_KEY].get("cell")) in OUTCOMES:
        st.session_state[CELL], st.session_state[OPEN] = cell, True
