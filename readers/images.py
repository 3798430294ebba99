"""The pictures that a table's cells hold or name. No address is ever fetched."""

import io
import zipfile
import zlib
from collections import Counter
from contextlib import suppress
from pathlib import Path, PurePosixPath

import numpy as np
import pyarrow as pa

SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff")
MOST_BYTES, _MOST_PIXELS = 30_000_000, 40_000_000
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"BM", b"II*\0", b"MM\0*")


def is_image_name(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def holds_images(cells: pa.ChunkedArray) -> bool:
    if not (pa.types.is_binary(cells.type) or pa.types.is_large_binary(cells.type)):
        return False
    first = cells.slice(0, 20).drop_null().to_pylist()
    return bool(first) and all(len(each) > 24 and each.startswith(_STARTS) for each in first)


class Archive:
    """The pictures in a zip file, by their paths or by a file name that only one has."""

    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        every = [each for each in self._zip.infolist() if is_image_name(each.filename)]
        own = [each for each in every if not each.filename.startswith("__MACOSX/")]
        # A folder that is zipped puts its own name before each path.
        ends = [
            ("/".join(parts[at:]), each)
            for each in own
            for parts in [each.filename.split("/")]
            for at in range(len(parts))
        ]
        uses = Counter(name for name, _ in ends)
        self._members = {n: each for n, each in ends if uses[n] == 1 or n == each.filename}

    def read(self, name: str) -> bytes | None:
        member = self._members.get(str(PurePosixPath(name.replace("\\", "/"))))
        with suppress(OSError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile):
            if member is not None and member.file_size <= MOST_BYTES:
                return self._zip.read(member)
        return None


class Folder:
    """The pictures under the folder of a file that Cutline was started with."""

    def __init__(self, path: Path) -> None:
        self._root = path.resolve()

    def read(self, name: str) -> bytes | None:
        with suppress(OSError, ValueError, RuntimeError):
            # Checked as text first, since to resolve \\host\share would already call that host.
            path = self._root / name.replace("\\", "/")
            if not path.is_relative_to(self._root):
                return None
            path = path.resolve()
            is_inside = path.is_relative_to(self._root) and is_image_name(path.name)
            if is_inside and path.is_file() and path.stat().st_size <= MOST_BYTES:
                return path.read_bytes()
        return None


def thumbnail(data: bytes, side: int) -> bytes | None:
    """Return a picture as a small JPEG, or None if it is none that can be shown."""
    from PIL import Image, ImageOps  # noqa: PLC0415 - only the cards need it

    try:
        picture: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if picture.width * picture.height > _MOST_PIXELS:
            return None
        picture.draft("RGB", (side, side))
        picture = ImageOps.exif_transpose(picture)
        if picture.mode.startswith(("I", "F")):
            # X-rays have 16 bits, which would be cut off to white.
            values = np.nan_to_num(np.asarray(picture, np.float32))
            picture = Image.fromarray(
                ((values - values.min()) * 255 / (np.ptp(values) or 1)).astype(np.uint8)
            )
        picture = picture.convert("RGBA")
        picture.thumbnail((side, side))
        on_white = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
        on_white.convert("RGB").save(file := io.BytesIO(), "JPEG", quality=88)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError, Warning):
        return None
    return file.getvalue()
