"""Notes on several labels. Each names all the labels that it holds for."""

from collections.abc import Mapping, Sequence

from cutline.metrics.errors import InputError, Note, counted, quote, quote_all
from cutline.metrics.multilabel.model import LabelModel
from cutline.readers import LabelPredictions

from . import notes

_MOST_NAMED = 8


def _note(code: str, labels: Sequence[str], message: str) -> list[Note]:
    named = quote_all(labels, _MOST_NAMED)
    return [Note(code, message.replace("{}", named, 1), warning=True)] if labels else []


def on_coverage(data: LabelPredictions, model: LabelModel) -> list[Note]:
    truth, unknown = model.truth, [name for name in data.classes if name not in data.known]
    others = counted(int(truth.is_covered.sum()), "other label")
    return [
        *_note("labels_never_known", unknown, "Left out {}, whose truth is known in no case."),
        *_note(
            "labels_absent",
            truth.named(truth.has.sum(axis=1) == 0),
            f"No case has {{}}, so recall and F1 are undefined there. The macro and weighted "
            f"averages cover the {others}; the micro averages count every false alarm.",
        ),
    ]


def on_rankings(model: LabelModel, cuts: Mapping[str, float]) -> list[Note]:
    backwards = [label for label, each in model.each.items() if notes.on_ranking(each)]
    fitted = [
        k
        for k, own in model.each.items()
        if own.default_is_fitted and own.default_threshold == cuts[k]
    ]
    return [
        *_note(
            "thresholds_fitted",
            fitted,
            "The scores for {} have no usual threshold, so each is set to flag about as many cases "
            "as have the label. That flatters the results a little.",
        ),
        *_note(
            "labels_selective",
            model.truth.named(~model.truth.is_judged),
            "For {}, which cases have a known truth depends on their score. So recall and the "
            "areas are undefined there, and no average includes them. If a blank means no, say so "
            "with --map =0.",
        ),
        *_note(
            "worse_than_chance",
            backwards,
            f"The scores for {{}} rank these cases worse than chance in {quote(model.name)}. "
            "Check that each label has its own column.",
        ),
    ]


def on_own_predictions(model: str, labels: Sequence[str]) -> list[Note]:
    message = f"For {{}}, the thresholds of {quote(model)} do not give the file's own predictions."
    return _note("prediction_disagrees", labels, message)


def on_untunable(model: str, labels: Mapping[str, InputError]) -> list[Note]:
    why = next((f"For {quote(label)}: {error.cause}" for label, error in labels.items()), "")
    message = f"For {{}}, {quote(model)} could not be tuned, and keeps the threshold that it had."
    return _note("labels_untuned", list(labels), f"{message} {why}")
