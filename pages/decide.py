"""Decide: the threshold in money and headcount, and the report."""

import streamlit as st

from metrics import InputError
from metrics.analysis.fixing import at_recommendation
from metrics.decision import threshold_table
from metrics.live.payload import live_data
from metrics.plots.decision import gains_figure, lift_figure, net_benefit_figure
from metrics.text import tables
from metrics.text.number_formats import format_decimal, format_threshold
from ui import navigation, shell, widgets
from ui.views import decision_controls, downloads, live_view, notes

state = shell.enter_with_two_classes("decide on")
results = state.results

notes.show_beside_results(results, with_split=True)
opening = st.container()
try:
    result = results.recommended
    model, decision, threshold = result.model, result.decision, result.threshold
except InputError as error:
    decision_controls.show(state)
    with opening:
        widgets.answer("There is no recommendation yet.", str(error))
    st.stop()

advice = result.advice
decision_controls.show(state, advice.floors(decision) if decision else "")
answer, worth = opening.columns([6, 5], gap="medium")
with answer:
    widgets.answer(advice.action(), advice.outcome())
    with st.container(horizontal=True, gap="xsmall"):
        if decision:
            decision_controls.adopt_button(state, threshold)
        downloads.report_button(state, at_recommendation)
        with st.popover("Tables", icon=":material/download:"):
            flagged = result.rows.flagged_rows
            widgets.download(
                "The flagged rows, ranked",
                "flagged_rows",
                lambda: result.rows.view(flagged(threshold)),
            )
            if decision:
                widgets.download("Every threshold", "thresholds", lambda: threshold_table(model))
    if decision and threshold != state.threshold:
        in_force = format_threshold(state.threshold)
        st.caption(f"Until you use it, the other pages and Save keep {in_force}.")
with worth.container(key="worth"):
    why = "The predictions are classes, not scores, so there is no threshold to move."
    in_money = advice.savings(decision.goal if decision else None) or [
        "Enter what each mistake costs, to see this in money."
    ]
    widgets.bullets(
        [*in_money, advice.capacity(decision) or advice.aim(decision) if decision else why]
    )

live = live_data(result.rows).variant(model, results.words, decision)
live_view.show(state, "decide", live.for_deciding)
if decision is None:
    st.stop()

st.header("How sure is this?", anchor=False)
honesty = st.container()

if ks := result.ks:
    st.header("What the top of the list holds", anchor=False)
    gap, widest = ks
    first = "lowest" if model.ranking.low_is_positive else "highest"
    st.markdown(
        f"Work down the list from the {first} score. **Gains** show how many of the positives you "
        "have caught by then, and **lift** how much better that is than picking at random. The "
        f"classes lie furthest apart at {format_threshold(widest)}, where the KS statistic is "
        f"**{format_decimal(gap)}**."
    )
    gains, lift = st.columns(2)
    with gains:
        widgets.chart(gains_figure(model), "Cumulative gains")
    with lift:
        widgets.chart(lift_figure(model), "Cumulative lift")
    with st.expander("The list in tenths"):
        widgets.table(tables.deciles(model))

if result.has_curves and model.ranking.is_probability:
    st.header("Is the model worth using at all?", anchor=False)
    st.markdown(
        "Pick the risk at which you would just be willing to act. This **decision curve** counts "
        "catches, less false alarms weighed by that risk. The model helps wherever its line lies "
        "above both others."
    )
    widgets.chart(net_benefit_figure(model), "Decision curve")

with honesty, st.spinner("Tuning the threshold again on resampled cases", show_time=True):
    widgets.bullets([advice.aim(decision), *advice.honesty(decision)])
    navigation.link("confirm", "Confirm it on later or other cases")
