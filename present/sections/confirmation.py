"""Whether a threshold held: on other cases, over time, and in each fold."""

from collections.abc import Iterator

from cutline.analysis.confirming import Confirming
from cutline.analysis.results import Results
from cutline.metrics.decision.wording import after_reviews
from cutline.present import figures
from cutline.present.blocks import Blocks, Details, Figure, Section, Slot
from cutline.present.text import confirming as text


def confirmation(results: Results, name: str = "", plotted: str = "") -> Iterator[Section]:
    """Yield whichever were asked for, the weightiest first, of one model or that in view."""
    confirming, words = results.confirming[name or results.chosen.name], results.words
    result = confirming.result
    what_if = "These figures are of the real cases, and not of the what-if."
    aside = what_if if result.model.observed else "", after_reviews(result.rule)
    if found := confirming.confirmation:
        is_chosen = result is results.chosen
        everyone = list(results.confirming.values()) if is_chosen else []
        answer = text.of_confirmation(found, result, words)
        blocks = _changes(confirming, everyone)
        more = *aside, text.reversal(everyone, words)
        yield Section("On other cases", blocks, [*answer, *more], "confirmation")
    if timeline := confirming.timeline:
        keys = text.followed(timeline)
        key = plotted if plotted in keys else keys[0]
        numbers = Details(f"Each {timeline.every} in numbers", [text.periods(timeline, words)])
        blocks = [
            Slot("plotted"),
            Figure(
                "periods",
                "The metric in each period",
                lambda: figures.confirming.timeline_figure(timeline, key, words.currency),
                how="The band is the 95% interval of the reference.",
            ),
            numbers,
        ]
        yield Section("Over time", blocks, [*text.of_timeline(timeline), *aside], "timeline")
    if folds := confirming.folds:
        figure = Figure(
            "folds",
            "Each fold's ROC curve",
            lambda: figures.confirming.folds_figure(folds, results.parameters.curves),
            400,
            "Each dot is a fold at its threshold.",
        )
        blocks = [figure, Details("Each fold in numbers", [text.folds_table(folds, words)])]
        answer = text.of_folds(folds, confirming.goal_of_folds)
        yield Section("In each fold", blocks, [*answer, *aside], "folds")


def _changes(confirming: Confirming, everyone: list[Confirming]) -> Blocks:
    words = confirming.result.parameters.words
    if (found := confirming.confirmation) and found.changes:
        changes = found.changes
        how = "Each dot is a value, and its line the 95% interval."
        title = "Expected and observed"
        yield Figure(
            "confirmation", title, lambda: figures.confirming.confirmation_figure(changes), 340, how
        )
        yield Details(
            "The numbers", [text.changes_table(found, words), text.models(everyone, words)]
        )
