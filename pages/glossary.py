"""The glossary."""

from ui import shell
from ui.views import lesson

lesson.show(shell.enter(), "glossary")
