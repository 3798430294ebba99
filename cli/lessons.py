"""`cutline lessons`."""

from argparse import Namespace

from cutline.demos.lessons import as_one_file
from cutline.writers.outputs import write

from .messages import say


def run(flags: Namespace) -> None:
    write(flags.output, as_one_file(), "output")
    say(f"Wrote {flags.output}")
