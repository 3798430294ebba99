"""Lesson 5: ROC against PR."""

from ui import shell
from ui.views import lesson

lesson.show(shell.enter(), "roc_or_pr")
