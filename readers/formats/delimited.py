"""CSV, TSV and other delimited text."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest

import pyarrow as pa

from cutline.metrics.errors import InputError, Note
from cutline.readers import limits
from cutline.readers.dialect import Dialect, count
from cutline.readers.numbers import groups_thousands, looks_numeric
from cutline.readers.original import Text
from cutline.readers.table import Table
from cutline.readers.vocabulary import IDENTIFIER, PER_CLASS, says

from .grid import is_blank, table_below_header
from .header import SAMPLE_ROWS, Layout, find_layout
from .matrix import matrix_in
from .records import looks_like_json
from .splitting import split_cells

# In order of preference: a comma may be a decimal mark, and a space part of a name.
_DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
ONE_COLUMN = "\x1f"
_HEAD_BYTES, _MATRIX_BYTES = 2**20, 2**23
# A row may span several lines.
_HEAD_LINES = 5 * SAMPLE_ROWS


def read_delimited(
    text: bytes, later: Iterable[bytes] = (), *, headerless: bool = False
) -> Iterator[Table]:
    """Yield a table for each block of UTF-8 text. The first block settles the layout."""
    if declared := re.match(rb'"?sep=([ -~\t])"?[ \t;,]*(?=[\r\n])', text, re.IGNORECASE):
        delimiter, text = declared[1].decode(), text[declared.end() :]
    else:
        delimiter = _find_delimiter(_first_lines(text))
    head = _first_rows(_first_lines(text), delimiter)
    width, layout = _usual_width(head), Layout(None, 0) if headerless else find_layout(head)
    rest = islice(_rows(text, delimiter), len(head), None)
    # A matrix is looked for first, since its rows may be of uneven length.
    if not (headerless or len(text) > _MATRIX_BYTES) and (matrix := matrix_in(head, rest)):
        yield matrix
        return
    names = [] if layout.header is None else head[layout.header]
    if names and len(names) == width - 1:
        head[layout.header or 0] = names = _with_row_names(names, head[layout.first_data :])
    width = max(width, len(names))
    limits.check_shape(0, width)
    if delimiter == " ":
        _refuse_gaps(head[layout.first_data :])
    message = f"Columns are separated by {_DELIMITERS.get(delimiter)}."
    notes = (Note("delimiter", message),) if delimiter in _DELIMITERS.keys() - {","} else ()
    decimal = "," if delimiter == ";" and _has_continental_numbers(_body(head)) else None

    grids = _grids(chain([text], later), delimiter, width, _has_long_cells(head))
    start, unnamed = declared[0].decode() if declared else "", width - len(names)
    for grid, overlong, above, is_last, content, dialect in grids:
        if not (above or overlong) and _holds_whole_lines(grid, head):
            inner = chain([grid], (each for each, *_ in grids))
            lines = ("\n".join([*each.column(0).to_pylist(), ""]).encode() for each in inner)
            yield from read_delimited(next(lines), lines)
            return
        end = content[-4096:]
        empty = max(len(end[len(end.rstrip(b"\r\n")) :].splitlines()) - 1, 0)
        table = table_below_header(grid, head, layout, above, is_last=is_last, empty_at_end=empty)
        written = Text(content, dialect, len(grid), above, width, unnamed, start)
        yield replace(
            table,
            notes=notes + table.notes,
            overlong=overlong,
            decimal=decimal,
            original=table.original and replace(table.original, text=written),
        )


def _grids(
    blocks: Iterable[bytes], delimiter: str, width: int, has_long_cells: bool
) -> Iterator[tuple[pa.Table, tuple[int, ...], int, bool, bytes, Dialect]]:
    """Yield each block's cells, overlong rows, rows above, is_last, text and dialect."""
    above = 0
    for rows, is_last in Dialect(delimiter).in_whole_rows(blocks):
        block = _single_spaced(rows) if delimiter == " " else rows
        line_ends = count(block, "\n") or count(block, "\r")
        limits.check_shape(line_ends - 1, 1 if has_long_cells else width)
        limits.reserve(len(block), 0 if has_long_cells else line_ends, width)
        grid, overlong, dialect = split_cells(block, delimiter, width, line_ends, above)
        limits.check_shape(grid.num_rows - 1, width)
        yield grid, overlong, above, is_last, rows, dialect
        above += grid.num_rows


def first_rows_of(start: bytes) -> list[list[str]]:
    """Return the rows of the delimited text that starts like this; none if it is something else."""
    if looks_like_json(start[:4096]) or b"\0" in start[:4096]:
        return []
    return _first_rows(lines := _first_lines(start), _find_delimiter(lines))


def width_of(start: bytes) -> int:
    """Return the number of cells that each line of delimited text stands for."""
    rows = first_rows_of(start)
    return 0 if not rows else 1 if _has_long_cells(rows) else _usual_width(rows)


def _has_long_cells(rows: list[list[str]]) -> bool:
    """Return whether cells hold line breaks, so that lines say little of the file's size."""
    return any("\n" in cell for row in rows for cell in row)


def _has_continental_numbers(rows: list[list[str]]) -> bool:
    """Return whether 1,234 is a fraction here, or 1.234 (beside 850) is thousands."""
    if any("," in cell and looks_numeric(cell) for row in rows for cell in row):
        return True
    return any(groups_thousands(column, ".") for column in zip_longest(*rows, fillvalue=""))


def _first_lines(text: bytes) -> bytes:
    lines = text[:_HEAD_BYTES].splitlines(keepends=True)[:_HEAD_LINES]
    return b"".join(lines[:-1] if len(text) > _HEAD_BYTES and len(lines) > 1 else lines)


def _rows(text: bytes, delimiter: str) -> Iterator[list[str]]:
    text = _single_spaced(text) if delimiter == " " else text
    yield from Dialect.of(text, delimiter).rows(text)


def _first_rows(text: bytes, delimiter: str) -> list[list[str]]:
    return list(islice(_rows(text, delimiter), SAMPLE_ROWS))


def _body(rows: list[list[str]]) -> list[list[str]]:
    """Return the later rows that hold anything: clear of any title, and mostly of any footer."""
    filled = [row for row in rows if any(cell.strip() for cell in row)]
    return filled[len(filled) // 3 :]


def _usual_width(rows: list[list[str]]) -> int:
    widths = Counter(map(len, _body(rows)))
    return max(widths, key=lambda width: (widths[width], width), default=1)


def _find_delimiter(text: bytes) -> str:
    """Return the mark that splits the rows evenly, and starts doing so earliest."""
    evenness, start = {}, {}
    for delimiter in (mark for mark in _DELIMITERS if mark.encode() in text):
        rows = [row for row in _first_rows(text, delimiter) if any(map(str.strip, row))]
        width, body = _usual_width(rows), _body(rows)
        if width == 1 or (delimiter == "," and _is_one_column_of_decimals(rows)):
            continue
        if delimiter == " " and not any(map(looks_numeric, body[len(body) // 2])):
            continue
        even = [len(row) == width for row in rows]
        evenness[delimiter] = sum(len(row) == width for row in body) / len(body)
        start[delimiter] = next((i for i in range(len(even)) if all(even[i : i + 3])), len(even))
    plausible = [mark for mark, share in evenness.items() if share >= 0.8 * max(evenness.values())]
    return min(plausible, key=start.__getitem__, default=ONE_COLUMN)


def _is_one_column_of_decimals(rows: list[list[str]]) -> bool:
    pairs = [row for row in rows if len(row) > 1]
    if not all(re.fullmatch(r"-?\d+,\d+(?:[eE][+-]?\d+|\s?%)?", ",".join(row)) for row in pairs):
        return False
    return len(rows[0]) == 1 or any(re.match(r"0\d|\d.*%", row[1]) for row in pairs)


def _single_spaced(text: bytes) -> bytes:
    lines = io.StringIO(text.decode(errors="ignore"), newline=None)
    return "\n".join(" ".join(line.removeprefix("# ").split()) for line in lines).encode()


def _with_row_names(names: list[str], rows: list[list[str]]) -> list[str]:
    """Complete a header that is one cell short, if R left its row names unnamed.

    It stays as it is if each row only ends in a delimiter.
    """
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
    """Refuse uneven rows between spaces, where an empty cell moves the later ones left."""
    # The last rows may be a footer.
    widths = {len(row) for row in rows[:-3] if len(row) > 1}
    if len(widths) > 1:
        raise InputError(
            f"The columns are separated by spaces, but the rows have from {min(widths)} to "
            f"{max(widths)} cells. Save the table with commas or tabs between the columns."
        )


def _holds_whole_lines(grid: pa.Table, head: list[list[str]]) -> bool:
    """Return whether a spreadsheet opened a CSV into its first column, and saved it that way."""
    lines = [row[0] for row in head if row and row[0].strip()]
    return (
        len(lines) > 1
        and not looks_numeric(lines[0])
        and not lines[0].endswith(("]", ")", "}"))
        and any(all(mark in line for line in lines) for mark in ",;")
        and not any(cell.strip() for row in head for cell in row[1:])
        and all(map(is_blank, grid.columns[1:]))
        and _find_delimiter("\n".join(lines).encode()) in ",;"
    )
