"""`cutline report`."""

from argparse import Namespace
from pathlib import Path

from demos import DEMOS
from metrics.errors import InputError, quote, quote_all
from metrics.io import Reading
from metrics.report import Source, render

from .options import load, read_settings


def run(options: Namespace) -> None:
    output = Path(options.output)
    inputs = [Path(name).resolve() for name in (options.file, options.labels_from) if name]
    if output.resolve() in inputs:
        raise InputError(
            "The report would overwrite its own data. Name another file.", option="output"
        )
    settings = read_settings(options)
    analysis = load(options, settings)
    names = [result.name for result in analysis.results]
    if options.model not in (None, *names):
        raise InputError(
            f"There is no model {quote(options.model)}. Choose one of {quote_all(names)}.",
            option="model",
        )
    file, truth = (name and Path(name).name for name in (options.file, options.labels_from))
    reading = Reading(encoding=options.encoding, sheet=options.sheet, key=options.key)
    about = (demo.title, demo.credit) if (demo := DEMOS.get(options.demo)) else ("", "")
    source = Source(file, options.demo, truth, reading, *about)
    page = render(analysis, settings, source, names.index(options.model or names[0]))
    try:
        output.write_text(page, encoding="utf-8", errors="replace")
    except OSError as error:
        raise InputError(
            f"Cannot write {quote(output, 200)}: {error.strerror}. "
            "Name a file in a folder that exists.",
            option="output",
        ) from error
    print(f"Wrote {output}")
