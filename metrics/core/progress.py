"""Long work says how far it has come, to the front end that is listening."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
# It is told what is being done, and the share of it that is done, if that is known.
Listener = Callable[[str, float | None], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def tell(doing: str, share: float | None = None) -> None:
    if listener := _listener.get():
        listener(doing, share)


def reported(items: Iterable[Item], doing: str, total: int) -> Iterator[Item]:
    """Yield the items, each of which counts as done once it has been made."""
    for done, item in enumerate(items, 1):
        tell(f"{doing}: {done:,} of {total:,}", done / total)
        yield item
