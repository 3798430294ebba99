"""Lesson 7: what a threshold costs."""

from cutline.ui import shell
from cutline.ui.views import lesson

lesson.show(shell.enter(), "costs")
