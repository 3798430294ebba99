"""From the flags to what they ask for."""

from argparse import Namespace

from cutline.analysis.option_text import read_option
from cutline.analysis.request import Request, open_saved, with_preset
from cutline.analysis.spec import OPTIONS
from cutline.demos import DEMOS, Demo
from cutline.metrics.errors import InputError, quote, quote_all
from cutline.readers.options import read_number


def request_of(flags: Namespace) -> Request:
    typed = {
        name: texts if isinstance(texts, bool) else read_option(name, texts)
        for name in OPTIONS
        if (texts := getattr(flags, name)) is not None
    }
    given = with_preset(typed, flags.preset)
    saved = None if flags.analysis is None else open_saved(flags.analysis)
    data = flags.file if flags.demo is None else demo_named(flags.demo).dataset()
    return Request(data, given, saved=saved, truth=flags.labels_from)


def numbers_of(flags: Namespace, *names: str) -> dict[str, float]:
    """Return those of a command's own numbers that were given."""
    numbers = {}
    for name in names:
        if (text := getattr(flags, name)) is not None:
            try:
                numbers[name] = read_number(text)
            except InputError as error:
                raise InputError(str(error), option=name) from error
    return numbers


def demo_named(name: str) -> Demo:
    if name not in DEMOS:
        raise InputError(f"There is no demo {quote(name)}. Choose one of {quote_all(DEMOS)}.")
    return DEMOS[name]
