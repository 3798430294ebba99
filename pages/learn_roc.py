"""Lesson 4: build a ROC curve."""

from ui import shell
from ui.views import lesson

lesson.show(shell.enter(), "roc")
