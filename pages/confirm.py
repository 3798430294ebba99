"""Confirm: does the threshold hold on other cases? If so, how to put it to work."""

import streamlit as st

from cutline.metrics.text import confirming as confirming_text
from cutline.ui import shell, widgets
from cutline.ui.views import confirm_controls, confirm_parts, notes, production

state = shell.enter_with_two_classes("confirm")
results = state.results
confirming, everyone = results.confirming[results.chosen.name], list(results.confirming.values())

notes.show_beside_results(results)
notes.show_warnings([*results.date_notes, *results.capacity_notes])
opening = st.container()
confirm_controls.show(state)

with opening, st.spinner("Testing the threshold on the other cases", show_time=True):
    parts = list(confirming_text.parts(confirming, results.words))
    reversal = confirming_text.reversal(everyone, results.words)
with opening:
    if parts:
        widgets.answer(parts[0].verdict, *parts[0].more, reversal)
    else:
        widgets.answer(
            "This threshold has not met new cases yet.",
            "It looks best on the cases that it was chosen on. Try it on later ones, or on some "
            "that were kept apart.",
        )
        confirm_controls.offers(state)

for part in parts:
    if part is not parts[0]:
        widgets.answer(part.verdict, *part.more, key=part.kind)
    confirm_parts.show(state, confirming, part)
    if part.kind == "confirmation" and (table := confirming_text.models(everyone, results.words)):
        widgets.table(table)

production.show(state)
