"""How far each sheet of an .xlsx reaches. The reader allocates all of that, filled or not."""

import io
import re
import zipfile
from dataclasses import dataclass
from typing import IO
from xml.etree import ElementTree

from cutline.readers import limits

# A cell with a value, as against one that only has a format.
_CELL = re.compile(
    rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>\s*<[^/]"""
)
_PIECE_BYTES = 2**22
_ALWAYS_READ, _MOST_EMPTY_FOR_EACH = 5_000_000, 20
_BOOK, _LINKS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"


@dataclass(frozen=True)
class Extent:
    last_column: bytes
    last_row: int
    filled: int

    @property
    def cells(self) -> int:
        return column_number(self.last_column) * self.last_row

    @property
    def fault(self) -> str | None:
        """The reason why the sheet cannot be read, with the remedy."""
        reach = f"The cells reach to column {self.last_column.decode()} and row {self.last_row:,}"
        if self.cells > max(_ALWAYS_READ, _MOST_EMPTY_FOR_EACH * self.filled):
            return f"{reach}, but nearly all are empty. Delete the stray cells outside the table."
        if self.cells > limits.MOST_SHEET_CELLS:
            most = f"the limit of {limits.MOST_SHEET_CELLS:,} cells in a sheet"
            return f"{reach}, which is past {most}. Save the table as CSV."
        return None


def column_number(letters: bytes) -> int:
    return sum((code - 64) * 26**place for place, code in enumerate(reversed(letters)))


def sheet_extents(data: bytes) -> dict[str, Extent]:
    """Return each sheet's extent by its name; none for a workbook of another kind."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.check_bytes(sum(part.file_size for part in archive.infolist()), "once unpacked")
        if not {_BOOK, _LINKS} <= (parts := set(archive.namelist())):
            return {}
        links = ElementTree.fromstring(archive.read(_LINKS))
        targets = {link.get("Id"): link.get("Target", "") for link in links}
        extents = {}
        for sheet in ElementTree.fromstring(archive.read(_BOOK)).iterfind(".//{*}sheet"):
            link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
            target = targets.get(link, "")
            if (part := target[1:] if target.startswith("/") else f"xl/{target}") in parts:
                with archive.open(part) as file:
                    extents[sheet.get("name", "")] = _extent(file)
        return extents


def _extent(file: IO[bytes]) -> Extent:
    """Measure a sheet by its cells, since its stated size may be missing or wrong."""
    letters, last_row, filled, rest = {b"A"}, 0, 0, b""
    while piece := file.read(_PIECE_BYTES):
        # The pieces overlap, so that no tag is lost between two.
        cells, rest = _CELL.findall(rest + piece), piece[-1000:]
        if cells:
            columns, rows = zip(*cells, strict=True)
            letters |= set(columns)
            last_row, filled = max(last_row, *map(int, set(rows))), filled + len(cells)
    return Extent(max(letters, key=column_number), last_row, filled)
