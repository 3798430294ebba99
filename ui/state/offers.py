"""Downloads that go with their upload, in whichever tab they were offered."""

import threading
from collections.abc import Callable, Iterable
from weakref import WeakSet

from cutline.metrics.errors import InputError
from cutline.ui import internals

_lock = threading.Lock()


class Offers:
    """What has been offered of one upload, and the files that have been made of it."""

    def __init__(self) -> None:
        self.is_withdrawn = False
        # Weak, since Streamlit lets go of a button's offer when its page is drawn again.
        self.open: WeakSet[Offer] = WeakSet()
        self.files: set[str] = set()

    def withdraw(self) -> None:
        with _lock:
            self.is_withdrawn = True
            for offer in self.open:
                offer.make = None
            for file in self.files:
                internals.forget_download(file)


class Offer:
    """A download that is made on a click. Once withdrawn, it holds nothing of the data."""

    def __init__(
        self, make: Callable[[], str | bytes], name: str, mime: str, among: Iterable[Offers]
    ) -> None:
        self._name, self._mime, self._among = name, mime, list(among)
        with _lock:
            self.make = None if any(each.is_withdrawn for each in self._among) else make
            for each in self._among:
                each.open.add(self)

    def __call__(self) -> str | bytes:
        make = self.make
        made = make() if make else b""
        content = made.encode() if isinstance(made, str) else made
        file = internals.download_id(content, self._name, self._mime)
        with _lock:
            # The upload may also have gone while the file was being made.
            if self.make is None:
                raise InputError("The file is no longer in memory. Upload it again.")
            for each in self._among:
                each.files.add(file)
        return made
