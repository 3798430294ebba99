"""Picks the command, and turns bad input into one message and exit status 2."""

import io
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from cutline.metrics.errors import InputError

from . import status
from .arguments import (
    apply_parser,
    check_parser,
    dashboard_parser,
    evaluate_parser,
    lessons_parser,
    plan_parser,
    plot_parser,
    report_parser,
    rule_parser,
    sample_parser,
    table_parser,
)
from .messages import refusal

BAD_INPUT = 2
_PARSERS = {
    "evaluate": evaluate_parser,
    "report": report_parser,
    "plot": plot_parser,
    "table": table_parser,
    "plan": plan_parser,
    "sample": sample_parser,
    "apply": apply_parser,
    "rule": rule_parser,
    "check": check_parser,
    "lessons": lessons_parser,
}


def run(arguments: Sequence[str]) -> int:
    command = arguments[0] if arguments and arguments[0] in _PARSERS else None
    parser = _PARSERS[command]() if command else dashboard_parser()
    options = parser.parse_args(arguments[bool(command) :])
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows pipe cannot carry every class name.
        sys.stdout.reconfigure(errors="replace")

    try:
        with status.shown():
            # Imported only now, so that no command waits for the libraries of another.
            return int(import_module(f".{command or 'dashboard'}", __package__).run(options) or 0)
    except InputError as error:
        with suppress(OSError):
            print(
                refusal(error, arguments, _unlabelled(error, options)),
                file=sys.stderr or io.StringIO(),
            )
        return BAD_INPUT
    except MemoryError:
        print("cutline: There is not enough memory. Keep fewer rows or columns.", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants.
        return 0


def _unlabelled(error: InputError, options: Namespace) -> str | None:
    """Return the file, if no column of it is known to hold the true labels."""
    is_named = any(getattr(options, name, True) for name in ("label", "labels_from", "analysis"))
    return options.file if error.option == "label" and not is_named else None
