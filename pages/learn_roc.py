"""Lesson 4: build a ROC curve."""

from cutline.ui import shell
from cutline.ui.views import lesson

lesson.show(shell.enter(), "roc")
