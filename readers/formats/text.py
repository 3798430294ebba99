"""Text in any encoding and any format, whole or a block at a time."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

import charset_normalizer

from cutline.metrics.errors import InputError, Note, quote
from cutline.readers.table import Table

from .arff import looks_like_arff, read_arff
from .delimited import read_delimited
from .printed import as_delimited, printed_matrix
from .records import looks_like_json, read_json

FORMATS = "CSV, TSV, Excel, Parquet, JSON or JSON Lines"
# Left to choose among all code pages, the detector garbles short Western European files.
_ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
_DOCUMENTS = (b"%PDF", b"<?xml", b"<!DOCTYPE", b"<html")
_TELLING_BYTES = 2**16
# UTF-32 comes first, since its mark starts as UTF-16's does.
_MARKED = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
_MARK = "\ufeff"
_NO_TABLE = (
    f"The file is not in a format that Cutline reads. Save it as {FORMATS}. If it already is a "
    "text file, name its encoding, such as utf-16-le."
)


def read_text(
    blocks: Iterable[bytes], named: str | None, *, headerless: bool = False
) -> Iterator[Table]:
    """Yield a table for each block of bytes. `named` is the encoding, if the user gave it.

    Text that is known to be `headerless` holds only cases, however few.
    """
    decoder = _Decoder(named)
    for table in _tables(filter(None, map(decoder.as_utf8, chain(blocks, [b""]))), headerless):
        name = decoder.encoding or "UTF-8"
        notes = () if name == "UTF-8" else (Note("encoding", f"Read the text as {name}."),)
        if (original := table.original) and (text := original.text):
            mark, codec = decoder.as_written()
            original = replace(original, text=replace(text, start=mark + text.start, codec=codec))
        yield replace(table, notes=notes + table.notes, encoding=name, original=original)


def _tables(texts: Iterator[bytes], headerless: bool) -> Iterable[Table]:
    text = next(texts, b"").removeprefix(codecs.BOM_UTF8)
    if not text or text.isspace():
        raise InputError(
            "The file is empty. Give one row for each case, with its true label and its score."
        )
    start = text[:4096]
    # One null character is dirt in a cell; many mean that the file is not text.
    if 100 * start.count(0) > len(start) or start.startswith(_DOCUMENTS):
        raise InputError(_NO_TABLE)
    if looks_like_arff(text):
        return [read_arff(text, texts)]
    if not headerless and (matrix := printed_matrix(text)) is not None:
        return [matrix]
    if looks_like_json((plain := as_delimited(text))[:4096]):
        return read_json(plain, texts, are_lines=headerless)
    tables = read_delimited(plain, texts, headerless=headerless)
    if plain is text:
        return tables
    # The delimiters are not the file's own.
    return (replace(t, original=t.original and replace(t.original, text=None)) for t in tables)


class _Decoder:
    """A converter to UTF-8 for Arrow. The first block beyond ASCII settles the encoding."""

    def __init__(self, encoding: str | None) -> None:
        self.encoding = encoding
        self._codec: codecs.IncrementalDecoder | None = None
        self._start = b""

    def as_written(self) -> tuple[str, str]:
        """Return any byte-order mark, and the codec that restores the bytes without one."""
        codec = codecs.lookup(self.encoding or "utf-8").name.removesuffix("-sig")
        for marked in _MARKED:
            if marked.startswith(codec) and self._start.startswith(_MARK.encode(marked)):
                return _MARK, marked
        return "", codec

    def as_utf8(self, block: bytes) -> bytes:
        """Convert a block to UTF-8. An empty block ends the file."""
        self._start = self._start or block[:4]
        if self.encoding is None and block.isascii():
            return block
        if self.encoding is None:
            self.encoding = _encoding_of(block)
            if self.encoding == "UTF-8":
                return block
        try:
            # This refuses the codecs that are not for text, such as zlib.
            "".encode(self.encoding)
            self._codec = self._codec or codecs.getincrementaldecoder(self.encoding)()
            return self._codec.decode(block, final=not block).encode()
        except (LookupError, ValueError) as error:
            name = quote(self.encoding)
            is_unknown = isinstance(error, LookupError)
            cause = f"{name} is not a text encoding" if is_unknown else f"The text is not in {name}"
            raise InputError(
                f"{cause}. Name the encoding that the file was saved in, such as utf-8, cp1250 or "
                "shift_jis.",
                option="encoding",
            ) from error


def garbles(encoding: str, data: bytes) -> bool:
    """Return whether valid UTF-8 or UTF-16 text would read otherwise in this encoding.

    >>> [garbles("cp1252", "é,".encode(each)) for each in ("utf-8", "utf-16", "cp1252")]
    [True, True, False]
    """
    start = found.start() if (found := re.search(rb"[\x80-\xff]", data)) else 0
    sample = data[start : start + _TELLING_BYTES]
    own = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8"
    try:
        text = codecs.getincrementaldecoder(own)().decode(sample)
        # Nulls and escapes are how wider encodings, and ISO-2022, pass for valid text.
        return not re.search("[\0\x1b]", text) and sample.decode(encoding, "ignore") != text
    except (LookupError, ValueError):
        return False


def _encoding_of(block: bytes) -> str:
    match = charset_normalizer.from_bytes(
        # A block that ends with a line may hold half of UTF-16's line break.
        block + b"\n" if block.startswith(codecs.BOM_UTF16_LE) and len(block) % 2 else block,
        cp_isolation=list(_ENCODINGS),
        # A table is not prose, so how language-like it reads must not count.
        threshold=10,
        language_threshold=2,
        steps=1,
        chunk_size=1,
        preemptive_behaviour=False,
    ).best()
    if match is not None:
        return _ENCODINGS.get(match.encoding, match.encoding)
    if b"\0" in block[:4096]:
        raise InputError(_NO_TABLE)
    known = ", ".join(_ENCODINGS.values())
    raise InputError(f"The text is not in {known}. Name its encoding.", option="encoding")
