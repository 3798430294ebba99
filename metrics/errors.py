"""The one exception that bad input raises, and the notes that usable input earns."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, init=False)
class Answer:
    """One way to settle a doubt: its words on a button, and the options that it sets."""

    text: str
    options: tuple[tuple[str, Any], ...]

    def __init__(self, text: str, /, **options: object) -> None:
        object.__setattr__(self, "text", text)
        object.__setattr__(self, "options", tuple(options.items()))


class InputError(ValueError):
    """Input that cannot be used. The message gives the cause and the remedy.

    `option` names the setting that would resolve it, so that a command can point
    to its flag and a page to its control. `cause` is the message without its `context`,
    which a page may already be showing. A question has `answers`, the likeliest first.
    """

    def __init__(
        self,
        message: str,
        *,
        option: str | None = None,
        context: str = "",
        answers: Iterable[Answer] = (),
    ) -> None:
        super().__init__(f"{message} {context}".rstrip())
        self.cause, self.context = message, context
        self.option, self.answers = option, tuple(answers)


@dataclass(frozen=True)
class Note:
    """A fact about results that are right: what was inferred, dropped or converted.

    A `warning` matters enough to be shown beside them. A doubt is an InputError instead.
    """

    code: str
    message: str
    warning: bool = False
    answers: tuple[Answer, ...] = field(default=(), repr=False)


def printable(text: str) -> str:
    """Blank out control characters, so that a file cannot send the terminal an escape sequence."""
    return "".join(char if char.isprintable() else " " for char in text)


def quote(text: object, longest: int = 60) -> str:
    """Quote a user's word for a message, shortened and on one line."""
    shown = printable(str(text)[: longest + 1])
    return f"“{shown}”" if len(shown) <= longest else f"“{shown[:longest]}…”"


def quote_all(texts: Iterable[object], most: int = 40) -> str:
    """Quote several of a user's words, as a list for a message."""
    texts = list(texts)
    listed = ", ".join(quote(text) for text in texts[:most])
    return listed if len(texts) <= most else f"{listed} and {len(texts) - most:,} more"


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, in the plural if need be.

    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
