"""Decide and Confirm for several labels together."""

from functools import partial

import streamlit as st

from cutline.analysis.label_result import LabelResult
from cutline.metrics.errors import InputError, quote
from cutline.present.document import document_of
from cutline.present.text.labels import each_label
from cutline.ui import navigation, widgets
from cutline.ui.state import deciding
from cutline.ui.state.session import Session

from . import confirm_controls, decision_controls, downloads, notes, production, sections


def decide(state: Session) -> None:
    results, result = state.results, state.results.chosen
    assert isinstance(result, LabelResult)
    notes.show_beside_results(results, with_split=True)
    if not result.model.has_scores:
        widgets.answer("There is no threshold to choose.", "The file has predicted labels alone.")
        return

    def controls() -> None:
        decision_controls.for_labels(state)
        with st.container(horizontal=True, vertical_alignment="center"):
            if best and best != {label: result.cuts[label] for label in best}:
                use = partial(deciding.recommend, state)
                st.button("Use the best threshold for each label", type="primary", on_click=use)
            downloads.report_button(state)
            navigation.link("confirm", "Confirm them on later or other cases")

    best = result.recommended if results.parameters.has_goal else {}
    if found := list(document_of(results).decide()):
        sections.show(state, found, opening=controls)
        return
    if not results.parameters.has_goal:
        widgets.answer(
            "What matters here?",
            "Choose an aim, a limit or costs, and Cutline finds each label its own threshold.",
        )
    elif best:
        widgets.answer("The thresholds in force are not the best for this aim.")
    else:
        label, why = next(iter(result.searches.items()))
        assert isinstance(why, InputError)
        widgets.answer("No label can be tuned.", f"For {quote(label)}: {why.cause}")
    controls()
    sections.table(state, each_label(result))


def confirm(state: Session) -> None:
    notes.show_beside_results(state.results)
    if not (found := list(document_of(state.results).confirm())):
        confirm_controls.untested(state)
    sections.show(state, found, opening=partial(confirm_controls.show, state))
    production.show(state)
