"""A table of text, in columns for a terminal."""

from ..errors import printable
from .tables import TextTable


def laid_out(table: TextTable, *, asides: bool = True) -> str:
    lines = [list(table.heads)]
    for row in table.rows:
        lines.append([cell.text for cell in row])
        if asides and any(cell.aside for cell in row):
            lines.append([cell.aside and f"({cell.aside})" for cell in row])
    lines = [[printable(text)[:60] for text in line] for line in lines]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    aligned = (
        (
            text.ljust(width) if index < table.names else text.rjust(width)
            for index, (text, width) in enumerate(zip(line, widths, strict=True))
        )
        for line in lines
    )
    return "\n".join(f"  {'   '.join(line)}".rstrip() for line in aligned)
