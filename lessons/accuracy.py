"""Lesson 1: why accuracy misleads."""

from typing import Any

import numpy as np

from cutline.live import lessons
from cutline.metrics.catalogue import ACCURACY, LOG_LOSS, ROC_AUC
from cutline.metrics.experiments.balance import with_muddled_scores
from cutline.metrics.formatting import format_value
from cutline.metrics.model import Model
from cutline.metrics.plots import style

from .blocks import Heading, Lesson, Material, View, ending
from .panels import add_bars, axis, panel, panels


def lesson(material: Material) -> Lesson:
    sensible, always_no = (material.example("imbalanced", number) for number in (0, 1))
    muddled = with_muddled_scores(sensible, sensible.default_threshold)
    pair = [_scores("Unsure when wrong", sensible), _scores("Sure when wrong", muddled)]
    return Lesson(
        "Can a useless model be highly accurate?",
        "Two models check card payments for fraud. One has learned what fraud looks like. The "
        "other says no to everything. **Accuracy** is the share of answers that are right. Drag "
        "the slider to the left, so that fraud gets rarer, and watch which model looks better.",
        [
            View("lessons/accuracy", lessons.accuracy(sensible, always_no)),
            Heading("Accuracy does not see how sure a model was"),
            "Behind each yes or no stands a score from 0 to 1. The next two models give **the "
            "same answer for every payment**. But the second is as sure of its mistakes as of "
            "its right answers. Log loss, which punishes confident mistakes, and ROC AUC, "
            "which judges the order of the scores, both get worse.",
            panels({"": ("", pair)}),
            *ending(
                "accuracy",
                "Accuracy means little until you compare it with always predicting the majority "
                "class. It also ignores the scores behind the answers.",
                "One patient in 200 has a disease. A test is 99% accurate. Is it a good test?",
                {
                    "Yes: 99% is nearly perfect.": "Calling everyone healthy is right 199 times "
                    "in 200, which is 99.5%. What does that leave of the 99%?",
                    "No: it does worse than calling everyone healthy.": "Its accuracy is lower, "
                    "but it may still find most of the sick, which calling everyone healthy "
                    "never does.",
                    "That figure alone cannot tell.": "It might find every sick patient at the "
                    "price of a few false alarms, or find none. The next lesson takes the two "
                    "kinds of mistake apart.",
                },
                right=2,
            ),
        ],
    )


def _scores(title: str, model: Model) -> dict[str, Any]:
    ranking, edges = model.ranking, np.linspace(0, 1, 21)
    figure = style.figure(
        axis("Score", -0.02, 1.02), axis("Share of the class", -0.3, 0.3, showticklabels=False)
    )
    for name, side, way, colour in (
        ("fraud", ranking.positives, 1, style.OUTCOME_COLOURS["tp"]),
        ("genuine", ranking.negatives, -1, style.OUTCOME_COLOURS["tn"]),
    ):
        shares = way * np.histogram(side.scores, edges)[0] / side.total
        add_bars(figure, name, edges, shares, colour)
    style.add_guide(figure, [0.5, 0.5], [-0.3, 0.3], "threshold", lessons.IN_KEY)
    facts = {"Accuracy": ACCURACY, "Log loss": LOG_LOSS, "ROC AUC": ROC_AUC}
    shown = ((name, format_value(each, model.metric(each).value)) for name, each in facts.items())
    return panel(title, figure, *shown)
