"""A table as CSV or Excel, with its numbers in full, or as Markdown or LaTeX, as it is shown."""

import io
import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from pathlib import PurePath

import pandas as pd

from cutline.metrics.errors import InputError, printable, quote
from cutline.present.text.tables import INTERVAL, Entry, TextTable
from cutline.readers.formats.header import usable_names
from cutline.writers.export import to_csv

TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "md": "text/markdown",
    "tex": "application/x-tex",
}
NAMES = {"csv": "CSV", "xlsx": "Excel", "md": "Markdown", "tex": "LaTeX"}
_NUMBER = re.compile(r"[+−-]?\d[\d,]*(\.\d+)?(e[+-]?\d+)?%?")
_MARKDOWN = re.compile(r"[\\|*`\[\]$~]|(?<![^\W_])_|_(?![^\W_])|<(?=[^\d\s])|&(?=[#\w]+;)")
_LATEX = str.maketrans(
    {char: f"\\{char}" for char in "&%$#_{}"}
    | {char: f"{{{char}}}" for char in "[*"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"|": r"\textbar{}", "<": "$<$", ">": "$>$", "−": "$-$", "×": r"$\times$"}
    | {"▲": r"$\uparrow$", "▼": r"$\downarrow$", "“": "``", "”": "''", "…": r"\dots{}"}
)
_IN_BRACKETS = "95% intervals are in brackets."


def kind_of(name: str, option: str | None = "output") -> str:
    """Return the format that a file's name asks for."""
    if (kind := PurePath(name).suffix.lower()[1:]) not in TYPES:
        raise InputError(
            f"A table cannot be written as {quote(PurePath(name).name)}. Name a .csv, .xlsx, .md "
            "or .tex file.",
            option=option,
        )
    return kind


def table_file(table: TextTable, kind: str) -> bytes:
    if kind in ("md", "tex"):
        return (to_markdown if kind == "md" else to_latex)(table).encode(errors="replace")
    frame = to_frame(table)
    if table.note:
        # A line under the rows would spoil the file for a program.
        frame.insert(frame.shape[1], "table note", pd.Series([table.note]), allow_duplicates=True)
    return (to_csv if kind == "csv" else _to_excel)(frame)


def to_frame(table: TextTable) -> pd.DataFrame:
    """Return the table with each interval's ends, and any other aside, in columns of their own."""
    names, columns = zip(*_columns(table), strict=True)
    return pd.DataFrame(dict(zip(usable_names(list(names)), columns, strict=True)))


def _columns(table: TextTable) -> Iterator[tuple[str, Sequence[object]]]:
    for at, head in enumerate(table.heads):
        if head == INTERVAL and table.is_explained:
            continue
        cells = [row[at] for row in table.rows]
        values = [cell.text if at < table.names else _value(cell) for cell in cells]
        yield head or "true class", values
        for end in ("low", "high"):
            ends = [cell.estimate and getattr(cell.estimate, end) for cell in cells]
            if any(each is not None for each in ends):
                yield f"{head}, 95% {end}", ends
        notes = [_note(cell) for cell in cells]
        if any(notes) and (at or not table.is_explained):
            yield f"{head}, note", notes


def _value(cell: Entry) -> float | str | None:
    if cell.estimate is not None:
        return cell.estimate.value
    if not _NUMBER.fullmatch(cell.text):
        return cell.text or None
    digits = cell.text.replace(",", "").replace("−", "-")
    return float(digits.replace("%", "e-2"))


def _note(cell: Entry) -> str:
    if cell.estimate is None:
        return cell.aside
    return cell.estimate.reason or ("" if _has_interval(cell) else cell.aside)


def _has_interval(cell: Entry) -> bool:
    return cell.estimate is not None and cell.estimate.low is not None


def _to_excel(frame: pd.DataFrame) -> bytes:
    # Text stays text, and nothing is written to a temporary file.
    safely = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
    with pd.ExcelWriter(
        file := io.BytesIO(), "xlsxwriter", engine_kwargs={"options": safely}
    ) as book:
        # Undated, so that the same table is the same file.
        book.book.set_properties({"created": datetime(1980, 1, 1)})
        sheet = book.book.add_worksheet("Table")
        # Even so, `write` would take "{=…}" for an array formula.
        sheet.add_write_handler(str, type(sheet).write_string)
        frame.to_excel(book, sheet_name="Table", index=False)
        sheet.autofit()
    return file.getvalue()


def _written(table: TextTable, escaped: Callable[[str], str]) -> tuple[list[list[str]], str]:
    """Return the rows of text, from the heads down, and any line to stand under them."""

    def text(cell: Entry) -> str:
        return f"{cell.text} ({cell.aside})" if cell.aside and not table.is_explained else cell.text

    rows = [table.heads, *(map(text, row) for row in table.rows)]
    is_bracketed = any(_has_interval(cell) and cell.aside for row in table.rows for cell in row)
    footnote = escaped(printable(f"{_IN_BRACKETS if is_bracketed else ''} {table.note}".strip()))
    return [[escaped(printable(each)) for each in row] for row in rows], footnote


def to_markdown(table: TextTable) -> str:
    (heads, *rows), footnote = _written(table, lambda text: _MARKDOWN.sub(r"\\\g<0>", text))
    sides = [":--" if at < table.names else "--:" for at in range(len(heads))]
    lines = [f"| {' | '.join(row)} |" for row in (heads, sides, *rows)]
    return "\n".join([*lines, *(["", footnote] if footnote else []), ""])


def to_latex(table: TextTable) -> str:
    (heads, *rows), footnote = _written(table, lambda text: text.translate(_LATEX))
    lines = [
        "% Needs \\usepackage{booktabs}",
        f"\\begin{{tabular}}{{{('l' * table.names).ljust(len(heads), 'r')}}}",
        "\\toprule",
        f"{' & '.join(heads)} \\\\",
        "\\midrule",
        *(f"{' & '.join(row)} \\\\" for row in rows),
        "\\bottomrule",
        "\\end{tabular}",
        footnote and f"\\par{{\\footnotesize {footnote}\\par}}",
    ]
    return "\n".join(filter(None, lines)) + "\n"
