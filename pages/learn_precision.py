"""Lesson 3: precision, recall and F1."""

from ui import shell
from ui.views import lesson

lesson.show(shell.enter(), "precision")
