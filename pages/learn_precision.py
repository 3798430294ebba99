"""Lesson 3: precision, recall and F1."""

import streamlit as st

from metrics.live import lessons
from metrics.text.number_formats import format_count, format_percent, format_threshold
from ui import shell
from ui.views.lesson import Lesson

lesson = Lesson(shell.enter(), "learn_precision")

lesson.start(
    "Are the flags right, and are they enough?",
    "Say that you pay to follow up each flag. **Precision** is the share of the flags that are "
    "right. **Recall** is the share of the positives that you catch. Drag the threshold and they "
    "pull apart. Press a metric's name, and the cases that it ignores fade.",
    offers_own_data=True,
)
lesson.show_with_threshold("precision", lessons.precision, example="imbalanced")

st.header("The two ends of the trade-off", anchor=False)
model = lesson.model("imbalanced")
ends = {"A short list: little waste": 0.25, "A long list: little missed": 3}
for column, (title, times) in zip(st.columns(2, border=True), ends.items(), strict=True):
    threshold = model.threshold_for_top(times * model.ranking.positives.total)
    counts, estimates = model.at(threshold), model.metrics(threshold)
    precision, recall = (
        "undefined" if (value := estimates[key].value) is None else format_percent(value)
        for key in ("precision", "recall")
    )
    column.subheader(title, anchor=False)
    column.markdown(
        f"At {format_threshold(threshold)}, precision is **{precision}** and recall **{recall}**. "
        f"Of {format_count(counts.flagged)} follow-ups you waste {format_count(counts.fp)}, and "
        f"of {format_count(counts.positives)} opportunities you miss {format_count(counts.fn)}."
    )

st.header("Why F1 is not the plain mean", anchor=False)
st.markdown(
    "Drag the threshold to the far left. Recall is perfect, so the plain mean stays above a half "
    "for a model that flags everything. **F1** is the harmonic mean, which stays close to the "
    "lower of the two: take the reciprocals, average them, and take the reciprocal again."
)
st.latex(
    r"F_1 = \frac{1}{\tfrac12\left(\frac{1}{\text{precision}} + \frac{1}{\text{recall}}\right)}"
)
st.markdown(
    "**F-beta** counts recall as beta times as important as precision. Choose a beta above 1 "
    "where a miss hurts more, and below 1 where a false alarm does."
)

lesson.finish(
    "Low recall means missed opportunities, and low precision means wasted budget. F1 is high "
    "only when both are. None of the three looks at the true negatives.",
    "A million more genuine payments arrive, and the model rightly passes them all. What changes?",
    {
        "Precision rises.": "Precision looks only at the flagged cases, and none was added.",
        "Recall falls.": "Recall looks only at the positive cases, and none was added.",
        "Neither, and nor does F1.": "The new cases are all true negatives, the one cell that all "
        "three ignore. Accuracy, though, would climb close to 100%.",
    },
    right="Neither, and nor does F1.",
)
