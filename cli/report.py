"""`cutline report`."""

from argparse import Namespace

from cutline.report.files import renderer
from cutline.writers.outputs import write

from . import writing
from .messages import say, with_notes
from .request import request_of


def run(flags: Namespace) -> None:
    writing.check_outputs(flags)
    render = renderer(flags.output, one_page=flags.one_page)
    results = request_of(flags).results()
    write(flags.output, render(results), "output")
    writing.save_if_asked(flags, results)
    say(with_notes(f"Wrote {flags.output}", [*results.saved_notes, *results.set_aside_notes]))
