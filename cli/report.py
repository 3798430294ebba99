"""`cutline report`."""

from argparse import Namespace
from pathlib import PurePath

from metrics.errors import InputError
from metrics.report.page import render, render_one_page
from metrics.report.slide import render_slide

from . import writing
from .messages import say, with_notes
from .request import Request


def run(flags: Namespace) -> None:
    writing.check_outputs(flags)
    if (suffix := PurePath(flags.output).suffix.lower()) in (".pdf", ".ppt", ".docx"):
        remedy = "Name one of those. For a PDF, print the .html file from a browser."
        raise InputError(f"A report is written as .html or .pptx. {remedy}", option="output")
    results = Request(flags).results()
    if suffix == ".pptx":
        content = render_slide(results)
    else:
        content = (render_one_page if flags.one_page else render)(results).encode(errors="replace")
    writing.write(flags.output, content, "output")
    writing.save_if_asked(flags, results)
    say(with_notes(f"Wrote {flags.output}", [*results.saved_notes, *results.set_aside_notes]))
