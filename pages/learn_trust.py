"""Lesson 8: can you trust the number?"""

from cutline.ui import shell
from cutline.ui.views import lesson

lesson.show(shell.enter(), "trust")
