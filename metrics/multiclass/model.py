"""One multiclass model's results, each computed on first use."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from cutline.metrics import intervals, losses
from cutline.metrics.catalogue import AVERAGE_PRECISION, ECE, F1, PRECISION, RECALL, ROC_AUC
from cutline.metrics.confusion import Confusion
from cutline.metrics.core.arrays import Bools, Floats, Ints, divide
from cutline.metrics.core.cache import cached_property
from cutline.metrics.core.display import Displayed
from cutline.metrics.core.labels import class_key
from cutline.metrics.core.probabilities import not_adding_up
from cutline.metrics.core.sample import Sample
from cutline.metrics.errors import InputError, quote, quote_all
from cutline.metrics.intervals import NO_INTERVAL, Estimate, Interval
from cutline.metrics.metric import NO_SCORES, Estimates
from cutline.metrics.model import Model
from cutline.metrics.ranking import Ranking
from cutline.metrics.ranking.influence import on_roc_auc

from .catalogue import CLASS_CATALOGUE, TOP_K
from .margins import Margins, resample, resample_bundles

ONLY_CONFIDENCE = "there is a score for the predicted class only"
NO_ROWS = "the class has no cases"
ONE_CLASS = "all the cases are of one class"

# Scores that miss 1 in more of the rows than this are no probabilities.
_FEW_ROWS = 0.01


class ClassModel(Displayed):
    """A multiclass model. `truth`, `predicted` and the rows of `probabilities` index `classes`."""

    def __init__(
        self,
        classes: Sequence[str],
        truth: Ints,
        predicted: Ints,
        *,
        probabilities: Floats | None = None,
        confidence: Floats | None = None,
        counts: Floats | None = None,
        weights: Floats | None = None,
        name: str = "model",
        groups: Ints | None = None,
    ) -> None:
        self.name, self.classes = name, tuple(classes)
        self.truth, self.predicted, self.probabilities = truth, predicted, probabilities
        if confidence is None and probabilities is not None:
            confidence = probabilities[predicted, np.arange(len(truth))]
        self._confidence = confidence
        self._sample = Sample(truth == predicted, counts, weights, groups=groups)
        self._needs_resamples = weights is not None or groups is not None
        self._against_rest: dict[int, Model] = {}

    def __repr__(self) -> str:
        return (
            f"<ClassModel {self.name!r}: {self._sample.cases:,} cases, {len(self.classes)} classes>"
        )

    def to_frame(self) -> pd.DataFrame:
        """Return `metrics` as a table: one row for each metric."""
        return self.metrics().to_frame()

    def _caption(self) -> str:
        cases = f"{self._sample.cases:,} cases of the classes {quote_all(self.classes, 12)}"
        return f"{quote(self.name)} on {cases}. Low and high are the 95% interval."

    @cached_property
    def rightness(self) -> Model:
        """The binary model of being right, with the top class's confidence as its score."""
        is_right = self._sample.truth
        scores = np.ones(len(is_right)) if self._confidence is None else self._confidence
        return self._binary(is_right, scores, "right", "wrong", self._confidence is not None)

    def against_rest(self, name: object) -> Model:
        """Return the binary model of one class, named as in the labels, against all the others."""
        if not isinstance(name, str) or name not in self.classes:
            alike = [each for each in self.classes if class_key(each) == class_key(name)]
            if not alike:
                raise InputError(
                    f"There is no class {quote(name)}. Choose from {quote_all(self.classes)}."
                )
            name = alike[0]
        index = self.classes.index(name)
        if index not in self._against_rest:
            given = self.probabilities
            scores = (self.predicted == index) * 1.0 if given is None else given[index]
            model = self._binary(
                self.truth == index, scores, name, f"not {name}", given is not None
            )
            model.name = name
            self._against_rest[index] = model
        return self._against_rest[index]

    def _binary(self, truth: Bools, scores: Floats, yes: str, no: str, has_scores: bool) -> Model:
        ranking = Ranking(self._sample.with_truth(truth), scores)
        return Model(ranking, name=self.name, positive=yes, negative=no, has_scores=has_scores)

    def _tally(self, amounts: Floats) -> Floats:
        size = len(self.classes)
        cells = np.bincount(self.truth * size + self.predicted, amounts, size**2)
        return np.asarray(cells, float).reshape(size, size)

    @cached_property
    def matrix(self) -> pd.DataFrame:
        """The confusion matrix, with true classes in rows and predicted ones in columns."""
        cells = self._tally(self._sample.amounts)
        names = list(self.classes)
        return pd.DataFrame(cells if self._sample.weighted else cells.astype(int), names, names)

    @cached_property
    def _margins(self) -> Margins:
        return Margins.of(self.matrix.to_numpy(float))

    @cached_property
    def _resamples(self) -> Margins:
        uncertainty = self.rightness.uncertainty
        if (bundles := uncertainty.resampled_groups()) is not None:
            answers = self.truth, self.predicted, self._sample.amounts
            return resample_bundles(bundles[0], bundles[1], *answers, len(self.classes))
        return resample(*map(self._tally, uncertainty.mean_and_variance()))

    @property
    def absent(self) -> list[str]:
        """The classes that no case belongs to."""
        return [name for name, n in zip(self.classes, self._margins.actual, strict=True) if n == 0]

    @property
    def never_predicted(self) -> list[str]:
        """The classes that have cases, and are never the answer."""
        unused = (self._margins.predicted == 0) & (self._margins.actual > 0)
        return [self.classes[index] for index in np.flatnonzero(unused)]

    @cached_property
    def per_class(self) -> dict[str, dict[str, Estimate]]:
        """Each class's precision, recall and F1, and both areas of its scores."""
        counts = vars(self._margins.against_rest()).values()
        uncertainty = self.rightness.uncertainty
        drawn = self._resamples.against_rest() if self._needs_resamples else None
        table = {}
        for index, name in enumerate(self.classes):
            own = Confusion(*(float(cell[index]) for cell in counts))
            resamples = drawn and Confusion(*(cell[:, index] for cell in vars(drawn).values()))
            row = {
                metric.key: uncertainty.of_resamples(metric, own, resamples)
                for metric in (PRECISION, RECALL, F1)
            }
            if own.flagged == 0:
                row["precision"] = Estimate(None, reason="the class is never predicted")
            for area in (ROC_AUC, AVERAGE_PRECISION):
                row[area.key] = self._without_scores or self.against_rest(name).metric(area)
            if own.positives == 0:
                row |= {key: Estimate(None, reason=NO_ROWS) for key in row if key != "precision"}
            table[name] = row
        return table

    @property
    def _without_scores(self) -> Estimate | None:
        if self.probabilities is not None:
            return None
        return Estimate(None, reason=NO_SCORES if self._confidence is None else ONLY_CONFIDENCE)

    def metrics(self) -> Estimates:
        """Return every metric in CLASS_CATALOGUE, except a top-k that covers all the classes."""
        return Estimates({CLASS_CATALOGUE[key]: each for key, each in self._metrics.items()})

    @cached_property
    def _metrics(self) -> dict[str, Estimate]:
        found = self.matrix_metrics | {"ece": self.rightness.metric(ECE)}
        if self.probabilities is not None:
            found |= self._of_probabilities(self.probabilities) | self._areas()
            if not_adding_up(self.probabilities).mean() > _FEW_ROWS:
                why = Estimate(None, reason="the classes' scores do not add up to 1")
                found |= dict.fromkeys(("log_loss", "brier", "ece"), why)
        needless = {f"top_{k}_accuracy" for k in TOP_K if k >= len(self.classes)}
        missing = self._without_scores or Estimate(None, reason=ONE_CLASS)
        return {key: found.get(key, missing) for key in CLASS_CATALOGUE if key not in needless}

    @cached_property
    def matrix_metrics(self) -> dict[str, Estimate]:
        """The metrics that need no scores."""
        drawn, found = self._resamples.metrics(), {}
        # No resample gives errors to a class that has none, so each end reaches further.
        weights = divide(self._margins.actual, self._class_sizes, otherwise=0)
        unseen = self._margins.with_unseen_cases(weights).metrics()
        for key, values in self._margins.metrics().items():
            if np.isnan(value := float(values)):
                found[key] = Estimate(None, reason=self._why_undefined(key))
            else:
                found[key] = Estimate(value, *intervals.from_draws(drawn[key], value, unseen[key]))
        accuracy = float(self._margins.right.sum() / self._margins.actual.sum())
        resampled = intervals.from_draws(drawn["accuracy"], accuracy, unseen["accuracy"])
        ends = self.rightness.uncertainty.of_share(accuracy, resampled)
        same = ("accuracy", "weighted_recall", *(key for key in found if key.startswith("micro")))
        balanced = self._balanced_accuracy(found["macro_recall"].value, drawn["macro_recall"])
        found |= dict.fromkeys(("balanced_accuracy", "macro_recall"), balanced)
        return found | dict.fromkeys(same, Estimate(accuracy, *ends))

    @cached_property
    def _class_sizes(self) -> Floats:
        """The independent cases behind each class's recall."""
        recalls, drawn = (divide(m.right, m.actual) for m in (self._margins, self._resamples))
        return self.rightness.uncertainty.effective_trials_by_part(recalls, drawn, self.truth)

    def _balanced_accuracy(self, value: float | None, drawn: Floats) -> Estimate:
        """Return balanced accuracy with the score interval for a mean of shares."""
        present = self._margins.actual > 0
        recalls = divide(self._margins.right, self._margins.actual)[present].clip(max=1)
        low, high = intervals.for_mean_of_shares(recalls, self._class_sizes[present])
        if self._needs_resamples:
            # Only resamples see errors that are heavy, or that span the classes of one group.
            ends = intervals.from_draws(drawn, value or 0)
            low, high = min(low, ends[0] or low), max(high, ends[1] or high)
        return Estimate(value, low, high)

    def _why_undefined(self, key: str) -> str:
        if key.endswith("precision"):
            return f"some classes are never predicted: {quote_all(self.never_predicted, 5)}"
        one_answer = np.count_nonzero(self._margins.predicted) == 1
        return "the model always gives the same answer" if one_answer else ONE_CLASS

    def _of_probabilities(self, probabilities: Floats) -> dict[str, Estimate]:
        rows, uncertainty = self.rightness.ranking, self.rightness.uncertainty
        own = probabilities[self.truth, np.arange(len(self.truth))]
        squares = np.einsum("ij,ij->j", probabilities, probabilities) - own**2 + (1 - own) ** 2
        found = {
            "log_loss": losses.mean_loss(rows, losses.negative_log(own)),
            "brier": losses.mean_loss(rows, squares),
        }
        # Of tied classes the earlier ranks higher, as it does for the prediction itself.
        ahead = np.zeros(len(own), np.int16)
        for index, scores in enumerate(probabilities):
            ahead += (scores > own) | ((scores == own) & (index < self.truth))
        for k in TOP_K:
            value, se = uncertainty.mean_and_error((ahead < k).astype(float))
            ends = uncertainty.of_share(value, intervals.on_logit_scale(value, se))
            found[f"top_{k}_accuracy"] = Estimate(value, *ends)
        return found

    def _around_mean_auc(self, mean: float, se: float | None, present: Ints) -> Interval:
        """Return the interval of one AUC that is as precise, but no surer than any class allows."""
        cases = np.bincount(self.truth, self._sample.counts)[present]
        size = len(cases) ** 2 / float(np.sum(1 / cases))
        low, high = intervals.for_roc_auc(mean, se, size, size * (len(cases) - 1))
        if low is None or high is None:
            return NO_INTERVAL
        aucs = [self.against_rest(self.classes[index]).roc_auc for index in present]
        values, lows, highs = np.array([(a.value, a.low, a.high) for a in aucs], float).T
        fall, rise = (np.nanmax(gaps, initial=0) for gaps in (values - lows, highs - values))
        return min(low, mean - float(fall) / len(aucs)), max(high, mean + float(rise) / len(aucs))

    def _areas(self) -> dict[str, Estimate]:
        present, sizes = np.flatnonzero(self._margins.actual), self._margins.actual
        if len(present) < 2:
            return {}
        rows = self.rightness.ranking
        # Weighing each class equally turns an AUC against the rest into the mean over the pairs.
        as_equals = rows.sample.amounts / sizes[self.truth] / (len(present) - 1)
        against_rest, in_pairs, effects = [], [], np.zeros(len(self.truth))
        for index in present:
            model = self.against_rest(self.classes[index])
            auc, ranking = model.roc_auc.value or 0.0, model.ranking
            own = on_roc_auc(ranking, auc)
            against_rest.append(auc)
            in_pairs.append(auc + ranking.negatives.total * (own * ~ranking.truth) @ as_equals)
            effects += own / len(present)
        # The rarest class limits what groups can show. How few the errors are does not.
        rarest = self.against_rest(self.classes[present[sizes[present].argmin()]])
        mean, se = float(np.mean(against_rest)), rarest.uncertainty.standard_error(effects)
        low, high = self._around_mean_auc(mean, se, present)
        return {
            "roc_auc_ovr": Estimate(mean, low, high, se),
            "roc_auc_ovo": Estimate(float(np.clip(np.mean(in_pairs), 0, 1))),
        }
