"""The data that an analysis is run on, with the readings that have been made of it."""

import threading
from dataclasses import dataclass, replace
from pathlib import Path

from cachetools import LRUCache

from ..core.options import Group
from ..errors import InputError, quote
from ..io import ClassPredictions, Predictions, Roles, Table, join_truth, read_table
from ..io.formats.read import read_file
from ..io.roles.filters import narrowed
from ..io.roles.predictions import every_row
from ..io.roles.stacked import unstacked
from ..warehouse.files import count_file, is_beyond_memory
from .loaded import Loaded
from .spec import DEFAULTS, Spec

# A folder that is held in memory has no bytes of its own, only its table.
Content = bytes | Path | Table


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
        content: Content | Counted,
        truth: Content | None = None,
    ) -> None:
        self.provenance, self.content, self.truth = provenance, content, truth
        self._lock = threading.RLock()
        self._files: dict[str, tuple[object, Table]] = {}
        self._tables: LRUCache[tuple[object, ...], Table] = LRUCache(1)
        self._rows: LRUCache[tuple[object, ...], Predictions | ClassPredictions] = LRUCache(1)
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

    def with_truth(self, name: str, truth: Content) -> "Dataset":
        return Dataset(replace(self.provenance, labels_from=_file_name(name)), self.content, truth)

    def hold_in_memory(self, spec: Spec) -> None:
        """A server outlives the files that it was started with."""
        if isinstance(self.content, Path):
            self.content = _held(self.content, spec)
        if isinstance(self.truth, Path):
            self.truth = _held(self.truth, spec)

    def table(self, spec: Spec) -> Table:
        with self._lock:
            if (key := _table_key(spec)) not in self._tables:
                table = self.own_table(spec)
                if self.truth is not None:
                    table = join_truth(
                        table,
                        self.second_table(spec),
                        spec.key,
                        labels_key=spec.labels_key,
                        by_order=spec.by_order,
                    )
                self._tables[key] = table
            return self._tables[key]

    def own_table(self, spec: Spec) -> Table:
        """Without the columns of the file of true classes."""
        if isinstance(self.content, Counted):
            return self.content.table
        return self._file(
            "", self.content, encoding=spec.encoding, sheet=spec.sheet, matrix_rows=spec.matrix_rows
        )

    def second_table(self, spec: Spec) -> Table:
        assert self.truth is not None
        try:
            encoding = spec.labels_encoding or spec.encoding
            return self._file("labels", self.truth, encoding=encoding, sheet=spec.labels_sheet)
        except InputError as error:
            option = error.option and f"labels_{error.option}"
            name = quote(self.provenance.labels_from)
            raise InputError(f"In {name}: {error}", option=option) from error

    def _file(self, which: str, content: Content, **how: str | None) -> Table:
        if isinstance(content, Table):
            return content
        with self._lock:
            if which not in self._files or self._files[which][0] != how:
                self._files[which] = how, read_table(content, **how)
            return self._files[which][1]

    def loaded(self, spec: Spec) -> Loaded:
        with self._lock:
            if (key := _reading_key(spec)) not in self._loaded:
                self._loaded[key] = self._read(spec)
            return self._loaded[key]

    def _read(self, spec: Spec) -> Loaded:
        roles, content, table = spec.roles, self.content, self.table(spec)
        roles = content.roles_for(roles) if isinstance(content, Counted) else roles
        if (key := (_table_key(spec), roles)) not in self._rows:
            self._rows[key] = every_row(table, roles)
        rows = self._rows[key]
        return Loaded(unstacked(narrowed(rows, spec.only) if spec.only else rows))

    def forget(self, spec: Spec) -> None:
        with self._lock:
            self._loaded.pop(_reading_key(spec), None)
            self._rows.clear()

    @property
    def size(self) -> int:
        """About how many bytes this holds, once every model has been looked at."""
        with self._lock:
            loaded = list(self._loaded.values())
            tables = {*self._tables.values(), *(each.predictions.table for each in loaded)}
            tables |= {table for which, (_, table) in self._files.items() if which}
        files = sum(len(file) for file in (self.content, self.truth) if isinstance(file, bytes))
        cells = sum(int(table.cells.nbytes) for table in tables)
        return files + cells + sum(each.size for each in loaded)


def _held(path: Path, spec: Spec) -> Content:
    return read_table(path, encoding=spec.encoding) if path.is_dir() else read_file(path)


def _table_key(spec: Spec) -> tuple[object, ...]:
    return tuple(spec.values(Group.TABLE).values())


def _reading_key(spec: Spec) -> tuple[object, ...]:
    return _table_key(spec), spec.roles, spec.only


def _file_name(path: str) -> str:
    # A name that is not valid text cannot be written into a report.
    return (Path(path).name or path).encode(errors="replace").decode()
