"""Lesson 4: build a ROC curve."""

from cutline.live import lessons
from cutline.metrics.evaluation import evaluate
from cutline.metrics.experiments.samples import sample_cases
from cutline.metrics.formatting import format_decimal

from .blocks import Aside, Heading, Lesson, Material, View, ending
from .samples import described, is_whole

_TRUTH = [1, 1, 0, 1, 0, 1, 0, 0, 1, 0, 0, 0]
_SCORES = [0.96, 0.88, 0.81, 0.73, 0.64, 0.57, 0.45, 0.33, 0.33, 0.21, 0.13, 0.06]
_MOST_CASES = 16


def lesson(material: Material) -> Lesson:
    model = material.own.model if material.own else evaluate(_TRUTH, _SCORES)
    truth, scores = sample_cases(model, _MOST_CASES, least_each=4)
    remark = (
        f"This is {described(truth, model)}. The areas are the sample's own. On all your cases, "
        f"the ROC AUC is {format_decimal(model.roc_auc.value or 0)} and the average precision "
        f"{format_decimal(model.average_precision.value or 0)}."
    )
    return Lesson(
        "Where does a ROC curve come from?",
        "Sort the cases by score, and flag them one at a time from the top. Each positive (+) "
        "moves the ROC curve **up**, and each negative (−) moves it **right**. Press Step. Then "
        "put the scores on another scale, and see whether anything moves.",
        [
            *([] if is_whole(truth, model) else [Aside(remark)]),
            View("lessons/walk", lessons.walk(truth, scores)),
            Heading("Tied scores make a diagonal step"),
            "No threshold can part cases with the same score, so they are flagged in one step. "
            "If they are of both classes, the curve goes up and right at once. That **diagonal** "
            "lies halfway between taking the positives first and taking the negatives first.",
            Heading("The area counts pairs"),
            "Pair each positive with each negative. A pair is in order (✓) if the positive has "
            "the higher score. A tie counts half (½), as the diagonal cuts its square in two. The "
            "marks fill the very shape that lies under the ROC curve. So the area under the "
            "curve, the **AUC**, is the chance that a random positive outranks a random negative.",
            "The precision-recall curve comes from the same walk: a positive moves it right, and "
            "a negative drops it. Its area is the **average precision** (AP). Both curves need "
            "two classes. With more, take one class against the rest.",
            *ending(
                "roc",
                "A ROC curve shows every threshold at once. It depends on the order of the "
                "scores alone, so it says nothing about whether they are good probabilities.",
                "You halve every score. What happens to the AUC?",
                {
                    "It halves.": "The curve never uses a score's size. Try “× 100” above.",
                    "Nothing.": "Halving keeps the order, so the same pairs are in order. You "
                    "would have to halve your threshold too, to flag the same cases.",
                    "It falls, because fewer cases reach 0.5.": "That changes the counts at 0.5, "
                    "which are one point on the curve. The AUC covers every threshold.",
                },
                right=1,
            ),
        ],
    )
