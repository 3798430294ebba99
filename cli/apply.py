"""`cutline apply`."""

import json
from argparse import Namespace
from pathlib import Path

from cutline.metrics.errors import quote
from cutline.present.to_json import notes_of
from cutline.production.labels import run_of
from cutline.writers.outputs import open_output
from cutline.writers.with_column import write_with_column

from . import writing
from .messages import say, with_notes
from .request import demo_named, request_of


def run(flags: Namespace) -> None:
    writing.check_outputs(flags)
    request = request_of(flags)
    assert request.saved is not None
    spec, suffix = request.spec, Path(flags.output).suffix
    source = demo_named(flags.demo).path if flags.demo else Path(flags.file)
    applied = run_of(request.saved, spec)
    with open_output(flags.output, "output") as file:
        said = write_with_column(
            source, applied.tally, file, suffix=suffix, encoding=spec.encoding, sheet=spec.sheet
        )
        applied.check()
    notes = [*applied.notes, *said]
    if not flags.json:
        wrote = f"Wrote {quote(flags.output, 200)}, using {applied.described}."
        say(with_notes(f"{applied.summary} {wrote}", notes))
        return
    result = {"format_version": 1, **applied.to_dict(), "notes": notes_of(notes)}
    say(json.dumps(result, indent=2, allow_nan=False))
