"""A table packed with gzip, or in a zip file with nothing else but its pictures."""

import gzip
import io
import shutil
import zipfile
import zlib
from typing import IO, cast

from cutline.metrics.errors import InputError, quote_all
from cutline.readers import limits
from cutline.readers.images import is_image_name

from .arrays import holds_arrays
from .delimited import width_of

# A workbook is a zip file too, and holds one of these.
_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}
_PIECE_BYTES = 2**22


def without_gzip(file: IO[bytes]) -> IO[bytes]:
    """Return the file that gzip has packed, or else the same file."""
    is_packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    return cast("IO[bytes]", gzip.GzipFile(fileobj=file, mode="rb")) if is_packed else file


def unpacked(data: bytes) -> bytes:
    """Return the file inside an archive, or the same bytes if they are not one."""
    try:
        if isinstance(file := without_gzip(io.BytesIO(data)), gzip.GzipFile):
            return _read_within_limits(file)
        return _unzip(data) if data.startswith(b"PK\x03\x04") else data
    except (OSError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile) as error:
        raise InputError(
            "The archive or workbook is damaged, incomplete or locked with a password. "
            "Copy or save it again."
        ) from error


def _read_within_limits(file: IO[bytes]) -> bytes:
    """Read the whole file, after a pass that keeps none of it has checked the limits."""
    width, lines = None, 0
    while piece := file.read(_PIECE_BYTES):
        width = width_of(piece) if width is None else width
        lines += (piece.count(b"\n") or piece.count(b"\r")) if width else 0
        limits.check_bytes(file.tell(), "once unpacked")
        limits.check_shape(max(lines - 1, 0), width)
    limits.reserve(file.tell(), lines, width or 0)
    file.seek(0)
    # Read at one go, it would be held in pieces and then joined: twice the memory.
    shutil.copyfileobj(file, whole := io.BytesIO(), _PIECE_BYTES)
    return whole.getvalue()


def _unzip(data: bytes) -> bytes:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if _WORKBOOK_PARTS.intersection(archive.namelist()):
            return data
        if holds_arrays(archive):
            size = sum(file.file_size for file in archive.infolist())
            limits.check_bytes(size, "once unpacked")
            limits.reserve(2 * size)
            return data
        files = [f for f in archive.infolist() if not f.is_dir()]
        files = [f for f in files if not f.filename.startswith("__MACOSX/")]
        files = [f for f in files if not f.filename.endswith((".DS_Store", "Thumbs.db"))]
        files = [f for f in files if not is_image_name(f.filename)] or files
        if len(files) != 1:
            names = quote_all((file.filename for file in files), 5) or "no file"
            raise InputError(f"The zip file holds {names}. Unpack it and choose one file.")
        limits.check_bytes(files[0].file_size, "once unpacked")
        with archive.open(files[0]) as file:
            return _read_within_limits(file)
