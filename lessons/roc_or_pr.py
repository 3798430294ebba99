"""Lesson 5: the precision-recall curve as a magnifying glass."""

import math

import numpy as np

from cutline.live import lessons
from cutline.metrics.catalogue import CATALOGUE
from cutline.metrics.core.arrays import Bools
from cutline.metrics.core.cache import cached
from cutline.metrics.experiments import resampled_areas, shuffle_losses
from cutline.metrics.experiments.samples import sample_cases
from cutline.metrics.formatting import format_decimal, format_percent
from cutline.metrics.model import Model
from cutline.metrics.plots import style
from cutline.metrics.uncertainty.bootstrap import RESAMPLES

from .blocks import Aside, Block, Heading, Lesson, Material, View, ending
from .panels import Frame, add_line, axis, histograms, panel, panels
from .samples import described, is_whole

_FEWEST_SHUFFLED, _MOST_SHUFFLED = 1000, 5000
_WINDOWS = (10, 20, 50, 100, 200, 300)
_LEAST_RANKS, _LEAST_OF_A_CLASS = 20, 3
_INVITATION = (
    "The chart shuffles one window of the ranking at a time, from the top of the list down, and "
    "shows what each area loses."
)
# Two spreads that are this close are called alike.
_ALIKE = 1.2
_FEW = 10


def lesson(material: Material) -> Lesson:
    seven, _ = sample_cases(material.example("ranking"), 7)
    own = "These seven cases are the lesson's own, and not from the loaded data."
    return Lesson(
        "Which curve cares about the top of the list?",
        "Seven cases, positive (+) and negative (−), with the highest score on the left. Drag them "
        "into another order, or swap the top two. The ROC area charges the same for every pair "
        "out of order. The precision-recall (PR) area works like a **magnifying glass** on the top "
        "ranks.",
        [
            View("lessons/reorder", lessons.reorder(seven)),
            *([Aside(own)] if material.own else []),
            "There are two ways to measure the PR area. The **trapezoid** joins the points with "
            "straight lines, which no threshold can reach, and can flatter a model with many "
            "tied scores. **Average precision** uses steps, and is the one that Cutline reports "
            "first.",
            Heading("Shuffle part of a long ranking"),
            *_shuffling(material),
            Heading("How much does each area vary between samples?"),
            *_wobbling(
                material.model("housing"), "your cases" if material.own else "the Boston tracts"
            ),
            *ending(
                "roc_or_pr",
                "The PR area is the measure for acting on a short list, because the top ranks "
                "decide it. Where positives are rare it is often the noisier too, so read it "
                "with its interval.",
                "Two models have the same ROC AUC. Your team can follow up only the top 1% of "
                "cases. What do you look at?",
                {
                    "Nothing more: they are equally good.": "Equal areas can hide very different "
                    "tops. One may make its mistakes at the top, and the other in the middle.",
                    "Their precision at the top, and their PR curves.": "Only the top of the "
                    "list will be acted on, and that is the part that precision and the PR curve "
                    "enlarge.",
                    "Their accuracy.": (
                        "With 99% of the cases predicted negative, accuracy is mostly decided by "
                        "cases that nobody will look at."
                    ),
                },
                right=1,
            ),
        ],
    )


def _shuffling(material: Material) -> list[Block]:
    housing = material.example("housing")
    tracts = f"{housing.ranking.total:,.0f} Boston census tracts"
    example = f"A model ranks {tracts} by whether their homes are expensive."
    if material.own is None:
        return [f"{example} {_areas(housing)} {_INVITATION}", _shuffled(housing)]
    own = f"Your model ranks your cases. {_areas(model := material.own.model)}"
    ranked, distinct = _ranked(model)
    lacks = {
        "It has too few different scores to shuffle": distinct < _LEAST_RANKS,
        f"A list of {len(ranked):,} of its cases holds too few of the rarer class": (
            min(ranked.sum(), (~ranked).sum()) < _LEAST_OF_A_CLASS
        ),
        "It ranks worse than guessing, and shuffling would not hurt it": (model.roc_auc.value or 0)
        < 0.5,
    }
    if lack := next((why for why, applies in lacks.items() if applies), None):
        return [
            f"{own} {lack}, so the lesson's example stands in.",
            f"{example} {_INVITATION}",
            _shuffled(housing),
        ]
    ties = ", with tied cases put in a random order" if distinct < len(ranked) else ""
    cases = "a sample: all your cases" if is_whole(ranked, model) else described(ranked, model)
    remark = Aside(f"What is shuffled is {cases}{ties}. The losses are that sample's own.")
    is_exact = is_whole(ranked, model) and not ties
    return [f"{own} {_INVITATION}", *([] if is_exact else [remark]), _shuffled(model)]


def _areas(model: Model) -> str:
    roc, pr = (format_decimal(area.value or 0) for area in (model.roc_auc, model.pr_auc_trapezoid))
    return f"The ROC AUC is **{roc}** and the trapezoid PR area **{pr}**."


def _ranked(model: Model) -> tuple[Bools, int]:
    """Return the truth from the top down, and the number of different scores."""
    rarer = min(model.prevalence, 1 - model.prevalence)
    truth, scores = sample_cases(model, int(np.clip(20 / rarer, _FEWEST_SHUFFLED, _MOST_SHUFFLED)))
    return truth, len(np.unique(scores))


@cached
def _shuffled(model: Model) -> View:
    ranked, _ = _ranked(model)
    scale = math.ceil(len(ranked) / _FEWEST_SHUFFLED)
    windows = [scale * size for size in _WINDOWS if scale * size < 0.6 * len(ranked)]
    step = scale * (5 if len(ranked) > 100 else 1)
    frames: dict[str, Frame] = {}
    for window in windows:
        losses = shuffle_losses(ranked, window, step)
        high = 1.05 * max(losses.to_numpy().max(), 0.01)
        low = min(1.05 * losses.to_numpy().min(), -high / 30)
        figure = style.figure(
            axis("Ranks above the shuffled window", 0, len(ranked), tickformat=","),
            axis("Share of the area lost", low, high, tickformat="~%"),
        )
        for index, key in enumerate(losses.columns):
            add_line(figure, CATALOGUE[key].name, losses.index, losses[key], index)
        roc, pr = (
            f"**{format_percent(lost.max())}**, from rank {step * lost.argmax() + 1:,}"
            if lost.max() > 1e-12
            else "**nothing**"
            for _, lost in losses.items()
        )
        sentence = f"At worst the ROC AUC loses {roc}. The PR area loses {pr}."
        frames[str(window)] = sentence, [panel("The mean loss of ten shuffles", figure)]
    return panels(frames, "Window, in ranks", str(windows[:4][-1]))


@cached
def _wobbling(model: Model, cases: str) -> list[Block]:
    resampled = resampled_areas(model)
    roc, pr = resampled.std()
    if min(len(model.ranking.positives.scores), len(model.ranking.negatives.scores)) < _FEW:
        finding = "One class has so few cases that both figures understate it. Trust neither."
    elif min(roc, pr) < 1e-9:
        finding = "With scores like these, that does not show which is more stable."
    elif pr > _ALIKE * roc:
        finding = f"The PR area magnifies the noise too: here **{pr / roc:.1f} times**."
    elif roc > _ALIKE * pr:
        finding = "Here the ROC AUC is the noisier of the two."
    else:
        finding = "Here the two are about equally stable."
    apart = ", ignoring their groups" if model.ranking.sample.groups is not None else ""
    areas = {CATALOGUE[str(key)].name: drawn for key, drawn in resampled.items()}
    figure = histograms(areas, "Area on a resampled test set", "Test sets")
    lost = RESAMPLES - len(resampled)
    left_out = f" It leaves out the {lost:,} that got only one class." if lost else ""
    return [
        f"The chart shows {RESAMPLES:,} test sets, each drawn with replacement from {cases}{apart}."
        f"{left_out} The model is unchanged, yet from set to set the ROC AUC varies by "
        f"{format_decimal(roc)} (its standard deviation) and the PR area by {format_decimal(pr)}. "
        f"{finding}",
        panels({"": ("", [panel(f"Both areas, resampled from {cases}", figure)])}),
    ]
