"""Delimited text with one more column. The new cells are put between the file's own bytes."""

import re
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cutline.metrics.core.arrays import Ints
from cutline.metrics.errors import InputError, quote
from cutline.readers import Table
from cutline.readers.dialect import Places
from cutline.readers.formats.delimited import ONE_COLUMN
from cutline.readers.original import Original, Text
from cutline.readers.table import TEXT

from .export import escape_formulas, formulas_in, slice_between

_NOTHING = pa.scalar("", TEXT)


class OwnText:
    """A writer of the pieces of a file or a folder, in the format of the first piece."""

    def __init__(self, file: BinaryIO, first: Original, name: str) -> None:
        assert first.text is not None
        self._file, self._first, self._name = file, first, name
        self._dialect, content = first.text.dialect, first.text.content
        self.delimiter = self._dialect.delimiter
        if self.delimiter == ONE_COLUMN:
            # Its numbers may have decimal commas.
            self.delimiter = next((mark for mark in ",;" if mark.encode() not in content), "\t")
        self._line_end = found[0] if (found := re.search(rb"\r\n?|\n", content)) else b"\n"
        self._codec, self._is_ascii = first.text.codec, True
        self._pending, self._is_started = first.text.start.encode(), False
        self.formulas = self.left_out = 0

    def write(self, table: Table, decisions: pa.Array) -> None:
        original, first = table.original, self._first
        if not (original and (text := original.text) and _layout(original) == _layout(first)):
            raise InputError(
                "The parts differ in their columns or delimiters. Export them in the same format, "
                "or write the decisions as .parquet."
            )
        if self._is_ascii and self._codec == "utf-8":
            # Only the first letter beyond ASCII shows the encoding.
            self._codec = text.codec
        is_later_part = self._is_started and not text.above
        top = original.headers[0] if is_later_part and original.headers else 0
        self.left_out += max(top - 1, 0)
        self._put(self._pending)
        for content in self._with_new_cells(table, original, text, decisions, top):
            self._put(content)
        self._pending = b"" if text.content.endswith((b"\r", b"\n")) else self._line_end
        self._is_started = True

    def _put(self, content: bytes) -> None:
        self._is_ascii = self._is_ascii and content.isascii()
        try:
            is_same = self._codec == "utf-8"
            self._file.write(content if is_same else content.decode().encode(self._codec))
        except UnicodeEncodeError as error:
            letters = quote(error.object[error.start : error.end])
            raise InputError(
                f"The file's encoding, {self._codec}, has no {letters}. Save the file as UTF-8, "
                "or write the decisions as .parquet."
            ) from error

    def _with_new_cells(
        self, table: Table, original: Original, text: Text, decisions: pa.Array, top: int
    ) -> Iterator[bytes]:
        """Yield the text with its new cells and less its `top` rows, a few rows at a time."""
        coded = decisions.dictionary_encode(null_encoding="encode")
        values, is_changed = zip(*map(self._cell, coded.dictionary.to_pylist()), strict=True)
        self.formulas += int(np.take(is_changed, coded.indices).sum())
        beside = "".join(self._cell(value)[0] for value in original.beside.values())
        header = "".join(self._cell(name)[0] for name in (*self._first.beside, self._name))
        blank = self._cell(None)[0] * (len(original.beside) + 1)
        endings = pa.array(["", blank, header, *(beside + value for value in values)], TEXT)
        # For each row, which of the endings it gets.
        kinds = np.zeros(text.rows + 1, np.intp)
        kinds[np.array(original.footer, np.intp) - text.above - 1] = 1
        kinds[np.array(original.headers, np.intp) - text.above - 1] = 2
        kinds[table.row_numbers - text.above - 1] = np.asarray(coded.indices) + 3
        done = 0
        for places in text.dialect.places(text.content):
            rows = len(places.last)
            own = kinds.take(np.arange(done, done + rows), mode="clip")
            at, added = self._new_cells(text, places, own, endings)
            start, skipped = places.starts[0], min(max(top - done, 0), rows)
            done += rows
            if skipped == rows:
                continue
            if skipped:
                start = places.starts[places.last[skipped - 1] + 1]
                at, added = at[skipped:], added[skipped:]
            if len(marks := _formulas(text, places, start)):
                self.formulas += len(marks)
                order = np.argsort(at := np.append(at, marks), kind="stable")
                safe = pa.repeat(pa.scalar("'", TEXT), len(marks))
                at, added = at[order], pa.concat_arrays([added, safe]).take(order)
            before = slice_between(text.content, np.append(start, at))
            joined = pc.binary_join_element_wise(before, added, _NOTHING)
            size = int(at[-1] - start) + pc.sum(pc.binary_length(added)).as_py()
            yield b"".join([joined.buffers()[2][:size], text.content[at[-1] : places.stop]])
        # Between spaces, the reader drops a blank line at the end.
        if not text.rows <= done <= text.rows + (text.dialect.delimiter == " "):
            raise InputError(
                "The file's quotation marks leave it unclear where its rows end. Save it again "
                "as CSV, or write the decisions as .parquet."
            )

    def _new_cells(
        self, text: Text, places: Places, kinds: Ints, endings: pa.Array
    ) -> tuple[Ints, pa.Array]:
        """Return where in each row its new cells go, and their text."""
        if text.dialect.delimiter == " ":
            return places.ends[places.last], endings.take(kinds)
        spare = np.diff(places.last, prepend=-1) - text.width
        # A title or a blank row that is as wide as the table stays so.
        kinds = np.where((kinds == 0) & (spare == 0) & (text.width > 1), 1, kinds)
        # A short row is filled up, and cells too many move aside, so that the column lines up.
        at, added = places.ends[places.last - spare.clip(0)], endings.take(kinds)
        lacking = np.where(kinds == 2, text.unnamed, np.where(kinds > 0, (-spare).clip(0), 0))
        if lacking.any():
            filling = pc.binary_repeat(pa.scalar(self.delimiter, TEXT), lacking)
            added = pc.binary_join_element_wise(filling, added, _NOTHING)
        return at, added

    def _cell(self, value: str | None) -> tuple[str, int]:
        """Return a cell with the delimiter before it, and whether it was made safe."""
        safe, changed = escape_formulas(pa.array([value or ""], TEXT))
        cell, escape = safe[0].as_py(), self._dialect.escape
        if escape:
            cell = cell.replace(escape, 2 * escape)
        # Between spaces, an empty cell would leave no trace.
        if set(cell) & {*'"\r\n', self.delimiter} or (self.delimiter == " " and not cell):
            cell = '"' + cell.replace('"', (escape or '"') + '"') + '"'
        return self.delimiter + cell, changed


def _layout(original: Original) -> object:
    text = original.text
    return text and (text.dialect.delimiter, text.width, original.names, [*original.beside])


def _formulas(text: Text, places: Places, start: int) -> Ints:
    """Return where the formulas begin, from `start` on."""
    skipped = np.searchsorted(places.starts, start)
    starts, ends = places.starts[skipped:], places.ends[skipped:]
    # A spreadsheet takes quotation marks off, whether or not the file means them so.
    if text.content.find(b'"', start, places.stop) >= 0:
        codes = np.frombuffer(text.content, np.uint8)
        is_quoted = codes.take(starts, mode="clip") == ord('"')
        starts, ends = starts + is_quoted, ends - (is_quoted & (codes[ends - 1] == ord('"')))
    return starts[formulas_in(text.content, starts, ends)]
