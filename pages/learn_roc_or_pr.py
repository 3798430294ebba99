"""Lesson 5: ROC against PR."""

from cutline.ui import shell
from cutline.ui.views import lesson

lesson.show(shell.enter(), "roc_or_pr")
