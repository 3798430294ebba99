"""`cutline report`."""

from argparse import Namespace

from metrics.report.page import render

from . import writing
from .messages import say, with_notes
from .request import Request


def run(flags: Namespace) -> None:
    writing.check_outputs(flags)
    results = Request(flags).results()
    writing.write(flags.output, render(results).encode(errors="replace"), "output")
    writing.save_if_asked(flags, results)
    say(with_notes(f"Wrote {flags.output}", results.saved_notes))
