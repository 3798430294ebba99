"""Lesson 1: why accuracy misleads."""

from ui import shell
from ui.views import lesson

lesson.show(shell.enter(), "accuracy")
