"""Predictions that are blank or in no class, which count as wrong or are left out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cutline.metrics.core.arrays import Bools, Floats
from cutline.metrics.errors import Answer, InputError, Note, counted, quote, quote_all
from cutline.readers.column import Column

from .dropped import Dropped
from .evidence import codes_in
from .readings import Reading

WAYS = {"wrong": "Count them as wrong", "skip": "Leave them out"}
# Up to this share, leaving them out is like leaving out any blank row.
_FEW = 0.01
CLASSES_ALONE = Note(
    "scores_set_aside", "A case with no answer has no score, so the predicted classes are judged."
)


def judging_every_case(reading: Reading, how: str | None) -> Reading:
    """Return the reading without its scores, if cases that have none may count as wrong."""
    if how == "skip" or not (reading.scores and reading.predictions):
        return reading
    labelled = reading.label.classes.codes >= 0
    blank = [column.classes.codes < 0 for column in reading.predictions]
    unscored = [np.isnan(column.numbers.values) for column in reading.scores]
    silent = labelled & np.any(blank, axis=0) & np.any(unscored, axis=0)
    if silent.sum() <= (0 if how == "wrong" else max(1, _FEW * labelled.sum())):
        return reading
    return replace(reading, scores=[], notes=[*reading.notes, CLASSES_ALONE])


def unanswered(
    column: Column, keys: Sequence[str], how: str | None, dropped: Dropped, counts: Floats | None
) -> tuple[Bools, list[Note]]:
    """Return the rows whose answer is none of `keys` and counts as wrong. Asks, if it matters."""
    classes = column.classes
    rows = (codes_in(classes, keys) < 0) & dropped.usable
    if not rows.any():
        return rows, []
    each = np.ones(len(rows)) if counts is None else counts
    cases, total = int(each[rows].sum()), int(each[dropped.usable].sum())
    seen = np.bincount(classes.codes[rows] + 1, minlength=len(classes.keys) + 1)[1:]
    strays = [classes.names[at] for at in np.argsort(-seen, kind="stable") if seen[at]]
    what = f"in no class, such as {quote_all(strays, 3)}" if strays else "blank"
    fact = f"In {counted(cases, 'case')} of {total:,}, {quote(column.name)} is {what}."
    if how is None and cases > max(1, _FEW * total):
        answers = (Answer(text, no_answer=way) for way, text in WAYS.items())
        question = (
            f"{fact} Leaving those out would overstate the model's performance. Do they count as "
            "wrong?"
        )
        raise InputError(question, option="no_answer", answers=answers)
    if how == "wrong":
        return rows, [Note("answers_wrong", f"{fact} They count as wrong.", warning=True)]
    dropped.add(rows, f"{quote(column.name)} is {what if strays else 'missing'}")
    notes = [Note("answers_left_out", f"{fact} They are left out.", warning=True)]
    return np.zeros(len(rows), bool), notes if strays else []
