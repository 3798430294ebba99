"""The files that a command writes: whole or not at all, and never over what it reads."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from metrics.analysis.results import Results
from metrics.analysis.save import to_save
from metrics.analysis.saved import MOST_READ, is_report
from metrics.errors import InputError, quote
from metrics.io.formats.folder import parts_of
from metrics.io.saving import whole_or_not_at_all


def check_outputs(flags: Namespace) -> None:
    """Called before any work, so that a refusal is quick."""
    report = getattr(flags, "output", None)
    data = {"its own data": flags.file, "its own true classes": flags.labels_from}
    _refuse_overwriting(report, "output", "output", data | {"its own analysis": flags.analysis})
    others = data | {"the report": report}
    # Saving over the analysis that was opened brings it up to date.
    if flags.analysis is not None and _is_a_report(Path(flags.analysis)):
        others["the report that it came from"] = flags.analysis
    _refuse_overwriting(flags.save, "save", "analysis", others)


def save_if_asked(flags: Namespace, results: Results) -> None:
    if flags.save is not None:
        write(flags.save, to_save(results).to_bytes(), "save")


def write(name: str, content: bytes, option: str) -> None:
    with written(name, option) as file:
        file.write(content)


@contextmanager
def written(name: str, option: str) -> Iterator[BinaryIO]:
    try:
        with whole_or_not_at_all(Path(name)) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        remedy = (
            "Name a file in a folder that exists."
            if isinstance(error, FileNotFoundError | IsADirectoryError | NotADirectoryError)
            else "Put that right, or name a file elsewhere."
        )
        raise InputError(
            f"Cannot write {quote(name, 200)}: {error.strerror}. {remedy}", option=option
        ) from error


def _refuse_overwriting(
    output: str | None, option: str, what: str, inputs: dict[str, str | None]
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


def _is_a_report(path: Path) -> bool:
    if not path.is_file():
        return False
    with suppress(OSError), path.open("rb") as file:
        return is_report(file.read(MOST_READ))
    return False
