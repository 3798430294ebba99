"""The data that an analysis is run on, with the readings that have been made of it."""

import threading
from dataclasses import dataclass, replace
from pathlib import Path

from cachetools import LRUCache

from ..core.options import Group
from ..io import Roles, Table, join_truth, prepare, read_table
from ..io.formats.read import read_file
from ..io.roles.filters import narrowed
from ..warehouse.files import count_file, is_beyond_memory
from .loaded import Loaded
from .spec import DEFAULTS, Spec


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
    """`content` stays, so that it can be read again with another sheet or encoding.

    `truth` is a second file, with the true classes.
    """

    def __init__(
        self,
        provenance: Provenance,
        content: bytes | Path | Counted,
        truth: bytes | Path | None = None,
    ) -> None:
        self.provenance, self.content, self.truth = provenance, content, truth
        self._lock = threading.RLock()
        self._tables: LRUCache[tuple[object, ...], Table] = LRUCache(1)
        # The reading in force, the same without its filter, and that of another tab.
        self._loaded: LRUCache[tuple[object, ...], Loaded] = LRUCache(3)

    @classmethod
    def from_path(cls, path: str, spec: Spec, *, may_count: bool = True) -> "Dataset":
        """What is too large to hold is counted now, keeping only the columns that `spec` uses."""
        provenance = Provenance(_file_name(path))
        if not (may_count and is_beyond_memory(path)):
            return cls(provenance, Path(path))
        extra = [*spec.segments, *spec.cost_columns, *(column for column, _ in spec.only)]
        table, settled = count_file(path, spec.roles, extra)
        return cls(provenance, Counted(table, spec.roles, settled))

    def with_truth(self, name: str, truth: bytes | Path) -> "Dataset":
        return Dataset(replace(self.provenance, labels_from=_file_name(name)), self.content, truth)

    def hold_in_memory(self) -> None:
        """A server outlives the files that it was started with."""
        if isinstance(self.content, Path):
            self.content = read_file(self.content)
        if isinstance(self.truth, Path):
            self.truth = read_file(self.truth)

    def table(self, spec: Spec) -> Table:
        with self._lock:
            if (key := _table_key(spec)) not in self._tables:
                table = self.own_table(spec)
                if self.truth is not None:
                    truth = read_table(self.truth, encoding=spec.encoding)
                    table = join_truth(table, truth, spec.key)
                self._tables[key] = table
            return self._tables[key]

    def own_table(self, spec: Spec) -> Table:
        """Without the columns of the file of true classes."""
        if isinstance(self.content, Counted):
            return self.content.table
        return read_table(self.content, encoding=spec.encoding, sheet=spec.sheet)

    def loaded(self, spec: Spec) -> Loaded:
        with self._lock:
            if (key := _reading_key(spec)) not in self._loaded:
                self._loaded[key] = self._read(spec)
            return self._loaded[key]

    def _read(self, spec: Spec) -> Loaded:
        if spec.only:
            return Loaded(narrowed(self.loaded(spec.without("only")).predictions, spec.only))
        roles, content = spec.roles, self.content
        return Loaded(
            prepare(
                self.table(spec),
                content.roles_for(roles) if isinstance(content, Counted) else roles,
            )
        )

    def forget(self, spec: Spec) -> None:
        with self._lock:
            self._loaded.pop(_reading_key(spec), None)

    @property
    def size(self) -> int:
        """About how many bytes this holds, once every model has been looked at."""
        with self._lock:
            loaded = list(self._loaded.values())
            tables = {*self._tables.values(), *(each.predictions.table for each in loaded)}
        files = sum(len(file) for file in (self.content, self.truth) if isinstance(file, bytes))
        cells = sum(int(table.cells.nbytes) for table in tables)
        return files + cells + sum(each.size for each in loaded)


def _table_key(spec: Spec) -> tuple[object, ...]:
    return tuple(spec.values(Group.TABLE).values())


def _reading_key(spec: Spec) -> tuple[object, ...]:
    return _table_key(spec), spec.roles, spec.only


def _file_name(path: str) -> str:
    # A name that is not valid text cannot be written into a report.
    return (Path(path).name or path).encode(errors="replace").decode()
