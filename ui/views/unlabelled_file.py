"""What a file with scores and no true labels opens on."""

import math
from contextlib import suppress

import streamlit as st

from cutline.analysis.saved_rule import saved_rule
from cutline.analysis.sheet import lacks_truth, score_columns
from cutline.live.scores import scores, unlabelled
from cutline.metrics.errors import InputError
from cutline.ui import widgets
from cutline.ui.state.editing import Editing
from cutline.ui.state.selection import Draft

from . import component, labelling

_KEY, _FEWEST_ROWS = "unlabelled_scores", 50


def show(editing: Editing, draft: Draft, *, is_decided: bool) -> bool:
    """Show the scores, unless they are decided on, and offer to label. Return whether it did."""
    state, table = editing.state, editing.table
    if (
        table is None
        or len(table) < _FEWEST_ROWS
        or not lacks_truth(table, draft.spec.label if draft.saved else None)
    ):
        return False
    if is_decided and draft.saved is not None:
        with suppress(InputError):
            labelling.offer_for_score(
                state, editing.dataset, table, saved_rule(draft.saved)[0].score
            )
        return True
    if draft.spec.labels or not (names := [column.name for column in score_columns(table)]):
        return False
    name = names[0]
    if names[1:]:
        chosen = widgets.bound_to_view(state, "unlabelled_score", name, among=names)
        name = st.selectbox("Scores", names, width=280, **chosen)
    column, view, subject = table.find(name, "score"), state.selection.view, (draft.source, name)
    live = unlabelled(column)
    seen, threshold, answers = view.get(_KEY, (None, None, 0))
    threshold = threshold if seen == subject else live.model.default_threshold

    def grant() -> None:
        wish = st.session_state[_KEY].get("wish") or {}
        if isinstance(
            number := wish.get("top", wish.get("threshold")), int | float
        ) and math.isfinite(number):
            at = live.model.threshold_for_top(max(number, 0)) if "top" in wish else float(number)
            view[_KEY] = subject, at, answers + 1

    component.mount(
        "scores",
        scores(live, threshold),
        key=_KEY,
        opening=repr(subject),
        answers=answers,
        on_wish=grant,
    )
    labelling.show(state, labelling.Unlabelled(editing.dataset, table, name, threshold=threshold))
    return True
