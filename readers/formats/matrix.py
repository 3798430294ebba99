"""A confusion matrix as people write one, turned into a row for each of its cells."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from cutline.metrics.core.labels import class_key, tidy
from cutline.metrics.errors import Answer, InputError, Note, quote

from .. import limits
from .. import vocabulary as known
from ..numbers import looks_numeric
from ..table import COUNT_COLUMN, TEXT, Table
from ..vocabulary import TOTAL, words

SIDES = ("true", "predicted")
_DEEPEST_HEADER = 5
_COUNT = re.compile(r"(\d{1,15}|[1-9]\d{0,2}(?:[,.' ]\d{3})+)(?:[.,]00?)?|(\d\.\d+e\+0\d)|")
_AFFIXED = re.compile(r"([^\W\d_]+)[\s:_=.]+(.+)")
# As NumPy prints scikit-learn's confusion_matrix.
_PRINTED = re.compile(rb"\s*(?:array\()?\[(\[[\d\s,]+\][\s,]*)+\]\)?\s*")
Rows = Sequence[Sequence[str]]


def without_brackets(text: bytes) -> bytes:
    """A printed array of whole numbers as CSV, and any other text as it is."""
    if len(text) > 2**16 or not _PRINTED.fullmatch(text):
        return text
    rows = re.findall(rb"\[([\d\s,]+)\]", text)
    return b"\n".join(b",".join(re.findall(rb"\d+", row)) for row in rows)


def matrix_in(grid: pa.Table, head: Rows) -> Table | None:
    """The counts, if the grid is a matrix with the same classes along its top and its side."""
    height, width = grid.num_rows, grid.num_columns
    is_squarish = width <= min(2 * height, limits.MOST_CLASSES) + 3 and height <= 2 * width + 9
    last = next((row for row in reversed(head) if any(row)), [])
    if is_squarish:
        _refuse_shares(head)
    if not (is_squarish and all(_COUNT.fullmatch(tidy(cell)) for cell in last[2:])):
        return None
    rest = zip(*(column.to_pylist() for column in grid.slice(len(head)).columns), strict=True)
    rows = [row for written in (*head, *rest) if any(row := [*map(tidy, written)])]
    found = (
        _labelled(rows, top, side, width)
        for top in range(min(_DEEPEST_HEADER, len(rows)))
        for side in (0, 1)
    )
    labelled = next((table for table in found if table is not None), None)
    return _bare(rows) if labelled is None else labelled


def _refuse_shares(head: Rows) -> None:
    top, *body = [[*map(tidy, row)] for row in head if any(row)] or [[]]
    sides = top[1:], [row[0] for row in body]
    is_named = bool(top) and known.says(top[0], known.TRUTH | known.LABEL)
    is_matrix = len(body) > 1 and not is_named and sides[0][: len(head) - 1] == sides[1]
    if is_matrix and not _counts([row[1:] for row in body]) and looks_numeric(body[0][-1]):
        raise InputError(
            "The table looks like a confusion matrix of shares, from which the number of cases "
            "cannot be known. Give the counts, as whole numbers."
        )


def _labelled(rows: Rows, top: int, side: int, width: int) -> Table | None:
    # R leaves the corner out, so its header is a cell short.
    header = [""] * (width - len(rows[top])) + list(rows[top])
    body = [[*row, *[""] * width][:width] for row in rows[top + 1 :]]
    between = body.pop(0) if body and not any(body[0][side + 1 :]) else []
    if width - side < 3 or any(map(looks_numeric, header[: side + 1])):
        return None
    body = [row for row in body if not _is_total(row[side])]
    places = [at for at in range(side + 1, width) if header[at] and not _is_total(header[at])]
    (about_columns, across), (about_rows, down) = (
        _without_affix(names) for names in ([header[at] for at in places], [r[side] for r in body])
    )
    keys = [{class_key(name) for name in names} for names in (across, down)]
    fewer, more = sorted(keys, key=len)
    if [*map(len, keys)] != [len(across), len(down)] or len(fewer) < 2 or not fewer <= more:
        return None
    if "" in more or (counts := _counts([[row[at] for at in places] for row in body])) is None:
        return None
    corner = " ".join(header[: side + 1])
    # pandas prints the columns' name in the corner, and the rows' on a line of its own.
    about_rows += " ".join(["", *(between or [corner]), *(row[0] for row in body if side)])
    about_columns += " ".join(["", *(cell for row in rows[:top] for cell in row[side + 1 :])])
    about_columns += f" {corner}" * bool(between)
    opposite = dict(zip(SIDES, SIDES[::-1], strict=True)).get(_side(about_columns))
    return _as_table(down, across, counts, _side(about_rows) or opposite or "")


def _bare(rows: Rows) -> Table | None:
    # pandas heads an array with the numbers of its columns.
    if rows and list(rows[0]) == [*map(str, range(len(rows) - 1))]:
        rows = rows[1:]
    if len(rows) < 2 or any(len(row) != len(rows) or "" in row for row in rows):
        return None
    counts = _counts(rows)
    # A column of 0 and 1 is the truth of a very short file.
    if counts is None or min(np.max(counts, axis=0)) < 2:
        return None
    classes = [str(number) for number in range(len(rows))]
    return _as_table(classes, classes, counts, "")


def _is_total(name: str) -> bool:
    return name.casefold() != "average" and (
        name.casefold() == "all" or bool(TOTAL.fullmatch(name))
    )


def _without_affix(names: list[str]) -> tuple[str, list[str]]:
    """The word that all of "Predicted: no" and "Predicted: yes" start with, and the rest."""
    parts = [part for name in names if (part := _AFFIXED.fullmatch(name))]
    if len(parts) < len(names) or len({part[1].casefold() for part in parts}) != 1:
        return "", names
    return (parts[0][1], [part[2] for part in parts]) if _side(parts[0][1]) else ("", names)


def _side(text: str) -> str:
    """Which of the two the text speaks of first."""
    sides = {"true": known.TRUTH, "predicted": known.PREDICTED}
    return next((side for word in words(text) for side in sides if word in sides[side]), "")


def _counts(cells: Rows) -> list[list[int]] | None:
    found = [[_COUNT.fullmatch(cell) for cell in row] for row in cells]
    if not all(map(all, found)):
        return None
    numbers = [
        [float(cell[2] or re.sub(r"\D", "", cell[1] or "0")[:15]) for cell in row if cell]
        for row in found
    ]
    return None if any(n % 1 for row in numbers for n in row) else [[*map(int, r)] for r in numbers]


def _as_table(down: list[str], across: list[str], counts: list[list[int]], rows_are: str) -> Table:
    pairs = [
        pa.array(np.repeat(down, len(across)).tolist(), TEXT),
        pa.array(np.tile(across, len(down)).tolist(), TEXT),
    ]
    cells = pa.table([*pairs, pa.array(np.ravel(counts))], names=["row", "column", COUNT_COLUMN])
    return Table(cells, np.arange(1, len(cells) + 1), matrix_rows=rows_are)


def oriented(table: Table, rows_are: str | None) -> Table:
    """A matrix's two sides under their names. `rows_are` outranks what the file says of them."""
    if rows_are not in (None, *SIDES):
        raise InputError(
            f"A matrix's rows are “true” or “predicted” classes, not {quote(rows_are)}.",
            option="matrix_rows",
        )
    if table.matrix_rows is None:
        return table
    side = rows_are or table.matrix_rows or SIDES[0]
    message = f"Read the table as a confusion matrix, with the {side} classes in its rows."
    note = Note("matrix_read", message)
    if not (rows_are or table.matrix_rows):
        answers = (Answer(f"The rows are the {each} classes", matrix_rows=each) for each in SIDES)
        doubt = (
            " The file does not say so; the other way round, precision and recall change places."
        )
        note = Note("matrix_read", message + doubt, warning=True, answers=tuple(answers))
    names = ["actual", "predicted"][:: 1 if side == SIDES[0] else -1]
    cells = table.cells.rename_columns([*names, COUNT_COLUMN])
    return replace(table, cells=cells, notes=(*table.notes, note), matrix_rows=side)
