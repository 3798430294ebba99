"""All that a Spec says of a dataset. Pages, JSON, terminal and report only present it."""

from collections.abc import Callable
from dataclasses import replace
from heapq import nlargest
from typing import Any, TypeVar

from cutline.metrics.comparison.multilabel import compare_labels
from cutline.metrics.confirming.confirmation import UNCHECKED, Confirmation
from cutline.metrics.core.cache import cached, cached_property
from cutline.metrics.core.threads import parallel_map
from cutline.metrics.decision.assessment import Assessment
from cutline.metrics.difference import MOST_MODELS, Difference
from cutline.metrics.errors import InputError, Note, counted, quote, quote_all
from cutline.readers import ClassPredictions, Predictions

from . import notes as notes_on
from .choices import Choices
from .comparison import ClassComparison, Comparison
from .confirming import OVERLAP, Confirming
from .dataset import Provenance
from .label_result import LabelResult, best_cut
from .label_thresholds import in_overview
from .loaded import Loaded
from .model_result import BinaryResult, ClassResult, ModelResult
from .model_rows import BinaryRows
from .parameters import Parameters
from .saved import SavedAnalysis
from .spec import OF_ONE_LABEL, OF_TWO_CLASSES, Spec

Shown = TypeVar("Shown")


class Results:
    """Each model's results, for two classes or many, worked out when first asked for.

    `saved` is the analysis that the Spec was taken from, if it was. These cases `overlap`
    its own where they are another selection from the same file. The `whole` has any saved rows
    too, which only the periods show. Of several labels, `family` is the reading of them all, and
    a verdict allows for so many `tests` at once.
    """

    def __init__(
        self,
        spec: Spec,
        loaded: Loaded,
        provenance: Provenance,
        saved: SavedAnalysis | None = None,
        *,
        overlaps: bool = False,
        whole: Loaded | None = None,
        family: Loaded | None = None,
        tests: int = 1,
    ) -> None:
        self.spec, self.loaded, self.provenance, self.saved = spec, loaded, provenance, saved
        self.overlaps, self.whole = overlaps, whole or loaded
        given = Parameters.of(spec, loaded.predictions.table)
        if loaded.tuning is not None and spec.volume is None:
            # The rows that are judged are only a part of the period.
            given = replace(given, words=replace(given.words, period=""))
        self.parameters = given
        self.predictions, self.names, self.words = loaded.predictions, loaded.names, given.words
        self.has_many_classes = isinstance(self.predictions, ClassPredictions)
        self.has_labels, self.family, self._tests = bool(loaded.labels), family, tests
        # What the saved analysis has on these classes.
        label = spec.positive if self.predictions.roles.labels else None
        self.earlier = saved.of_label(label) if saved and saved.labels and label else saved
        self.is_on_new_cases = saved is not None and saved.data.fingerprint != loaded.fingerprint
        is_tested = self.is_on_new_cases and self._has_saved_threshold
        self.models: list[ModelResult] = [
            BinaryResult(rows, spec, given, loaded, chosen_elsewhere=is_tested)
            if isinstance(rows, BinaryRows)
            else ClassResult(rows, spec, given)
            for rows in loaded.models
        ]
        for at, labels in enumerate(loaded.label_models):
            each = {label: own.binary[at] for label, own in self.per_label.items()}
            self.models.append(LabelResult(labels, each, spec, given))

    @cached_property
    def per_label(self) -> dict[str, "Results"]:
        """The results of each of several labels. One that is open has these."""
        if self.family is None:
            return {}
        each = _per_label(self.family, self.spec, self.provenance, self.saved, self.overlaps)
        return each if self.has_labels else each | {self.spec.positive or "": self}

    @property
    def parts(self) -> tuple[str, ...]:
        """The labels, or the classes of many, any of which can be judged on its own."""
        classes = self.predictions.real_classes
        return tuple(self.family.labels) if self.family else classes if classes[2:] else ()

    @property
    def options_of_a_part(self) -> tuple[str, ...]:
        """The options that need one of those."""
        return OF_TWO_CLASSES if self.has_many_classes else OF_ONE_LABEL if self.has_labels else ()

    @cached_property
    def chosen(self) -> ModelResult:
        """The model in view. Unless one is named, a search passes over those that it rules out."""
        if self.spec.model is None and self.spec.optimize is not None:
            return next((each for each in self.binary if not each.breaks_limits), self.models[0])
        return self.named(self.spec.model or self.names[0])

    def named(self, name: str) -> ModelResult:
        return self.models[self.names.index(name)]

    @cached_property
    def set_aside(self) -> dict[str, InputError]:
        """The models that cannot keep the limits, with why, where thresholds answer to those."""
        if not (self.spec.optimize or self.compare_at == "best" or self._is_tuned_here):
            return {}
        return {each.name: each.breaks_limits for each in self.binary if each.breaks_limits}

    @property
    def set_aside_notes(self) -> list[Note]:
        return [notes_on.set_aside(name, error) for name, error in self.set_aside.items()]

    @cached_property
    def choices(self) -> Choices:
        """The options side by side, for one class against the rest."""
        assert isinstance(self.chosen, BinaryResult)
        return Choices(self.chosen, {each.name: each for each in self.binary})

    @property
    def _has_saved_threshold(self) -> bool:
        saved = None if self.earlier is None else self.earlier.spec.threshold
        return saved is not None and saved == self.spec.threshold

    @property
    def cases(self) -> int:
        return self.predictions.total

    @property
    def positive(self) -> str | None:
        data = self.predictions
        return data.positive if isinstance(data, Predictions) else None

    @property
    def positives(self) -> int | None:
        data = self.predictions
        return data.sample.among(data.truth).cases if isinstance(data, Predictions) else None

    def of_each_model(self, present: Callable[[ModelResult], Shown]) -> list[Shown]:
        """Apply a function to each model, on several cores where they are large."""
        return parallel_map(present, self.models, len(self.predictions.positions), "Models")

    @property
    def binary(self) -> list[BinaryResult]:
        """The models, or none if many classes are judged together."""
        return [result for result in self.models if isinstance(result, BinaryResult)]

    @cached_property
    def compared(self) -> list[ModelResult]:
        """The models that were named, or else as many of the best as can be compared."""
        wanted = self.names if self.spec.compare is None else self.spec.compare
        if self.spec.compare is None and len(wanted) > MOST_MODELS:
            best = nlargest(MOST_MODELS, self.models, key=lambda each: each.standing)
            wanted = tuple(each.name for each in best)
        return [result for result in self.models if result.name in wanted]

    @cached_property
    def compare_at(self) -> str:
        """Where the models are compared: as asked, else at the goal, else at equal workload.

        Rules that were set for each model, or that are being tested, are compared as they are.
        """
        spec, others = self.spec, [each for each in self.compared if each is not self.chosen]
        if spec.compare_at or not others:
            return spec.compare_at or "own"
        is_tested = self.is_on_new_cases and self._has_saved_threshold
        if spec.optimize or spec.top is not None or is_tested:
            return "own"
        if self.parameters.has_goal and not spec.review_from:
            return "best"
        own = dict(spec.model_thresholds)
        is_set = any(own[m.name] != m.observed.default_threshold for m in others if m.name in own)
        return "own" if is_set or self.parameters.has_goal else "flagged"

    @cached_property
    def comparison(self) -> Comparison | None:
        compared = [each for each in self.compared if isinstance(each, BinaryResult)]
        if len(compared) < 2 or not isinstance(self.chosen, BinaryResult):
            return None
        return Comparison(compared, self.chosen, self.loaded, self.compare_at, self.set_aside)

    @property
    def cheapest(self) -> Assessment | None:
        """The plan that costs least, where each model is at its best for a goal with costs."""
        if self.chosen.thresholded.cost_model is None or not (found := self.comparison):
            return None
        plans = found.assessed if found.is_at_goal else []
        return min(plans, key=lambda each: each.cost.value or 0, default=None)

    @cached_property
    def class_comparison(self) -> ClassComparison | None:
        compared = [each for each in self.compared if isinstance(each, ClassResult)]
        return ClassComparison(compared, self.loaded) if len(compared) > 1 else None

    @cached_property
    def label_differences(self) -> list[Difference]:
        compared = [each for each in self.compared if isinstance(each, LabelResult)]
        if len(compared) < 2:
            return []
        return compare_labels([each.model for each in compared], [each.cuts for each in compared])

    @cached_property
    def confirmations(self) -> dict[str, Confirmation]:
        """The verdict on each of several labels, for the model in view."""
        each = self.per_label.items() if self.has_labels else ()
        found = {label: own.confirming[self.chosen.name].confirmation for label, own in each}
        return {label: own for label, own in found.items() if own is not None}

    @cached_property
    def confirming(self) -> dict[str, Confirming]:
        """Each model's tests on other cases, by name. Many classes together have none."""
        return {
            result.name: Confirming(
                result,
                self.loaded,
                self.earlier,
                is_new=self.is_on_new_cases,
                overlaps=self.overlaps,
                whole=self.whole,
                tests=self._tests,
            )
            for result in self.binary
        }

    @property
    def split_notes(self) -> list[Note]:
        """The note on a split that is not used, for wherever a threshold is searched for."""
        if self.spec.tune_on or self.spec.fold or self.has_many_classes:
            return []
        return notes_on.unused_split(self.loaded.split_columns, self.predictions)

    @property
    def why_no_curves(self) -> str | None:
        if self.has_many_classes:
            return "no class has been chosen to judge against the rest"
        if self.has_labels:
            return "no label has been opened"
        return self.chosen.observed.roc_auc.reason

    @property
    def notes(self) -> list[Note]:
        """All the notes that bear on the numbers."""
        notes = [
            *self.saved_notes,
            *self.loaded.notes,
            *(note for result in self.models for note in result.notes),
        ]
        notes += self.what_if_notes + self.date_notes + self.baseline_notes + self.capacity_notes
        notes += self.unchecked_notes + self.overlap_notes + self.ranking_notes
        notes += self.split_notes if self.spec.optimize or self._is_tuned_here else []
        if self.spec.compare is None and len(self.compared) < len(self.models):
            by = "accuracy" if self.has_many_classes else "ROC AUC"
            message = f"Only the {len(self.compared)} best models by {by} are compared."
            notes.append(Note("comparison_limited", message))
        return notes + self.set_aside_notes + (self.comparison.notes if self.comparison else [])

    @property
    def _is_tuned_here(self) -> bool:
        return isinstance(self.chosen, BinaryResult) and self.chosen.decision is not None

    @property
    def ranking_notes(self) -> list[Note]:
        """The notes on ranking by value, and on what the other ranking would save."""
        if not isinstance(chosen := self.chosen, BinaryResult):
            return []
        notes = [notes_on.by_value(chosen.rows.held_out is not None)] if chosen.gain else []
        if other := chosen.other_ranking if chosen.decision else None:
            notes.append(notes_on.other_ranking(other.assessment, chosen.assessment, self.words))
        return notes

    @property
    def baseline_notes(self) -> list[Note]:
        return [self.loaded.baseline(name)[1] for name in self.spec.rule_columns if self.binary]

    @property
    def unchecked_notes(self) -> list[Note]:
        name, each = self.chosen.name, self.per_label if self.has_labels else {"": self}
        tested = {label: own.confirming.get(name) for label, own in each.items()}
        is_so = [label for label, own in tested.items() if own is not None and own.seems_unchecked]
        where = f" for {quote_all(is_so, 8)}" if self.has_labels else ""
        message = f"Recall may be far too high{where}: {UNCHECKED}."
        return [Note("negatives_unchecked", message, warning=True)] if is_so else []

    @property
    def overlap_notes(self) -> list[Note]:
        """The note on a larger file in which the saved rows are mixed with new ones."""
        saved, spec = self.saved, self.spec
        if saved is None or not self.overlaps or spec.all_rows or self.cases <= saved.data.cases:
            return []
        is_wider = len(spec.case_filters) < len(saved.spec.case_filters)
        return [] if is_wider else [Note("saved_rows_mixed_in", OVERLAP, warning=True)]

    @property
    def capacity_notes(self) -> list[Note]:
        """How a capacity for all the rows was shared between the two parts."""
        chosen, spec = self.chosen, self.spec
        if not isinstance(chosen, BinaryResult) or chosen.share == 1:
            return []
        capacities = spec.max_flagged, self.parameters.goal.max_reviewed, spec.top
        return [
            notes_on.shared_capacity(most, chosen.share, what)
            for most, what in zip(capacities, ("flags", "reviews", "flags"), strict=True)
            if most
        ]

    @property
    def date_notes(self) -> list[Note]:
        if (spec := self.spec).time is None or self.has_labels:
            return []
        undated = self.whole.calendar(spec.time, spec.every, spec.date_order).undated
        message = f"The periods leave out {counted(undated, 'row')} with no date that can be read."
        return [Note("dates_missing", message, warning=True)] if undated else []

    @property
    def what_if_notes(self) -> list[Note]:
        found = notes_on.on_what_if(self.chosen.thresholded, self.chosen.rows.label, self.words)
        aside = " Segments stay as observed." if self.spec.segments else ""
        return [replace(note, message=note.message + aside) for note in found]

    @property
    def saved_notes(self) -> list[Note]:
        """How this data stands to the saved analysis, if there is one."""
        if (saved := self.earlier) is None:
            return []
        origin = (
            f"This is not the data that it was saved from ({counted(saved.data.cases, 'case')} in "
            f"{quote(saved.data.name)})."
            if self.is_on_new_cases
            else "This is the data that it was saved from."
        )
        notes = [Note("analysis_applied", f"Started from the saved analysis. {origin}")]
        known = {each.model for each in saved.reference} | dict(self.spec.model_thresholds).keys()
        new = [name for name in self.names if name not in known]
        if new and self._has_saved_threshold:
            message = f"The saved threshold was chosen for a model other than {quote_all(new, 5)}."
            notes.append(Note("threshold_borrowed", message, warning=True))
        return notes


@cached
def _per_label(
    family: Loaded, spec: Spec, provenance: Provenance, saved: SavedAnalysis | None, overlaps: bool
) -> dict[str, Results]:
    """Return each label's results. One that cannot be tuned keeps its threshold."""

    def of(label: str) -> Results:
        loaded, own = family.labels[label], in_overview(spec, label, family.names)
        how: dict[str, Any] = {"overlaps": overlaps, "tests": len(family.labels)}
        results = Results(own, loaded, provenance, saved, **how)
        if own.optimize is None:
            return results
        found = {each.name: best_cut(each) for each in results.binary}
        cuts = {name: at for name, at in found.items() if not isinstance(at, InputError)}
        tuned = tuple((cuts | dict(own.model_thresholds)).items())
        own = own.replace(optimize=None, aim=own.optimize, model_thresholds=tuned)
        return Results(own, loaded, provenance, saved, **how)

    # A search for the label that is open is none for the others.
    spec = spec if spec.positive is None else spec.without("optimize", "top")
    cells = len(family.labels) * len(family.predictions.positions)
    found = parallel_map(of, family.labels, cells, "Labels")
    return dict(zip(family.labels, found, strict=True))
