"""The outputs that a command's flags ask for."""

from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from cutline.analysis.results import Results
from cutline.analysis.save import to_save
from cutline.analysis.saved import MOST_READ, is_report
from cutline.writers.outputs import refuse_overwriting, write

from .messages import say, with_notes


def check_outputs(flags: Namespace) -> None:
    """Refuse outputs that cannot be written, before any work is done."""
    report = getattr(flags, "output", None)
    data = {"its own data": flags.file, "its own true classes": flags.labels_from}
    refuse_overwriting(report, "output", "output", data | {"its own analysis": flags.analysis})
    others = data | {"the report": report}
    # Saving over the analysis that was opened brings it up to date.
    if flags.analysis is not None and _is_a_report(Path(flags.analysis)):
        others["the report that it came from"] = flags.analysis
    refuse_overwriting(flags.save, "save", "analysis", others)


def save_if_asked(flags: Namespace, results: Results) -> None:
    if flags.save is not None:
        write(flags.save, to_save(results).to_bytes(), "save")


def finish(flags: Namespace, results: Results) -> None:
    """Say what was written, with the warnings, which a figure or a table does not carry."""
    save_if_asked(flags, results)
    say(with_notes(f"Wrote {flags.output}", (note for note in results.notes if note.warning)))


def _is_a_report(path: Path) -> bool:
    if not path.is_file():
        return False
    with suppress(OSError), path.open("rb") as file:
        return is_report(file.read(MOST_READ))
    return False
