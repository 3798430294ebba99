"""Notes and refusals for a terminal, each with the flags that answer it."""

import sys
from collections.abc import Iterable

from cutline.metrics.analysis.as_text import as_flags
from cutline.metrics.errors import InputError, Note, printable
from cutline.metrics.text import plain_notes


def say(text: str) -> None:
    """Prints to standard output, which may be closed or on a full disk."""
    if sys.stdout is None:
        raise InputError("Standard output is closed. Send it to a file, or to /dev/null.")
    try:
        print(text, flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(
            f"Cannot write to standard output: {error.strerror}. Send it elsewhere."
        ) from error


def with_notes(opening: str, notes: Iterable[Note]) -> str:
    return plain_notes.with_notes(opening, notes, as_flags)


def refusal(error: InputError) -> str:
    flag = f" (--{error.option.replace('_', '-')})" if error.option else ""
    answers = plain_notes.offered(error.answers, as_flags)
    return "\n".join([printable(f"cutline: {error}{flag}"), *answers])
