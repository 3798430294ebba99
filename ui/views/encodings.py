"""The encodings that are offered, each with a piece of the file as it would read."""

import codecs
import io
import re
import zipfile
import zlib
from contextlib import suppress

from cutline.metrics.core.labels import tidy
from cutline.metrics.errors import printable
from cutline.readers.formats.archives import without_gzip

USUAL_ENCODINGS = (
    "UTF-8",
    "UTF-16",
    "Windows-1252",
    "Windows-1250",
    "Windows-1251",
    "Windows-1253",
    "Windows-1254",
    "Windows-1256",
    "Shift_JIS",
    "GB18030",
    "EUC-KR",
    "Big5",
    "MacRoman",
)
MISFIT = "(does not fit)"
_SEARCHED_BYTES, _SAMPLE_BYTES, _SHOWN_LETTERS = 2**22, 400, 24


def telling_sample(content: bytes) -> bytes:
    """Return text from the first cell that is beyond ASCII, where encodings differ."""
    start = b""
    with suppress(OSError, EOFError, RuntimeError, ValueError, zlib.error, zipfile.BadZipFile):
        start = _start_of(content)
    if not (found := re.search(rb"[\x80-\xff]", start)):
        return b""
    before = start[max(found.start() - 10, 0) : found.start()]
    return (re.split(rb"[,;|\t\r\n]", before)[-1] + start[found.start() :])[:_SAMPLE_BYTES]


def _start_of(content: bytes) -> bytes:
    file = io.BytesIO(content)
    if not content.startswith(b"PK\x03\x04"):
        return without_gzip(file).read(_SEARCHED_BYTES)
    with zipfile.ZipFile(file) as archive:
        largest = max(archive.infolist(), key=lambda part: part.file_size)
        with archive.open(largest) as part:
            return part.read(_SEARCHED_BYTES)


def with_preview(encoding: str, sample: bytes) -> str:
    """
    >>> with_preview("Windows-1251", "болен,0.9".encode("cp1251"))
    'Windows-1251: болен'
    """
    if not sample:
        return encoding
    try:
        # This refuses the codecs that are not for text, such as zlib.
        "".encode(encoding)
        text = codecs.getincrementaldecoder(encoding)().decode(sample)
    except (LookupError, ValueError):
        return f"{encoding} {MISFIT}"
    cells = [tidy(printable(cell)) for cell in re.split(r"[,;|\t\r\n]", text)]
    telling = dict.fromkeys([cell for cell in cells if not cell.isascii()] or cells)
    return f"{encoding}: {', '.join(telling)[:_SHOWN_LETTERS]}"
