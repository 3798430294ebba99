"""Notes as plain text, each with the ways to answer it."""

import textwrap
from collections.abc import Callable, Iterable, Iterator

from cutline.metrics.errors import Answer, InputError, Note, printable

WIDTH = 96
_MOST_ANSWERS = 5
# Writes an answer as what must be added to give it: flags, or keywords.
Spelling = Callable[[Answer], str]


def with_notes(opening: str, notes: Iterable[Note], spelled: Spelling) -> str:
    lines = [printable(opening)]
    for note in notes:
        text = printable(f"{'Warning' if note.warning else 'Note'}: {note.message}")
        lines.append(textwrap.fill(text, WIDTH, subsequent_indent="  "))
        lines += offered(note.answers, spelled)
    return "\n".join(lines)


def offered(answers: tuple[Answer, ...], spelled: Spelling) -> Iterator[str]:
    return (printable(f"    {a.text}: {spelled(a)}") for a in answers[:_MOST_ANSWERS])


def asked(error: InputError, spelled: Spelling, named: Callable[[str], str]) -> list[str]:
    """Return the lines of a refusal: each open point, with its option and its answers."""
    lines = []
    for at, point in enumerate(getattr(error, "points", [error])):
        said = f"Then: {point.cause}" if at else str(error)
        lines.append(printable(f"{said} ({named(point.option)})" if point.option else said))
        lines += offered(point.answers, spelled)
    return lines
