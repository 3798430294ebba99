"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from cutline.metrics.core.labels import tidy
from cutline.metrics.errors import Answer, InputError, Note, quote, quote_all
from cutline.readers import limits
from cutline.readers.table import Table
from cutline.readers.vocabulary import LABEL, PREDICTED, SCORE, TRUTH, normalize_name, says

from .grid import table_of_rows
from .header import SAMPLE_ROWS, find_layout
from .sheet_extent import column_number, sheet_extents

Cell = TypeVar("Cell")
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, LookupError, RuntimeError, SyntaxError)
_FORMULA = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})\d+"[^<>]*><(?:\w+:)?f[ >]')


def read_workbook(data: bytes, sheet: str | None) -> Table:
    """Return the named sheet, or else the one that looks most like a table of predictions."""
    try:
        extents = sheet_extents(data) if data.startswith(b"PK") else {}
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = tuple(s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet)
        if sheet is None:
            hidden = {s.name for s in book.sheets_metadata if s.visible != SheetVisibleEnum.Visible}
            shown = [name for name in sheets if name not in hidden] or sheets
            faulty = [name for name in shown if name in extents and extents[name].fault]
            shown = faulty[:1] or shown
            chosen = max(shown, key=lambda name: _sheet_rank(book, name)) if shown[1:] else shown[0]
        else:
            chosen = _find_sheet(sheets, sheet)
        if chosen in extents and (fault := extents[chosen].fault):
            option = "sheet" if sheets[1:] else None
            others = (Answer(f"Read {quote(s)}", sheet=s) for s in sheets if s != chosen)
            raise InputError(f"In {quote(chosen)}: {fault}", option=option, answers=others)
        # Each cell passes through a Python string.
        limits.reserve(50 * extents[chosen].cells if chosen in extents else 20 * len(data))
        rows = _rows(book, chosen, _text)
    except _DAMAGE as error:
        raise InputError(
            "The file is not a workbook, or is damaged or locked with a password. "
            "Save the table again as .xlsx or CSV."
        ) from error
    if not rows:
        raise InputError(
            f"The sheet {quote(chosen)} is empty. The sheets are {quote_all(sheets)}.",
            option="sheet",
        )
    table = table_of_rows(rows, lambda: _rows(book, chosen, _value))
    if data.startswith(b"PK") and (header := find_layout(rows[:SAMPLE_ROWS]).header) is not None:
        table = replace(table, uncalculated=_uncalculated(data, rows, header))
    notes = table.notes
    if len(sheets) > 1:
        notes = (Note("sheet", f"Read the sheet {quote(chosen)}, of {quote_all(sheets)}."), *notes)
    return replace(table, notes=notes, sheet=chosen, sheets=sheets)


def _uncalculated(data: bytes, rows: list[list[str]], header: int) -> frozenset[str]:
    """Return the columns of formulas that a program wrote, with nothing or 0 for every result."""
    body = rows[header + 1 :]
    idle = [at for at in range(len(rows[0])) if all(row[at] in ("", "0") for row in body)]
    if not idle:
        return frozenset()
    formulas = set()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in filter(re.compile(r".*worksheets/[^/]+\.xml").fullmatch, archive.namelist()):
            with archive.open(name) as part:
                formulas |= {column_number(at) - 1 for at in _FORMULA.findall(part.read(2**20))}
    return frozenset(tidy(rows[header][at]) for at in idle if at in formulas)


def _find_sheet(sheets: tuple[str, ...], wanted: str) -> str:
    for name in sheets:
        if normalize_name(name) == normalize_name(wanted):
            return name
    raise InputError(
        f"There is no sheet {quote(wanted)}. Choose one of {quote_all(sheets)}.", option="sheet"
    )


def _rows(
    book: CalamineWorkbook, name: str, read: Callable[[object], Cell], most: int | None = None
) -> list[list[Cell]]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    cells, remedy = sheet.total_height * sheet.total_width, "Trim it, or save it as CSV."
    limits.refuse_past(limits.MOST_SHEET_CELLS, cells, "cells in a sheet", remedy)
    limits.check_shape(sheet.height - 1, sheet.width)
    rows = [[*map(read, row)] for row in sheet.to_python(skip_empty_area=False, nrows=most)]
    # A cell that is merged down a column holds for each of its rows; across, it is a title.
    for (top, left), (bottom, right) in merged:
        for row in rows[top + 1 : bottom + 1] if rows and left == right < len(rows[0]) else ():
            row[left] = rows[top][left]
    return rows


def _text(cell: object) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _value(cell: object) -> object:
    """Return a cell's value, with whole floats as integers and empty text as None."""
    if isinstance(cell, float) and cell.is_integer() and abs(cell) <= 2**53:
        return int(cell)
    return None if cell == "" else cell


def _sheet_rank(book: CalamineWorkbook, name: str) -> tuple[int, int]:
    """Return how many of truth and prediction the header names, and the table's length."""
    rows = _rows(book, name, _text, SAMPLE_ROWS)
    layout = find_layout(rows)
    header = [] if layout.header is None else rows[layout.header]
    length = sum(sum(map(bool, row)) > 1 for row in rows[layout.first_data :])
    roles = TRUTH | LABEL, PREDICTED | SCORE
    named = sum(any(says(cell, role) for cell in header) for role in roles)
    return named if length > 1 else 0, length
