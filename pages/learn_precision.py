"""Lesson 3: precision, recall and F1."""

from cutline.ui import shell
from cutline.ui.views import lesson

lesson.show(shell.enter(), "precision")
