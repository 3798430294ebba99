"""A Spec's options as typed text and back: the form that flags and links share."""

import shlex
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from cutline.metrics.core.score import NOBODY
from cutline.metrics.errors import Answer, InputError

from .spec import DEFAULTS, OPTIONS, Spec, flag_of


def read_option(name: str, texts: Sequence[str]) -> Any:
    """Return the value of an option that was typed once or more. An empty text means none.

    >>> read_option("only", ["region=North"]), read_option("label", [""])
    ((('region', 'North'),), None)
    """
    option = OPTIONS[name]
    try:
        typed = texts if option.repeats else texts[-1:]
        values = [option.read(text) for text in typed if text or option.keeps_empty]
    except InputError as error:
        raise InputError(str(error), option=option.flag or name) from error
    if option.repeats:
        return tuple(values)
    return values[0] if values else getattr(DEFAULTS, name)


def write_options(spec: Spec, names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Return each flag, without its dashes, and a text that `read_option` reads back exactly."""
    for name in names:
        value, option = getattr(spec, name), OPTIONS[name]
        for each in (value or [None]) if option.repeats else [value]:
            yield flag_of(name), "" if each is None else (option.write or _written)(each)


def as_arguments(spec: Spec, names: Iterable[str]) -> Iterator[str]:
    """Return the words that give these options on a command line."""
    for name in names:
        for flag, text in write_options(spec, [name]):
            if OPTIONS[name].metavar is None:
                yield f"--{flag}" if getattr(spec, name) else f"--no-{flag}"
            else:
                yield from flag_with(flag, text)


def flag_with(flag: str, text: str) -> list[str]:
    return [f"--{flag}={text}"] if text.startswith("-") else [f"--{flag}", text]


def shell_words(words: Iterable[str]) -> str:
    r"""Return one line for a shell, with no character that a terminal would act on.

    >>> print(shell_words(["--label", "it is", "a\x1b[2J"]))
    --label 'it is' $'a\x1b[2J'
    """

    def escaped(char: str) -> str:
        is_plain = char.isprintable() and char not in "'\\"
        return char if is_plain else "".join(f"\\x{b:02x}" for b in char.encode(errors="replace"))

    return " ".join(
        shlex.quote(word) if word.isprintable() else f"$'{''.join(map(escaped, word))}'"
        for word in words
    )


def as_flags(answer: Answer) -> str:
    """Return what to add to a command, to give this answer."""
    options = dict(answer.options)
    return shell_words(as_arguments(Spec(**options), options))


def differences(spec: Spec, other: Spec) -> list[str]:
    """Return the names of the options in which the two differ."""
    return [name for name in OPTIONS if getattr(spec, name) != getattr(other, name)]


def _written(value: object) -> str:
    if isinstance(value, tuple):
        return "=".join(map(_written, value))
    if isinstance(value, bool):
        return str(value).lower()
    if value == NOBODY:
        return "none"
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0")
    return str(value)
