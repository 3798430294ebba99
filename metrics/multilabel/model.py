"""One model of several labels, each result computed on first use."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from cutline.metrics.core.arrays import Bools, Floats
from cutline.metrics.core.cache import cached, cached_property
from cutline.metrics.core.display import Displayed
from cutline.metrics.core.sample import Sample
from cutline.metrics.errors import InputError, quote, quote_all
from cutline.metrics.intervals import Estimate
from cutline.metrics.metric import Area, Estimates
from cutline.metrics.model import Model

from .catalogue import AREAS, LABEL_CATALOGUE, RATES
from .resampling import estimate_from, reach_of_mean
from .tagging import Tagging
from .truth import Truth

Thresholds = float | Mapping[str, float] | None


class LabelModel(Displayed):
    """A model that may give a case several labels. `evaluate_labels` makes one.

    `each` has the binary model of each label, on the cases where that label is `known`. A method's
    `thresholds` are one for all the labels, or some by label; the others keep their default.
    """

    def __init__(
        self, each: Mapping[str, Model], known: Sequence[Bools], sample: Sample, name: str
    ) -> None:
        self.each, self.name, self.labels = dict(each), name, tuple(each)
        self._known = np.array(known)
        has = self._spread([model.ranking.truth for model in each.values()])
        is_judged = np.array([model.defined_at is None for model in each.values()])
        self.truth = Truth(self.labels, has, self._known & ~has, is_judged, sample)
        self.has_scores = all(model.has_scores for model in each.values())

    def __repr__(self) -> str:
        cases = self.truth.sample.cases
        return f"<LabelModel {self.name!r}: {cases:,} cases, {len(self.labels):,} labels>"

    def _caption(self) -> str:
        cases = f"{self.truth.sample.cases:,} cases with the labels {quote_all(self.labels, 12)}"
        return f"{quote(self.name)} on {cases}. Low and high are the 95% interval."

    def _spread(self, values: Sequence[Bools]) -> Bools:
        """Return each label's values in a row over all the cases."""
        spread = np.zeros(self._known.shape, bool)
        spread[self._known] = np.concatenate(values)
        return spread

    def label(self, name: object) -> Model:
        """Return the binary model of one label."""
        if str(name) not in self.each:
            choices = quote_all(self.labels, 12)
            raise InputError(f"There is no label {quote(name)}. Choose from {choices}.")
        return self.each[str(name)]

    def thresholds_in_force(self, thresholds: Thresholds = None) -> tuple[float, ...]:
        """Return each label's threshold, as the other methods take these."""
        own = (
            thresholds if isinstance(thresholds, Mapping) else dict.fromkeys(self.each, thresholds)
        )
        given = {id(self.label(name)): at for name, at in own.items()}
        return tuple(each.threshold_in_force(given.get(id(each))) for each in self.each.values())

    @cached
    def tagging(self, cuts: tuple[float, ...]) -> Tagging:
        """Return what the model does at a threshold for each label."""
        pairs = zip(self.each.values(), cuts, strict=True)
        return self.tagging_of([model.ranking.flags(at) for model, at in pairs])

    def tagging_of(self, flags: Sequence[Bools]) -> Tagging:
        """Return the same for any flags, of each label's own cases."""
        return Tagging(self.truth, self._spread(flags))

    def metrics(self, thresholds: Thresholds = None) -> Estimates:
        """Return the averages. Their intervals resample whole cases."""
        found = self.tagging(self.thresholds_in_force(thresholds)).metrics | self.areas
        return Estimates({metric: found[key] for key, metric in LABEL_CATALOGUE.items()})

    def to_frame(self) -> pd.DataFrame:
        """Return `metrics` as a table: one row for each metric."""
        return self.metrics().to_frame()

    def table(self, thresholds: Thresholds = None) -> pd.DataFrame:
        """Return each label's positives, threshold, precision, recall, F1 and both areas."""
        rows = [
            {"support": model.ranking.positives.total, "threshold": at}
            | {key: each.value for key, each in measure(model, at).items()}
            for model, at in zip(
                self.each.values(), self.thresholds_in_force(thresholds), strict=True
            )
        ]
        return pd.DataFrame(rows, pd.Index(self.labels, name="label"), dtype=float)

    @cached_property
    def ranked(self) -> list[str]:
        """The labels that have areas, which their means cover."""
        return [name for name, model in self.each.items() if model.roc_auc.value is not None]

    @cached
    def shifts(self, area: Area) -> Floats:
        """Return how the area of each `ranked` label moves in each resample, to first order.

        The first row is the sum of the cases' influence, which is minus the jackknife's bias.
        """
        resamples, bundled = self.truth.resamples, []
        for model, known in zip(self.each.values(), self._known, strict=True):
            if (value := model.metric(area).value) is not None and model.roc_auc.value is not None:
                effects = np.zeros(len(known))
                effects[known] = area.influence(model.ranking, value)
                bundled.append(resamples.in_bundles(effects))
        return resamples.totals(bundled)

    @cached_property
    def areas(self) -> dict[str, Estimate]:
        """The mean of each area over the labels that have one."""
        if not self.ranked:
            why = next(iter(self.each.values())).roc_auc.reason
            return {f"macro_{area.key}": Estimate(None, reason=why) for area in AREAS}
        found, shares = {}, np.full(len(self.ranked), 1 / len(self.ranked))
        for area in AREAS:
            parts = [self.each[name].metric(area) for name in self.ranked]
            shifts, value = self.shifts(area) @ shares, np.mean([each.value or 0 for each in parts])
            reach = reach_of_mean(parts, shares)
            found[f"macro_{area.key}"] = estimate_from(
                value + (shifts - shifts[0]), reach, -float(shifts[0])
            )
        return found


def measure(model: Model, threshold: float | None) -> Estimates:
    """Return a label's main metrics. With no positives, it has no F1 to judge it by."""
    found = model.metrics(threshold, (*RATES[1:], RATES[0], *AREAS)).by_metric
    if not model.ranking.positives.total:
        found[RATES[0]] = found[RATES[2]]
    return Estimates(found)


def usual_threshold(scores: Sequence[Floats]) -> float | None:
    """Return 0 for the labels of a model that gives logits, 50 for percentages, and else None."""
    known = [own[np.isfinite(own)] for own in scores]
    if any(own.min(initial=0) < 0 for own in known):
        return 0.0 if any(own.max(initial=0) > 0 for own in known) else None
    return 50.0 if 50 < max(own.max(initial=0) for own in known) <= 100 else None
