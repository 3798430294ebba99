"""`cutline plot`."""

from argparse import Namespace

from cutline.present.exhibits import figure_named
from cutline.present.paper.figures import Size, figure_file, kind_of
from cutline.writers.outputs import write

from . import writing
from .request import numbers_of, request_of


def run(flags: Namespace) -> None:
    writing.check_outputs(flags)
    kind, size = kind_of(flags.output), Size(**numbers_of(flags, "width", "dpi"))
    results = request_of(flags).results()
    chart = figure_named(results, flags.figure).on_paper()
    write(flags.output, figure_file(chart, kind, size), "output")
    writing.finish(flags, results)
