"""Confirm: does the threshold hold on other cases? If so, how to put it to work."""

from functools import partial

from cutline.present.sections.confirmation import confirmation
from cutline.ui import shell
from cutline.ui.views import confirm_controls, labelling, labels, notes, production, sections

state = shell.enter_with_two_classes("confirm", labels.confirm)
results = state.results
confirming = results.confirming[results.chosen.name]

notes.show_beside_results(results)
notes.show_warnings([*results.date_notes, *results.capacity_notes])
if confirming.confirmation is None and not (state.spec.time or state.spec.fold):
    confirm_controls.untested(state)
sections.show(
    state,
    confirmation(results, plotted=state.selection.view.get(confirm_controls.PLOTTED, "")),
    opening=partial(confirm_controls.show, state),
    plotted=partial(confirm_controls.choose_plotted, state),
)
labelling.offer_for_results(state)
production.show(state)
