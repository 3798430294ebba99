"""ARFF, which Weka and OpenML write."""

import re
from collections.abc import Iterable

from cutline.metrics.errors import InputError, quote
from cutline.readers import limits
from cutline.readers.table import Table

from .grid import named_table, text_grid

# Either mark may quote, and a backslash escapes.
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_NAME = re.compile(rf"(?im)^[ \t]*@attribute\s+({_QUOTED}|[^\s{{]+)")
_CELL = re.compile(rf"{_QUOTED}|[^,\s][^,\t]*")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def looks_like_arff(text: bytes) -> bool:
    return bool(re.match(rb"(?i)(?:\s|%[^\r\n]*+)*+@relation\s", text[: 2**18]))


def read_arff(start: bytes, later: Iterable[bytes]) -> Table:
    text = re.sub("\r\n?", "\n", limits.join_blocks(start, later).decode())
    top, *body = re.split(r"(?im)^[ \t]*@data\b", text, maxsplit=1)
    names, rows = [_unquoted(name) for name in _NAME.findall(top)], []
    limits.check_shape(text.count("\n"), len(names))
    for line in filter(re.compile(r"\s*[^%\s]").match, "".join(body).split("\n")):
        cells = _CELL.findall(line)
        if len(cells) != len(names) or line.lstrip().startswith("{"):
            raise InputError(
                f"The ARFF row {quote(line)} is sparse, has a weight, or has other than "
                f"{len(names):,} values. Save the predictions as CSV."
            )
        rows.append([_unquoted(cell.rstrip()) for cell in cells])
    return named_table(text_grid(rows), names)


def _unquoted(cell: str) -> str:
    if cell[0] in "'\"" and cell[0] == cell[-1]:
        return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), cell[1:-1])
    return "" if cell == "?" else cell
