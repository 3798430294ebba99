"""Notes and refusals for a terminal, each with the flags that answer it."""

import sys
from collections.abc import Iterable, Iterator, Sequence

from cutline.analysis.option_text import as_arguments, as_flags, shell_words
from cutline.analysis.questions import QuestionError
from cutline.analysis.spec import OPTIONS, Spec, option_named
from cutline.metrics.errors import Answer, InputError, Note
from cutline.present import plain_notes

from . import status


def say(text: str) -> None:
    """Print to standard output, which may be closed or on a full disk."""
    if sys.stdout is None:
        raise InputError("Standard output is closed. Send it to a file, or to /dev/null.")
    status.hide()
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


def refusal(error: InputError, arguments: Sequence[str], unlabelled: str | None = None) -> str:
    """Return the message. A question ends with the command that accepts its likeliest answers."""
    lines = plain_notes.asked(error, as_flags, lambda option: f"--{option.replace('_', '-')}")
    if unlabelled:
        command = shell_words(["cutline", "sample", unlabelled, "-o", "sheet.csv"])
        lines.append(f"If no case has a true label yet, draw a sample to label: {command}")
    if isinstance(error, QuestionError):
        command = shell_words(["cutline", *_answered(arguments, error.acceptance)])
        first = "the first answer to each" if error.points[1:] else "the first answer"
        lines += [f"To accept {first}, run:", f"    {command}"]
    return "cutline: " + "\n".join(lines)


def _answered(arguments: Sequence[str], answer: Answer) -> Iterator[str]:
    """Yield the command's words, with the answer's options in place of any that were typed."""
    options, words = dict(answer.options), iter(arguments)
    for word in words:
        flag, has_value, _ = word.partition("=")
        name = option_named(flag[2:]) or option_named(flag.removeprefix("--no-"))
        if not flag.startswith("--") or name not in options:
            yield word
        elif not has_value and OPTIONS[name].metavar is not None:
            next(words, None)
    yield from as_arguments(Spec(**options), options)
