"""Where datasets live: the demos for everyone, and uploads for their owner alone, in memory."""

import os
import secrets
import threading
from collections.abc import Callable
from pathlib import Path
from time import monotonic

import streamlit as st
from cachetools import TTLCache

from demos import DEMOS
from metrics.errors import InputError
from metrics.io.formats.read import read_file
from metrics.warehouse.files import counted_once, is_beyond_memory

from .dataset import Dataset

MOST_BYTES = 3_000_000_000
MOST_UPLOADS_EACH = 3
KEPT_SECONDS = 8 * 3600
LAUNCH_FILE = "launch-file"


class Uploads:
    """Bounded in total size; the upload that has gone unused longest makes room."""

    def __init__(
        self, most_bytes: int = MOST_BYTES, clock: Callable[[], float] = monotonic
    ) -> None:
        self._lock = threading.Lock()
        self._entries: TTLCache[tuple[str, str], tuple[Dataset, int]] = TTLCache(
            most_bytes, KEPT_SECONDS, clock, getsizeof=lambda entry: entry[1]
        )

    @property
    def size(self) -> float:
        return self._entries.currsize

    def add(self, visitor: str, dataset: Dataset) -> str:
        key = f"upload-{secrets.token_hex(8)}"
        self.keep(visitor, key, dataset)
        return key

    def keep(self, visitor: str, key: str, dataset: Dataset) -> None:
        """Mark an upload as just used, at its present size."""
        size = dataset.size
        if size > self._entries.maxsize:
            raise InputError(
                f"The file needs more than the {self._entries.maxsize / 1e6:,.0f} MB of memory "
                "that the dashboard keeps for uploads. Use `cutline evaluate`, or fewer rows."
            )
        with self._lock:
            self._entries.pop((visitor, key), None)
            self._entries[visitor, key] = (dataset, size)

    def of(self, visitor: str) -> dict[str, Dataset]:
        """A visitor's uploads, the one used longest ago first."""
        with self._lock:
            self._entries.expire()
            owned = [key for owner, key in self._entries if owner == visitor]
            return {key: self._entries[visitor, key][0] for key in owned}

    def remove(self, visitor: str, *keys: str) -> None:
        with self._lock:
            for key in keys:
                self._entries.pop((visitor, key), None)


@st.cache_resource(show_spinner=False)
def uploads() -> Uploads:
    return Uploads()


def shared() -> dict[str, Dataset]:
    """The file that `cutline FILE` was started with, if any, and the demos."""
    return _shared(os.environ.get("CUTLINE_FILE"))


@st.cache_resource(show_spinner=False)
def _shared(path: str | None) -> dict[str, Dataset]:
    launched = {LAUNCH_FILE: _launched(path)} if path else {}
    return launched | {
        key: Dataset(
            f"Demo: {demo.title}",
            demo.path.read_bytes(),
            roles=demo.roles,
            story=demo.story,
            credit=demo.credit,
        )
        for key, demo in DEMOS.items()
    }


def _launched(path: str) -> Dataset:
    if not is_beyond_memory(path):
        return Dataset(Path(path).name, read_file(path))
    table, roles = counted_once(path)
    return Dataset(Path(path).name, b"", roles=roles, counted=table)
