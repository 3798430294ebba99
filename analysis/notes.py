"""The notes that a model's own results call for."""

from cutline.metrics.core.selection import Selection
from cutline.metrics.decision.assessment import Assessment
from cutline.metrics.errors import Answer, InputError, Note, quote, quote_all
from cutline.metrics.formatting import (
    format_count,
    format_decimal,
    format_percent,
    format_threshold,
)
from cutline.metrics.losses import LEAST_PROBABILITY, certain_mistakes
from cutline.metrics.model import Model
from cutline.metrics.multiclass.model import ClassModel
from cutline.metrics.ranking import Ranking
from cutline.readers import Predictions
from cutline.readers.roles.cases import NO_ANSWER, Cases
from cutline.readers.roles.segment_columns import values_in
from cutline.readers.roles.split_columns import SplitColumns

from .words import Words, class_phrase

_LOOKS_REVERSED = 0.35


def on_one_class(data: Predictions, *, is_held_out: bool) -> list[Note]:
    if data.truth.any() and not data.truth.all():
        return []
    only = data.positive if data.truth.all() else data.negative
    message = (
        f"Every {'held-out ' if is_held_out else ''}case is {quote(only)}, so there are no curves "
        "and some metrics are undefined. Add cases of the other class to get them."
    )
    return [Note("one_class", message, warning=True)]


def on_absent_classes(model: ClassModel) -> list[Note]:
    if not (absent := [name for name in model.absent if name != NO_ANSWER]):
        return []
    message = (
        f"These classes have no cases and are left out of the averages: {quote_all(absent, 10)}."
    )
    return [Note("class_absent", message, warning=True)]


def on_log_loss(model: Model) -> list[Note]:
    ranking = model.ranking
    if not (model.has_scores and ranking.is_probability and certain_mistakes(ranking)):
        return []
    message = (
        f"{quote(model.name)} gives the true class a probability of 0 in "
        f"{format_count(certain_mistakes(ranking))} of the cases. The log loss would be "
        f"infinite, so it takes each such 0 as {LEAST_PROBABILITY:.0e}."
    )
    return [Note("log_loss_clipped", message)]


def on_ranking(model: Model) -> list[Note]:
    auc, high = model.roc_auc.value, model.roc_auc.high
    is_clear = high is not None and high < 0.5
    if auc is None or not (is_clear or auc < _LOOKS_REVERSED):
        return []
    is_low, positive = model.ranking.low_is_positive, quote(model.positive, 30)
    finding = "the cases worse than chance" if is_clear else "these cases mostly backwards"
    doubt = "" if is_clear or auc == 0 else ", which may be chance in so small a sample"
    message = (
        f"{quote(model.name)} ranks {finding} (ROC AUC {format_decimal(auc)}){doubt}, with "
        f"{'low' if is_low else 'high'} scores pointing to {quote(model.positive)}."
    )
    other_way = f"{'High' if is_low else 'Low'} scores mean {positive}"
    answers = (Answer(other_way, low_is_positive=not is_low),)
    return [Note("worse_than_chance", message, warning=True, answers=answers)]


def unused_split(split_columns: SplitColumns, data: Cases) -> list[Note]:
    for name in split_columns.splits:
        parts = values_in(data.table.columns[name], data.positions).names
        message = (
            f"The threshold is both tuned and evaluated on {quote_all(parts)} in {quote(name)}."
        )
        answers = tuple(split_columns.answers)
        return [Note("split_unused", message, warning=True, answers=answers)] if parts[1:] else []
    return []


def on_own_predictions(
    name: str, column: str | None, agreement: Ranking, threshold: float, implied: float
) -> list[Note]:
    """Note where the threshold and the file's own `column` differ. `agreement` ranks by that."""
    now, at_best = (agreement.at(cut).fp + agreement.at(cut).fn for cut in (threshold, implied))
    if now == 0:
        return []
    fit = f"comes closest, with {format_count(at_best)}" if at_best else "reproduces it"
    message = (
        f"At {format_threshold(threshold)}, {quote(name)} and the file's own "
        f"{quote(column)} disagree on {format_count(now)} of the cases. "
        f"A threshold of {format_threshold(implied)} {fit}."
    )
    return [Note("prediction_disagrees", message, warning=True)]


def set_aside(name: str, why: InputError) -> Note:
    message = f"{quote(name)} cannot meet the limits, so it is set aside. {why}"
    return Note("no_best_threshold", message, warning=True)


def shared_capacity(most: float, share: float, what: str) -> Note:
    here = round(most * share, 1)
    message = (
        f"The limit of {format_count(most)} {what} covers all the rows, so it is split in "
        f"proportion: {format_count(most - here)} for the tuning data and {format_count(here)} "
        "for the held-out data."
    )
    return Note("capacity_shared", message, warning=True)


def on_selection(model: str, selection: Selection) -> Note:
    message = (
        f"{format_count(selection.cases[selection.is_labelled].sum())} of "
        f"{format_count(selection.cases.sum())} cases have a label, and which ones depends on "
        f"their score in {quote(model)}. So metrics are valid only on a side of the threshold "
        "where all cases were equally likely to be labelled. For recall and the AUCs, label a "
        "random sample of the other cases, and add sampling weights."
    )
    return Note("labels_selective", message, warning=True)


def on_what_if(model: Model, label: str | None, words: Words) -> list[Note]:
    if not model.ranking.sample.fixed_mix:
        return []
    positives = words.positives(class_phrase(model.positive, label)).many
    message = (
        f"This is a what-if: {words.cases.counted(model.ranking.total)}, "
        f"{format_percent(model.prevalence)} of them {positives}, with each group scoring as it "
        "does in the data."
    )
    return [Note("what_if", message, warning=True)]


def by_value(is_fitted_here: bool) -> Note:
    fit = (
        "Savings are out of sample: each case's recalibration was fitted without that case."
        if is_fitted_here
        else "The recalibration was fitted to other cases."
    )
    message = (
        "Cases are ranked by the expected gain of acting on them, from their recalibrated scores "
        "and their costs. The threshold, the curves and the AUCs refer to that gain, not to the "
        f"score. {fit}"
    )
    return Note("ranked_by_value", message)


def other_ranking(other: Assessment, own: Assessment, words: Words) -> Note:
    way, more = "value" if other.rule.score.gain else "score", other.saving(own)
    sign = 1 if (more.value or 0) > 0 else -1
    ends = sorted(sign * end for end in (more.low, more.high) if end is not None)
    shown = " to ".join(words.rough_money(end, more.se) for end in ends)
    amount = words.rough_money(abs(more.value or 0), more.se)
    change = f"about {amount}{words.per} {'more' if sign > 0 else 'less'}"
    saves = f"{change} (95% interval {shown})" if amount != words.money(0) else "about the same"
    answers = (Answer(f"Rank by {way}", rank_by=way),) if sign > 0 else ()
    return Note("other_ranking", f"Ranking by {way} instead would save {saves}.", answers=answers)
