"""A confusion matrix as people write one, turned into a row for each of its cells."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, product

import numpy as np
import pyarrow as pa

from cutline.metrics.core.inputs import COUNT_COLUMN, MOST_CLASSES
from cutline.metrics.core.labels import tidy
from cutline.metrics.errors import Answer, InputError, Note, quote, quote_all
from cutline.readers.numbers import looks_numeric
from cutline.readers.table import TEXT, Table
from cutline.readers.vocabulary import LABEL, ROLE, TOTAL, TRUTH, says

from .sides import SIDES, are_same_classes, as_signs, side_of_rows, without_affix

DEEPEST_HEADER = 5
_COUNT = re.compile(r"(\d{1,15}|[1-9]\d{0,2}(?:[,.' ]\d{3})+)(?:[.,]0?0?)?|(\d\.\d*e\+0\d)|")
# Classes that no convention would tell the positive one of.
_FINDING = re.compile(r"(?i)\babsent$|\snegative$|[-−]$")
Rows = Sequence[Sequence[str]]


def matrix_in(head: Rows, rest: Iterable[Sequence[str]]) -> Table | None:
    """Return the counts, if these rows are a matrix. The `rest` are read only if they may be."""
    width = max(map(len, head), default=0)
    if (room := 2 * width + 9 - len(head)) < 0 or width > MOST_CLASSES + 3:
        return None
    whole = [*head, *islice(rest, room + 1)]
    if len(whole) > len(head) + room or width > 2 * len(whole) + 3:
        return None
    last = next((row for row in reversed(head) if any(row)), [])
    whole = whole if _counts([[*map(tidy, last[2:])]]) else [*head]
    rows = [row for written in whole if any(row := [*map(tidy, written)])]
    if (named := _named_counts(rows)) is not None:
        return named
    tries = product(range(min(DEEPEST_HEADER, len(rows))), (0, 1))
    found = (labelled_matrix(rows, top, side, width) for top, side in tries)
    if (table := next((table for table in found if table is not None), None)) is not None:
        return table
    # pandas heads an array with the numbers of its columns.
    rows = rows[1:] if rows and rows[0] == [*map(str, range(len(rows) - 1))] else rows
    # A column of 0 and 1 is the truth of a very short file.
    is_cases = any({"1"} <= {*column} <= {"0", "1"} for column in zip(*rows, strict=False))
    return None if is_cases else bare_matrix(rows)


def _named_counts(rows: Rows) -> Table | None:
    """Read TP, FP, FN and TN, as a header over one row or in a column beside the counts."""
    is_even = len({*map(len, rows)}) == 1 and len(rows) * len(rows[0]) == 8
    for pairs in (rows, list(zip(*rows, strict=False))) if is_even else ():
        cells = {pair[0].casefold(): pair[-1] for pair in pairs}
        if set(cells) == {"tp", "fp", "fn", "tn"}:
            counts = _counts([[cells["tn"], cells["fp"]], [cells["fn"], cells["tp"]]])
            classes = ["negative", "positive"]
            return _as_table(classes, classes, counts, SIDES[0]) if counts else None
    return None


def bare_matrix(rows: Rows) -> Table | None:
    is_square = len(rows) > 1 and all(len(row) == len(rows) and "" not in row for row in rows)
    classes = [str(number) for number in range(len(rows))]
    counts = _counts(rows) if is_square else None
    return _as_table(classes, classes, counts, "") if counts else None


def labelled_matrix(rows: Rows, top: int, side: int, width: int) -> Table | None:
    """Return the counts, if there are classes along the row `top` and down the column `side`."""
    # R leaves the corner out, so its header is a cell short.
    header = [""] * (width - len(rows[top])) + list(rows[top])
    body = [[*row, *[""] * width][:width] for row in rows[top + 1 :]]
    between = body.pop(0) if body and not any(body[0][side + 1 :]) else []
    places = [at for at in range(side + 1, width) if header[at] and not _is_total(header[at])]
    if len(places) < (1 if between else 2) or any(map(looks_numeric, header[: side + 1])):
        return None
    if len(body := [row for row in body if not _is_total(row[side])]) < 2:
        return None
    written = [row[side] for row in body], [header[at] for at in places]
    corner, cells = " ".join(header[: side + 1]), [[row[at] for at in places] for row in body]
    if (counts := _counts(cells)) is None:
        is_square = written[1][: len(body)] == written[0] and not says(corner, TRUTH | LABEL)
        if is_square and looks_numeric(cells[0][-1]):
            raise InputError(
                "The table looks like a confusion matrix of shares, from which the number of "
                "cases cannot be known. Give the counts, as whole numbers."
            )
        return None

    (about_rows, down), (about_columns, across) = map(without_affix, written)
    if are_same_classes(*written):
        (down, across), about_rows, about_columns = written, "", ""
    elif not are_same_classes(down, across):
        # "Cancer" and "No cancer" say what their side is about. "True" and "False" do not.
        about_rows = about_rows or " ".join(down).casefold().replace("true", "")
        about_columns = about_columns or " ".join(across).casefold().replace("true", "")
    about_rows += " ".join(["", *between, *(row[0] for row in body if side)])
    about_columns += " ".join(["", *(cell for row in rows[:top] for cell in row[side + 1 :])])
    # pandas prints the columns' name in the corner, and the rows' on a line of its own.
    if between:
        corner, about_columns = "", f"{about_columns} {corner}"
    rows_are = side_of_rows(corner, about_rows, about_columns)

    is_matched = are_same_classes(down, across)
    if (not is_matched or any(map(_FINDING.search, down))) and (signs := as_signs(down, across)):
        pair = (written[at][signs[at].index("positive")] for at in (0, 1))
        note = Note("matrix_classes", f"Took {quote_all(dict.fromkeys(pair))} as “positive”.")
        return replace(_as_table(signs[0], signs[1], counts, rows_are), notes=(note,))
    if is_matched:
        return _as_table(down, across, counts, rows_are)
    # A few rows of cases have numbers down their side, or columns that are named for their roles.
    is_cases = all(map(looks_numeric, written[0])) or any(says(name, ROLE) for name in across)
    is_crossed = not corner.strip() or rows_are
    if is_crossed and not is_cases and len({*down} - {""}) == len(down) == len(across):
        raise InputError(
            f"The table looks like a confusion matrix, but its rows are {quote_all(down, 5)} and "
            f"its columns are {quote_all(across, 5)}. Give each class the same name on both sides."
        )
    return None


def _is_total(name: str) -> bool:
    name = name.casefold()
    return name == "all" or (name != "average" and bool(TOTAL.fullmatch(name)))


def _counts(cells: Rows) -> list[list[int]] | None:
    if not all(_COUNT.fullmatch(cell) for row in cells for cell in row):
        return None
    found = (filter(None, map(_COUNT.fullmatch, row)) for row in cells)
    numbers = [[float(c[2] or re.sub(r"\D", "", c[1] or "0")[:15]) for c in row] for row in found]
    return None if any(n % 1 for row in numbers for n in row) else [[*map(int, r)] for r in numbers]


def _as_table(down: list[str], across: list[str], counts: list[list[int]], rows_are: str) -> Table:
    pairs = [pa.array(names, TEXT) for names in zip(*product(down, across), strict=True)]
    cells = pa.table([*pairs, pa.array(np.ravel(counts))], names=["row", "column", COUNT_COLUMN])
    numbers = np.arange(1, len(cells) + 1)
    return Table(cells, numbers, matrix_rows=rows_are, names_sides=bool(rows_are))


def orient_matrix(table: Table, rows_are: str | None) -> Table:
    """Name a matrix's two sides. `rows_are` outranks what the file says of them."""
    if rows_are not in (None, *SIDES):
        raise InputError(
            f"A matrix's rows are “true” or “predicted” classes, not {quote(rows_are)}.",
            option="matrix_rows",
        )
    if table.matrix_rows is None:
        return table
    if not (side := rows_are or table.matrix_rows):
        raise InputError(
            "Are the rows of this confusion matrix the true classes, as scikit-learn has them, or "
            "the predicted ones? It does not say, and a wrong guess would swap precision and "
            "recall.",
            option="matrix_rows",
            answers=[Answer(f"The rows are the {s} classes", matrix_rows=s) for s in SIDES],
        )
    message = f"Read the table as a confusion matrix, with the {side} classes in its rows."
    names = ["actual", "predicted"][:: 1 if side == SIDES[0] else -1]
    cells = table.cells.rename_columns([*names, COUNT_COLUMN])
    notes = (*table.notes, Note("matrix_read", message))
    return replace(table, cells=cells, notes=notes, matrix_rows=side)
