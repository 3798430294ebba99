"""CSV, TSV and other delimited text."""

import io
import re
from collections import Counter
from dataclasses import replace
from itertools import islice, zip_longest

import numpy as np
import pyarrow as pa

from cutline.metrics.errors import InputError, Note

from .. import limits
from ..numbers import groups_thousands, looks_numeric
from ..table import Table
from ..vocabulary import IDENTIFIER, PER_CLASS, says
from .grid import is_blank, table_below_header, text_grid
from .header import SAMPLE_ROWS, find_layout
from .matrix import matrix_in
from .records import looks_like_json
from .splitting import Dialect, split_cells

# In order of preference: a comma may be a decimal mark, and a space part of a name.
_DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
_ONE_COLUMN = "\x1f"
_HEAD_BYTES = 2**20
# A row may span several lines.
_HEAD_LINES = 5 * SAMPLE_ROWS


def read_delimited(text: bytes) -> Table:
    """The table in UTF-8 text."""
    if declared := re.match(rb'"?sep=([ -~\t])"?[ \t;,]*(?=[\r\n])', text, re.IGNORECASE):
        delimiter, text = declared[1].decode(), text[declared.end() :]
    else:
        delimiter = _find_delimiter(_first_lines(text))
    if delimiter == " ":
        text = _single_spaced(text.decode()).encode()
    head = _first_rows(_first_lines(text), delimiter)
    width = _usual_width(head)
    has_long_cells = any("\n" in cell for row in head for cell in row)
    line_ends = _count(text, "\n") or _count(text, "\r")
    limits.check_shape(line_ends - 1, 1 if has_long_cells else width)

    layout = find_layout(head)
    if line_ends < SAMPLE_ROWS and (matrix := _small_matrix(head)) is not None:
        return matrix
    names = [] if layout.header is None else head[layout.header]
    if names and len(names) == width - 1:
        head[layout.header or 0] = names = _with_row_names(names, head[layout.first_data :])
    width = max(width, len(names))
    limits.check_shape(0, width)
    if delimiter == " ":
        _refuse_gaps(head[layout.first_data :])
    limits.reserve(len(text), 0 if has_long_cells else line_ends, width)
    grid, overlong = split_cells(text, delimiter, width, line_ends)
    limits.check_shape(grid.num_rows - 1, width)
    if not overlong and _holds_whole_lines(grid, head):
        return read_delimited("\n".join(grid.column(0).to_pylist()).encode())

    table = table_below_header(grid, head, layout)
    notes = table.notes
    if delimiter in _DELIMITERS and delimiter != ",":
        notes = (Note("delimiter", f"Columns are separated by {_DELIMITERS[delimiter]}."), *notes)
    decimal = "," if delimiter == ";" and _has_continental_numbers(_body(head)) else None
    return replace(table, notes=notes, overlong=overlong, decimal=decimal)


def width_of(start: bytes) -> int:
    """The columns of the delimited text that starts like this, or 0 if it is something else."""
    if looks_like_json(start[:4096]) or b"\0" in start[:4096]:
        return 0
    rows = first_rows_of(start)[1]
    # With line breaks inside its cells, a file's lines say little of its cells.
    return 1 if any("\n" in cell for row in rows for cell in row) else _usual_width(rows)


def first_rows_of(start: bytes) -> tuple[str, list[list[str]]]:
    """The delimiter, and the rows at the start of some text."""
    delimiter = _find_delimiter(lines := _first_lines(start))
    return delimiter, _first_rows(lines, delimiter)


def _small_matrix(rows: list[list[str]]) -> Table | None:
    """Looked for early, since a printed one has rows of uneven length."""
    width = max(map(len, rows), default=0)
    even = [[*row, *[""] * (width - len(row))] for row in rows]
    return matrix_in(text_grid(even), rows) if 0 < width < SAMPLE_ROWS else None


def _has_continental_numbers(rows: list[list[str]]) -> bool:
    """Between semicolons, 1,234 is a fraction, and 1.234 beside 850 is thousands."""
    if any("," in cell and looks_numeric(cell) for row in rows for cell in row):
        return True
    return any(groups_thousands(column, ".") for column in zip_longest(*rows, fillvalue=""))


def _first_lines(text: bytes) -> str:
    start = io.TextIOWrapper(io.BytesIO(text[:_HEAD_BYTES]), "utf-8", "ignore", newline="")
    lines = list(islice(start, _HEAD_LINES))
    cut_short = len(text) > _HEAD_BYTES and len(lines) > 1
    return "".join(lines[:-1] if cut_short else lines)


def _first_rows(text: str, delimiter: str) -> list[list[str]]:
    return list(islice(Dialect(delimiter).rows(text), SAMPLE_ROWS))


def _count(text: bytes, character: str) -> int:
    # A piece at a time stays in the processor's cache, and beats bytes.count severalfold.
    codes = np.frombuffer(text, np.uint8)
    pieces = (codes[start : start + 2**18] for start in range(0, len(codes), 2**18))
    return sum(int(np.count_nonzero(piece == ord(character))) for piece in pieces)


def _body(rows: list[list[str]]) -> list[list[str]]:
    """The later rows that hold anything: clear of any title, and mostly of any footer."""
    filled = [row for row in rows if any(cell.strip() for cell in row)]
    return filled[len(filled) // 3 :]


def _usual_width(rows: list[list[str]]) -> int:
    widths = Counter(map(len, _body(rows)))
    return max(widths, key=lambda width: (widths[width], width), default=1)


def _find_delimiter(text: str) -> str:
    """The mark that splits the rows evenly, and starts doing so earliest."""
    evenness, start = {}, {}
    for delimiter in filter(text.__contains__, _DELIMITERS):
        head = _single_spaced(text) if delimiter == " " else text
        rows = [row for row in _first_rows(head, delimiter) if any(map(str.strip, row))]
        width, body = _usual_width(rows), _body(rows)
        if width == 1 or (delimiter == "," and _is_one_column_of_decimals(rows)):
            continue
        if delimiter == " " and not any(map(looks_numeric, body[len(body) // 2])):
            continue
        even = [len(row) == width for row in rows]
        evenness[delimiter] = sum(len(row) == width for row in body) / len(body)
        start[delimiter] = next((i for i in range(len(even)) if all(even[i : i + 3])), len(even))
    plausible = [mark for mark, share in evenness.items() if share >= 0.8 * max(evenness.values())]
    return min(plausible, key=start.__getitem__, default=_ONE_COLUMN)


def _is_one_column_of_decimals(rows: list[list[str]]) -> bool:
    pairs = [row for row in rows if len(row) > 1]
    if not all(re.fullmatch(r"-?\d+,\d+(?:[eE][+-]?\d+|\s?%)?", ",".join(row)) for row in pairs):
        return False
    return len(rows[0]) == 1 or any(re.match(r"0\d|\d.*%", row[1]) for row in pairs)


def _single_spaced(text: str) -> str:
    lines = io.StringIO(text, newline=None)
    return "\n".join(" ".join(line.removeprefix("# ").split()) for line in lines)


def _with_row_names(names: list[str], rows: list[list[str]]) -> list[str]:
    """A header one cell short: R leaves its row names unnamed, or each row ends in a delimiter."""
    full = [row for row in rows if len(row) == len(names) + 1]
    if not any(row[-1].strip() for row in full) or says(names[-1], PER_CLASS):
        return names
    unique = [len({row[position] for row in full}) == len(full) for position in (0, 1)]
    # An id that would land on repeating values shows that the names are not shifted.
    shifted = unique[0] and (unique[1] or not says(names[0], IDENTIFIER))
    if shifted and not all(row[-2] == "0" and row[-1].isdigit() for row in _body(full)):
        return ["", *names]
    raise InputError(
        f"The header has {len(names)} names but the rows have {len(names) + 1} cells. If the "
        "numbers have decimal commas, save the file with semicolons between the columns; "
        "otherwise give every column a name."
    )


def _refuse_gaps(rows: list[list[str]]) -> None:
    """Between spaces, an empty cell leaves no trace, and the cells after it would move left."""
    # The last rows may be a footer.
    widths = {len(row) for row in rows[:-3] if len(row) > 1}
    if len(widths) > 1:
        raise InputError(
            f"The columns are separated by spaces, but the rows have from {min(widths)} to "
            f"{max(widths)} cells. Save the table with commas or tabs between the columns."
        )


def _holds_whole_lines(grid: pa.Table, head: list[list[str]]) -> bool:
    """Whether a spreadsheet opened a CSV into its first column, and saved it that way."""
    lines = [row[0] for row in head if row and row[0].strip()]
    return (
        len(lines) > 1
        and not looks_numeric(lines[0])
        and not lines[0].endswith(("]", ")", "}"))
        and any(all(mark in line for line in lines) for mark in ",;")
        and not any(cell.strip() for row in head for cell in row[1:])
        and all(map(is_blank, grid.columns[1:]))
        and _find_delimiter("\n".join(lines)) in ",;"
    )
