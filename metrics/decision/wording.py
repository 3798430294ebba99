"""A decision rule in a few words."""

from cutline.metrics.core.score import NOBODY
from cutline.metrics.errors import quote
from cutline.metrics.formatting import format_threshold

from .rule import DecisionRule

EACH_LABEL_AT_ITS_OWN = "with each label at its own threshold"


def after_reviews(rule: DecisionRule) -> str:
    said = "A case that goes to review counts here as correctly classified."
    return "" if rule.review_from is None else said


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def at_cuts(rule: DecisionRule) -> str:
    """Return the cuts, or nothing for a model that gives only its predicted classes.

    >>> at_cuts(DecisionRule(0.8, 0.3)), at_cuts(DecisionRule(NOBODY))
    ('at 0.80 with reviews from 0.30', 'with nobody flagged')
    """
    if not rule.score.has_numbers:
        return ""
    lower = rule.review_from
    reviews = "" if lower is None else f"reviews from {format_threshold(lower)}"
    if rule.threshold == NOBODY:
        return f"with nobody flagged and {reviews}" if reviews else "with nobody flagged"
    at = "at an expected gain of" if rule.score.gain else "at"
    return " with ".join(filter(None, [f"{at} {format_threshold(rule.threshold)}", reviews]))


def described(rule: DecisionRule, cuts: str = "") -> str:
    """Return the model with its cuts, or with these words for them."""
    below = " (low scores first)" if rule.score.low_is_positive else ""
    return f"{quote(rule.model, 60)} {cuts or at_cuts(rule)}".strip() + below
