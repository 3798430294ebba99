"""Lesson 1: why accuracy misleads."""

import streamlit as st

from metrics import CATALOGUE, plots
from metrics.experiments import with_muddled_scores
from metrics.live import lessons
from metrics.text.number_formats import format_value
from ui import shell
from ui.views.lesson import Lesson, demo
from ui.widgets import chart

lesson = Lesson(shell.enter(), "learn_accuracy")
sensible, always_no = (demo("imbalanced", index).model for index in (0, 1))

lesson.start(
    "Can a useless model be highly accurate?",
    "Two models check card payments for fraud. One has learned what fraud looks like. The other "
    "says no to everything. **Accuracy** is the share of answers that are right. Drag the slider "
    "to the left, so that fraud gets rarer, and watch which model looks better.",
)
lesson.show("accuracy", lessons.accuracy(sensible, always_no))

st.header("Accuracy does not see how sure a model was", anchor=False)
st.markdown(
    "Behind each yes or no stands a score from 0 to 1. These two models give **the same answer "
    "for every payment**. But the second is as sure of its mistakes as of its right answers. "
    "Log loss, which punishes confident mistakes, and ROC AUC, which judges the order of the "
    "scores, both notice."
)
threshold = sensible.default_threshold
pair = {"Unsure when wrong": sensible, "Sure when wrong": with_muddled_scores(sensible, threshold)}
for column, (title, model) in zip(st.columns(2, border=True), pair.items(), strict=True):
    with column:
        st.subheader(title, anchor=False)
        estimates = model.metrics()
        with st.container(horizontal=True):
            for metric in (CATALOGUE[key] for key in ("accuracy", "log_loss", "roc_auc")):
                name = metric.name + ("" if metric.higher_is_better else " (less is better)")
                st.metric(name, format_value(metric, estimates[metric.key].value))
        chart(plots.distribution_figure(model, threshold), f"Scores: {title}", height=260)

lesson.finish(
    "Accuracy means little until it stands beside what always giving the commoner answer would "
    "get. It also ignores the scores behind the answers.",
    "One patient in 200 has a disease. A test is 99% accurate. Is it a good test?",
    {
        "Yes: 99% is nearly perfect.": "Calling everyone healthy is right 199 times in 200, which "
        "is 99.5%. What does that leave of the 99%?",
        "No: it does worse than calling everyone healthy.": "Its accuracy is lower, but it may "
        "still find most of the sick, which calling everyone healthy never does.",
        "That figure alone cannot tell.": "It might find every sick patient at the price of a few "
        "false alarms, or find none. The next lesson takes the two kinds of mistake apart.",
    },
    right="That figure alone cannot tell.",
)
