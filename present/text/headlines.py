"""Results in plain words, in the data's own class names."""

from cutline.analysis.words import PLAIN_WORDS, Words, class_phrase
from cutline.metrics.confusion import Confusion
from cutline.metrics.formatting import format_count, format_threshold
from cutline.metrics.model import Model
from cutline.metrics.rounding import round_counts

_FLAGS = "the model flags"


def headline_template(
    model: Model, label: str | None, words: Words = PLAIN_WORDS
) -> list[str | dict[str, str]]:
    """Return the summary sentence as text and slots, which Python and the browser both fill.

    A slot names a count, and may give the words that follow it when it is `one` or `many`.
    """
    case, positive = words.cases, words.positives(class_phrase(model.positive, label))
    acts, it = (f"you {words.action}", "that") if words.action != "flag" else (_FLAGS, "it")
    at = "At an expected gain of " if model.ranking.is_gain else "At "
    opening: list[str | dict[str, str]] = (
        [
            at,
            {"slot": "threshold"},
            f"{' or less,' if model.ranking.low_is_positive else ''} {acts} ",
        ]
        if model.has_scores
        else [f"{acts[0].upper()}{acts[1:]} "]
    )
    if model.defined_at is not None:
        return [
            *opening,
            {"slot": "flagged"},
            f" of the {case.many} that have a label, with ",
            {"slot": "fp", "one": " false alarm", "many": " false alarms"},
            ". How many it misses cannot be known.",
        ]
    return [
        *opening,
        {"slot": "flagged"},
        " of ",
        {"slot": "total", "one": f" {case.one}", "many": f" {case.many}"},
        f": {it} catches ",
        {"slot": "tp"},
        " of the ",
        {"slot": "positives", "one": f" {positive.one}", "many": f" {positive.many}"},
        " and raises ",
        {"slot": "fp", "one": " false alarm", "many": " false alarms"},
        ".",
    ]


def headline(
    model: Model,
    threshold: float | None = None,
    label: str | None = None,
    words: Words = PLAIN_WORDS,
) -> str:
    return _filled(headline_template(model, label, words), model, threshold)


# For a model of being right, whose scores are the confidence in the predicted class.
CONFIDENCE_TEMPLATE: list[str | dict[str, str]] = [
    "At a confidence of ",
    {"slot": "threshold"},
    " or more, the model keeps ",
    {"slot": "flagged", "one": " case", "many": " cases"},
    " and gets ",
    {"slot": "tp"},
    " of them right; ",
    {"slot": "passed", "one": " goes", "many": " go"},
    " to a person.",
]


def confidence_headline(rightness: Model, threshold: float | None = None) -> str:
    return _filled(CONFIDENCE_TEMPLATE, rightness, threshold)


def _filled(parts: list[str | dict[str, str]], model: Model, threshold: float | None) -> str:
    counts = round_counts(model.at(threshold))
    shown = format_threshold(model.threshold_in_force(threshold))
    return "".join(p if isinstance(p, str) else _fill(p, counts, shown) for p in parts)


def _fill(part: dict[str, str], counts: Confusion[float], threshold: str) -> str:
    if part["slot"] == "threshold":
        return threshold
    amount = getattr(counts, part["slot"])
    return format_count(amount) + part.get("one" if amount == 1 else "many", "")
