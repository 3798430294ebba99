"""A line that shows how far a long command has come. It goes before anything else is printed."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Timer

from rich.console import Console
from rich.live import Live

from cutline.metrics.core.progress import listening

QUIET_SECONDS = 1.5
_showing = ExitStack()


@contextmanager
def shown() -> Iterator[None]:
    """Show the progress on standard error, if that is a terminal and the work takes a while."""
    began, doing = time.monotonic(), ""

    def listen(now_doing: str, share: float | None) -> None:
        nonlocal doing
        doing = "" if share == 1 else now_doing

    def line() -> str:
        return f"{doing or 'Working'} ({time.monotonic() - began:.0f} s)"

    with _showing, listening(listen):
        if sys.stderr is not None and sys.stderr.isatty():
            console = Console(stderr=True, markup=False, highlight=False)
            live = Live(console=console, transient=True, redirect_stdout=False, get_renderable=line)
            timer = Timer(QUIET_SECONDS, live.start, [True])
            for undo in (live.stop, timer.join, timer.cancel):
                _showing.callback(undo)
            timer.start()
        yield


def hide() -> None:
    _showing.close()
