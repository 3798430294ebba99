"""Thresholds that cannot be meant for the scale that a model's scores are on."""

from typing import Any

import numpy as np
from scipy.special import expit, logit

from ..core.arrays import Floats
from ..core.options import NOBODY
from ..decision.rule import DecisionRule
from ..errors import Answer, InputError, quote
from .saved import Reference
from .spec import Spec

# Fewer scores than this may all lie within 0 and 1 by chance.
_FEWEST, _STRAYS = 20, 0.01


def check_scale(
    rule: DecisionRule, scores: Floats, spec: Spec, saved: Reference | None, *, is_alone: bool
) -> None:
    """Asks about a percentage on probabilities, and about scores that changed their scale.

    A model that `is_alone` takes the common threshold for its answer, and others their own.
    """
    scores, at, name = scores[np.isfinite(scores)], rule.threshold, quote(rule.model)
    if at == NOBODY or not (len(scores) and rule.score.has_numbers):
        return
    outside = np.mean((scores < 0) | (scores > 1))
    is_as_saved = saved is not None and saved.counted_at == at
    was_inside = saved.in_unit_range if saved and is_as_saved and not spec.same_scale else None

    def moved(text: str, cut: float, lower: float | None = None) -> Answer:
        changes: dict[str, Any] = {"threshold": cut}
        if not is_alone or rule.model in dict(spec.model_thresholds):
            changes = {"model_thresholds": _with(spec.model_thresholds, rule.model, cut)}
        if lower is not None:
            changes["review_from"] = _with(spec.review_from, rule.model, lower)
        return Answer(text, **changes)

    def converted(text: str, how: Any) -> Answer:
        lower = rule.review_from
        return moved(text, float(f"{how(at):.15g}"), lower and float(f"{how(lower):.15g}"))

    as_share = converted(f"It is {at:g}%", lambda cut: cut / 100) if 0 <= at <= 100 else None
    anyway = Answer("The scale is the same", same_scale=True)
    if was_inside and outside > _STRAYS:
        cause = (
            f"The threshold of {at:g} was chosen on scores between 0 and 1, but those of {name} "
            f"now run from {scores.min():.4g} to {scores.max():.4g}. Are they on another scale?"
        )
        answers = [anyway]
        if rule.score.kind == "score" and 0 <= scores.min() <= scores.max() <= 100:
            answers.insert(0, converted("They are percentages", lambda cut: 100 * cut))
        elif rule.score.kind == "score" and scores.min() < 0 < at < 1:
            answers.insert(0, converted("They are logits", logit))
    elif was_inside is False and not outside and (len(scores) >= _FEWEST or at >= 2):
        cause = (
            f"The threshold of {at:g} was chosen on scores beyond 0 and 1, but those of {name} "
            "now all lie between them. Are they on another scale?"
        )
        answers = [converted("It is a logit", expit), *filter(None, [as_share]), anyway]
        if (
            saved
            and answers[2:]
            and _misfit(at / 100, rule, scores, saved) <= _misfit(expit(at), rule, scores, saved)
        ):
            answers[:2] = answers[1::-1]
    # A threshold a little past 1 is a way to flag nothing, and no slip.
    elif at >= 2 and not (is_as_saved or outside or rule.score.low_is_positive or spec.same_scale):
        if saved is not None and saved.in_unit_range is False and len(scores) < _FEWEST:
            return
        cause = f"The scores of {name} lie between 0 and 1, so {at:g} would flag nothing."
        cause += f" For {at:g}%, give {at / 100:g}." if as_share else ""
        answers = [*filter(None, [as_share]), moved("Use 0.5", 0.5), moved("Flag none", NOBODY)]
    else:
        return
    is_own = was_inside is None and rule.model in dict(spec.model_thresholds)
    raise InputError(cause, option="model_threshold" if is_own else "threshold", answers=answers)


def _misfit(cut: float, rule: DecisionRule, scores: Floats, saved: Reference) -> float:
    """Return how far the share that a cut flags lies from the share that was flagged then."""
    then = saved.counts
    flagged, total = then.tp + then.fp - saved.reviewed[0], then.tp + then.fp + then.fn + then.tn
    return abs(float(rule.reaches(scores, cut).mean()) * total - flagged)


def is_converted(then: float, now: float) -> bool:
    """Return whether a threshold is another's equal on the scale of percentages or of logits."""
    pairs = (then, now), (now, then)
    return any(np.isclose([100 * a, expit(a)], b, rtol=1e-12, atol=0).any() for a, b in pairs)


def _with(cuts: tuple[tuple[str, float], ...], name: str, cut: float) -> object:
    return tuple((dict(cuts) | {name: cut}).items())
