"""A file that the dashboard can show, with whatever has been worked out from it."""

import threading
from functools import cached_property

from cachetools import LRUCache

from metrics import Model
from metrics.analysis import Analysis, ModelResult
from metrics.class_analysis import ClassAnalysis, analyse
from metrics.io import Reading, Roles, Table, join_truth, prepare, read_table
from metrics.live.payload import LiveData

# An upper estimate, in bytes a row, of the arrays made for each column in use and each model.
_PER_COLUMN, _PER_MODEL = 24, 96


class Loaded:
    """One reading of a file. Nothing here is computed twice."""

    def __init__(self, analysis: Analysis | ClassAnalysis) -> None:
        self.analysis = analysis
        self.predictions = analysis.predictions
        self._live: dict[int, LiveData] = {}

    def thresholded(self, index: int) -> Model:
        """What the threshold cuts: a model's scores or, among many classes, its confidence."""
        model = self.analysis.results[index].model
        return model if isinstance(model, Model) else model.rightness

    def live(self, index: int) -> LiveData:
        if index not in self._live:
            result = self.analysis.results[index]
            implied = result.implied_threshold if isinstance(result, ModelResult) else None
            label = self.predictions.roles.label
            self._live[index] = LiveData(self.thresholded(index), label, implied)
        return self._live[index]

    @cached_property
    def size(self) -> int:
        roles = self.predictions.roles
        columns = len(roles.scores or roles.predictions or ())
        return len(self.predictions.table) * (_PER_COLUMN * (columns + 3) + _PER_MODEL * columns)


class Dataset:
    """Holds the file's bytes, so that it can be read again with another sheet or encoding.

    A file too large for that comes as a table, already `counted`.
    """

    def __init__(
        self,
        title: str,
        data: bytes,
        *,
        roles: Roles | None = None,
        story: str = "",
        credit: str = "",
        truth: "Dataset | None" = None,
        counted: Table | None = None,
    ) -> None:
        self.title, self.story, self.credit = title, story, credit
        self.first_reading = Reading(roles or Roles())
        self.data, self.truth, self.counted = data, truth, counted
        self._lock = threading.RLock()
        self._tables: LRUCache[tuple[str | None, ...], Table] = LRUCache(1)
        # The reading in force, the same before it was narrowed, and that of another tab.
        self._loaded: LRUCache[Reading, Loaded] = LRUCache(3)

    def table(self, reading: Reading) -> Table:
        with self._lock:
            key = (reading.encoding, reading.sheet, reading.key)
            if key not in self._tables:
                table = self.own_table(reading)
                if self.truth is not None:
                    truth = read_table(self.truth.data, encoding=reading.encoding)
                    table = join_truth(table, truth, reading.key)
                self._tables[key] = table
            return self._tables[key]

    def own_table(self, reading: Reading) -> Table:
        """Without the columns of the file of true classes."""
        if self.counted is not None:
            return self.counted
        return read_table(self.data, encoding=reading.encoding, sheet=reading.sheet)

    def load(self, reading: Reading) -> Loaded:
        with self._lock:
            if reading not in self._loaded:
                analysis = analyse(prepare(self.table(reading), reading.roles))
                self._loaded[reading] = Loaded(analysis)
            return self._loaded[reading]

    def forget(self, reading: Reading) -> None:
        with self._lock:
            self._loaded.pop(reading, None)

    @property
    def size(self) -> int:
        """About how many bytes this holds, once every model has been looked at."""
        with self._lock:
            loaded = list(self._loaded.values())
            tables = {*self._tables.values(), *(each.predictions.table for each in loaded)}
        cells = sum(int(table.cells.nbytes) for table in tables)
        return (
            len(self.data)
            + (self.truth.size if self.truth else 0)
            + cells
            + sum(each.size for each in loaded)
        )
