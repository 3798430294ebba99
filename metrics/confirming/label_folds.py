"""Each label's threshold on cases that it was not tuned on."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

import numpy as np

from cutline.metrics.core.arrays import Bools
from cutline.metrics.core.threads import parallel_map
from cutline.metrics.decision.decision import Decision
from cutline.metrics.decision.goal import Goal
from cutline.metrics.errors import InputError
from cutline.metrics.intervals import SEED
from cutline.metrics.model import Model
from cutline.metrics.multilabel.model import LabelModel
from cutline.metrics.multilabel.tagging import Tagging
from cutline.metrics.uncertainty.folds import random_folds

FOLDS = 5


def out_of_sample(
    model: LabelModel, goal: Goal, tuned: Mapping[str, Model], kept: Mapping[str, float]
) -> Tagging:
    """Return each case's labels under thresholds that the other folds chose.

    The `tuned` models carry any costs. The other labels stay at the thresholds `kept`, as does one
    for which some folds cannot keep the limits.
    """
    truth = model.truth
    sample = replace(truth.sample, counts=None)
    fold = random_folds(sample, FOLDS, np.random.default_rng(SEED)).fold

    def flags(at: int) -> Bools:
        label = model.labels[at]
        whole = tuned.get(label, model.each[label])
        ranking, own = whole.ranking, fold[truth.has[at] | truth.lacks[at]]
        flagged = ranking.flags(whole.threshold_in_force(kept.get(label)))
        for number in np.unique(own) if label in tuned and np.ptp(own) else ():
            others = whole.among(np.flatnonzero(own != number))
            with suppress(InputError):
                rule = Decision(others, goal.for_share(others.ranking.total / ranking.total)).rule
                scores = ranking.flipped(ranking.scores[own == number])
                flagged[own == number] = rule.reaches(scores, rule.threshold)
        return flagged

    labels = range(len(model.labels))
    return model.tagging_of(parallel_map(flags, labels, truth.has.size, "Labels, out of sample"))
