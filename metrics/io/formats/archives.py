"""A table packed with gzip, or alone in a zip file."""

import gzip
import io
import zipfile
import zlib

from ...errors import InputError, quote_all
from .. import limits
from .arrays import holds_arrays

# A workbook is a zip file too, and holds one of these.
_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}


def unpacked(data: bytes) -> bytes:
    """The file inside an archive, or the same bytes if they are not one."""
    try:
        if data.startswith(b"\x1f\x8b"):
            return _gunzip(data)
        return _unzip(data) if data.startswith(b"PK\x03\x04") else data
    except (OSError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile) as error:
        raise InputError(
            "The archive or workbook is damaged, incomplete or locked with a password. "
            "Copy or save it again."
        ) from error


def _gunzip(data: bytes) -> bytes:
    # Measured first, a piece at a time, so that a refusal costs no memory.
    with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
        while file.read(2**22):
            limits.check_bytes(file.tell(), "once unpacked")
    return gzip.decompress(data)


def _unzip(data: bytes) -> bytes:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if _WORKBOOK_PARTS.intersection(archive.namelist()):
            return data
        if holds_arrays(archive):
            limits.check_bytes(sum(file.file_size for file in archive.infolist()), "once unpacked")
            return data
        files = [
            file
            for file in archive.infolist()
            if not file.is_dir() and not file.filename.startswith("__MACOSX/")
        ]
        if len(files) != 1:
            names = quote_all((file.filename for file in files), 5) or "no file"
            raise InputError(f"The zip file holds {names}. Unpack it and choose one file.")
        limits.check_bytes(files[0].file_size, "once unpacked")
        with archive.open(files[0]) as file:
            return file.read(files[0].file_size)
