"""One model of several labels: each label's own result, and their averages."""

from collections.abc import Mapping
from statistics import fmean

import pandas as pd

from cutline.metrics.confusion import Confusion
from cutline.metrics.core.arrays import Ints
from cutline.metrics.core.cache import cached_property
from cutline.metrics.decision.wording import EACH_LABEL_AT_ITS_OWN
from cutline.metrics.errors import InputError, Note, quote
from cutline.metrics.metric import Estimates
from cutline.metrics.multilabel.model import LabelModel, measure
from cutline.metrics.multilabel.sweep import Sweep, middle
from cutline.metrics.multilabel.tagging import Tagging

from . import label_notes
from .label_rows import LabelRows
from .model_result import BinaryResult, ModelResult
from .parameters import Parameters
from .spec import Spec


class LabelResult(ModelResult):
    """Several labels together. The slider stands at the middle one of their thresholds.

    So `rule`, `rows` and `observed` are that label's.
    """

    def __init__(
        self,
        labels: LabelRows,
        each: Mapping[str, BinaryResult],
        spec: Spec,
        parameters: Parameters,
    ) -> None:
        self.labels, self.each = labels, each
        self.cuts = {label: result.rule.threshold for label, result in each.items()}
        self.in_order = tuple(self.cuts.values())
        self._middle = list(each.values())[middle(labels.model, self.in_order)]
        super().__init__(self._middle.rows, spec, parameters)
        self.rule = self._middle.rule

    @property
    def model(self) -> LabelModel:
        return self.labels.model

    @property
    def standing(self) -> float:
        return fmean(own.standing for own in self.each.values())

    @property
    def has_one_threshold(self) -> bool:
        return len({*self.in_order}) == 1

    @property
    def at_cuts(self) -> str:
        return super().at_cuts if self.has_one_threshold else EACH_LABEL_AT_ITS_OWN

    @property
    def tagging(self) -> Tagging:
        return self.model.tagging(self.model.thresholds_in_force(self.cuts))

    @property
    def sweep(self) -> Sweep:
        return self.labels.sweep(self.in_order, self.threshold)

    @cached_property
    def metrics(self) -> Estimates:
        return self.model.metrics(self.cuts)

    @property
    def estimates(self) -> Estimates:
        return self.metrics

    @cached_property
    def by_label(self) -> dict[str, Estimates]:
        """Each label's main metrics, the weakest first. Those without an F1 come last."""
        found = {label: measure(each.observed, each.threshold) for label, each in self.each.items()}
        f1 = {label: 2 if (own := e["f1"].value) is None else own for label, e in found.items()}
        return {label: found[label] for label in sorted(found, key=f1.__getitem__)}

    @property
    def counts(self) -> Confusion[float]:
        """The counts of all the labels, summed."""
        each = [vars(own.counts).values() for own in self.each.values()]
        return Confusion(*map(sum, zip(*each, strict=True)))

    @property
    def matrix(self) -> pd.DataFrame:
        names = ["has the label", "lacks it"]
        return pd.DataFrame(self.counts.to_frame().to_numpy(), names, names)

    def rows_behind(self, cell: object, predicted: object = None) -> Ints:
        example = quote(self.model.labels[0])
        raise InputError(
            f"A cell belongs to one label. Open one, such as {example}.", option="positive"
        )

    @cached_property
    def searches(self) -> dict[str, float | InputError]:
        """Each label's best threshold for the goal, or why it has none."""
        return {label: best_cut(each) for label, each in self.each.items()}

    @property
    def recommended(self) -> dict[str, float]:
        return {k: at for k, at in self.searches.items() if not isinstance(at, InputError)}

    @cached_property
    def tuned(self) -> dict[str, BinaryResult]:
        """The labels whose threshold is the best for an aim."""
        return {label: each for label, each in self.each.items() if each.decision is not None}

    @property
    def untunable(self) -> dict[str, InputError]:
        """The labels that have no best threshold, where the others are at theirs."""
        found = self.searches.items() if self.tuned else ()
        return {label: why for label, why in found if isinstance(why, InputError)}

    @property
    def out_of_sample(self) -> Tagging | None:
        """The labels under cross-validated thresholds, if those were tuned on these very cases."""
        if not self.tuned or self._middle.tuned is not None or self._middle.chosen_elsewhere:
            return None
        tuned = tuple((label, each.model) for label, each in self.tuned.items())
        kept = tuple((label, at) for label, at in self.cuts.items() if label not in self.tuned)
        return self.labels.out_of_sample(self.parameters.goal, tuned, kept)

    @property
    def ranking_notes(self) -> list[Note]:
        return label_notes.on_rankings(self.model, self.cuts)

    @property
    def threshold_notes(self) -> list[Note]:
        differing = [label for label, each in self.each.items() if each.threshold_notes]
        return label_notes.on_own_predictions(self.name, differing)

    @property
    def notes(self) -> list[Note]:
        unmet = label_notes.on_untunable(self.name, self.untunable)
        return [*self.ranking_notes, *self.threshold_notes, *unmet]


def best_cut(result: BinaryResult) -> float | InputError:
    try:
        return result.recommendation.rule.threshold
    except InputError as error:
        return error.with_traceback(None)
