"""`cutline sample`."""

from argparse import Namespace
from pathlib import Path

from cutline.analysis.sheet import draw_sheet
from cutline.metrics.errors import InputError, quote
from cutline.readers import read_table
from cutline.readers.options import read_cases
from cutline.readers.roles.sheets import LABEL, STRATUM
from cutline.writers.export import to_csv
from cutline.writers.outputs import refuse_overwriting, write

from .messages import say, with_notes


def run(flags: Namespace) -> None:
    if Path(flags.output).suffix.lower() != ".csv":
        raise InputError("A sheet is written as CSV. Name a .csv file.", option="output")
    refuse_overwriting(flags.output, "output", "sheet", {"its own data": flags.file})
    sheet = draw_sheet(
        read_table(flags.file, encoding=flags.encoding, sheet=flags.sheet),
        int(read_cases(flags.n)),
        seed=abs(flags.seed),
        score=flags.score,
        label=flags.label,
        low_is_positive=flags.low_is_positive,
        earlier=None if flags.add_to is None else read_table(flags.add_to),
    )
    _refuse_losing_labels(flags.output, flags.add_to, list(sheet.rows.columns))
    write(flags.output, to_csv(sheet.rows), "output")
    then = f"Fill in “label” in {quote(flags.output, 200)}, from the top, and evaluate that file."
    say(with_notes(f"{sheet.summary} {then}", sheet.notes))


def _refuse_losing_labels(output: str, add_to: str | None, columns: list[str]) -> None:
    if not Path(output).is_file() or (
        add_to and Path(add_to).exists() and Path(output).samefile(add_to)
    ):
        return
    try:
        table = read_table(output)
    except InputError:
        return
    typed = (c for c in table.columns.values() if c.name == LABEL or c.name not in columns)
    if table.get(STRATUM) and any(column.variety for column in typed):
        raise InputError(
            f"{quote(output, 200)} has labels, which would be lost. Name another, or add to it.",
            option="add_to",
        )
