"""A model of several labels with its rows."""

from collections.abc import Mapping

import numpy as np

from cutline.metrics.axis import Axis
from cutline.metrics.confirming.label_folds import out_of_sample
from cutline.metrics.core.arrays import Floats, evenly_spaced
from cutline.metrics.core.cache import cached, cached_property
from cutline.metrics.core.sample import Sample
from cutline.metrics.decision.goal import Goal
from cutline.metrics.model import Model
from cutline.metrics.multilabel.model import LabelModel
from cutline.metrics.multilabel.sweep import Sweep
from cutline.metrics.multilabel.tagging import Tagging
from cutline.metrics.ranking import Ranking
from cutline.readers import LabelPredictions

from .model_rows import BinaryRows

_STOPS, _POOLED = 100, 200


class LabelRows:
    """A model with the rows of `each` label, and whatever is costly to work out twice."""

    def __init__(self, data: LabelPredictions, name: str, each: Mapping[str, BinaryRows]) -> None:
        self.predictions, self.name, self.each = data, name, each

    @cached_property
    def model(self) -> LabelModel:
        data, each = self.predictions, {label: rows.model for label, rows in self.each.items()}
        every = np.ones(len(data.positions), bool)
        sample = Sample(every, data.counts, data.weights, groups=data.groups)
        return LabelModel(each, list(data.known.values()), sample, self.name)

    @cached_property
    def axis(self) -> Axis:
        """The slider's scale, from each label's ends and some scores between them."""
        rankings = [model.ranking for model in self.model.each.values()]
        sides = [side.scores for each in rankings for side in (each.positives, each.negatives)]
        some = [side[evenly_spaced(len(side), _POOLED)] for side in sides]
        truth = np.repeat(np.arange(len(some)) % 2 == 0, [*map(len, some)])
        is_low = rankings[0].low_is_positive
        return Axis.for_scores(Ranking(Sample(truth), np.concatenate(some), low_is_positive=is_low))

    @cached
    def sweep(self, cuts: tuple[float, ...], at: float) -> Sweep:
        """Return the counts as the thresholds move together. The slider now stands `at` a stop."""
        stops: Floats = np.array([at])
        if self.model.has_scores:
            stops = self.axis.round_scores(_STOPS)
            if len({*cuts}) > 1 and all(rows.is_probability for rows in self.each.values()):
                # At either end all thresholds would be one, and stay so.
                stops = stops[(stops > 0) & (stops < 1)]
            stops = self.axis.along(stops, [at])
        return Sweep.of(self.model, cuts, stops)

    @cached
    def out_of_sample(
        self, goal: Goal, tuned: tuple[tuple[str, Model], ...], kept: tuple[tuple[str, float], ...]
    ) -> Tagging:
        return out_of_sample(self.model, goal, dict(tuned), dict(kept))
