"""`cutline table`."""

from argparse import Namespace

from cutline.present.exhibits import table_named
from cutline.present.paper.tables import kind_of, table_file, to_markdown
from cutline.writers.outputs import write

from . import writing
from .messages import say, with_notes
from .request import request_of


def run(flags: Namespace) -> None:
    writing.check_outputs(flags)
    kind = None if flags.output is None else kind_of(flags.output)
    results = request_of(flags).results()
    table = table_named(results, flags.table)
    if kind is None:
        writing.save_if_asked(flags, results)
        warned = with_notes("", (note for note in results.notes if note.warning)).strip()
        say(f"{to_markdown(table)}\n{warned}".rstrip())
        return
    write(flags.output, table_file(table, kind), "output")
    writing.finish(flags, results)
