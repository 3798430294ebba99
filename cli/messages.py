"""Notes and refusals for a terminal, each with the flags that answer it."""

import sys
import textwrap
from collections.abc import Iterable, Iterator

from metrics.analysis.as_text import as_flags
from metrics.errors import Answer, InputError, Note

WIDTH = 96
_MOST_ANSWERS = 5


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
    lines = [printable(opening)]
    for note in notes:
        text = printable(f"{'Warning' if note.warning else 'Note'}: {note.message}")
        lines += [textwrap.fill(text, WIDTH, subsequent_indent="  "), *_offered(note.answers)]
    return "\n".join(lines)


def refusal(error: InputError) -> str:
    flag = f" (--{error.option.replace('_', '-')})" if error.option else ""
    return "\n".join([printable(f"cutline: {error}{flag}"), *_offered(error.answers)])


def _offered(answers: tuple[Answer, ...]) -> Iterator[str]:
    return (printable(f"    {a.text}: {as_flags(a)}") for a in answers[:_MOST_ANSWERS])


def printable(text: str) -> str:
    """A file must not be able to send the terminal an escape sequence."""
    return "".join(char if char.isprintable() else " " for char in text)
