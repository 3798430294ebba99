"""The notes that a model's own results call for."""

from cutline.readers import Predictions
from cutline.readers.roles.cases import Cases
from cutline.readers.roles.occasions import Occasions
from cutline.readers.roles.predictions import NO_ANSWER
from cutline.readers.roles.segment_columns import values_in

from ..core.losses import LEAST_PROBABILITY, certain_mistakes
from ..core.ranking import Ranking
from ..core.selection import Selection
from ..errors import Answer, InputError, Note, quote, quote_all
from ..model import Model
from ..multiclass import ClassModel
from .number_formats import format_count, format_decimal, format_threshold

_LOOKS_REVERSED = 0.35


def on_one_class(data: Predictions) -> list[Note]:
    if data.truth.any() and not data.truth.all():
        return []
    only = data.positive if data.truth.all() else data.negative
    message = (
        f"Every case is {quote(only)}, so there are no curves and some metrics are undefined. "
        "Add cases of the other class to get them."
    )
    return [Note("one_class", message, warning=True)]


def on_absent_classes(model: ClassModel) -> list[Note]:
    if not (absent := [name for name in model.absent if name != NO_ANSWER]):
        return []
    message = f"Left out of the averages, for having no cases: {quote_all(absent, 10)}."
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
    doubt = "" if is_clear or auc == 0 else ", which among so few may be luck"
    message = (
        f"{quote(model.name)} ranks {finding} (ROC AUC {format_decimal(auc)}){doubt}, with "
        f"{'low' if is_low else 'high'} scores pointing to {quote(model.positive)}."
    )
    other_way = f"{'High' if is_low else 'Low'} scores mean {positive}"
    answers = (Answer(other_way, low_is_positive=not is_low),)
    return [Note("worse_than_chance", message, warning=True, answers=answers)]


def unused_split(occasions: Occasions, data: Cases) -> list[Note]:
    for name in occasions.splits:
        parts = values_in(data.table.columns[name], data.positions).names
        message = f"The threshold is both tuned and judged on {quote_all(parts)} in {quote(name)}."
        answers = tuple(occasions.answers)
        return [Note("split_unused", message, warning=True, answers=answers)] if parts[1:] else []
    return []


def on_own_predictions(
    name: str, column: str | None, agreement: Ranking, threshold: float, implied: float
) -> list[Note]:
    """`agreement` takes the predicted classes in the file's `column` as its truth."""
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
    message = f"{quote(name)} cannot keep the limits, and is set aside. {why}"
    return Note("no_best_threshold", message, warning=True)


def shared_capacity(most: float, share: float, what: str) -> Note:
    here = round(most * share, 1)
    message = (
        f"The limit of {format_count(most)} {what} is for all the rows, and is shared out by "
        f"size: {format_count(most - here)} where the threshold is chosen, and "
        f"{format_count(here)} for the rows that are judged."
    )
    return Note("capacity_shared", message, warning=True)


def on_selection(model: str, selection: Selection) -> Note:
    message = (
        f"{format_count(selection.cases[selection.is_labelled].sum())} of "
        f"{format_count(selection.cases.sum())} cases have a label, and which ones depends on "
        f"their score in {quote(model)}. So only a side of the threshold that was labelled evenly "
        "can be judged. For recall and the areas, label a random sample of the others, and give "
        "each row its weight."
    )
    return Note("labels_selective", message, warning=True)
