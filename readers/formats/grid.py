"""From a grid of cells to a table: the names on top, and no title, blank row or total."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cutline.metrics.core.arrays import Ints
from cutline.metrics.core.labels import tidy
from cutline.metrics.errors import InputError, Note, counted, quote, quote_all

from ..chunks import filtered, over_chunks, taken
from ..numbers import MISSING_WORDS, looks_numeric
from ..table import TEXT, Table
from ..vocabulary import PER_CLASS, TOTAL, says
from .header import Layout, usable_names
from .matrix import matrix_in

_DEEPEST_FOOTER = 10


def table_below_header(grid: pa.Table, head: Sequence[Sequence[str]], layout: Layout) -> Table:
    """The table in a grid of text, whose first rows are also given as `head`."""
    if (matrix := matrix_in(grid, head)) is not None:
        return matrix
    notes = []
    top = layout.first_data if layout.header is None else layout.header
    if title := [row for row in head[:top] if any(map(tidy, row))]:
        start = quote(" ".join(title[0]).strip())
        above = counted(len(title), "row")
        notes.append(Note("title_skipped", f"Skipped {above} above the table, from {start}."))
    written = [""] * grid.num_columns
    if layout.header is None:
        notes.append(Note("no_header", "The file has no header, so its columns are numbered."))
    else:
        written = [*head[layout.header], *written][: grid.num_columns]
        if all(name.strip().isdigit() for name in written if name):
            message = f"Took the numbers in row {layout.header + 1} as the columns' names."
            notes.append(Note("numbered_header", message))

    cells = grid.slice(layout.first_data)
    keep = np.ones(cells.num_rows, bool)
    keep[_rows_reading(cells, [""] * len(written))] = False
    if layout.header is not None and len(again := _rows_reading(cells, written)):
        keep[again] = False
        notes.append(
            Note("header_repeated", f"Skipped the header's {counted(len(again), 'repeat')}.")
        )
    numbers = np.arange(layout.first_data + 1, grid.num_rows + 1)
    if footer := _footer(cells, np.flatnonzero(keep)[-_DEEPEST_FOOTER:]):
        keep[footer] = False
        rows = ", ".join(f"{number:,}" for number in numbers[footer])
        notes.append(
            Note("footer_skipped", f"Skipped totals or remarks under the table: row {rows}.")
        )
    if not keep.all():
        cells, numbers = filtered(cells, keep), numbers[keep]

    used = [i for i, name in enumerate(written) if tidy(name) or not is_blank(cells.column(i))]
    names = _with_vectors([written[i] for i in used])
    return named_table(cells.select(used), names, numbers, notes)


def _with_vectors(names: list[str]) -> list[str]:
    """Weka heads only the first of its classes' scores."""
    last = max((index for index, name in enumerate(names) if tidy(name)), default=len(names) - 1)
    if last == len(names) - 1 or not says(names[last], PER_CLASS):
        return names
    return [*names[:last], *(f"{tidy(names[last])}[{i}]" for i in range(len(names) - last))]


def named_table(
    cells: pa.Table,
    written: Sequence[str],
    row_numbers: Ints | None = None,
    notes: Sequence[Note] = (),
) -> Table:
    """A table under usable versions of the names written in the file."""
    if cells.num_rows == 0 or cells.num_columns == 0:
        raise InputError(
            "The table is empty: it has no rows of data. "
            "Give one row for each case, with its true class and its score."
        )
    names = usable_names(written)
    renamed = [new for old, new in zip(written, names, strict=True) if new.startswith(f"{old} (")]
    if renamed:
        notes = [*notes, Note("names_repeated", f"Repeated names became {quote_all(renamed)}.")]
    # pandas and R leave the name of their index empty.
    has_index = not tidy(written[0]) and any(map(tidy, written))
    return Table(
        cells.rename_columns(names),
        np.arange(1, cells.num_rows + 1) if row_numbers is None else row_numbers,
        tuple(notes),
        index_columns=frozenset(names[:1] if has_index else ()),
    )


def text_grid(rows: Sequence[Sequence[str]]) -> pa.Table:
    """Rows of equal length as a grid."""
    columns = [pa.array(cells, TEXT) for cells in zip(*rows, strict=True)]
    return pa.table(columns, names=[str(position) for position in range(len(columns))])


def is_blank(cells: pa.ChunkedArray) -> bool:
    trimmed = map(pc.utf8_trim_whitespace, cells.chunks)
    return not any(pc.any(pc.not_equal(chunk, "")).as_py() for chunk in trimmed)


def _rows_reading(cells: pa.Table, texts: Sequence[str]) -> Ints:
    """The positions of the rows that hold just these texts."""
    # Trimming every cell is slow. Empty text sorts before "!", as does text after a space.
    compare, bound = (pc.equal, texts[0]) if texts[0].strip() else (pc.less, "!")
    likely = over_chunks(cells.column(0), lambda chunk: compare(chunk, pa.scalar(bound, TEXT)))
    rows = np.flatnonzero(likely.to_numpy()) if pc.any(likely).as_py() else np.empty(0, np.intp)
    for column, text in zip(cells.columns, texts, strict=True):
        if len(rows) == 0:
            break
        rows = rows[pc.equal(pc.utf8_trim_whitespace(taken(column, rows)), text.strip()).to_numpy()]
    return rows


def _footer(cells: pa.Table, last_rows: Ints) -> list[int]:
    """Of the last rows, those that hold a total or a lone remark."""
    footer: list[int] = []
    for row in map(int, last_rows[:0:-1]):
        texts = [(column, column[row].as_py()) for column in cells.columns]
        filled = [(column, text) for column, text in texts if tidy(text)]
        if not filled:
            break
        column, text = filled[0]
        is_word = not looks_numeric(text) and tidy(text).casefold() not in MISSING_WORDS
        is_remark = len(filled) == 1 < len(texts) and is_word
        # In a full row, "Overall a fine film" is a case's own text.
        says_total = TOTAL.fullmatch if len(filled) == len(texts) > 2 else TOTAL.match
        is_total = says_total(tidy(text)) and all(looks_numeric(t) for _, t in filled[1:])
        # A class may be called "average"; other rows would then agree.
        if not (is_remark or is_total) or pc.sum(pc.equal(column, text)).as_py() > 1:
            break
        footer.insert(0, row)
    return footer
