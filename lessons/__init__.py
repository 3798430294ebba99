"""Each lesson's text and views, once, for both the dashboard and the file that stands alone."""

from collections.abc import Callable
from dataclasses import dataclass

from . import accuracy, baselines, costs, glossary, matrix, precision, roc, roc_or_pr, trust
from .blocks import Lesson, Material


@dataclass(frozen=True)
class Chapter:
    """A lesson, with its address in the file (`key`) and in the dashboard (`page`)."""

    key: str
    title: str
    lesson: Callable[[Material], Lesson]
    takes_own_data: bool = False

    @property
    def page(self) -> str:
        return self.key if self.key == "glossary" else f"learn_{self.key}"


CHAPTERS = {
    chapter.key: chapter
    for chapter in (
        Chapter("accuracy", "Why accuracy misleads", accuracy.lesson),
        Chapter("matrix", "The confusion matrix", matrix.lesson, True),
        Chapter("precision", "Precision, recall and F1", precision.lesson, True),
        Chapter("roc", "Build a ROC curve", roc.lesson, True),
        Chapter("roc_or_pr", "ROC against PR", roc_or_pr.lesson, True),
        Chapter("baselines", "Rare positives and baselines", baselines.lesson),
        Chapter("costs", "What a threshold costs", costs.lesson),
        Chapter("trust", "Can you trust the number?", trust.lesson),
        Chapter("glossary", "Glossary", glossary.lesson),
    )
}
