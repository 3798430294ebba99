"""Lesson 2: the confusion matrix."""

from cutline.analysis.model_rows import ClassRows
from cutline.live import lessons
from cutline.live.classes import class_matrix

from .blocks import Heading, Lesson, Material, View, ending


def lesson(material: Material) -> Lesson:
    digits = material.demo("digits", 0)
    assert isinstance(digits, ClassRows)
    return Lesson(
        "In what ways can a model be wrong?",
        "A model gives each case a score, and flags it if the score reaches the **threshold**. A "
        "flagged case (predicted positive) is a true positive (TP) or a false positive (FP); any "
        "other (predicted negative) is a true negative (TN) or a false negative (FN). Drag the "
        "threshold: the dots cross sideways, but never change row.",
        [
            material.view_with_threshold("lessons/outcomes", lessons.outcomes, "imbalanced"),
            "Point at a rate to see its cases. Each divides one cell by its own row, so it does "
            "not depend on how rare the positives are. That is why the rates expose a model that "
            "always says no, where accuracy did not.",
            Heading("Four counts give every metric"),
            "Type the counts from a paper, a report or an exercise.",
            View("lessons/typed", lessons.typed(material.example("imbalanced").at())),
            Heading("With more classes, a good model fills the diagonal"),
            "This model reads handwritten digits. Each row is a true digit and each column an "
            "answer, so the right answers run from the top left to the bottom right. Every other "
            "cell is one kind of mistake, and the fuller ones show which digits it mixes up.",
            View("lessons/digits", class_matrix(digits.model)),
            *ending(
                "matrix",
                "There are two kinds of mistake: a false alarm (type I) and a miss (type II). "
                "Moving the threshold trades one for the other.",
                "You lower the threshold. What can happen to the number of misses?",
                {
                    "It falls or stays the same.": "A lower threshold only adds flags, so "
                    "whatever was caught stays caught. The price is paid in false alarms.",
                    "It rises or stays the same.": "That is what false alarms do. Drag the "
                    "slider to the left and watch the top right cell.",
                    "It can go either way.": "A lower threshold never takes a flag away. Could a "
                    "caught case then become a miss?",
                },
                right=0,
            ),
        ],
    )
