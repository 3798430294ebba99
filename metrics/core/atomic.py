"""Files are written whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Open a file for writing, which takes the place of `path` only once it is complete."""
    is_stream = path.absolute().parent in (Path("/dev"), Path("/dev/fd"))
    if path.exists() and (is_stream or not path.is_file()):
        # Such as /dev/stdout, which cannot be replaced.
        with path.open("ab") as file:
            yield file
        return
    path = Path(os.path.realpath(path))
    if path.exists():
        # Replacing it would get round its being read-only.
        path.open("ab").close()
    partial = path.with_name(f".cutline-{secrets.token_hex(4)}.partial")
    try:
        with partial.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            partial.chmod(path.stat().st_mode)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
