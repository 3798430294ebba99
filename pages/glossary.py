"""Every metric's names, formula, range, chance level and weak spot, from the catalogue."""

import streamlit as st

from metrics import CATALOGUE
from metrics.text.number_formats import format_range
from ui import shell
from ui.text import plain
from ui.views import lesson

state = shell.enter()

with st.container(key="lesson"):
    st.title("Glossary", anchor=False)
    st.markdown(
        "A **positive** is a case of the class that the model is meant to catch. A case is "
        "**flagged** when its score reaches the **threshold**. **TP** counts the positives that "
        "are flagged and **FN** those that are missed; **FP** counts the negatives that are "
        "flagged and **TN** those that are rightly passed."
    )
    typed = st.text_input("Find a metric", placeholder="Any of its names, such as sensitivity")

found = [
    metric
    for metric in CATALOGUE.values()
    if any(typed.strip().casefold() in name.casefold() for name in (metric.name, *metric.aliases))
]
if not found:
    st.info("No metric has that name. Clear the box to see them all.")
for start in range(0, len(found), 2):
    for column, metric in zip(st.columns(2), found[start : start + 2], strict=False):
        facts = {
            "Also called": ", ".join(metric.aliases),
            "Formula": metric.formula,
            "Range": format_range(metric),
            "Guessing gets": metric.chance,
            "Misleads when": metric.misleads,
        }
        with column.container(border=True, height="stretch"):
            st.subheader(metric.name, anchor=False)
            st.markdown(metric.meaning)
            st.markdown("\n".join(f"- **{k}:** {plain(v)}" for k, v in facts.items() if v))

lesson.show_toolbar_below(state)
