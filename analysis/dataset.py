"""The data that an analysis is run on, with the readings that have been made of it."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from cachetools import LRUCache

from cutline.metrics.errors import InputError, quote
from cutline.readers import (
    AnyPredictions,
    Roles,
    Table,
    join_truth,
    limits,
    read_table,
)
from cutline.readers.class_files import are_class_files, stack_classes
from cutline.readers.formats.archives import unpacked
from cutline.readers.formats.read import read_file
from cutline.readers.formats.text import garbles
from cutline.readers.large.extent import is_beyond_memory
from cutline.readers.options import Group
from cutline.readers.roles.filters import apply_filters, split
from cutline.readers.roles.label_layout import find_layout
from cutline.readers.roles.predictions import prepare_all_rows, select_cases

from .loaded import Loaded
from .memory import footprint
from .spec import DEFAULTS, JOINING, Spec

# A folder that is held in memory has no bytes of its own, only its table.
Content = bytes | Path | Table
Key = tuple[object, ...]
Made = TypeVar("Made")


@dataclass(frozen=True)
class Provenance:
    """What the data is called. The names are for people to read, and are never opened.

    A `demo` has a title as its `name`, and `defaults` that a command starts from.
    """

    name: str
    labels_from: str | None = None
    demo: str | None = None
    credit: str = ""
    defaults: Spec = DEFAULTS


@dataclass(frozen=True)
class Counted:
    """A file past the in-memory limits as counts, with the roles that counting settled."""

    table: Table
    asked: Roles
    settled: Roles

    def roles_for(self, roles: Roles) -> Roles:
        changed = {k: v for k, v in vars(roles).items() if v != getattr(self.asked, k)}
        return replace(self.settled, **changed)


class Dataset:
    """A file, whose `content` stays so that it can be read with another sheet or encoding.

    `truth` is a second file, with the true classes. Cells may name pictures under the `folder`,
    which only a file that was given by its path has.
    """

    def __init__(
        self,
        provenance: Provenance,
        content: Content | Counted,
        truth: Content | None = None,
    ) -> None:
        self.provenance, self.content, self.truth = provenance, content, truth
        self.folder = content.parent if isinstance(content, Path) else None
        # It guards the caches alone, so that a slow reading keeps no other visitor waiting.
        self._lock = threading.Lock()
        self._files: dict[str, LRUCache[Key, Table]] = {"": LRUCache(1), "labels": LRUCache(1)}
        self._garbled: LRUCache[Key, bool] = LRUCache(4)
        self._tables: LRUCache[Key, Table] = LRUCache(1)
        self._rows: LRUCache[Key, AnyPredictions] = LRUCache(1)
        # The reading in force, the same without its filter, and that of another tab.
        self._loaded: LRUCache[Key, Loaded] = LRUCache(3)

    @classmethod
    def from_path(cls, path: str, spec: Spec, *, may_count: bool = True) -> "Dataset":
        """Open a file. One too large to hold is counted now, with only the columns of `spec`."""
        provenance = Provenance(_file_name(path))
        if not (may_count and is_beyond_memory(path)):
            return cls(provenance, Path(path))
        from cutline.readers.large.files import count_file  # noqa: PLC0415 - slow to import

        table, settled = count_file(path, spec.roles, spec.other_columns, spec.only, spec.encoding)
        return cls(provenance, Counted(table, spec.roles, settled))

    def with_truth(self, name: str, truth: Content) -> "Dataset":
        both = Dataset(replace(self.provenance, labels_from=_file_name(name)), self.content, truth)
        # An upload's cells must never name a file to read.
        both.folder = self.folder if isinstance(truth, Path) else None
        return both

    def hold_in_memory(self, spec: Spec) -> None:
        """Read the files now, since a server outlives those that it was started with."""
        if isinstance(self.content, Path):
            self.content = _held(self.content, spec)
        if isinstance(self.truth, Path):
            self.truth = _held(self.truth, spec)

    def _kept(self, cache: LRUCache[Key, Made], key: Key, make: Callable[[], Made]) -> Made:
        with self._lock:
            if key in cache:
                return cache[key]
        made = make()
        with self._lock:
            return cache.setdefault(key, made)

    def table(self, spec: Spec) -> Table:
        def joined() -> Table:
            tables = self.own_table(spec), self.second_table(spec)
            names = self.provenance.name, self.provenance.labels_from or ""
            is_open = not any(getattr(spec, name) for name in JOINING)
            if spec.file_per_class or (is_open and are_class_files(*tables, names)):
                return stack_classes(*tables, names)
            return join_truth(*tables, spec.key, labels_key=spec.labels_key, by_order=spec.by_order)

        if self.truth is None:
            return self.own_table(spec)
        return self._kept(self._tables, _table_key(spec), joined)

    def own_table(self, spec: Spec) -> Table:
        """Return the table without the columns of the file of true classes."""
        if isinstance(self.content, Counted):
            return self.content.table
        return self._file(
            "", self.content, encoding=spec.encoding, sheet=spec.sheet, matrix_rows=spec.matrix_rows
        )

    def second_table(self, spec: Spec) -> Table:
        assert self.truth is not None
        try:
            encoding = spec.labels_encoding
            if encoding is None and not self.is_garbled_by(spec.encoding, is_truth=True):
                encoding = spec.encoding
            return self._file("labels", self.truth, encoding=encoding, sheet=spec.labels_sheet)
        except InputError as error:
            option = f"labels_{error.option}" if error.option in ("encoding", "sheet") else None
            name = quote(self.provenance.labels_from)
            raise InputError(f"In {name}: {error}", option=option) from error

    def is_garbled_by(self, encoding: str | None, *, is_truth: bool = False) -> bool:
        """Return whether the file is in Unicode, which this encoding would spoil."""
        content = self.truth if is_truth else self.content
        if encoding is None or not isinstance(content, bytes | Path):
            return False

        def test() -> bool:
            # What cannot be opened is refused when it is read.
            with suppress(InputError):
                data = content if isinstance(content, bytes) else read_file(content)
                return garbles(encoding, unpacked(data))
            return False

        return self._kept(self._garbled, (encoding, is_truth), test)

    def _file(self, which: str, content: Content, **how: str | None) -> Table:
        if isinstance(content, Table):
            return content
        read = partial(read_table, content, **how)
        return self._kept(self._files[which], tuple(how.values()), read)

    def loaded(self, spec: Spec) -> Loaded:
        return self._kept(self._loaded, _reading_key(spec), partial(self._read, spec))

    def _read(self, spec: Spec) -> Loaded:
        roles, content, table = spec.roles, self.content, self.table(spec)
        roles = content.roles_for(roles) if isinstance(content, Counted) else roles
        if spec.positive is not None and find_layout(table, roles):
            # One of several labels is opened on the reading that they all share.
            return self.loaded(spec.without("positive"))
        limits.reserve(0, len(table))
        rows = self._kept(
            self._rows, (_table_key(spec), roles), partial(prepare_all_rows, table, roles)
        )
        if spec.tune_on is not None:
            tuning, judged = map(select_cases, split(rows, spec.tune_on, spec.only))
            return Loaded(judged, Loaded(tuning))
        return Loaded(select_cases(apply_filters(rows, spec.only) if spec.only else rows))

    def shed(self) -> None:
        """Let go of every reading but the last that was used."""
        with self._lock:
            while len(self._loaded) > 1:
                self._loaded.popitem()

    @property
    def size(self) -> int:
        """The bytes that this holds now. They grow as pages sort and compare its models."""
        return footprint(self)


def _held(path: Path, spec: Spec) -> Content:
    return read_table(path, encoding=spec.encoding) if path.is_dir() else read_file(path)


def _table_key(spec: Spec) -> Key:
    return tuple(spec.values(Group.TABLE).values())


def _reading_key(spec: Spec) -> Key:
    return _table_key(spec), spec.roles, spec.only, spec.tune_on


def _file_name(path: str) -> str:
    # A name that is not valid text cannot be written into a report.
    return (Path(path).name or path).encode(errors="replace").decode()
