"""`evaluate`: from labels and scores in memory to a Model."""

from numpy.typing import ArrayLike

from .core.inputs import as_amounts, as_classes, as_groups, as_numbers
from .core.labels import choose_positive
from .core.sample import Sample
from .model import Model
from .ranking import Ranking


def evaluate(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    positive: object = None,
    counts: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    name: str = "model",
    low_is_positive: bool = False,
    groups: ArrayLike | None = None,
) -> Model:
    """Judge a classifier from true labels and scores, paired by position.

    Higher scores point to the `positive` class, which defaults to the conventional one
    (1, True, "yes"), else the rarer. `counts` make a row stand for that many identical
    cases; `weights` are sampling weights. Missing values raise InputError. With
    `low_is_positive`, a case is flagged when its score is at most the threshold. Rows with
    the same value in `groups`, such as one patient's, are not taken as independent.

    >>> model = evaluate([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    >>> model.roc_auc.value
    0.75
    >>> model.at(0.35)
    Confusion(tp=2, fp=1, fn=0, tn=1)
    """
    classes = as_classes(y_true, "y_true")
    scores = as_numbers(y_score, "y_score", len(classes.codes))
    kept, repeats, sampling = as_amounts(counts, weights, len(scores))
    together = as_groups(groups, len(scores))
    if not isinstance(kept, slice):
        classes, scores = classes.among(kept), scores[kept]
    key, _ = choose_positive(classes.counting(repeats), positive)
    together = None if together is None else together[kept]
    sample = Sample(classes.rows_of(key), repeats, sampling, groups=together)
    return Model(
        Ranking.of(sample, scores, low_is_positive=low_is_positive),
        name=name,
        positive=classes.name_of(key),
        negative=classes.name_of_rest(key),
    )
