"""Lesson 6: rare positives and baselines."""

from cutline.ui import shell
from cutline.ui.views import lesson

lesson.show(shell.enter(), "baselines")
