"""`cutline apply`."""

import json
from argparse import Namespace
from pathlib import Path

from cutline.metrics.core.score import NOBODY
from cutline.metrics.decision.wording import described
from cutline.metrics.errors import quote
from cutline.present.to_json import notes_of
from cutline.production.applying import Run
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
    applied = Run(request.saved, spec)
    with open_output(flags.output, "output") as file:
        said = write_with_column(
            source, applied.tally, file, suffix=suffix, encoding=spec.encoding, sheet=spec.sheet
        )
        applied.check()
    notes = [*applied.notes, *said]
    if not flags.json:
        wrote = f"Wrote {quote(flags.output, 200)}, using {described(applied.rule)}."
        say(with_notes(f"{applied.summary} {wrote}", notes))
        return
    rule = applied.rule
    result = {
        "format_version": 1,
        "model": rule.model,
        "threshold": rule.threshold
        if rule.score.has_numbers and rule.threshold != NOBODY
        else None,
        "flags_nobody": rule.threshold == NOBODY,
        "rows": applied.rows,
        "flagged": applied.flagged,
        "review_from": rule.review_from,
        "reviewed": applied.reviewed,
        "undecided": applied.rows - applied.judged,
        "notes": notes_of(notes),
    }
    say(json.dumps(result, indent=2, allow_nan=False))
