"""Lesson 3: precision, recall and F1."""

from cutline.live import lessons
from cutline.metrics.catalogue import PRECISION, RECALL
from cutline.metrics.formatting import format_count, format_threshold, format_value
from cutline.metrics.model import Model
from cutline.metrics.thresholds import cut_at

from .blocks import Aside, Block, Cards, Heading, Lesson, Material, ending


def lesson(material: Material) -> Lesson:
    return Lesson(
        "Are the flags right, and are they enough?",
        "Say that you pay to follow up each flag. **Precision** is the share of the flags that "
        "are right. **Recall** is the share of the positives that you catch. Drag the threshold "
        "and they pull apart. Press a metric's name, and the cases that it ignores fade.",
        [
            material.view_with_threshold("lessons/precision", lessons.precision, "imbalanced"),
            Heading("The two ends of the trade-off"),
            *_two_lists(material.model("imbalanced")),
            Heading("Why F1 is not the plain mean"),
            "Drag the threshold to the far left. Recall is perfect, so the plain mean stays "
            "above a half for a model that flags everything. **F1** is the harmonic mean, which "
            "stays close to the lower of the two: take the reciprocals, average them, and take "
            "the reciprocal again.",
            "**F1 = 1 / (½ × (1 / precision + 1 / recall))**",
            "**F-beta** counts recall as beta times as important as precision. Drag Beta "
            "above 1 where a miss hurts more, and below 1 where a false alarm does.",
            *ending(
                "precision",
                "Low recall means missed opportunities, and low precision means wasted budget. "
                "F1 is high only if neither is low. None of the three looks at the true negatives.",
                "A million more negative cases arrive, and the model flags none of them. "
                "What changes?",
                {
                    "Precision rises.": "Precision looks only at the flagged cases, and none was "
                    "added.",
                    "Recall falls.": "Recall looks only at the positive cases, and none was added.",
                    "Neither, and nor does F1.": "The new cases are all true negatives, the one "
                    "cell that all three ignore. Accuracy, though, would climb close to 100%.",
                },
                right=2,
            ),
        ],
    )


def _two_lists(model: Model) -> list[Block]:
    ranking = model.ranking
    shortest = cut_at(ranking, len(ranking.distinct_scores) - 1)
    wished = [model.threshold_for_top(times * ranking.positives.total) for times in (0.25, 3)]
    short, long = (min(cut, shortest) for cut in wished)
    if model.at(short) == model.at(long):
        why = "Because of tied scores, the only other list to compare it with is far longer."
        return [Cards({"One list": _outcome(model, short)}), Aside(why)]
    cards = Cards({"A short list": _outcome(model, short), "A long list": _outcome(model, long)})
    why = "No threshold gives a shorter list: this one has only the cases with the highest score."
    return [cards, Aside(why)] if wished[0] > shortest else [cards]


def _outcome(model: Model, threshold: float) -> str:
    counts = model.at(threshold)
    precision, recall = (
        format_value(metric, model.metric(metric, threshold).value)
        for metric in (PRECISION, RECALL)
    )
    return (
        f"At {format_threshold(threshold)}, precision is **{precision}** and recall **{recall}**. "
        f"Follow-ups wasted: {format_count(counts.fp)} of {format_count(counts.flagged)}. "
        f"Opportunities missed: {format_count(counts.fn)} of {format_count(counts.positives)}."
    )
