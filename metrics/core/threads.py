"""Work on several cores. NumPy releases the GIL while it sorts, searches and adds."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
# Each thread holds arrays of its own while it works.
_MOST_THREADS = 4
_WORTH_THREADS = 100_000
_NAME = "cutline-worker"


def threads_for(rows: int) -> int:
    """One for a small job, and inside a job that is already spread over the cores."""
    if rows < _WORTH_THREADS or threading.current_thread().name.startswith(_NAME):
        return 1
    return min(os.cpu_count() or 1, _MOST_THREADS)


def side_by_side(work: Callable[[Item], Result], items: Iterable[Item], rows: int) -> list[Result]:
    """As `map`. `rows` is the size of the data that the work goes through."""
    items = list(items)
    if (threads := min(threads_for(rows), len(items))) <= 1:
        return [work(item) for item in items]
    with ThreadPoolExecutor(threads, _NAME) as pool:
        return list(pool.map(work, items))
