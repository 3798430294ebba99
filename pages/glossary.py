"""The glossary."""

from cutline.ui import shell
from cutline.ui.views import lesson

lesson.show(shell.enter(), "glossary")
