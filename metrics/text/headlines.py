"""Results in plain words, in the data's own class names."""

import re

from ..confusion import Confusion
from ..core.labels import class_key, is_number, polarity
from ..core.whole_cases import whole
from ..model import Model
from .number_formats import format_count, format_threshold
from .terms import PLAIN_WORDS, Words

_FLAGS = "the model flags"


def class_phrase(name: str, label: str | None, *, after_actually: bool = False) -> str:
    """A class's name, with its column where the name alone would say nothing.

    >>> class_phrase("fraud", "actual"), class_phrase("1", "churned")
    ('fraud', 'churned = 1')
    """
    key = class_key(name)
    is_bare = is_number(key) or (polarity(key) is not None and key not in {"positive", "negative"})
    # "Actually actual = 1" says no more than "actually 1".
    is_redundant = after_actually and re.search("actual|tru[et]", label or "", re.IGNORECASE)
    return f"{label} = {name}" if label and is_bare and not is_redundant else name


def headline_template(
    model: Model, label: str | None, words: Words = PLAIN_WORDS
) -> list[str | dict[str, str]]:
    """The summary sentence as text and slots, which Python and the browser both fill.

    A slot names a count, and may give the words that follow it when it is `one` or `many`.
    """
    case, positive = words.cases, words.positives(class_phrase(model.positive, label))
    acts, it = (f"you {words.action}", "that") if words.action != "flag" else (_FLAGS, "it")
    opening: list[str | dict[str, str]] = (
        ["At ", {"slot": "threshold"}, f"{' or less,' * model.ranking.low_is_positive} {acts} "]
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
    counts = whole(model.at(threshold))
    shown = format_threshold(model.threshold_in_force(threshold))
    return "".join(p if isinstance(p, str) else _fill(p, counts, shown) for p in parts)


def _fill(part: dict[str, str], counts: Confusion[float], threshold: str) -> str:
    if part["slot"] == "threshold":
        return threshold
    amount = getattr(counts, part["slot"])
    return format_count(amount) + part.get("one" if amount == 1 else "many", "")
