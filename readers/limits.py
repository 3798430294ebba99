"""How large an input may be. docs/input-files.md lists the same figures."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from cutline.metrics.errors import InputError

MOST_BYTES = 2_000_000_000
MOST_ROWS = 50_000_000
MOST_COLUMNS = 5_000
MOST_CELLS = 400_000_000
MOST_SHEET_CELLS = 30_000_000
MOST_ROW_BYTES = 16_000_000
MOST_MODELS = 50

# The bytes of memory that reading and sorting take at their peak.
_PER_BYTE, _PER_ROW, _PER_CELL = 3, 60, 10
_TRIM = "Keep only the label and score columns, or add up identical rows into a count column."


def refuse_past(
    limit: int, amount: int, what: str, remedy: str = _TRIM, option: str | None = None
) -> None:
    if amount > limit:
        raise InputError(
            f"The file has more than the limit of {limit:,} {what}. {remedy}", option=option
        )


def check_bytes(size: int, state: str = "") -> None:
    refuse_past(MOST_BYTES // 10**6, -(-size // 10**6), f"MB {state}".strip())


def join_blocks(start: bytes, later: Iterable[bytes]) -> bytes:
    """Return the blocks of a file that can only be read whole."""
    blocks = [start]
    for block in later:
        blocks.append(block)
        check_bytes(sum(map(len, blocks)))
    return b"".join(blocks)


def check_shape(rows: int, columns: int) -> None:
    refuse_past(MOST_ROWS, rows, "rows")
    refuse_past(MOST_COLUMNS, columns, "columns")
    refuse_past(MOST_CELLS, rows * columns, "cells")


_keeper: ContextVar[Callable[[int], None] | None] = ContextVar("keeper", default=None)


@contextmanager
def memory_guard(keeper: Callable[[int], None]) -> Iterator[None]:
    """Make this thread's reads first ask `keeper` for memory. It may wait or refuse."""
    token = _keeper.set(keeper)
    try:
        yield
    finally:
        _keeper.reset(token)


def reserve(size: int, rows: int = 0, columns: int = 0) -> None:
    """Ask for the memory to read a file, once that is known to be within the limits."""
    if (keeper := _keeper.get()) is not None:
        keeper(_PER_BYTE * size + rows * (_PER_ROW + _PER_CELL * columns))
