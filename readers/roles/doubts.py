"""Guesses about roles, tested: if they are right, the models know something of the truth."""

from collections.abc import Sequence

from cutline.metrics.errors import Answer, InputError, Note, quote, quote_all

from .. import vocabulary as known
from ..column import Column
from ..table import Table
from ..vocabulary import says, subject
from .evidence import decides, go_together, knows_nothing_of, shares_classes
from .infer_truth import (
    ask_for_truth,
    is_attribute,
    is_named_as_truth,
    is_spoken_of,
    likeliest_truths,
)

_FEW_CLASSES, _ENOUGH = 20, 30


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
    is_unrelated = knows_nothing_of(label, outputs)
    if is_unrelated and (others or is_about_another):
        cause = f"The predictions have nothing to do with {name}, so it may not be the truth."
        raise ask_for_truth(table, free, cause)
    if is_named_as_truth(label):
        return []
    rivals = [c for c in likeliest_truths(table, others) if c.variety <= _FEW_CLASSES]
    rivals = [column for column in rivals if not says(column.name, known.WHICH_MODEL)]
    if is_unrelated:
        why = ", though the predictions have nothing to do with it"
    elif len(table) >= _ENOUGH and any(c.is_numeric and decides(c, label) for c in outputs[:5]):
        why = ", though a threshold gives it exactly, as it would the model's own decision"
    elif any(len(rival.classes.keys) == 2 or not rival.is_numeric for rival in rivals):
        why = ""
    else:
        return []
    message = f"No column is named as the truth. These results take {name} for it{why}; check that."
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


def check_scores(label: Column, scores: Sequence[Column]) -> list[Note]:
    """For scores that were inferred. The measurement behind the truth is no model of it."""
    if len(label.cells) < _ENOUGH or len(label.classes.keys) != 2 or len(scores) < 2:
        return []
    exact = [c for c in scores if not c.is_probability and decides(c, label)]
    if not 0 < len(exact) < len(scores):
        return []
    message = (
        f"A threshold on {quote(exact[0].name)} gives the truth exactly. It may be the measurement "
        "that the truth was made from, and not a model."
    )
    rest = tuple(column.name for column in scores if column not in exact)
    return [Note("score_doubted", message, warning=True, answers=(Answer("Drop it", scores=rest),))]


def unused_notes(label: Column, free: Sequence[Column], judged: Sequence[Column]) -> list[Note]:
    """`judged` are the inferred predicted classes, if they are all that is judged."""
    notes = []
    if numbers := [c for c in free if says(c.name, known.SCORE | known.AMOUNT) and c.is_numeric]:
        names = quote_all((column.name for column in numbers), 10)
        message = f"Not used: {names}. Give it a role if it holds scores, counts or weights."
        notes.append(Note("columns_unused", message))
    alike = [c for c in free if judged and c.holds_classes and shares_classes(label, c)]
    if like := [c.name for c in alike if not c.is_identifier and go_together(label, c)]:
        message = f"Not judged, though they could be predicted classes: {quote_all(like, 10)}."
        every = Answer("Judge them too", predictions=(*(c.name for c in judged), *like))
        notes.append(Note("columns_unused", message, answers=(every,)))
    return notes
