"""Work on several cores. NumPy releases the GIL while it sorts, searches and adds."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from .progress import reported

Item = TypeVar("Item")
Result = TypeVar("Result")
# Each thread holds arrays of its own while it works.
_MOST_THREADS = 4
_WORTH_THREADS = 100_000
_NAME = "cutline-worker"


def threads_for(rows: int) -> int:
    """Return the threads to use: one for a small job, or inside a job that is already parallel."""
    if rows < _WORTH_THREADS or threading.current_thread().name.startswith(_NAME):
        return 1
    return min(os.cpu_count() or 1, _MOST_THREADS)


def parallel_map(
    work: Callable[[Item], Result], items: Iterable[Item], rows: int, doing: str = ""
) -> list[Result]:
    """Map `work` over `items`, on several threads if it goes through many `rows`.

    With `doing`, its progress is reported under that name.
    """
    items = list(items)

    def gathered(results: Iterable[Result]) -> list[Result]:
        return list(reported(results, doing, len(items)) if doing and items[1:] else results)

    if (threads := min(threads_for(rows), len(items))) <= 1:
        return gathered(map(work, items))
    pool = ThreadPoolExecutor(threads, _NAME)
    try:
        return gathered(pool.map(work, items))
    finally:
        pool.shutdown(cancel_futures=True)
