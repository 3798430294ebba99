"""Where each of the typical cases stands in their picture."""

from collections.abc import Iterator

from ..confusion import OUTCOMES, Cell, Confusion

COLUMNS = {100: 20, 1000: 50}
# Mistakes have another shape, so that colour is never the only cue.
MISTAKES = ("fn", "fp")


def places(few: Confusion[float]) -> Iterator[tuple[Cell, list[tuple[int, int]]]]:
    """Each outcome, with the column and the row of each of its cases."""
    start, columns = 0, COLUMNS[int(few.total)]
    for cell in OUTCOMES:
        end = start + int(few[cell])
        yield cell, [(at % columns, at // columns) for at in range(start, end)]
        start = end


def as_svg(few: Confusion[float]) -> dict[str, object]:
    """A view box, and a path for each outcome."""
    columns = COLUMNS[int(few.total)]
    circle, diamond = "m.1 .5a.4 .4 0 1 0 0-.01z", "m.5 .02l.48 .48-.48 .48-.48-.48z"
    paths = {
        cell: "".join(f"M{x} {y}{diamond if cell in MISTAKES else circle}" for x, y in points)
        for cell, points in places(few)
    }
    return {"box": f"0 0 {columns} {int(few.total) // columns}", "paths": paths}
