"""From a grid of cells to a table: the names on top, and no title, blank row or total."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cutline.metrics.core.arrays import Bools, Ints
from cutline.metrics.core.labels import tidy
from cutline.metrics.errors import InputError, Note, counted, quote, quote_all
from cutline.readers.chunks import filter_rows, map_chunks, take_rows
from cutline.readers.limits import MOST_MODELS
from cutline.readers.original import Original, typed_array
from cutline.readers.table import TEXT, Table
from cutline.readers.tags import are_all_tags
from cutline.readers.vocabulary import PER_CLASS, says

from .footer import footer_rows
from .header import SAMPLE_ROWS, Layout, find_layout, usable_names
from .matrix import matrix_in

_TAG_ROWS = 1000
# Reads the same rows again, as the values that the format holds.
Values = Callable[[], Sequence[Sequence[object]]]


def table_of_rows(rows: Sequence[Sequence[str]], values: Values | None = None) -> Table:
    """Return the table, or the confusion matrix, in rows of equal length."""
    head = rows[:SAMPLE_ROWS]
    if (matrix := matrix_in(head, islice(rows, SAMPLE_ROWS, None))) is not None:
        return matrix
    return table_below_header(text_grid(rows), head, find_layout(head), values=values)


def table_below_header(
    grid: pa.Table,
    head: Sequence[Sequence[str]],
    layout: Layout,
    above: int = 0,
    *,
    is_last: bool = True,
    values: Values | None = None,
    empty_at_end: int = 0,
) -> Table:
    """Return the table in a grid. The file starts with `head`, and has rows `above` it.

    The last rows that are `empty_at_end` had not even a delimiter.
    """
    notes = []
    top = layout.first_data if layout.header is None else layout.header
    if title := [row for row in head[:top] if any(map(tidy, row))]:
        start = quote(" ".join(title[0]).strip())
        rows = counted(len(title), "row")
        notes.append(Note("title_skipped", f"Skipped {rows} above the table, from {start}."))
    written = [""] * grid.num_columns
    if layout.header is None:
        notes.append(Note("no_header", "The file has no header, so its columns are numbered."))
    else:
        written = [*head[layout.header], *written][: grid.num_columns]
        if all(name.strip().isdigit() for name in written if name):
            message = f"Took the numbers in row {layout.header + 1} as the columns' names."
            notes.append(Note("numbered_header", message))

    cells = grid.slice(max(layout.first_data - above, 0))
    keep = np.ones(cells.num_rows, bool)
    keep[_rows_equal_to(cells, [""] * len(written))] = False
    if _are_cases_without_tags(cells, keep):
        keep[: len(keep) - empty_at_end] = True
    again = np.empty(0, np.intp) if layout.header is None else _rows_equal_to(cells, written)
    if len(again):
        keep[again] = False
        message = f"Skipped the header's {counted(len(again), 'repeat')}."
        notes.append(Note("header_repeated", message))
    numbers = np.arange(max(layout.first_data, above), above + grid.num_rows) + 1
    footer = footer_rows(cells, np.flatnonzero(keep)) if is_last else []
    filled = numbers if keep.all() else numbers[keep]

    def parts() -> Iterator[pa.Table]:
        if values is None:
            yield filter_rows(grid, np.isin(np.arange(len(grid)) + above + 1, filled, kind="table"))
            return
        rows = values()
        columns = [*map(typed_array, zip_longest(*(rows[number - 1] for number in filled)))]
        yield pa.table(columns, names=[""] * len(columns))

    first = [] if layout.header is None or above else [layout.header + 1]
    headers, under = (*first, *numbers[again].tolist()), tuple(numbers[footer].tolist())
    skipped = len(grid) - len(filled) - len(first)
    original = Original(parts, None if layout.header is None else written, headers, under, skipped)
    if footer:
        keep[footer] = False
        rows = ", ".join(f"{number:,}" for number in under)
        message = f"Skipped totals or remarks under the table: row {rows}."
        notes.append(Note("footer_skipped", message))
    if not keep.all():
        cells, numbers = filter_rows(cells, keep), numbers[keep]

    used = [i for i, name in enumerate(written) if tidy(name) or not is_blank(cells.column(i))]
    # Numbered by its place, a column keeps its name in a part where another one is blank.
    written = usable_names(written) if layout.header is None else written
    names = _with_vectors([written[i] for i in used])
    return replace(named_table(cells.select(used), names, numbers, notes), original=original)


def _are_cases_without_tags(cells: pa.Table, is_filled: Bools) -> bool:
    """Return whether the blank rows of a table are cases, since it holds nothing but tags."""
    is_double_spaced = not (is_filled[1:] & is_filled[:-1]).any()
    if is_filled.all() or is_double_spaced or cells.num_columns > MOST_MODELS + 1:
        return False
    values = (column.slice(0, _TAG_ROWS).unique().to_pylist() for column in cells.columns)
    return are_all_tags([[text for text in own if text.strip()] for own in values])


def _with_vectors(names: list[str]) -> list[str]:
    """Name the columns of class scores, of which Weka heads only the first."""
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
    """Return a table under usable versions of the names written in the file."""
    if cells.num_rows == 0 or cells.num_columns == 0:
        raise InputError(
            "The table is empty: it has no rows of data. Give one row for each case, with its "
            "true label and its score."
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
        origins={new: (old, "") for old, new in zip(written, names, strict=True) if new != old},
    )


def text_grid(rows: Sequence[Sequence[str]]) -> pa.Table:
    """Return rows of equal length as a grid."""
    columns = [pa.array(cells, TEXT) for cells in zip(*rows, strict=True)]
    return pa.table(columns, names=[str(position) for position in range(len(columns))])


def is_blank(cells: pa.ChunkedArray) -> bool:
    trimmed = map(pc.utf8_trim_whitespace, cells.chunks)
    return not any(pc.any(pc.not_equal(chunk, "")).as_py() for chunk in trimmed)


def _rows_equal_to(cells: pa.Table, texts: Sequence[str]) -> Ints:
    """Return the positions of the rows that hold just these texts."""
    # Trimming every cell is slow. Empty text sorts before "!", as does text after a space.
    compare, bound = (pc.equal, texts[0]) if texts[0].strip() else (pc.less, "!")
    likely = map_chunks(cells.column(0), lambda chunk: compare(chunk, pa.scalar(bound, TEXT)))
    rows = np.flatnonzero(likely.to_numpy()) if pc.any(likely).as_py() else np.empty(0, np.intp)
    for column, text in zip(cells.columns, texts, strict=True):
        if len(rows) == 0:
            break
        rows = rows[
            pc.equal(pc.utf8_trim_whitespace(take_rows(column, rows)), text.strip()).to_numpy()
        ]
    return rows
