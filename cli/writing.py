"""The files that a command writes: whole or not at all, and never over what it reads."""

import secrets
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from metrics.analysis.results import Results
from metrics.analysis.save import to_save
from metrics.analysis.saved import MOST_READ, is_report
from metrics.errors import InputError, quote


def check_outputs(flags: Namespace) -> None:
    """Called before any work, so that a refusal is quick."""
    report = getattr(flags, "output", None)
    data = {"its own data": flags.file, "its own true classes": flags.labels_from}
    _refuse_overwriting(report, "output", "report", data | {"its own analysis": flags.analysis})
    others = data | {"the report": report}
    # Saving over the analysis that was opened brings it up to date.
    if flags.analysis is not None and _is_a_report(Path(flags.analysis)):
        others["the report that it came from"] = flags.analysis
    _refuse_overwriting(flags.save, "save", "analysis", others)


def save_if_asked(flags: Namespace, results: Results) -> None:
    if flags.save is not None:
        write(flags.save, to_save(results).to_bytes(), "save")


def write(name: str, content: bytes, option: str) -> None:
    path = Path(name)
    try:
        if path.exists() and not path.is_file():
            # Such as /dev/stdout, which cannot be replaced.
            path.write_bytes(content)
        else:
            _replace(path.resolve(), content)
    except OSError as error:
        remedy = (
            "Name a file in a folder that exists."
            if isinstance(error, FileNotFoundError | IsADirectoryError | NotADirectoryError)
            else "Put that right, or name a file elsewhere."
        )
        raise InputError(
            f"Cannot write {quote(name, 200)}: {error.strerror}. {remedy}", option=option
        ) from error


def _replace(path: Path, content: bytes) -> None:
    partial = path.with_name(f".cutline-{secrets.token_hex(4)}.partial")
    try:
        partial.write_bytes(content)
        if path.exists():
            partial.chmod(path.stat().st_mode)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _refuse_overwriting(
    output: str | None, option: str, what: str, inputs: dict[str, str | None]
) -> None:
    for description, name in inputs.items():
        if output is not None and name is not None and _is_same_file(Path(output), Path(name)):
            raise InputError(
                f"The {what} would overwrite {description}. Name another file.", option=option
            )


def _is_same_file(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return one.absolute() == other.absolute()


def _is_a_report(path: Path) -> bool:
    if not path.is_file():
        return False
    with suppress(OSError), path.open("rb") as file:
        return is_report(file.read(MOST_READ))
    return False
