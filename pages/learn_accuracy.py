"""Lesson 1: why accuracy misleads."""

from cutline.ui import shell
from cutline.ui.views import lesson

lesson.show(shell.enter(), "accuracy")
