"""A bar that shows how far long work has come."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from cutline.metrics.core.progress import listening
from cutline.ui.text import plain

if TYPE_CHECKING:
    from streamlit.delta_generator import DeltaGenerator

QUIET_SECONDS = 1.0


@contextmanager
def shown(place: "DeltaGenerator") -> Iterator[None]:
    """Show the progress in `place`, once the page has taken a while."""
    began, bar = time.monotonic(), cache(place.empty)

    def listen(doing: str, share: float | None) -> None:
        if time.monotonic() - began < QUIET_SECONDS:
            return
        if share is None or share == 1:
            bar().empty()
        else:
            bar().progress(share, plain(doing))

    with listening(listen):
        yield
