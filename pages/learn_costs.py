"""Lesson 7: what a threshold costs."""

from ui import shell
from ui.views import lesson

lesson.show(shell.enter(), "costs")
