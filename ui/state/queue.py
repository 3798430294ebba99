"""Large uploads wait their turn, first to arrive and then to be read. Small ones never wait."""

import asyncio
import gc
import math
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from time import monotonic

import pyarrow as pa

from cutline.analysis.dataset import Dataset
from cutline.readers import limits

from . import store

SMALL_UPLOAD, SMALL_READING = 1_000_000, 50_000_000
MOST_WAITING = 400_000_000
# A file that has arrived and that no page asks for, as when its tab was closed.
_UNCLAIMED_SECONDS = 30
_FORM_BYTES = 2**16
_reader = threading.RLock()


@contextmanager
def turn_to_read(again: Dataset | None = None) -> Iterator[None]:
    """Allow one large reading at a time, and only once the store has room for it."""
    with ExitStack() as held:

        def keeper(needed: int) -> None:
            if needed > SMALL_READING and again not in store.shared(has_token=True).values():
                store.uploads().check_room(needed)
                held.enter_context(_reader)
                held.callback(_give_back)
                store.uploads().make_room(needed, again)
                _give_back()

        with limits.memory_guard(keeper):
            yield


def _give_back() -> None:
    gc.collect()
    pa.default_memory_pool().release_unused()


@dataclass(eq=False)
class _Ticket:
    size: int
    until: float = math.inf


class Door:
    """A bound on the bytes that have been sent and not yet read. The rest wait in the browsers."""

    def __init__(self, most: int = MOST_WAITING, clock: Callable[[], float] = monotonic) -> None:
        self._most, self._clock = most, clock
        self._lock = threading.Lock()
        self._tickets: list[_Ticket] = []

    def _lets_in(self, ticket: _Ticket) -> bool:
        with self._lock:
            self._tickets = [each for each in self._tickets if each.until > self._clock()]
            inside = sum(each.size for each in self._tickets)
            if inside and inside + ticket.size > self._most:
                return False
            self._tickets.append(ticket)
            return True

    @asynccontextmanager
    async def arriving(self, size: int) -> AsyncIterator[None]:
        ticket = _Ticket(size)
        while size > SMALL_UPLOAD and not self._lets_in(ticket):
            await asyncio.sleep(0.1)
        has_arrived = False
        try:
            yield
            has_arrived = True
        finally:
            ticket.until = self._clock() + (_UNCLAIMED_SECONDS if has_arrived else 0)

    @contextmanager
    def reading(self, size: int) -> Iterator[None]:
        """Keep the place of a file that has arrived, until it is in the store."""
        with self._lock:
            arrived = (each for each in self._tickets if each.until < math.inf)
            own = next((t for t in arrived if 0 <= t.size - size < _FORM_BYTES), _Ticket(size))
            own.until = math.inf
        try:
            yield
        finally:
            own.until = -math.inf


UPLOAD_LIMITER = Door()
