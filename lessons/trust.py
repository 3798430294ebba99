"""Lesson 8: scores that rank well and still mislead, and a threshold that was tuned on luck."""

import numpy as np
from scipy.special import expit, logit

from cutline.live.lessons import IN_KEY
from cutline.metrics import plots
from cutline.metrics.core.cache import cached
from cutline.metrics.experiments.tuning import tuned_and_tried
from cutline.metrics.formatting import format_decimal, format_percent
from cutline.metrics.model import Model
from cutline.metrics.plots import style
from cutline.metrics.ranking import Ranking

from .blocks import Heading, Lesson, Material, View, ending
from .panels import Frame, add_line, histograms, panel, panels

_BOLDNESS = {"far less": 0.3, "less": 0.6, "just as": 1.0, "more": 2.0, "far more": 3.0}
_GROUPS = 20
_TUNING_CASES = (50, 100, 200, 500, 2000)


def lesson(material: Material) -> Lesson:
    model = material.example("churn")
    return Lesson(
        "Does a score of 0.8 mean 80%?",
        "Two models put the same customers in the same order, so they share one ROC curve. A model "
        "is **calibrated** if, of the cases that it scores 0.8, about 80% are positive. Drag the "
        "slider to make the second model bolder or more timid, and see which chart notices.",
        [
            _calibrated_differently(model),
            "The order is all that a ranked list needs. But to add scores up into a forecast, or "
            "to set a threshold from costs by formula, their sizes must be right too. The **Brier "
            "score** notices: it is the mean squared gap between the score and what happened.",
            Heading("A tuned threshold promises too much"),
            "Each of 200 people gets a sample of these customers, and chooses the threshold with "
            "the best F1 on it. Then they try it on all the other customers. Drag the slider to "
            "give them larger samples.",
            _tuned_on_few(model),
            "The search finds whatever suits the sample, including its noise, which does not "
            "repeat. So tune the threshold on one set of cases and report it on held-out data.",
            *ending(
                "trust",
                "A good AUC does not make the scores probabilities, and a figure from the cases "
                "that you tuned on is optimistic. Check both on held-out data.",
                "You try every threshold on 60 cases, and the best has an F1 of 0.70. "
                "What do you expect on next month's cases?",
                {
                    "0.70, since the model is the same.": "The model is, but the threshold was "
                    "picked because it happened to suit those 60.",
                    "Probably less.": (
                        "The best of many tries owes something to luck. Only held-out data can "
                        "say how much."
                    ),
                    "Probably more, since there will be more cases.": "More cases make the figure "
                    "steadier. They do not make the threshold better.",
                },
                right=1,
            ),
        ],
    )


@cached
def _calibrated_differently(first: Model) -> View:
    ranking, frames = first.ranking, dict[str, Frame]()
    groups = np.array_split(np.argsort(ranking.scores, kind="stable"), _GROUPS)
    rates = [ranking.truth[rows].mean() for rows in groups]
    middle = logit(first.prevalence)
    for label, boldness in _BOLDNESS.items():
        scores = expit(middle + boldness * (logit(ranking.scores) - middle))
        pair = {"first": first, "second": first.with_ranking(Ranking(ranking.sample, scores))}
        roc = plots.roc_figure()
        reliability = style.figure(
            style.share_axis("What the model says"), style.share_axis("Share that left")
        )
        style.add_guide(reliability, [0, 1], [0, 1], "calibrated", IN_KEY)
        said = {}
        for index, (name, model) in enumerate(pair.items()):
            curve = model.roc_curve().thinned(50)
            add_line(roc, name, curve.x, curve.y, index)
            means = [model.ranking.scores[rows].mean() for rows in groups]
            add_line(reliability, name, means, rates, index)
            said[name] = format_percent(means[-1])
        sentence = (
            f"Of the top {1 / _GROUPS:.0%} of customers, the first model expects "
            f"**{said['first']}** to leave and the second **{said['second']}**. In fact "
            f"**{format_percent(rates[-1])}** left."
        )
        areas, briers = (
            [(f"{title}, {n}", format_decimal(m.metric(key).value or 0)) for n, m in pair.items()]
            for title, key in (("AUC", "roc_auc"), ("Brier score", "brier"))
        )
        shown = [
            panel("The order: ROC curve", roc, *areas),
            panel("The sizes: calibration", reliability, *briers),
        ]
        frames[f"{label} sure"] = sentence, shown
    return panels(frames, "The second model is", "more sure")


@cached
def _tuned_on_few(model: Model) -> View:
    frames = dict[str, Frame]()
    for cases in _TUNING_CASES:
        tries = tuned_and_tried(model, cases)
        promised, found = (format_decimal(tries[name].mean()) for name in ("tuned", "fresh"))
        sentence = (
            f"On their own cases they see an F1 of **{promised}** on average, and on fresh ones "
            f"**{found}**. It falls for **{(tries['tuned'] > tries['fresh']).sum()}** of the "
            f"{len(tries)}."
        )
        scores = {"on their own cases": tries["tuned"], "on fresh cases": tries["fresh"]}
        chosen = histograms({"": tries["threshold"]}, "Threshold", "People", (0, 1))
        frames[f"{cases:,}"] = (
            sentence,
            [
                panel("The F1 that they get", histograms(scores, "F1", "People", (0, 1))),
                panel("The thresholds that they choose", chosen),
            ],
        )
    return panels(frames, "Cases to tune on", str(_TUNING_CASES[0]))
