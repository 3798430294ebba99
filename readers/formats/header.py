"""Finding the row of column names under any title, and making the names usable."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from cutline.metrics.core.labels import class_key, tidy
from cutline.readers.numbers import MISSING_WORDS, looks_fractional, looks_numeric
from cutline.readers.vocabulary import IDENTIFIER, ROLE, says

SAMPLE_ROWS = 200
_DEEPEST_HEADER = 60
_LONGEST_NAME = 50
_ENOUGH_CELLS, _COLUMNS_AT_AN_END = 30, 25
# Orange writes each column's type and role in two rows under the names.
_ORANGE_TYPES, _ORANGE_ROLES = {"continuous", "discrete"}, {"class", "meta"}


@dataclass(frozen=True)
class Layout:
    """The positions of the `header`, if there is one, and of the first row of data."""

    header: int | None
    first_data: int


@dataclass(frozen=True)
class _Column:
    numeric: bool
    fractional: bool
    repetitive: bool
    wordy: bool
    uses: Counter[str]

    @classmethod
    def of(cls, cells: list[str]) -> "_Column":
        body = [cell for cell in cells[len(cells) // 2 :] if cell.casefold() not in MISSING_WORDS]
        # The last few cells show their kind as well as all of them do.
        body = body[-_ENOUGH_CELLS:]
        uses: Counter[str] = Counter()
        for cell, times in Counter(cells).items():
            uses[class_key(cell)] += times
        return cls(
            numeric=2 * sum(map(looks_numeric, body)) > len(body),
            fractional=2 * sum(map(looks_fractional, body)) > len(body),
            repetitive=len(uses) <= len(cells) // 2 + 1,
            wordy=2 * sum(map(_is_known_name, body)) > len(body),
            uses=uses,
        )

    def name_likeness(self, cell: str) -> float:
        """Score a cell above zero if it reads as this column's name, below if as a value."""
        if cell.casefold() in MISSING_WORDS:
            return 0
        if looks_numeric(cell):
            return -2 if looks_fractional(cell) else 0 if self.fractional else -0.5
        known = _is_known_name(cell) and not self.wordy
        if self.numeric:
            return 1 + known
        if self.uses[class_key(cell)] > 1:
            return -0.5
        return known + (0.75 if self.repetitive else 0.25)


def _is_known_name(cell: str) -> bool:
    return len(cell) <= _LONGEST_NAME and says(cell, ROLE | IDENTIFIER)


def find_layout(rows: Sequence[Sequence[str]]) -> Layout:
    """Find the header: the row least like the values below it, under any title."""
    filled = {i: [tidy(c) for c in row] for i, row in enumerate(rows) if any(map(tidy, row))}
    if not filled:
        return Layout(None, len(rows))
    width = max(map(len, filled.values()))
    grid = {i: row + [""] * (width - len(row)) for i, row in filled.items()}
    # A wide table shows its header at its two ends as well as anywhere.
    ends = [at for at in range(width) if min(at, width - 1 - at) < _COLUMNS_AT_AN_END]
    columns = {at: _Column.of([row[at] for row in grid.values()]) for at in ends}
    fills = sorted(sum(map(bool, row)) for row in grid.values())
    usual_fill = fills[len(fills) // 2]

    likeness: dict[int, float] = {}
    values_in_a_row = 0
    # Of the comment lines on top, only the last may be a header.
    comments = len(list(takewhile(lambda row: row[0].startswith("# "), grid.values())))
    for index, row in list(grid.items())[max(comments - 1, 0) :][:_DEEPEST_HEADER]:
        # Unnamed index columns leave a header shorter than the rows; a title is shorter still.
        fill = sum(map(bool, row)) + (index == min(grid) and width == 2 and not row[0])
        if fill < max(min(usual_fill, 2), usual_fill // 2) or _is_annotation(row):
            continue
        likeness[index] = _row_likeness(row, columns)
        values_in_a_row = values_in_a_row + 1 if likeness[index] <= 0 else 0
        if values_in_a_row == 5:
            break

    if not likeness or max(likeness.values()) <= 0:
        return Layout(None, min(likeness or grid))
    best = [index for index, value in likeness.items() if value == max(likeness.values())]
    # Of rows of words that tie, export details come above the header and values below it.
    header = best[-1] if any(column.numeric for column in columns.values()) else best[0]
    header = next(index for index in best if grid[index] == grid[header])
    first_data = header + 1
    while first_data + 1 in grid and first_data <= header + 2:
        if not (_is_annotation(grid.get(first_data, [])) or _is_annotation(grid[first_data + 1])):
            break
        first_data += 1
    return Layout(header, first_data)


def _is_annotation(row: list[str]) -> bool:
    cells = {cell.split()[0] for cell in row if cell}
    return bool(_ORANGE_TYPES & set(row)) or (cells <= _ORANGE_ROLES and "meta" in cells)


def _row_likeness(row: list[str], columns: dict[int, _Column]) -> float:
    named = [(row[at], column) for at, column in columns.items() if row[at]]
    # pandas numbers the columns of an array 0, 1, 2 and so on; arrays side by side each restart.
    cells = [cell for cell in row if cell]
    counting = cells == [str(number) for number in range(len(cells))]
    restarting = not row[0] and cells[:1] == ["0"] and all(cell.isdigit() for cell in cells)
    if counting and not row[0] and columns[0].numeric and columns[0].uses[""] == 1:
        return 1
    if (
        len(named) > 1
        and (counting or (restarting and columns[0].uses[""] == 1))
        and any(column.fractional and column.uses[cell] == 1 for cell, column in named)
    ):
        return 1
    return sum(column.name_likeness(cell) for cell, column in named)


def usable_names(names: Sequence[str]) -> list[str]:
    """Return a distinct, non-empty name for every column.

    >>> usable_names(["", " score ", "score"])
    ['column 1', 'score', 'score (2)']
    """
    taken: dict[str, None] = {}
    for position, written in enumerate(names, start=1):
        # numpy.savetxt writes its header as a comment.
        name = tidy(re.sub(r"^#\s+", "", written))
        is_own_quote = name.count('"') == 2 and name.startswith('"') != name.endswith('"')
        name = (name if is_own_quote else name.strip('"')) or f"column {position}"
        unique, copy = name, 1
        while unique in taken:
            copy += 1
            unique = f"{name} ({copy})"
        taken[unique] = None
    return list(taken)
