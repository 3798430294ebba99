"""Which labels each case has, and so which labels an average covers."""

from dataclasses import dataclass

import numpy as np

from cutline.metrics.confusion import Confusion
from cutline.metrics.core.arrays import Bools, Floats, divide
from cutline.metrics.core.cache import cached_property
from cutline.metrics.core.sample import Sample, amounts_of
from cutline.metrics.core.selection import SELECTIVE

from .catalogue import HAMMING_LOSS, RATES
from .resampling import Resamples

MOST_LABELS = 1000


@dataclass(frozen=True, eq=False)
class Truth:
    """`has` and `lacks` have a row for each label. Where neither holds, the truth is not known.

    A label whose blanks depend on its scores is not judged, and is in no average. The `sample`
    gives the cases' counts, weights and groups.
    """

    labels: tuple[str, ...]
    has: Bools
    lacks: Bools
    is_judged: Bools
    sample: Sample

    def named(self, which: Bools) -> list[str]:
        return [self.labels[at] for at in np.flatnonzero(which)]

    @property
    def why_none(self) -> str:
        return "" if self.is_judged.any() else SELECTIVE

    @cached_property
    def is_covered(self) -> Bools:
        """The labels in a macro or weighted average: those that have a positive."""
        return np.asarray(self.is_judged & self.has.any(axis=1))

    @cached_property
    def is_labelled(self) -> Bools:
        """The cases of which any label is known."""
        return np.asarray((self.has | self.lacks)[self.is_judged].any(axis=0))

    @cached_property
    def resamples(self) -> Resamples:
        return Resamples.of(self.sample)

    @cached_property
    def class_sizes(self) -> tuple[Floats, Floats]:
        """Each label's positives and negatives: first in the sample, then in each resample."""
        bundled = ([*map(self.resamples.in_bundles, side)] for side in (self.has, self.lacks))
        positives, negatives = map(self.resamples.totals, bundled)
        return positives, negatives

    @cached_property
    def cases_per_amount(self) -> float:
        """What turns weighted counts into Kish's effective ones."""
        amounts = self.sample.amounts
        return float(amounts.sum() / (amounts @ amounts_of(len(amounts), self.sample.weights)))

    def shares(self, positives: Floats) -> dict[str, Floats]:
        """Return each covered label's part in each kind of mean. The last axis runs over labels."""
        sizes = positives[..., self.is_covered]
        kinds = {"macro": np.ones_like(sizes), "weighted": sizes}
        return {kind: divide(own, own.sum(axis=-1, keepdims=True)) for kind, own in kinds.items()}

    def averages(self, counts: Confusion[Floats]) -> dict[str, Floats]:
        """Return the averages that follow from the counts, for each of their rows."""
        pooled = Confusion(*(cell[:, self.is_judged].sum(axis=1) for cell in vars(counts).values()))
        found = {HAMMING_LOSS.key: divide(pooled.fp + pooled.fn, pooled.total)}
        undefined = 0.0 if self.is_covered.any() else np.nan
        for metric in RATES:
            own = metric.of(counts)[:, self.is_covered]
            for kind, shares in self.shares(counts.positives).items():
                found[f"{kind}_{metric.key}"] = (own * shares).sum(axis=1).clip(0, 1) + undefined
            found[f"micro_{metric.key}"] = metric.of(pooled) + undefined
        return found
