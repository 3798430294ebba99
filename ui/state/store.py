"""Where datasets live: the demos for everyone, and uploads for their owner alone, in memory."""

import secrets
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from time import monotonic

import streamlit as st
from cachetools import TTLCache

from cutline.analysis.dataset import Dataset
from cutline.demos import DEMOS
from cutline.metrics.errors import InputError

from . import launch
from .offers import Offers

MOST_BYTES = 3_000_000_000
# Reading takes more for a moment than is then held.
_ROOM_TO_READ = 1.1
MOST_UPLOADS_EACH = 3
KEPT_SECONDS = 8 * 3600


@dataclass(frozen=True)
class _Upload:
    """An upload. Its `title` is given once, so that two files of one name never change places."""

    dataset: Dataset
    title: str
    arrival: int
    size: int = 0


class Uploads:
    """The uploads in memory, bounded in total size. The one unused longest makes room."""

    def __init__(
        self, most_bytes: int = MOST_BYTES, clock: Callable[[], float] = monotonic
    ) -> None:
        self._lock = threading.Lock()
        self._arrivals = count()
        self._entries: TTLCache[tuple[str, str], _Upload] = TTLCache(
            most_bytes, KEPT_SECONDS, clock, getsizeof=lambda entry: entry.size
        )
        self._offers: dict[tuple[str, str], Offers] = {}

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Hold the lock, and then withdraw the downloads of any upload that has gone."""
        with self._lock:
            self._entries.expire()
            yield
            for key in [key for key in self._offers if key not in self._entries]:
                self._offers.pop(key).withdraw()

    def expire(self) -> None:
        with self._changing():
            pass

    def offers(self, visitor: str, key: str) -> Offers:
        """Return an upload's downloads, already withdrawn if it has gone."""
        with self._changing():
            return self._offers.setdefault((visitor, key), Offers())

    @property
    def size(self) -> float:
        return self._entries.currsize

    def add(self, visitor: str, dataset: Dataset, taken: Iterable[str] = ()) -> str:
        """Store an upload under a title that is not among those `taken`, and return its key."""
        key, title = f"upload-{secrets.token_hex(8)}", title_of(dataset)
        others = {*taken, *self.titles(visitor).values()}
        numbered = (title if n == 1 else f"{title} ({n})" for n in count(1))
        free = next(each for each in numbered if each not in others)
        self._put(visitor, key, _Upload(dataset, free, next(self._arrivals)))
        return key

    def keep(self, visitor: str, key: str) -> None:
        """Mark an upload as just used, at its present size. Any other key is passed over."""
        if (upload := self._owned(visitor).get(key)) is not None:
            self._put(visitor, key, upload)

    def _put(self, visitor: str, key: str, upload: _Upload) -> None:
        size, most = upload.dataset.size, self._entries.maxsize
        if size > upload.size and self.size - upload.size + size > most:
            upload.dataset.shed()
            size = upload.dataset.size
        if not upload.size:
            self._refuse_past(most, size)
        with self._changing():
            # One that has just been evicted must not come back.
            if self._entries.pop((visitor, key), None) or not upload.size:
                self._entries[visitor, key] = replace(upload, size=max(1, min(size, int(most))))

    def check_room(self, needed: int) -> None:
        self._refuse_past(_ROOM_TO_READ * self._entries.maxsize, needed)

    def make_room(self, needed: int, spared: Dataset | None = None) -> None:
        """Evict uploads for a reading, except the `spared` one, which is being read again."""
        with self._changing():
            room = _ROOM_TO_READ * self._entries.maxsize - needed
            for key in [key for key in self._entries if self._entries[key].dataset is not spared]:
                if self.size > room:
                    self._entries.pop(key, None)

    def _refuse_past(self, most: float, size: int) -> None:
        if size > most:
            raise InputError(
                f"The file needs more than the {self._entries.maxsize / 1e6:,.0f} MB of memory "
                "that the dashboard keeps for uploads. Open it with `cutline FILE`, or keep fewer "
                "rows or columns."
            )

    def of(self, visitor: str) -> dict[str, Dataset]:
        """Return a visitor's uploads, the one used longest ago first."""
        return {key: upload.dataset for key, upload in self._owned(visitor).items()}

    def titles(self, visitor: str) -> dict[str, str]:
        """Return a visitor's titles, in the order in which the uploads came."""
        owned = sorted(self._owned(visitor).items(), key=lambda pair: pair[1].arrival)
        return {key: upload.title for key, upload in owned}

    def _owned(self, visitor: str) -> dict[str, _Upload]:
        with self._changing():
            owned = [key for owner, key in self._entries if owner == visitor]
            return {key: self._entries[visitor, key] for key in owned}

    def remove(self, visitor: str, *keys: str) -> None:
        with self._changing():
            for key in keys:
                self._entries.pop((visitor, key), None)


@st.cache_resource(show_spinner=False)
def uploads() -> Uploads:
    return Uploads()


def shared(*, has_token: bool) -> dict[str, Dataset]:
    """Return the demos, and with the token the file that `cutline FILE` was started with."""
    started = launch.current
    if not has_token or started.dataset is None or started.source != launch.LAUNCH_FILE:
        return _demos()
    return {launch.LAUNCH_FILE: started.dataset} | _demos()


def title_of(dataset: Dataset) -> str:
    named = dataset.provenance
    title = f"Demo: {named.name}" if named.demo else named.name
    return f"{title} + {named.labels_from}" if named.labels_from else title


@st.cache_resource(show_spinner=False)
def _demos() -> dict[str, Dataset]:
    return {key: demo.dataset() for key, demo in DEMOS.items()}
