"""Lesson 2: the confusion matrix."""

from ui import shell
from ui.views import lesson

lesson.show(shell.enter(), "matrix")
