"""The files that a user asks for: whole or not at all, and never over what was read."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from cutline.metrics.core.atomic import atomic_write
from cutline.metrics.errors import InputError, quote
from cutline.readers.formats.folder import parts_of


def write(name: str, content: bytes, option: str | None = None) -> None:
    with open_output(name, option) as file:
        file.write(content)


@contextmanager
def open_output(name: str, option: str | None = None) -> Iterator[BinaryIO]:
    try:
        with atomic_write(Path(name)) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        remedy = (
            "Name a file in a folder that exists."
            if isinstance(error, FileNotFoundError | IsADirectoryError | NotADirectoryError)
            else "Fix that, or name a file elsewhere."
        )
        raise InputError(
            f"Cannot write {quote(name, 200)}: {error.strerror}. {remedy}", option=option
        ) from error


def refuse_overwriting(
    output: str | None, option: str | None, what: str, inputs: dict[str, str | None]
) -> None:
    for description, name in inputs.items():
        if output is not None and name is not None and _is_part_of(Path(output), Path(name)):
            raise InputError(
                f"The {what} would overwrite {description}. Name another file.", option=option
            )


def _is_part_of(output: Path, source: Path) -> bool:
    with suppress(OSError, InputError):
        if source.is_dir():
            return any(_is_same_file(output, part) for part in parts_of(source))
    return _is_same_file(output, source)


def _is_same_file(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)
