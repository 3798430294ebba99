"""Guesses about the truth, tested: if they are right, the models know something of it."""

from collections.abc import Sequence

from ...errors import Answer, InputError, Note, quote
from .. import vocabulary as known
from ..column import Column
from ..table import Table
from ..vocabulary import says, subject
from .evidence import knows_nothing_of
from .infer_truth import (
    ask_for_truth,
    is_attribute,
    is_named_as_truth,
    is_spoken_of,
    likeliest_truths,
)

_FEW_CLASSES = 20


def check_truth(
    table: Table, label: Column, outputs: Sequence[Column], others: Sequence[Column]
) -> list[Note]:
    """For a truth that was inferred. `others` are the columns without a role."""
    if table.truth_columns:
        others = [table.columns[name] for name in table.truth_columns if name != label.name]
    others = [c for c in others if not c.is_identifier and (c.is_numeric or c.holds_classes)]
    if is_spoken_of(label, outputs) or (table.truth_columns and not others):
        return []
    name, free = quote(label.name), [label, *others]
    if is_attribute(label):
        raise ask_for_truth(table, free, f"{name} describes the cases, and may not be the truth.")
    # A "churn_probability" is about churn, whatever else the file has.
    is_about_another = any(says(c.name, known.OUTCOME - {*subject(label.name)}) for c in outputs)
    if (others or is_about_another) and knows_nothing_of(label, outputs):
        cause = f"The predictions have nothing to do with {name}, so it may not be the truth."
        raise ask_for_truth(table, free, cause)
    rivals = [] if is_named_as_truth(label) else likeliest_truths(table, others)
    rivals = [
        c for c in rivals if c.variety <= _FEW_CLASSES and not says(c.name, known.WHICH_MODEL)
    ]
    if not any(len(rival.classes.keys) == 2 or not rival.is_numeric for rival in rivals):
        return []
    message = f"No column is named as the truth. These results take {name} for it; check that."
    answers = [Answer(f"Yes, it is {quote(label.name, 30)}", label=label.name)]
    return [Note("truth_assumed", message, warning=True, answers=tuple(answers))]


def check_join(table: Table, label: Column, outputs: Sequence[Column]) -> list[Note]:
    join = table.join
    if join is None or join.doubts is None or not knows_nothing_of(label, outputs):
        return []
    doubt = f"Matched {join.how}, the predictions have nothing to do with the true classes."
    if join.doubts:
        remedy = "The files may not line up. Name the id of each, or say that their order is right."
        raise InputError(f"{doubt} {remedy}", option="key", answers=join.doubts)
    remedy = "Check that both files list the same cases in the same way, or give them an id."
    confirm = () if join.keys else (Answer("Their order is right", by_order=True),)
    return [Note("join_doubted", f"{doubt} {remedy}", warning=True, answers=confirm)]
