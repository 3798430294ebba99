"""Lesson 4: build a ROC curve."""

import streamlit as st

from metrics import evaluate
from metrics.experiments import sample_cases
from metrics.live import lessons
from ui import shell
from ui.views.lesson import Lesson

EXAMPLE = evaluate(
    [1, 1, 0, 1, 0, 1, 0, 0, 1, 0, 0, 0],
    [0.96, 0.88, 0.81, 0.73, 0.64, 0.57, 0.45, 0.38, 0.29, 0.21, 0.13, 0.06],
)
MOST_CASES = 16

lesson = Lesson(shell.enter(), "learn_roc")

lesson.start(
    "Where does a ROC curve come from?",
    "Sort the cases by score, and flag them one at a time from the top. Each positive (+) moves "
    "the ROC curve **up**, and each negative (−) moves it **right**. Press Play. Then put the "
    "scores on another scale, and see whether anything moves.",
    offers_own_data=True,
)
model = lesson.state.result.rows.model if lesson.uses_own_data else EXAMPLE
truth, scores = sample_cases(model, MOST_CASES, least_each=4)
lesson.show("walk", lessons.walk(truth, scores))
if lesson.uses_own_data and len(truth) != model.ranking.total:
    st.caption(
        f"A sample of {len(truth)} of your cases, with at least four of each class. "
        "The areas are the sample's own; Explore has those of the whole file."
    )

st.header("The area counts pairs", anchor=False)
st.markdown(
    "Pair each positive with each negative. A pair is in order (✓) if the positive has the higher "
    "score, and a tie counts half. The ticks fill the very shape that lies under the ROC curve. "
    "So the area under the curve, the **AUC**, is the chance that a random positive outranks a "
    "random negative."
)
st.markdown(
    "The precision-recall curve comes from the same walk: a positive moves it right, and a "
    "negative drops it. Its area is the **average precision** (AP). Both curves need two classes. "
    "With more, take one class against the rest."
)

lesson.finish(
    "A ROC curve shows every threshold at once. It depends on the order of the scores alone, so "
    "it says nothing about whether they are good probabilities.",
    "You halve every score. What happens to the AUC?",
    {
        "It halves.": "The curve never uses a score's size. Try “× 100” above.",
        "Nothing.": "Halving keeps the order, so the same pairs are in order. You would have to "
        "halve your threshold too, to flag the same cases.",
        "It falls, because fewer cases reach 0.5.": "That changes the counts at 0.5, which are "
        "one point on the curve. The AUC covers every threshold.",
    },
    right="Nothing.",
)
