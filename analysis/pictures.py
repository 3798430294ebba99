"""The pictures of a dataset's rows."""

import base64
import zipfile
from contextlib import suppress

from cutline.metrics.core.cache import cached
from cutline.readers import Table
from cutline.readers.images import Archive, Folder, is_image_name, thumbnail

from .dataset import Dataset

_SIDE, _ROWS_TRIED = 480, 20


class Pictures:
    """Those in the first column that holds any, or that names any in the zip file or the folder."""

    def __init__(self, dataset: Dataset, table: Table) -> None:
        self._table, self._files = table, _files_of(dataset)
        self.column = next(iter(table.images), None)
        for column in table.columns.values() if self._files and not self.column else ():
            names = (
                () if column.is_numeric else map(column.text, range(min(len(table), _ROWS_TRIED)))
            )
            if any(self._named(name) is not None for name in names):
                self.column = column.name
                break

    def _named(self, name: str) -> bytes | None:
        return self._files.read(name) if self._files and is_image_name(name) else None

    def address(self, row_number: int) -> str | None:
        """Return a row's picture as a data address, if it has one that can be shown."""
        if (name := self.column) is None:
            return None
        table = self._table
        at = int(table.row_numbers.searchsorted(row_number))
        data = (
            table.images[name][at].as_py()
            if table.images
            else self._named(table.columns[name].text(at))
        )
        small = thumbnail(data, _SIDE) if data else None
        return f"data:image/jpeg;base64,{base64.b64encode(small).decode()}" if small else None


@cached
def _files_of(dataset: Dataset) -> Archive | Folder | None:
    if isinstance(content := dataset.content, bytes) and content.startswith(b"PK\x03\x04"):
        with suppress(zipfile.BadZipFile):
            return Archive(content)
    return None if dataset.folder is None else Folder(dataset.folder)
