"""A model that does clearly worse than chance, and so probably points the other way."""

from statistics import NormalDist

import numpy as np
import pandas as pd

from cutline.metrics.core.sample import amounts_of
from cutline.metrics.errors import Answer, InputError, quote

from .cases import LabelPredictions, Predictions
from .outputs import Output

# The share of files of models that know nothing which are asked about.
_LUCK = 0.005
_MOST_OF_A_CLASS, _MOST_LABELS = 5000, 20


def check_direction(data: Predictions) -> None:
    """Ask about a model that is clearly worse than chance.

    Nothing is asked if the direction was given, or each of many classes has its own column.
    """
    roles, positive = data.roles, quote(data.positive, 30)
    is_given = roles.low_is_positive is not None or data.table.matrix_rows is not None
    if is_given or (len(data.classes) > 2 and len(roles.scores or ()) != 1):
        return
    limit = NormalDist().inv_cdf(_LUCK / len(data.outputs))
    if not (backwards := [each for each in data.outputs if _mann_whitney_z(data, each) < limit]):
        return
    first, answers = backwards[0], []
    if len(backwards) < len(data.outputs):
        role = "scores" if first.has_scores else "predictions"
        turned = {name for each in backwards for name in each.formula.columns or [each.name]}
        if kept := tuple(name for name in getattr(roles, role) if name not in turned):
            answers.append(Answer(f"Leave {quote(first.name)} out", **{role: kept}))
        if kept and first.has_scores:
            own = tuple(name for name in roles.scores or () if name in turned)
            text = f"Judge it alone, with low scores for {positive}"
            answers.append(Answer(text, scores=own, low_is_positive=True))
    elif not first.has_scores:
        pairs = (data.positive, data.negative), (data.negative, data.positive)
        answers.append(Answer("The predicted classes are swapped", map_prediction=pairs))
    else:
        answers.append(Answer(f"Low scores mean {positive}", low_is_positive=True))
        if first.formula.kind == "score" and len(data.classes) == 2:
            text = f"{quote(data.negative, 30)} is the positive class"
            answers.append(Answer(text, positive=data.negative, scores_for=data.negative))
    raise InputError(
        f"{quote(first.name)} does clearly worse than chance with {positive} as the positive "
        "class. Is it reversed?",
        option="low_is_positive",
        answers=[*answers, Answer("No, use it as it is", low_is_positive=False)],
    )


def check_direction_of_labels(data: LabelPredictions) -> None:
    """Ask the same about the first model's scores, over its labels together."""
    if data.roles.low_is_positive is not None or not data.roles.scores:
        return
    labels = map(data.of_label, list(data.known)[:_MOST_LABELS])
    found = [_mann_whitney_z(each, each.outputs[0]) for each in labels]
    # Labels go together, so their mean varies about as much as one does.
    if np.median(found) < 0 and np.mean(found) < NormalDist().inv_cdf(_LUCK):
        raise InputError(
            f"{quote(data.outputs[0].name)} does clearly worse than chance. Is it reversed?",
            option="low_is_positive",
            answers=[
                Answer("Low scores mean that a case has the label", low_is_positive=True),
                Answer("No, use it as it is", low_is_positive=False),
            ],
        )


def _mann_whitney_z(data: Predictions, output: Output) -> float:
    """Return Mann and Whitney's z, from enough rows of each class that no model need be sorted."""
    sides = [np.flatnonzero(side) for side in (data.truth, ~data.truth)]
    rows = np.concatenate([side[:: len(side) // _MOST_OF_A_CLASS + 1] for side in sides])
    cases = amounts_of(len(rows), None if data.counts is None else data.counts[rows])
    place = pd.factorize(output.scores[rows], sort=True)[0]
    tied, own = (np.bincount(place, each) for each in (cases, cases * data.truth[rows]))
    total, positives = tied.sum(), own.sum()
    ranks = tied.cumsum() - tied / 2 - total / 2
    variance = positives * (total - positives) * (tied @ ranks**2) / max(total * (total - 1), 1)
    return float(own @ ranks / variance**0.5) if variance else 0.0
