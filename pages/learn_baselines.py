"""Lesson 6: rare positives and baselines."""

from ui import shell
from ui.views import lesson

lesson.show(shell.enter(), "baselines")
