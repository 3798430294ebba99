"""Lesson 2: the confusion matrix."""

import streamlit as st

from metrics import Confusion, metrics_of_counts
from metrics.confusion import OUTCOMES
from metrics.live import lessons
from metrics.plots.classes import class_matrix_figure
from ui import shell
from ui.views import metric_table
from ui.views.lesson import Lesson, demo, demo_of_classes
from ui.widgets import chart

lesson = Lesson(shell.enter(), "learn_matrix")

lesson.start(
    "In what ways can a model be wrong?",
    "A model gives each case a score, and flags it if the score reaches the **threshold**. A flag "
    "is a true positive (TP) or a false one (FP); a pass is a true negative (TN) or a false one "
    "(FN). Drag the threshold: the dots cross sideways, but never change row.",
    offers_own_data=True,
)
lesson.show_with_threshold("outcomes", lessons.outcomes, example="imbalanced")
st.markdown(
    "Each rate divides one cell by its own row, so it does not depend on how rare the positives "
    "are. That is why the rates expose the model that always says no, where accuracy did not."
)

st.header("Four counts give every metric", anchor=False)
st.markdown("Type the counts from a paper, a report or an exercise.")
start = demo("imbalanced").model.at()
typed: dict[str, int] = {}
for column, (cell, outcome) in zip(st.columns(4), OUTCOMES.items(), strict=True):
    label = f"{outcome.name.capitalize()} ({cell.upper()})"
    typed[cell] = column.number_input(label, 0, 10**12, int(start[cell]), key=f"typed_{cell}")
metric_table.show(metrics_of_counts(Confusion(**typed)))

st.header("With more classes, a good model fills the diagonal", anchor=False)
words, picture = st.columns([1, 2])
words.markdown(
    "This model reads handwritten digits. Each row is a true digit and each column an answer, so "
    "the right answers run from the top left to the bottom right. Every other cell is one kind "
    "of mistake, and the fuller ones show which digits it mixes up."
)
with picture:
    chart(class_matrix_figure(demo_of_classes("digits").matrix), "The matrix of ten digits", 420)

lesson.finish(
    "There are two kinds of mistake: a false alarm (type I) and a miss (type II). Moving the "
    "threshold trades one for the other.",
    "You lower the threshold. What can happen to the number of misses?",
    {
        "It falls or stays the same.": "A lower threshold only adds flags, so whatever was caught "
        "stays caught. The price is paid in false alarms.",
        "It rises or stays the same.": "That is what false alarms do. Drag the slider to the left "
        "and watch the top right cell.",
        "It can go either way.": "A lower threshold never takes a flag away. Could a caught case "
        "then become a miss?",
    },
    right="It falls or stays the same.",
)
