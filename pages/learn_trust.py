"""Lesson 8: can you trust the number?"""

from ui import shell
from ui.views import lesson

lesson.show(shell.enter(), "trust")
