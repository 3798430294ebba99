"""Paired differences between models of several labels: in their averages, and label by label."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from cutline.metrics.catalogue import F1, ROC_AUC
from cutline.metrics.core.arrays import Floats
from cutline.metrics.difference import Difference, adjusted, check_number, with_test
from cutline.metrics.errors import InputError
from cutline.metrics.metric import Metric
from cutline.metrics.multilabel.catalogue import AREAS, FOLLOWED, LABEL_CATALOGUE
from cutline.metrics.multilabel.model import LabelModel, Thresholds

_FEWEST_POSITIVES = 10


def compare_labels(
    models: Sequence[LabelModel], thresholds: Sequence[Thresholds] | None = None
) -> list[Difference]:
    """Compare each pair on the same resamples. Each label is compared by ROC AUC, or else by F1."""
    check_number(models)
    truth = models[0].truth
    for other in (model.truth for model in models[1:]):
        is_same = np.array_equal([other.has, other.lacks], [truth.has, truth.lacks])
        if part := truth.sample.differs_in(other.sample) if is_same else "labels":
            raise InputError(f"The models' {part} differ. Give the same rows in the same order.")
    cuts = zip(models, thresholds or [None] * len(models), strict=True)
    taggings = [model.tagging(model.thresholds_in_force(own)) for model, own in cuts]
    averages = [dict(each.draws) for each in taggings]
    labels = [dict(zip(truth.labels, F1.of(each.counts).T, strict=True)) for each in taggings]
    has_areas = all(model.ranked for model in models)
    for at, model in enumerate(models if has_areas else ()):
        for area in AREAS:
            values = np.array([model.each[name].metric(area).value for name in model.ranked], float)
            drawn = values + (model.shifts(area) - model.shifts(area)[0])
            averages[at][f"macro_{area.key}"] = drawn.mean(axis=1)
            if area is ROC_AUC:
                labels[at] = dict(zip(model.ranked, drawn.T, strict=True))

    positives = dict(zip(truth.labels, truth.has @ _cases(models[0]), strict=True))
    pairs = list(combinations(range(len(models)), 2))

    def test(a: int, b: int, metric: Metric, gaps: Floats, cases: float) -> Difference:
        names = models[a].name, models[b].name
        found = Difference(metric.key, a=names[0], b=names[1], kind=metric)
        if not np.array_equal(models[a].truth.is_judged, models[b].truth.is_judged):
            return replace(found, reason="the two cannot be judged on the same labels")
        if np.isnan(gaps[0]):
            return replace(found, reason="it is undefined for one of them")
        if cases < _FEWEST_POSITIVES:
            return replace(found, difference=float(gaps[0]))
        # The error is itself estimated from few cases, so it gets the spread of Student's t.
        se = float(np.nanstd(gaps[1:]) * np.sqrt(1 + 4 / (cases - 3)))
        return with_test(*names, metric, float(gaps[0]), se)

    areas = [LABEL_CATALOGUE[f"macro_{area.key}"] for area in AREAS if has_areas]
    typical = float(np.median([n for n in positives.values() if n] or [0]))
    enough = max(typical, _FEWEST_POSITIVES) if sum(positives.values()) >= 20 else typical
    found = []
    for metric in (*areas, *FOLLOWED):
        own = [each[metric.key] for each in averages]
        found += adjusted([test(a, b, metric, own[a] - own[b], enough) for a, b in pairs])
    kind = ROC_AUC if has_areas else F1
    return found + adjusted(
        [
            replace(test(a, b, kind, own - labels[b][name], positives[name]), of_class=name)
            for a, b in pairs
            for name, own in labels[a].items()
            if name in labels[b] and positives[name]
        ]
    )


def _cases(model: LabelModel) -> Floats:
    """Return how many independent cases each row is worth."""
    sample = model.truth.sample
    together = 1 if sample.groups is None else len(sample) / len(np.unique(sample.groups))
    return sample.amounts * model.truth.cases_per_amount / together
