"""Tables as programs print them: in brackets, as Markdown, or lined up with spaces."""

import re
from dataclasses import replace
from itertools import product, takewhile

from cutline.readers.table import Table

from .matrix import DEEPEST_HEADER, bare_matrix, labelled_matrix

_LONGEST = 2**16
# As NumPy, PyTorch and TensorFlow print an array.
_ARRAY = re.compile(rb"\s*(?:[\w.]+\(\s*)?\[(?:\s*\[[\d\s,.e+]+\],?)+\s*\](?:[^\[\]]*\))?\s*")
_MARKDOWN_RULE = re.compile(rb"(?m)^(?= *\||.*---)[ |]*:?-+:? *(?:\| *:?-+:? *)+\|? *(?=\r?$)")
_COUNT = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")


def as_delimited(text: bytes) -> bytes:
    """Return an array or a Markdown table as delimited text, and any other text as it is."""
    if rows := _array(text):
        return "\n".join(map(",".join, rows)).encode()
    if not _MARKDOWN_RULE.search(text[:4096]):
        return text
    bare = re.sub(rb"(?m)^ *\| *| *\| *(?=\r?$)|\*\*", b"", _MARKDOWN_RULE.sub(b"", text))
    return re.sub(rb" *(?<!\\)\| *", b"\t", bare).replace(b"\\|", b"|")


def printed_matrix(text: bytes) -> Table | None:
    """Return the confusion matrix, if the text is one as NumPy, pandas or R prints it."""
    if rows := _array(text):
        return bare_matrix(rows)
    if len(text) > _LONGEST or b"\t" in text:
        return None
    lines = [line.strip() for line in text.decode().splitlines() if line.strip()]
    # A row's name may end in a number, as "Class 1" does.
    tries = product(range(min(DEEPEST_HEADER, len(lines) - 2)), (0, 1))
    found = (
        _aligned_matrix(lines[:top], lines[top], lines[top + 1 :], spare) for top, spare in tries
    )
    table = next((table for table in found if table is not None), None)
    # caret names its positive class.
    named = re.search(r"'Positive' Class : (.*\S)", "\n".join(lines))
    is_class = table is not None and named and named[1] in table.cells.column(0).to_pylist()
    return replace(table, positive=named[1]) if table and named and is_class else table


def _array(text: bytes) -> list[list[str]]:
    if len(text) > _LONGEST or not _ARRAY.fullmatch(text):
        return []
    return [row.replace(",", " ").split() for row in re.findall(r"\[([^\[\]]+)\]", text.decode())]


def _counts_in(line: str) -> int:
    """Count the numbers at the end of a line, after its name."""
    return len(list(takewhile(_COUNT.fullmatch, line.split()[:0:-1])))


def _aligned_matrix(above: list[str], header: str, below: list[str], spare: int) -> Table | None:
    between = [] if _counts_in(below[0]) else [[below[0]]]
    # caret goes on with its statistics, each after a colon.
    lines = list(takewhile(lambda line: " : " not in line, below[len(between) :]))
    if (width := min(map(_counts_in, lines), default=0) - spare) < 1:
        return None
    body = [line.rsplit(maxsplit=width) for line in lines]
    # Names may have spaces, and R leaves only one between them.
    names = sorted({row[0] for row in body}, key=len, reverse=True)
    cells = re.findall("|".join([*(rf"{re.escape(name)}(?!\S)" for name in names), r"\S+"]), header)
    if len(set(cells) & set(names)) < 2:
        spaced, pairs = re.split(" {2,}", header), re.findall(r"\S+ \S+", header)
        cells = spaced if len(spaced) >= width else pairs if len(cells) == 2 * width else cells
    corner = " ".join(cells[:-width])
    # Alone, a name in the corner is pandas' for the columns, but R's for the rows.
    if not (above or between) and re.fullmatch(r"[\w .]+", corner):
        corner = ""
    rows = [*(["", line] for line in above[-1:]), [corner, *cells[-width:]], *between, *body]
    return labelled_matrix(rows, len(above[-1:]), 0, width + 1)
