"""Results as sections, in the order that each front end shows them.

Only this module knows which kinds of result there are. The front ends render what it lists.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Generic, TypeVar, cast

from cutline.analysis.label_result import LabelResult
from cutline.analysis.model_result import BinaryResult, ClassResult, ModelResult
from cutline.analysis.results import Results
from cutline.metrics.calibration.wording import verdict
from cutline.metrics.catalogue import (
    ACCURACY,
    AVERAGE_PRECISION,
    COST,
    F1,
    PRECISION,
    RECALL,
    ROC_AUC,
    SPECIFICITY,
)
from cutline.metrics.core.score import NOBODY
from cutline.metrics.decision.wording import at_cuts
from cutline.metrics.errors import quote
from cutline.metrics.metric import Metric
from cutline.metrics.multiclass.catalogue import CLASS_CATALOGUE
from cutline.metrics.multiclass.confusions import ordered
from cutline.metrics.multilabel.catalogue import LABEL_CATALOGUE
from cutline.readers.roles.segment_columns import AN_ID, AN_OUTPUT

from .blocks import Blocks, Figure, LiveView, Points, Section, Slot, joined
from .sections import (
    calibration,
    classes,
    comparison,
    confirmation,
    decision,
    labels,
    live_figures,
    overview,
    segments,
    write_up,
)
from .sections.live_figures import Switches
from .text import confusions, methods, options, planning, tables
from .text import labels as label_text
from .text import segments as segment_text
from .text.advice import Advice
from .text.headlines import headline
from .text.opening import opening_of
from .text.tables import TextTable

Result = TypeVar("Result", bound=ModelResult)
_AT_A_GLANCE = PRECISION, RECALL, SPECIFICITY, F1, ACCURACY, ROC_AUC, AVERAGE_PRECISION, COST
_MOST_LABELS = 10
_OF_LABELS = (
    "macro_f1",
    "micro_f1",
    "subset_accuracy",
    "hamming_loss",
    "macro_roc_auc",
    "macro_average_precision",
)
_OF_CLASSES = "accuracy", "balanced_accuracy", "macro_f1", "mcc", "roc_auc_ovr", "log_loss"


class Document(ABC, Generic[Result]):
    """The sections of some results. `chosen` is the model in view."""

    def __init__(self, results: Results) -> None:
        self.results, self.chosen = results, cast(Result, results.chosen)
        self._label = quote(results.predictions.roles.label, 30)

    @property
    @abstractmethod
    def cases(self) -> str:
        """A sentence on the cases and their classes."""

    @property
    @abstractmethod
    def setting(self) -> str:
        """A line on what is judged, for the top of every page."""

    @property
    def rule(self) -> str:
        """The part of that line on the threshold, if there is one."""
        return ""

    @property
    @abstractmethod
    def headline(self) -> str:
        """The one sentence on the model in view."""

    @abstractmethod
    def methods(self) -> str:
        """Return the paragraph on the cases, the threshold, the intervals and the tests."""

    @abstractmethod
    def live_figures(self, switches: Switches) -> Iterator[Figure]:
        """Yield the live views' charts of the model in view."""

    def exhibits(self) -> Blocks:
        """Yield every figure and table. Of those with one name, the first is meant by it."""
        yield from self.live_figures(Switches())
        for section in self.report():
            yield from section.blocks

    @abstractmethod
    def explore(self) -> Iterator[Section]: ...

    @abstractmethod
    def compare(self) -> Iterator[Section]:
        """Yield nothing unless two models are compared."""

    def decide(self) -> Iterator[Section]:
        """Yield what Decide says of several labels together."""
        yield from ()

    def confirm(self) -> Iterator[Section]:
        """Yield the tests on other cases, if there are any."""
        yield from ()

    @abstractmethod
    def report(self) -> Iterator[Section]: ...

    @abstractmethod
    def cell(self) -> Section:
        """Return what a notebook shows. Its paragraphs hold only at the threshold in force."""

    @abstractmethod
    def of_model(self, result: Result) -> Iterator[Section]:
        """Yield all that the terminal can say of each model."""

    def of_all_models(self) -> Iterator[Section]:
        """Yield what the terminal says after that."""
        return self.compare()

    @abstractmethod
    def at_a_glance(self) -> Iterator[Section]:
        """Yield the verdicts, the matrix and one table, to fit a screen."""

    def _side_by_side(self, metrics: Iterable[Metric]) -> TextTable:
        """Return a row for each metric, and a column for each model that is compared."""
        shown = self.results.compared if self.results.names[1:] else [self.chosen]
        shown = shown if self.chosen in shown else [self.chosen, *shown]
        return tables.side_by_side(shown, metrics)

    @property
    def _verdict(self) -> str:
        return next((joined(*section.answer) for section in self.compare()), "")


class BinaryDocument(Document[BinaryResult]):
    @property
    def cases(self) -> str:
        results = self.results
        positive = f"{quote(results.positive)} in {self._label}"
        return f"{results.cases:,} cases, {results.positives:,} of them positive ({positive})."

    @property
    def setting(self) -> str:
        model = self.chosen.observed
        positive = f"{quote(model.positive, 30)} is the positive class"
        rule = self.rule or f"The predictions are in {quote(model.name, 30)}."
        return f"True labels are in {self._label}, and {positive}. {rule}"

    @property
    def rule(self) -> str:
        rule = self.chosen.rule
        if rule.review_from is not None or rule.threshold == NOBODY:
            return f"Deciding {at_cuts(rule)}."
        below = " or less" if rule.score.low_is_positive else ""
        return f"Flagging {at_cuts(rule)}{below}." if rule.score.has_numbers else ""

    @property
    def headline(self) -> str:
        return self._headline(self.chosen)

    def _headline(self, result: BinaryResult) -> str:
        return headline(result.model, result.threshold, result.rows.label, self.results.words)

    def methods(self) -> str:
        return methods.of_two_classes(self.results, self.chosen)

    def live_figures(self, switches: Switches) -> Iterator[Figure]:
        return live_figures.of_two_classes(self.chosen, self.results.choices, switches)

    def exhibits(self) -> Blocks:
        results, assessed = self.results, [self.chosen.assessment]
        # The curves and the metrics are of all the models, unless only one was named.
        if (found := results.comparison) and (results.spec.model is None or results.spec.compare):
            yield from comparison.curves(found)
            assessed = [each.assessment for each in found.in_play] or assessed
        yield tables.metrics_of_each(assessed, results.parameters.metrics, results.words.currency)
        yield from (options.matrix(self.chosen), self._options)
        yield from super().exhibits()
        yield options.rankings_table(self.chosen)

    def explore(self) -> Iterator[Section]:
        *results, rows = overview.explore(self.chosen)
        yield from (*results, write_up.methods(self.methods), rows)

    def compare(self) -> Iterator[Section]:
        if found := self.results.comparison:
            yield from comparison.of_two_classes(self.results, found)

    def report(self) -> Iterator[Section]:
        result = self.chosen
        yield overview.to_try(result)
        yield from confirmation.confirmation(self.results)
        is_given = result.decision is None and result.model.has_scores
        origin = "This threshold was set by hand or on other cases, and not searched for here."
        savings = Points(Advice(result).savings()[1:])
        yield Section(
            "Appendix: the statistics", [origin if is_given else "", savings], key="appendix"
        )
        yield from decision.how_sure(result)
        yield overview.all_metrics(result)
        yield from write_up.post_test(result)
        yield from [write_up.cases_needed(result)] if result.cases_needed else []
        yield from decision.gains(result)
        yield from self.compare()
        yield from self._trust(result)
        yield write_up.methods(self.methods)

    def _trust(self, result: BinaryResult) -> Iterator[Section]:
        yield from calibration.calibration(result)
        # Another column appears only if it was asked for, since the report may be sent on.
        for breakdown in result.breakdowns:
            yield from segments.segments(breakdown)

    def cell(self) -> Section:
        results, has_goal = self.results, self.results.parameters.has_goal
        view = LiveView("decide" if has_goal and not results.choices.why_none else "view")
        opening = joined(*opening_of(results)) if has_goal else ""
        weak = Points([*map(segment_text.weakness, self.chosen.weak_segments[:2])])
        return Section("", [view, opening, self._verdict, weak])

    def _answer(self, result: BinaryResult) -> list[str]:
        advice = Advice(result)
        is_decided = result.decision or result.review_from is not None
        opening = [advice.action(), advice.outcome()] if is_decided else [self._headline(result)]
        worth = [advice.breach(), *advice.savings()[:1]]
        return [*opening, advice.against_today(), *advice.assumptions(), *worth]

    def at_a_glance(self) -> Iterator[Section]:
        results, result = self.results, self.chosen
        tested = [*confirmation.confirmation(results)]
        found = [self._verdict, *(joined(*each.answer) for each in tested)]
        found += [verdict(result.calibration)] if result.calibration else []
        found += [joined(*segment_text.verdict(each)) for each in result.breakdowns]
        weak = [] if result.breakdowns else result.weak_segments[:2]
        found += [*map(segment_text.weakness, weak), planning.narrowing(result)]
        blocks: Blocks = [joined(*self._answer(result)), Points(found[1:])]
        yield Section("", [found[0]])
        yield Section(f"Model {quote(result.name)}", [*blocks, options.matrix(result)])
        pinned = self._options if results.spec.pins else None
        given = results.parameters
        own = [each for each in (*given.own_metrics, *given.tiles) if each not in _AT_A_GLANCE]
        yield Section("", [self._side_by_side([*_AT_A_GLANCE, *dict.fromkeys(own)]), pinned])

    @property
    def _options(self) -> TextTable | None:
        spec = self.results.spec
        has_options = spec.pins or spec.baseline is not None
        return options.options_table(self.results.choices, "proposed") if has_options else None

    def of_model(self, result: BinaryResult) -> Iterator[Section]:
        answer = [*self._answer(result), *Advice(result).savings()[1:]]
        yield Section("", overview.to_try(result).blocks, answer)
        yield from decision.how_sure(result)
        yield overview.all_metrics(result)
        yield from write_up.post_test(result)
        yield from confirmation.confirmation(self.results, result.name)
        yield from self._trust(result)
        if not result.breakdowns:
            yield Section("", [Points([*map(segment_text.weakness, result.weak_segments[:5])])])

    def of_all_models(self) -> Iterator[Section]:
        result, data = self.chosen, self.results.predictions
        yield Section("Options" if self._options else "", [self._options])
        yield from self.compare()
        # Ids and outputs are no surprise, unlike a column that was too varied or one too many.
        skipped = {k: why for k, why in data.unscanned.items() if why not in (AN_ID, AN_OUTPUT)}
        if skipped and not result.segment_columns:
            yield Section("", [segment_text.extent_of_scan(data.segment_columns, skipped)])


class ClassDocument(Document[ClassResult]):
    @property
    def cases(self) -> str:
        size = len(self.results.predictions.real_classes)
        return f"{self.results.cases:,} cases, with {size:,} classes in {self._label}."

    @property
    def setting(self) -> str:
        size = len(self.results.predictions.real_classes)
        return f"True labels are in {self._label}, with {size:,} classes."

    @property
    def headline(self) -> str:
        return confusions.headline(self.chosen.model)

    def methods(self) -> str:
        return methods.of_many_classes(self.results, self.chosen)

    def live_figures(self, switches: Switches) -> Iterator[Figure]:
        return live_figures.of_many_classes(self.chosen, switches)

    def exhibits(self) -> Blocks:
        yield tables.matrix(ordered(self.chosen.model.matrix, "name"))
        yield from super().exhibits()

    def explore(self) -> Iterator[Section]:
        yield from classes.classes(self.chosen)
        yield write_up.methods(self.methods)
        yield Section("The cases behind the matrix", [Slot("class_rows")], key="rows")

    def compare(self) -> Iterator[Section]:
        if found := self.results.class_comparison:
            yield from comparison.of_many_classes(found)

    def report(self) -> Iterator[Section]:
        yield from classes.classes(self.chosen)
        yield from self.compare()
        yield write_up.methods(self.methods)

    def cell(self) -> Section:
        model = self.chosen.model
        views = LiveView("classes"), LiveView("confidence") if model.rightness.has_scores else None
        mistakes = Points(confusions.mistakes(model.matrix, 3))
        return Section("", [*views, self._verdict, mistakes], [self.headline])

    def at_a_glance(self) -> Iterator[Section]:
        model = self.chosen.model
        mistakes = Points(confusions.mistakes(model.matrix, 3))
        yield Section("", [self._verdict])
        blocks: Blocks = [self.headline, mistakes, classes.matrix(model)]
        yield Section(f"Model {quote(model.name)}", blocks)
        yield Section("", [self._side_by_side(map(CLASS_CATALOGUE.__getitem__, _OF_CLASSES))])

    def of_model(self, result: ClassResult) -> Iterator[Section]:
        return classes.classes(result)


class LabelDocument(Document[LabelResult]):
    @property
    def cases(self) -> str:
        return f"{self.results.cases:,} cases, each with any of {len(self.chosen.each):,} labels."

    @property
    def setting(self) -> str:
        return joined(f"A case may have any of {len(self.chosen.each):,} labels.", self.rule)

    @property
    def rule(self) -> str:
        return f"Flagging {cuts}." if (cuts := self.chosen.at_cuts) else ""

    @property
    def headline(self) -> str:
        return label_text.headline(self.chosen)

    def methods(self) -> str:
        return methods.of_labels(self.results, self.chosen)

    def live_figures(self, switches: Switches) -> Iterator[Figure]:
        return labels.curves(self.chosen)

    def explore(self) -> Iterator[Section]:
        yield from labels.overview(self.chosen)
        yield from (labels.each_label(self.chosen), write_up.methods(self.methods))

    def compare(self) -> Iterator[Section]:
        return labels.comparison(self.results)

    def decide(self) -> Iterator[Section]:
        return labels.tuning(self.chosen)

    def confirm(self) -> Iterator[Section]:
        return labels.confirmation(self.results)

    def report(self) -> Iterator[Section]:
        live, *more = labels.overview(self.chosen)
        yield replace(live, title="Each label, the weakest first")
        yield from (*self.confirm(), *self.decide(), *more, labels.each_label(self.chosen))
        yield from (*self.compare(), write_up.methods(self.methods))

    def _findings(self) -> list[str]:
        return [joined(*each.answer) for each in (*self.confirm(), *self.decide())]

    def cell(self) -> Section:
        return Section("", [LiveView("labels"), *self._findings(), self._verdict])

    def at_a_glance(self) -> Iterator[Section]:
        result, more = self.chosen, len(self.chosen.each) - _MOST_LABELS
        yield Section("", [self._verdict])
        blocks: Blocks = [
            self.headline,
            Points(self._findings()),
            label_text.each_label(result, _MOST_LABELS),
            f"These are the weakest; {more:,} more have a higher F1 or none." if more > 0 else "",
        ]
        yield Section(f"Model {quote(result.name)}", blocks)
        yield Section("", [self._side_by_side(map(LABEL_CATALOGUE.__getitem__, _OF_LABELS))])

    def of_model(self, result: LabelResult) -> Iterator[Section]:
        yield from (*labels.overview(result), *labels.tuning(result))

    def of_all_models(self) -> Iterator[Section]:
        yield from (*self.confirm(), *self.compare())


def document_of(results: Results) -> Document[Any]:
    if results.has_labels:
        return LabelDocument(results)
    return ClassDocument(results) if results.has_many_classes else BinaryDocument(results)
