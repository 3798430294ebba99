"""Today's rule, from a column that says yes or no for each case."""

import numpy as np

from cutline.metrics.core.arrays import Bools
from cutline.metrics.core.labels import class_key, polarity, same_class
from cutline.metrics.errors import InputError, Note, quote, quote_all

from .cases import Predictions

# As `cutline apply` writes them, so that its last output can serve.
_DECISIONS = {"flag": True, "pass": False}


def read_baseline(data: Predictions, name: str) -> tuple[Bools, Note]:
    """Return the rows that the rule acts on, and how that was read.

    A column in the file's own classes is read as their prediction. Blanks mean no only where
    nothing else does.
    """
    column = data.table.find(name, "baseline")
    values, classes = column.classes, [class_key(each) for each in data.classes]
    as_classes = [same_class(key, classes) for key in values.keys]
    meanings = (
        [key == class_key(data.positive) for key in as_classes]
        if all(as_classes)
        else [_DECISIONS.get(key, polarity(key)) for key in values.keys]
    )
    codes = values.codes[data.positions]
    blank = None if False in meanings or not meanings else False
    acts = np.array([*meanings, blank], float)[codes]
    if np.isnan(acts).any():
        at = int(data.positions[np.isnan(acts).argmax()])
        found = quote(column.text(at)) if column.text(at) else "nothing"
        raise InputError(
            f"As today's rule, {quote(column.name)} must say yes or no in every row, but has "
            f"{found} in row {data.table.row_numbers[at]}. Use yes and no, 1 and 0 or the "
            "classes' names, or give a threshold.",
            option="baseline",
        )
    yes = [each for each, meaning in zip(values.names, meanings, strict=True) if meaning]
    where = f"where {quote(column.name)} is {quote_all(yes, 3)}" if yes else "on no case"
    blanks = " A blank there means no." if (codes < 0).any() else ""
    return acts == 1, Note("baseline_read", f"Today's rule acts {where}.{blanks}")
