"""Lesson 2: the confusion matrix."""

from cutline.ui import shell
from cutline.ui.views import lesson

lesson.show(shell.enter(), "matrix")
