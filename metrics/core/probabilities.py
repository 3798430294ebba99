"""A model's scores for each class, made into probabilities."""

import numpy as np
import scipy

from cutline.metrics.errors import Note, counted

from .arrays import Bools, Floats

# Rounding each of the scores to two decimals can move their sum this far, for each class.
_ROUNDING = 0.005


def as_probabilities(scores: Floats) -> tuple[Floats, list[Note]]:
    """Convert `scores`, a row for each class, to probabilities. A case missing one stays NaN."""
    whole = np.isfinite(scores).all(axis=0)
    usable = scores if whole.all() else scores[:, whole]
    if usable.size == 0:
        return scores, []
    totals, notes = usable.sum(axis=0), []
    if (
        usable.min() >= 0
        and np.median(np.abs(totals - 100)) < 1 + len(scores) / 2
        and usable.max() > 1
    ):
        scores = (scores / 100).clip(max=1)
        notes.append(Note("numbers_converted", "Read the classes' scores as percentages."))
    elif usable.min() < 0 or usable.max() > 1:
        message = (
            "The classes' scores are not probabilities, so they were read as logits (softmax)."
        )
        converted = np.full(scores.shape, np.nan)
        converted[:, whole] = scipy.special.softmax(usable, axis=0)
        return converted, [Note("logits_converted", message)]
    if (off := not_adding_up(scores)).any():
        message = f"In {counted(int(off.sum()), 'row')} the classes' scores do not add up to 1."
        notes.append(Note("rows_not_normalised", message, warning=True))
    return scores, notes


def not_adding_up(scores: Floats) -> Bools:
    """Return the cases whose scores miss 1 by more than rounding would explain."""
    return np.asarray(np.abs(scores.sum(axis=0) - 1) > min(_ROUNDING * len(scores), 0.05) + 1e-9)
