"""Lesson 5: the precision-recall curve as a magnifying glass."""

import streamlit as st

from metrics import evaluate
from metrics.experiments import resampled_areas, sample_cases, shuffle_losses
from metrics.live import lessons
from metrics.plots.experiments import shuffle_figure, wobble_figure
from metrics.text.number_formats import format_decimal, format_percent
from ui import shell
from ui.views.lesson import Lesson
from ui.widgets import chart

MOST_SHUFFLED = 1000

lesson = Lesson(shell.enter(), "learn_roc_or_pr")

lesson.start(
    "Which curve cares about the top of the list?",
    "Seven cases, ranked with the highest score on the left. Drag them into another order, or "
    "swap the top two. The ROC area charges the same for every pair out of order. The "
    "precision-recall (PR) area works like a **magnifying glass** on the top ranks.",
    offers_own_data=True,
)
seven, _ = sample_cases(lesson.model("ranking"), 7, least_each=3)
if len(seven) > lessons.TOP_RANKS:
    lesson.show("reorder", lessons.reorder(seven))
if lesson.uses_own_data:
    st.caption(f"A sample of {len(seven)} of your cases. The areas are the sample's own.")
st.markdown(
    "There are two ways to measure the PR area. The **trapezoid** joins the points with straight "
    "lines, which no threshold can reach, and can flatter a model with many tied scores. "
    "**Average precision** uses steps, and is the one that Cutline reports first."
)

st.header("Shuffle part of a long ranking", anchor=False)
ranked, _ = sample_cases(lesson.model("housing"), MOST_SHUFFLED, least_each=5)
whole = evaluate(ranked, range(len(ranked), 0, -1), positive=True)
source = (
    f"Take {len(ranked):,} of your cases, drawn at random if there are more."
    if lesson.uses_own_data
    else f"A model ranks {len(ranked):,} Boston census tracts by whether their homes are dear."
)
st.markdown(
    f"{source} The ROC AUC is **{format_decimal(whole.roc_auc.value or 0)}** and the trapezoid PR "
    f"area **{format_decimal(whole.pr_auc_trapezoid.value or 0)}**. Now shuffle one window of the "
    "ranking, slide the window down the list, and see what each area loses."
)
controls, picture = st.columns([1, 4])
widest = min(len(ranked), 300)
window = controls.number_input("Window, in ranks", 2, widest, min(100, widest // 2 + 1), step=10)
step = controls.number_input("Step between windows", 1, 100, 5)
repeats = controls.number_input("Shuffles of each", 1, 50, 10)
losses = shuffle_losses(ranked, window, step, repeats)
with picture:
    chart(shuffle_figure(losses), "What each area loses, by where the window starts")
roc_loss, pr_loss = (format_percent(max(loss, 0)) for loss in losses.max())
roc_at, pr_at = losses.idxmax() + 1
st.markdown(
    f"At worst the ROC AUC loses **{roc_loss}**, with the window starting at rank {roc_at}. "
    f"The PR area loses **{pr_loss}**, with the window starting at rank {pr_at}."
)

st.header("A magnifying glass also enlarges the noise", anchor=False)
resampled = resampled_areas(whole)
roc_spread, pr_spread = resampled.std()
times = f": **{pr_spread / roc_spread:.1f} times** as much" if roc_spread > 1e-9 else ""
st.markdown(
    f"Draw {len(resampled):,} new test sets from the same cases. The model is unchanged, yet the "
    f"ROC AUC wobbles by {format_decimal(roc_spread)} (its standard deviation) and the PR area by "
    f"{format_decimal(pr_spread)}{times}."
)
chart(wobble_figure(resampled), "Both areas on resampled test sets", 300)

lesson.finish(
    "The PR area is the measure for acting on a short list, because the top ranks decide it. For "
    "the same reason it is noisier, so read it with its interval.",
    "Two models have the same ROC AUC. Your team can follow up only the top 1% of cases. "
    "What do you look at?",
    {
        "Nothing more: they are equally good.": "Equal areas can hide very different tops. One "
        "may make its mistakes at the top, and the other in the middle.",
        "Their precision at the top, and their PR curves.": "Only the top of the list will be "
        "acted on, and that is the part that precision and the PR curve enlarge.",
        "Their accuracy.": "With 99% of the cases passed, accuracy is mostly decided by cases "
        "that nobody will look at.",
    },
    right="Their precision at the top, and their PR curves.",
)
